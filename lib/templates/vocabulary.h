/* How each word is used across the whole table. */
#ifndef PACI_TEMPLATES_VOCABULARY_H
#define PACI_TEMPLATES_VOCABULARY_H

#include "templates/table.h"

/* All zeros is an empty one. */
typedef struct paci_vocabulary {
    paci_dictionary words;
    struct paci_usage *usages;
} paci_vocabulary;

/* Release it even on failure. */
pac_status paci_vocabulary_build(pac_context *ctx, const paci_template_table *table,
                                 paci_vocabulary *vocabulary);
void paci_vocabulary_release(paci_vocabulary *vocabulary);

typedef enum paci_word_role {
    PACI_WORD_UNKNOWN,
    PACI_WORD_VALUE, /* it was a value somewhere, or takes turns with others in several places */
    PACI_WORD_PROSE  /* it stands in messages that start differently, and beside different words */
} paci_word_role;

/* For a word of one of the table's templates. */
paci_word_role paci_vocabulary_role(const paci_vocabulary *vocabulary, const paci_field *word);

#endif
