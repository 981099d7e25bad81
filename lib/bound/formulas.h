/* The formula of each bound. bound.h says what they mean. */
#ifndef PACI_BOUND_FORMULAS_H
#define PACI_BOUND_FORMULAS_H

#include "bound/scope.h"

/* Those that the bound takes are set, and lie in their domains. */
typedef struct paci_parameters {
    paci_value eps, delta;
    paci_value h, bits, d, sides, f, m, i, opt;
    paci_value k, n, s, sigma, l;
} paci_parameters;

typedef paci_value paci_formula(paci_scope *scope, const paci_parameters *given);

/* general.c */
paci_formula paci_occam, paci_occam_bits, paci_occam_half, paci_vc, paci_hoeffding;
paci_formula paci_test_size, paci_error_bound, paci_round_test_size;
paci_formula paci_span_probability, paci_span_rows, paci_greedy_cover_size;

/* cover_sizes.c */
paci_formula paci_greedy_failure_modes, paci_event_tree_gamma, paci_event_tree_leaves;
paci_formula paci_cover_seed_examples, paci_cover_candidates, paci_cover_negatives;
paci_formula paci_cover_fit_examples, paci_cover_patterns, paci_cover_positives;

/* width2_sizes.c */
paci_formula paci_width2_functions, paci_width2_hypotheses, paci_width2_examples;
paci_formula paci_full_rank_draws, paci_proper_piece_examples, paci_proper_coverage_examples;
paci_formula paci_proper_occam_examples, paci_proper_examples_printed, paci_proper_examples;

/* delta / (i (i + 1)): the share of round i. These add up to delta. */
paci_value paci_round_delta(paci_scope *scope, paci_value i, paci_value delta);

/* 2i: the mistakes that round i allows. */
paci_value paci_round_mistakes(paci_scope *scope, paci_value i);

#endif
