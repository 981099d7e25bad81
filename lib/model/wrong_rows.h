/* Finding the few examples that keep an output from being affine. */
#ifndef PACI_MODEL_WRONG_ROWS_H
#define PACI_MODEL_WRONG_ROWS_H

#include "gf2/matrix.h"
#include "model/repeats.h"

typedef struct paci_wrong_search {
    const pac_matrix *inputs, *outputs;
    const paci_repeats *repeats;
    size_t rank;       /* of the inputs, with the constant */
    size_t most_wrong; /* for each output */
    /* A bit for each output: on the way in, those that do not fit; on the way out, those that will
     * once their wrong rows are put right. */
    uint64_t *wanted;
    /* Starts as zeros, and receives for each output the wrong rows of a convincing rule that has
     * more of them than allowed. */
    size_t *misses;
    /* Results, unless no output is left, with a row for each output and a column for each example.
     * Doubtful examples are those on which equally good rules differ. The caller frees both. */
    pac_matrix *wrong, *doubtful;
} paci_wrong_search;

pac_status paci_find_wrong_rows(pac_context *ctx, paci_wrong_search *search);

#endif
