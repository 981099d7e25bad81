/* Products into memory that the caller has. */
#ifndef PACI_GF2_MULTIPLY_H
#define PACI_GF2_MULTIPLY_H

#include "gf2/engine.h"

/* sum += a * b, on matrices or views. The sum must not overlap the factors. */
pac_status paci_add_product(pac_context *ctx, const pac_matrix *sum, const pac_matrix *a,
                            const pac_matrix *b);

/* sum += left * right, where the left factor is the columns of `left` that `masks` marks, one for
 * each row of `right`, or all of them if it is NULL.
 *
 * With masks, two overlaps are allowed. The sum may be the right factor if that has at most 64
 * rows. And it may share words with the left factor if no row of `right` has a 1 in another's
 * marked column. */
typedef struct paci_product {
    pac_matrix sum, left, right;
    const uint64_t *masks;
} paci_product;

void paci_worker_multiply(paci_worker worker, const paci_product *product);

/* The same, on an engine of its own. */
pac_status paci_multiply(pac_context *ctx, const paci_product *product);

#endif
