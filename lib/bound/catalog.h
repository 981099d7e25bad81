/* The table of bounds, and the checks on their parameters. */
#ifndef PACI_BOUND_CATALOG_H
#define PACI_BOUND_CATALOG_H

#include "bound/formulas.h"

/* A number, or else a machine word. */
typedef struct paci_argument {
    const pac_number *number;
    bool is_word;
    uint64_t word;
} paci_argument;

/* The arguments come in the order of the formula's keys. */
pac_status paci_bound_compute(pac_context *ctx, paci_formula *formula,
                              const paci_argument *arguments, pac_number **result);

#endif
