/* Finding the pivots in one word of columns: the base case of elimination. */
#ifndef PACI_GF2_PANEL_H
#define PACI_GF2_PANEL_H

#include "gf2/kernel.h"

/* Keeps track of rows as they move, so that they can be tried in their first order. */
typedef struct paci_row_order {
    size_t *origins; /* for each place; NULL to try the rows as they lie */
    size_t *places;  /* for each origin */
    size_t earliest; /* the rows that started before this one are all pivots */
} paci_row_order;

typedef struct paci_panel {
    uint64_t mask; /* the pivot columns */
    size_t rank;
    size_t places[64]; /* the pivot rows, by rising column */
    /* For each of them: outside the mask, its word in reduced form; inside it, the columns of the
     * pivot rows whose sum that is. */
    uint64_t words[64];
} paci_panel;

/* Looks at `columns` of one word, in the rows from `first_row` on. Changes no row. */
void paci_panel_find(const paci_gf2_kernel *kernel, const pac_matrix *matrix, size_t first_row,
                     size_t word, uint64_t columns, paci_row_order *order, paci_panel *panel);

/* Swaps whole rows until the pivot rows stand in order from `first_row` on. */
void paci_panel_raise(const paci_gf2_kernel *kernel, const pac_matrix *matrix, size_t first_row,
                      paci_row_order *order, paci_panel *panel);

#endif
