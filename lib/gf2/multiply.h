/* Products into memory that the caller has. */
#ifndef PACI_GF2_MULTIPLY_H
#define PACI_GF2_MULTIPLY_H

#include "gf2/matrix.h"

/* sum += a * b, on matrices or views. The sum must not overlap the factors. */
pac_status paci_add_product(pac_context *ctx, const pac_matrix *sum, const pac_matrix *a,
                            const pac_matrix *b);

#endif
