/* The lines of a model file: a key, then fields. Blank lines and those that start with # are
 * passed over. A reader looks at the key, takes the fields, and advances. */
#ifndef PACI_FORMAT_RECORDS_H
#define PACI_FORMAT_RECORDS_H

#include "format/source.h"

/* Start with {.ctx, .source} and paci_records_advance(). Texts last until the next advance. */
typedef struct paci_records {
    pac_context *ctx;
    pac_source *source;
    paci_text key;
    paci_text fields; /* those not yet taken */
    char *unescaped;
    size_t unescaped_used, unescaped_capacity;
} paci_records;

#define PACI_BAD_RECORD(records, ...) PACI_BAD_INPUT((records)->ctx, (records)->source, __VA_ARGS__)

void paci_records_release(paci_records *records);

/* Refuses fields that were left over, and the end of the file. */
pac_status paci_records_advance(paci_records *records);

bool paci_record_is(const paci_records *records, const char *key);
pac_status paci_record_expect(const paci_records *records, const char *key);

/* Each takes one field; `what` names it in a message. */
pac_status paci_record_word(paci_records *records, const char *what, paci_text *word);
pac_status paci_record_size(paci_records *records, const char *what, size_t most, size_t *size);
pac_status paci_record_number(paci_records *records, const char *what, uint64_t *number);

/* What lies between double quotes, with its escapes as they stand. */
pac_status paci_record_raw_text(paci_records *records, const char *what, paci_text *text);

/* A field written by paci_write_quoted(). */
pac_status paci_record_text(paci_records *records, const char *what, paci_text *text);

/* Quoted, so that an editor cannot trim it. */
void paci_write_quoted(FILE *stream, paci_text text);

#endif
