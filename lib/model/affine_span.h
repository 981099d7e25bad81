/* The inputs at which examples settle an affine rule: the sums of an odd number of theirs. */
#ifndef PACI_MODEL_AFFINE_SPAN_H
#define PACI_MODEL_AFFINE_SPAN_H

#include "gf2/matrix.h"

/* An input is inside if its difference from the origin is 0 outside `varied` and suits the basis.
 * That holds relations, each a mask under which the difference has even parity, or else directions,
 * of which the difference is a sum. Whichever are far fewer keep the span no larger than the
 * examples. All zeros is a span that is not made yet. */
typedef struct paci_affine_span {
    uint64_t *origin, *varied; /* one block */
    pac_matrix *basis;
    bool directions;
} paci_affine_span;

/* The origin alone, which is zeros. The caller releases the span even on failure. */
pac_status paci_span_start(pac_context *ctx, size_t inputs, paci_affine_span *span);
void paci_span_release(paci_affine_span *span);

/* Sets the basis from a system of the differences, once `varied` is set. */
pac_status paci_span_finish(pac_context *ctx, const pac_system *differences,
                            paci_affine_span *span);

/* `inside` receives an answer for each row. */
pac_status paci_span_contains(pac_context *ctx, const paci_affine_span *span,
                              const pac_matrix *inputs, bool *inside);

/* Draws uniformly from the span. */
pac_status paci_span_draw(pac_context *ctx, const paci_affine_span *span, size_t count,
                          pac_random *random, pac_matrix **inputs);

/* Makes the relations, whichever form the basis has. */
pac_status paci_span_relations(pac_context *ctx, const paci_affine_span *span,
                               pac_matrix **relations);

/* parities += the parity of each input under each mask. */
pac_status paci_add_parities(pac_context *ctx, const pac_matrix *parities, const pac_matrix *inputs,
                             const pac_matrix *masks);

static inline void paci_add_row(uint64_t *sum, const uint64_t *a, const uint64_t *b, size_t words)
{
    for (size_t i = 0; i < words; i++)
        sum[i] = a[i] ^ b[i];
}

static inline bool paci_parity_under(const uint64_t *row, const uint64_t *mask, size_t words)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < words; i++)
        sum ^= row[i] & mask[i];
    return __builtin_parityll(sum);
}

#endif
