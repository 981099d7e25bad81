#include "templates/fields.h"

#include "base/bits.h"
#include "base/hash.h"
#include "base/memory.h"

enum {
    LONGEST_EXTENSION = 3,
    LONG_HEX = 8,     /* no word has this many letters from a to f alone */
    SERIAL_DIGITS = 3 /* a name with this many digits in a row is numbered */
};

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_letter(char c)
{
    return paci_is_lower(c) || is_upper(c) || (unsigned char)c >= 0x80;
}

static bool is_hex(char c)
{
    return paci_is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* Starts a UTF-8 character of the East Asian scripts, which put no blanks around their values. */
static bool is_wide(char c)
{
    return (unsigned char)c >= 0xE3 && (unsigned char)c <= 0xEF;
}

static bool is_delimiter(char c)
{
    static const bool delimiters[128] = {
        [' '] = true, ['='] = true, [','] = true, [';'] = true, [':'] = true, ['('] = true,
        [')'] = true, ['['] = true, [']'] = true, ['{'] = true, ['}'] = true, ['<'] = true,
        ['>'] = true, ['"'] = true, ['`'] = true, ['|'] = true, ['\''] = true};
    const unsigned char byte = (unsigned char)c;
    return byte < ' ' || (byte < 128 ? delimiters[byte] : is_wide(c));
}

/* NUL past the end, which ends a field as any control character does. */
static char peek(paci_text line, size_t at)
{
    if (at >= line.length)
        return '\0';
    return line.bytes[at];
}

static bool is_slash(char c)
{
    return c == '/' || c == '\\';
}

/* The end of a time or a hardware or IPv6 address, or `start` if none starts there. */
static size_t end_of_hex_groups(paci_text line, size_t start)
{
    size_t at = start;
    size_t colons = 0;
    bool digit = false;
    for (; is_hex(peek(line, at)) || peek(line, at) == ':'; at++) {
        colons += line.bytes[at] == ':';
        digit |= paci_is_digit(line.bytes[at]);
    }
    while (at > start && line.bytes[at - 1] == ':')
        at--, colons--;
    return colons >= 2 && digit && !is_letter(peek(line, at)) ? at : start;
}

/* As ::1 does, but not what follows Cache in Cache::add2. */
static bool starts_short_address(paci_text line, size_t start)
{
    return line.bytes[start] == ':' && peek(line, start + 1) == ':' &&
           (!start || (is_delimiter(line.bytes[start - 1]) && line.bytes[start - 1] != ':')) &&
           end_of_hex_groups(line, start) > start;
}

typedef struct traits {
    bool digit, letter, not_hex, dotted, path;
} traits;

/* Whether the delimiter at `at` lies inside the field. */
static bool continues(paci_text line, size_t start, size_t at, const traits *seen)
{
    const char next = peek(line, at + 1);
    switch (line.bytes[at]) {
    case ':':
        if (is_slash(next) && (at == start + 1 || peek(line, at + 2) == '/'))
            return true;
        return seen->path ? !is_delimiter(next)
                          : (seen->digit || seen->dotted) && paci_is_digit(next);
    case '=':
        return seen->path;
    case ',': /* a fraction of a second */
        return at >= start + 8 && line.bytes[at - 3] == ':' && paci_is_digit(next);
    case '\'':
        return is_letter(line.bytes[at - 1]) && is_letter(next) && !seen->digit;
    default:
        return false;
    }
}

static size_t end_of_field(paci_text line, size_t start, traits *seen)
{
    size_t at = end_of_hex_groups(line, start);
    *seen = (traits){.digit = at > start};
    for (; at < line.length; at++) {
        const char c = line.bytes[at];
        if (is_delimiter(c) && !continues(line, start, at, seen))
            break;
        const char next = peek(line, at + 1);
        if (c == '.' && next == '.' && !seen->path && at > start && seen->letter | seen->digit)
            break;
        if (c == '.' && at > start && line.bytes[at - 1] == '.' && next != '.' && !seen->path &&
            !is_slash(next))
            return at + 1;
        const bool inside = seen->letter && (is_letter(next) || paci_is_digit(next));
        seen->dotted |= inside && (c == '.' || c == '@' || is_slash(c));
        seen->path |= is_slash(c) && (!(seen->letter || seen->digit) || line.bytes[at - 1] == ':');
        seen->digit |= paci_is_digit(c);
        seen->letter |= is_letter(c);
        seen->not_hex |= !is_hex(c);
    }
    /* What ends a sentence is no part of its last word. */
    while ((seen->letter || seen->digit) && strchr(".!?", line.bytes[at - 1]))
        at--;
    return at;
}

/* The bytes before the first digit, or 0 if they could be part of a number or a random key. */
static size_t stem_length(paci_text text)
{
    size_t length = 0;
    size_t letters = 0;
    bool all_hex = true;
    for (; length < text.length && !paci_is_digit(text.bytes[length]); length++) {
        const char c = text.bytes[length];
        letters += is_letter(c);
        all_hex &= is_hex(c) || !is_letter(c);
    }
    /* A minus sign belongs to the number. */
    length -= length > 2 && text.bytes[length - 1] == '-' && !is_letter(text.bytes[length - 2]);
    return letters >= 2 && !all_hex ? length : 0;
}

static bool is_numbered(paci_text name, size_t stem)
{
    size_t run = 0;
    for (size_t at = stem; at < name.length && run < SERIAL_DIGITS; at++)
        run = paci_is_digit(name.bytes[at]) ? run + 1 : 0;
    return run == SERIAL_DIGITS || !is_letter(name.bytes[stem - 1]);
}

/* With a file's extension or a top-level domain. */
static bool ends_as_address(paci_text name)
{
    size_t length = 0;
    while (length < name.length && paci_is_lower(name.bytes[name.length - 1 - length]))
        length++;
    return length && length <= LONGEST_EXTENSION && length < name.length &&
           name.bytes[name.length - 1 - length] == '.';
}

size_t paci_word_parts(paci_text word)
{
    size_t parts = 1;
    for (size_t at = 1; at < word.length; at++) {
        const char before = word.bytes[at - 1];
        const char c = word.bytes[at];
        parts += (paci_is_lower(before) && is_upper(c)) ||
                 (at > 1 && (before == '_' || before == '-') && is_letter(c));
    }
    return parts;
}

static void make_value(paci_field *field)
{
    field->kind = PACI_FIELD_VALUE;
    field->symbol = PACI_VALUE_SYMBOL;
}

static void make_constant(paci_field *field, paci_field_kind kind, paci_text text)
{
    field->kind = (uint8_t)kind;
    field->symbol = (uint32_t)paci_hash(text.bytes, text.length, kind) | 1;
}

static void classify(paci_field *field, paci_text text, const traits *seen)
{
    const size_t stem = seen->digit && !seen->path ? stem_length(text) : 0;
    if (stem) {
        make_constant(field, PACI_FIELD_NAME, (paci_text){text.bytes, stem});
        field->flags = is_numbered(text, stem) ? PACI_IDENTIFIER : 0;
    } else if (!seen->digit && !seen->letter) {
        make_constant(field, PACI_FIELD_MARK, text);
    } else if (seen->digit || seen->path || (!seen->not_hex && text.length >= LONG_HEX)) {
        make_value(field);
    } else {
        make_constant(field, seen->dotted ? PACI_FIELD_DOTTED : PACI_FIELD_WORD, text);
        field->flags = seen->dotted && ends_as_address(text) ? PACI_IDENTIFIER : 0;
    }
}

/* A terminal's colour code is one mark, or its digits would make a value of the next word. */
static size_t end_of_escape(paci_text line, size_t start)
{
    size_t at = start + 2;
    while (paci_is_digit(peek(line, at)) || peek(line, at) == ';')
        at++;
    return peek(line, start + 1) == '[' && paci_is_letter(peek(line, at)) ? at + 1 : start + 1;
}

static paci_field read_field(paci_text line, size_t start)
{
    traits seen = {0};
    size_t end = start;
    if (is_wide(line.bytes[start])) {
        while (is_wide(peek(line, end)))
            end = paci_min(end + 3, line.length);
        seen.letter = seen.not_hex = true;
    } else if (line.bytes[start] == '\033') {
        end = end_of_escape(line, start);
    } else if (is_delimiter(line.bytes[start]) && !starts_short_address(line, start)) {
        end = start + 1;
    } else {
        end = end_of_field(line, start, &seen);
    }
    paci_field field = {.start = (uint16_t)start, .end = (uint16_t)end};
    classify(&field, (paci_text){line.bytes + start, end - start}, &seen);
    return field;
}

/* In `shape`, 9 is a digit, A a capital and a a small letter. Only a final * allows more bytes. */
static bool has_shape(paci_text line, const paci_field *field, const char *shape)
{
    size_t at = field->start;
    for (; *shape && *shape != '*'; shape++, at++) {
        const char c = peek(line, at);
        if (at == field->end || *shape != (paci_is_digit(c)   ? '9'
                                           : is_upper(c)      ? 'A'
                                           : paci_is_lower(c) ? 'a'
                                                              : c))
            return false;
    }
    return *shape || at == field->end;
}

/* The first field of the date before a time of day. Days and months are known by their shape, as
 * ctime(), syslog and mail write them, so the first line of a new month still matches. */
static size_t start_of_date(paci_text line, const paci_field *fields, size_t clock)
{
    static const char *const dates[][5] = {
        {"Aaa", ",", "9*", "Aaa", "9999"},
        {"Aaa", "9*", "Aaa", "9999"},
        {"Aaa", "9*", ",", "9999"},
        {"Aaa", "Aaa", "9*"},
        {"9*", "Aaa", "9999"},
        {"Aaa", "99", "9999"},
        {"Aaa", "99"},
        {"Aaa", "9"},
        {"9999-99-99"},
        {"9999/9*"},
        {"99/9*"},
    };
    for (size_t d = 0; d < PACI_COUNT(dates); d++) {
        size_t at = clock;
        size_t part = PACI_COUNT(*dates);
        while (part &&
               (!dates[d][part - 1] || (at && has_shape(line, &fields[--at], dates[d][part - 1]))))
            part--;
        if (!part)
            return at;
    }
    return clock;
}

/* A time zone and a year come after it only as ctime() and date(1) write them. */
static void join_date(paci_text line, paci_field *fields, size_t count, size_t clock)
{
    const size_t first = start_of_date(line, fields, clock);
    size_t last = clock;
    fields[clock].flags |= PACI_CLOCK;
    if (first + 3 == clock && clock + 2 < count) {
        const size_t year = clock + 1 + has_shape(line, &fields[clock + 1], "AAA*");
        last = has_shape(line, &fields[year], "9999") ? year : clock;
    }
    for (size_t at = first; at <= last; at++) {
        fields[at].flags |= fields[at].kind == PACI_FIELD_VALUE ? 0 : PACI_CALENDAR;
        make_value(&fields[at]);
        fields[at].flags |= at > first ? PACI_TIME : 0;
    }
}

size_t paci_split_fields(paci_text line, paci_field fields[PACI_MAX_FIELDS])
{
    const paci_text head = {line.bytes, paci_min(line.length, PACI_MAX_FIELD_BYTES)};
    const bool cut_short = head.length < line.length;
    size_t count = 0;
    for (size_t at = 0, previous = 0; !count || fields[count - 1].kind != PACI_FIELD_END;) {
        while (is_blank(peek(head, at)))
            at++;
        paci_field field = {.start = (uint16_t)at, .end = (uint16_t)at};
        if (at < head.length)
            field = read_field(head, at);
        const bool rest_taken = count && fields[count - 1].flags & PACI_VARIES;
        if (!rest_taken && ((cut_short && field.end == head.length) ||
                            (count == PACI_MAX_FIELDS - 2 && at < head.length))) {
            field.end = (uint16_t)head.length;
            field.flags = PACI_VARIES | PACI_SPACED;
            make_value(&field);
        } else if (at == head.length) {
            /* Blank lines stay apart, as a variable for their blanks would match any line. */
            make_constant(&field, PACI_FIELD_END, (paci_text){head.bytes, count ? 0 : at});
        }
        field.lead = (uint16_t)(at - previous);
        field.stem = field.flags & PACI_VARIES ? 0 : (uint16_t)(field.end - field.start);
        field.same = (uint8_t)count;
        fields[count++] = field;
        at = previous = field.end;
    }
    for (size_t i = 0; i < count; i++)
        if (fields[i].kind == PACI_FIELD_VALUE &&
            (has_shape(head, &fields[i], "99:99:99*") || has_shape(head, &fields[i], "9:99:99*")))
            join_date(head, fields, count, i);
    return count;
}
