/* Transposition into memory that the caller has. */
#ifndef PACI_GF2_TRANSPOSE_H
#define PACI_GF2_TRANSPOSE_H

#include "gf2/matrix.h"

/* Works on matrices or views that do not overlap, and writes every word of `to`. */
void paci_transpose(const pac_context *ctx, const pac_matrix *to, const pac_matrix *from);

/* The same, for a matrix that may be large enough to want cancelling. */
pac_status paci_transpose_paced(pac_context *ctx, const pac_matrix *to, const pac_matrix *from);

#endif
