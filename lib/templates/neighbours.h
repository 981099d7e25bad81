/* Finds the templates that share most words with a given one, in bounded time for each. */
#ifndef PACI_TEMPLATES_NEIGHBOURS_H
#define PACI_TEMPLATES_NEIGHBOURS_H

#include "templates/table.h"

enum {
    PACI_MAX_NEIGHBOURS = 32
};

/* For each word, the templates that hold it. */
typedef struct paci_word_index {
    size_t *word_starts; /* for each template, where its distinct words start in `uses` */
    struct paci_word_use *uses;
    uint32_t *first_words; /* for each template, the first after its header */
    size_t *holder_starts; /* for each word, where its templates start in `holders` */
    uint32_t *holders;
    uint8_t *shared;   /* for each template; all zeros between searches */
    uint32_t *touched; /* the templates with a count there */
} paci_word_index;

/* The table must be sorted. Release the index even on failure. */
pac_status paci_word_index_build(pac_context *ctx, const paci_template_table *table,
                                 paci_word_index *index);
void paci_word_index_release(paci_word_index *index);

/* Returns how many there are. The nearest comes first. */
size_t paci_word_index_neighbours(paci_word_index *index, const paci_template_table *table,
                                  size_t seed, size_t neighbours[PACI_MAX_NEIGHBOURS]);

#endif
