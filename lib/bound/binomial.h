/* Comparing B(f; m, p), the chance of at most f mistakes in m trials, with a fraction, exactly. */
#ifndef PACI_BOUND_BINOMIAL_H
#define PACI_BOUND_BINOMIAL_H

#include "bound/scope.h"

/* Whether B(f; m, p) <= delta, for p and delta strictly between 0 and 1. */
bool paci_tail_at_most(paci_scope *scope, paci_value f, paci_value m, paci_value p,
                       paci_value delta);

/* The least m with B(f; m, eps) <= delta. */
paci_value paci_least_trials(paci_scope *scope, paci_value f, paci_value eps, paci_value delta);

/* The least j >= 1 with B(f; m, j / PAC_ERROR_GRID) <= delta, or PAC_ERROR_GRID. */
paci_value paci_least_rate(paci_scope *scope, paci_value f, paci_value m, paci_value delta);

#endif
