#include "base/text.h"

#include <stdio.h>

static const char named_bytes[] = "\t\n\r";
static const char byte_names[] = "tnr";

/* Unlike strchr(), this does not find the NUL at the end. */
static const char *find_byte(const char *set, char byte)
{
    return byte ? strchr(set, byte) : NULL;
}

int paci_hex_digit(char digit)
{
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    const int lower = digit | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static bool is_printable(uint32_t point)
{
    const bool control = point < 0x20 || (point >= 0x7f && point < 0xa0);
    const bool surrogate = point >= 0xd800 && point < 0xe000;
    const bool moves_text =
        (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
    return !control && !surrogate && !moves_text && point != 0xfeff && point <= 0x10ffff;
}

size_t paci_printable_length(paci_text text)
{
    static const uint32_t least_point[] = {0, 0, 0x80, 0x800, 0x10000};
    if (!text.length)
        return 0;
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    if (bytes[0] < 0x80)
        return is_printable(bytes[0]);
    const size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || length > text.length)
        return 0;
    uint32_t point = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (bytes[i] >> 6 != 2)
            return 0;
        point = point << 6 | (bytes[i] & 0x3fU);
    }
    return point >= least_point[length] && is_printable(point) ? length : 0;
}

static void advance(paci_text *text, size_t count)
{
    text->bytes += count;
    text->length -= count;
}

void paci_escape_next(paci_text *text, const char *special, char spelling[PACI_ESCAPE_SIZE])
{
    const char first = text->bytes[0];
    const size_t printable = paci_printable_length(*text);
    const char *named = find_byte(named_bytes, first);
    if (named) {
        snprintf(spelling, PACI_ESCAPE_SIZE, "\\%c", byte_names[named - named_bytes]);
    } else if (!printable) {
        snprintf(spelling, PACI_ESCAPE_SIZE, "\\x%02x", (unsigned char)first);
    } else if (first == '\\' || find_byte(special, first)) {
        snprintf(spelling, PACI_ESCAPE_SIZE, "\\%c", first);
    } else {
        memcpy(spelling, text->bytes, printable);
        spelling[printable] = '\0';
    }
    advance(text, printable ? printable : 1);
}

bool paci_unescape_next(paci_text *text, const char *special, char *byte)
{
    const char *bytes = text->bytes;
    if (bytes[0] != '\\') {
        *byte = bytes[0];
        advance(text, 1);
        return true;
    }
    if (text->length >= 4 && bytes[1] == 'x') {
        const int high = paci_hex_digit(bytes[2]);
        const int low = paci_hex_digit(bytes[3]);
        if (high < 0 || low < 0)
            return false;
        *byte = (char)(16 * high + low);
        advance(text, 4);
        return true;
    }
    if (text->length < 2)
        return false;
    const char *name = find_byte(byte_names, bytes[1]);
    if (!name && bytes[1] != '\\' && !find_byte(special, bytes[1]))
        return false;
    *byte = *(name ? &named_bytes[name - byte_names] : &bytes[1]);
    advance(text, 2);
    return true;
}

void paci_escape(paci_text text, const char *special, char *escaped, size_t size)
{
    static const char ellipsis[] = "...";
    size_t used = 0;
    escaped[0] = '\0';
    while (text.length) {
        char spelling[PACI_ESCAPE_SIZE];
        paci_escape_next(&text, special, spelling);
        const size_t length = strlen(spelling);
        if (used + length + sizeof ellipsis > size) {
            memcpy(escaped + used, ellipsis, sizeof ellipsis);
            return;
        }
        memcpy(escaped + used, spelling, length + 1);
        used += length;
    }
}

paci_quotation paci_quote(paci_text text)
{
    paci_quotation quotation = {"\""};
    paci_escape(text, "\"", quotation.text + 1, sizeof quotation.text - 2);
    quotation.text[strlen(quotation.text)] = '"';
    return quotation;
}
