/* Fitting one output bit under one reading of the inputs, and judging the fit. */
#ifndef PACI_MODEL_WIDTH2_FIT_H
#define PACI_MODEL_WIDTH2_FIT_H

#include "model/width2_model.h"

typedef struct paci_width2_job {
    pac_context *ctx;
    const pac_matrix *inputs;
    const uint64_t *labels, *rows; /* sets of rows; no two of those in `rows` have one input */
    size_t row_count;
    bool proper;
} paci_width2_job;

/* Fits the rule's reading, and sets its pieces and its evidence. A guess must first predict rows
 * that were held out: if it does not, that is PAC_NO with some rows counted as held out.
 * `doubtful` receives whether another reading may well do better. */
pac_status paci_width2_fit(const paci_width2_job *job, bool guess, paci_width2_rule *rule,
                           bool *doubtful);

#endif
