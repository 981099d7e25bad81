/* A matrix part way through elimination, and the steps that act on it.
 *
 * The columns go in panels of one word. Once a panel is done, its pivot rows are reduced among
 * themselves, so each row below still holds, in the pivot columns, just which of them to add. Those
 * bits stay where they are and serve as the left factors of the updates. */
#ifndef PACI_GF2_FACTORS_H
#define PACI_GF2_FACTORS_H

#include "gf2/eliminate.h"
#include "gf2/engine.h"
#include "gf2/panel.h"

typedef struct paci_factors {
    pac_matrix matrix;
    paci_form form;
    size_t pivot_columns, panels;
    uint64_t *masks;      /* for each panel, its pivot columns */
    size_t *starts;       /* for each panel and one more, its first pivot row */
    uint64_t *transforms; /* for each pivot row, the pivot rows of its panel to add to it */
    paci_row_order order;
    paci_engine *engine;
} paci_factors;

/* Where to split more than one panel. Several strips part near the middle, so that the products
 * are large. Within a strip, panels go one by one, since each product builds its own tables. */
static inline size_t paci_split_panels(size_t first, size_t end)
{
    if (end - first <= PACI_STRIP_WORDS)
        return first + 1;
    return first + paci_round_up(paci_divide_up(end - first, 2), PACI_STRIP_WORDS);
}

/* A view of rows `first_row` to `end_row` - 1 and words `first_word` to `end_word` - 1. */
static inline pac_matrix paci_block(const paci_factors *factors, size_t first_row, size_t end_row,
                                    size_t first_word, size_t end_word)
{
    return paci_view(&factors->matrix, first_row, end_row - first_row, first_word,
                     64 * (end_word - first_word));
}

/* Finds all the pivots. Right of its own panel, each pivot row is then in echelon form. */
void paci_factors_forward(paci_factors *factors);

#endif
