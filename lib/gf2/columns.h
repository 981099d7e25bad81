/* Picking columns out of a matrix. */
#ifndef PACI_GF2_COLUMNS_H
#define PACI_GF2_COLUMNS_H

#include "gf2/matrix.h"

/* A new matrix of the columns that the packed row `marks` has set, in order. */
pac_status paci_gather_columns(pac_context *ctx, const pac_matrix *matrix, const uint64_t *marks,
                               pac_matrix **selection);

#endif
