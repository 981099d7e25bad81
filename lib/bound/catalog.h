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

/* PAC_ERR_ARG, naming `key`, unless the number lies strictly between 0 and 1. */
pac_status paci_check_probability(pac_context *ctx, const char *key, const pac_number *number);

#endif
