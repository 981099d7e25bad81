/* The library's one Gaussian elimination. */
#ifndef PACI_GF2_ELIMINATE_H
#define PACI_GF2_ELIMINATE_H

#include "gf2/engine.h"

typedef enum paci_form {
    PACI_FORM_ECHELON,
    PACI_FORM_REDUCED,
    PACI_FORM_NONE /* only the results below are wanted, and the matrix is left as rubbish */
} paci_form;

typedef struct paci_elimination {
    paci_form form;
    size_t pivot_columns; /* pivots lie in the first so many columns; the rest are carried along */
    size_t *pivots;       /* NULL, or receives the column of each pivot */
    uint64_t *pivot_mask; /* NULL, or receives them as a packed row of pivot_columns bits */
    size_t *origins;      /* NULL, or receives for every row the place where it started */
    size_t rank;          /* a result */
} paci_elimination;

/* Works in place, on a matrix or a view. The pivot rows go to the top. Each other row ends as
 * itself plus a sum of them, and is zero in the first pivot_columns. If `origins` is asked for, the
 * pivot rows come from the earliest rows that are independent, and that sum is of earlier rows.
 * PAC_ERR_NOMEM changes nothing; PAC_CANCELLED leaves rubbish. */
pac_status paci_eliminate(pac_context *ctx, const pac_matrix *matrix, paci_elimination *job);

/* The same, as one step of a longer job that has an engine already. */
pac_status paci_eliminate_on(paci_engine *engine, const pac_matrix *matrix, paci_elimination *job);

#endif
