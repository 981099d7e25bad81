/* Examples that have the same input. */
#ifndef PACI_MODEL_REPEATS_H
#define PACI_MODEL_REPEATS_H

#include <paclearn/gf2.h>

typedef struct paci_repeats {
    size_t *first; /* NULL if no row repeats; the caller frees it, even on failure */
    size_t distinct;
} paci_repeats;

pac_status paci_find_repeats(pac_context *ctx, const pac_matrix *inputs, paci_repeats *repeats);

/* The first row that equals this one. */
static inline size_t paci_first_like(const paci_repeats *repeats, size_t row)
{
    return repeats->first ? repeats->first[row] : row;
}

/* The first row that differs in this output from the first with its input, or PACI_ABSENT. */
size_t paci_find_conflict(const paci_repeats *repeats, const pac_matrix *outputs, size_t output);

#endif
