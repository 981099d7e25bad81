#include "format/records.h"

#include "base/memory.h"
#include "format/words.h"

void paci_records_release(paci_records *records)
{
    paci_free(records->unescaped);
}

pac_status paci_records_advance(paci_records *records)
{
    if (records->fields.length)
        return PACI_BAD_RECORD(records, "unexpected %s", paci_quote(records->fields).text);
    do {
        paci_text line = {0};
        const pac_status status =
            pac_source_line(records->ctx, records->source, &line.bytes, &line.length);
        if (status == PAC_NO)
            return PACI_BAD_RECORD(records, "the model is cut short: it has no \"end\" line");
        PACI_TRY(status);
        records->key = paci_take_word(&line);
        records->fields = line;
    } while (!records->key.length || records->key.bytes[0] == '#');
    records->unescaped_used = 0;
    return PAC_OK;
}

bool paci_record_is(const paci_records *records, const char *key)
{
    return paci_word_is(records->key, key);
}

pac_status paci_record_expect(const paci_records *records, const char *key)
{
    if (!paci_record_is(records, key))
        return PACI_BAD_RECORD(records, "expected \"%s\", found %s", key,
                               paci_quote(records->key).text);
    return PAC_OK;
}

pac_status paci_record_word(paci_records *records, const char *what, paci_text *word)
{
    *word = paci_take_word(&records->fields);
    return word->length ? PAC_OK : PACI_BAD_RECORD(records, "the line ends before %s", what);
}

pac_status paci_record_number(paci_records *records, const char *what, uint64_t *number)
{
    paci_text word;
    PACI_TRY(paci_record_word(records, what, &word));
    if (!paci_parse_number(word, number))
        return PACI_BAD_RECORD(records, "%s must be a whole number, not %s", what,
                               paci_quote(word).text);
    return PAC_OK;
}

pac_status paci_record_size(paci_records *records, const char *what, size_t most, size_t *size)
{
    uint64_t number = 0;
    PACI_TRY(paci_record_number(records, what, &number));
    if (number > most)
        return PACI_BAD_RECORD(records, "%s must be at most %zu", what, most);
    *size = (size_t)number;
    return PAC_OK;
}

pac_status paci_record_raw_text(paci_records *records, const char *what, paci_text *text)
{
    const paci_text fields = records->fields;
    size_t close = 1;
    while (close < fields.length && fields.bytes[close] != '"')
        close += fields.bytes[close] == '\\' ? 2 : 1;
    if (close >= fields.length || fields.bytes[0] != '"')
        return PACI_BAD_RECORD(records, "%s must be in double quotes", what);
    *text = (paci_text){fields.bytes + 1, close - 1};
    records->fields = paci_trim((paci_text){fields.bytes + close + 1, fields.length - close - 1});
    return PAC_OK;
}

pac_status paci_record_text(paci_records *records, const char *what, paci_text *text)
{
    /* Room for the rest of the line, so that a later field does not move an earlier one. */
    char *unescaped = paci_grow(records->ctx, records->unescaped, &records->unescaped_capacity,
                                records->unescaped_used + records->fields.length, 1);
    if (!unescaped)
        return PAC_ERR_NOMEM;
    records->unescaped = unescaped;
    paci_text raw;
    PACI_TRY(paci_record_raw_text(records, what, &raw));
    const size_t first = records->unescaped_used;
    while (raw.length)
        if (!paci_unescape_next(&raw, "\"", &unescaped[records->unescaped_used++]))
            return PACI_BAD_RECORD(records, "%s has a bad escape at %s", what,
                                   paci_quote(raw).text);
    *text = (paci_text){unescaped + first, records->unescaped_used - first};
    return PAC_OK;
}

static void write_escaped(FILE *stream, paci_text text, const char *special)
{
    while (text.length) {
        char spelling[PACI_ESCAPE_SIZE];
        paci_escape_next(&text, special, spelling);
        fputs(spelling, stream);
    }
}

void paci_write_quoted(FILE *stream, paci_text text)
{
    fputc('"', stream);
    write_escaped(stream, text, "\"");
    fputc('"', stream);
}

void pac_text_write(const char *text, size_t length, FILE *stream)
{
    write_escaped(stream, (paci_text){text, length}, "");
}
