/* The library's one Gaussian elimination. */
#ifndef PACI_GF2_ELIMINATE_H
#define PACI_GF2_ELIMINATE_H

#include "gf2/matrix.h"

typedef enum paci_form {
    PACI_FORM_ECHELON,
    PACI_FORM_REDUCED
} paci_form;

typedef struct paci_elimination {
    paci_form form;
    size_t pivot_columns; /* pivots lie in the first so many columns; the rest are carried along */
    size_t *pivots;       /* NULL, or receives the column of each pivot */
    size_t *origins;      /* NULL, or receives for every row the place where it started */
    size_t rank;          /* a result */
} paci_elimination;

/* Works in place, on a matrix or a view. The pivot rows go to the top, and come from the earliest
 * rows that are independent. Each other row ends as itself plus a sum of those earlier than it,
 * and so is zero in the pivot columns. Up to 512 rows of 512 columns need no allocation. */
pac_status paci_eliminate(pac_context *ctx, const pac_matrix *matrix, paci_elimination *job);

#endif
