/* Each bound as a function with typed parameters. */
#include <paclearn/bound.h>

#include "bound/catalog.h"

#define WORD(value)   ((paci_argument){.is_word = true, .word = (value)})
#define NUMBER(value) ((paci_argument){.number = (value)})

#define COMPUTE(formula, ...)                                                                      \
    paci_bound_compute(ctx, formula, (const paci_argument[]){__VA_ARGS__}, result)

pac_status pac_bound_occam(pac_context *ctx, const pac_number *h, const pac_number *epsilon,
                           const pac_number *delta, pac_number **result)
{
    return COMPUTE(paci_occam, NUMBER(h), NUMBER(epsilon), NUMBER(delta));
}

pac_status pac_bound_occam_bits(pac_context *ctx, uint64_t bits, const pac_number *epsilon,
                                const pac_number *delta, pac_number **result)
{
    return COMPUTE(paci_occam_bits, WORD(bits), NUMBER(epsilon), NUMBER(delta));
}

pac_status pac_bound_occam_half(pac_context *ctx, const pac_number *h, const pac_number *epsilon,
                                const pac_number *delta, pac_number **result)
{
    return COMPUTE(paci_occam_half, NUMBER(h), NUMBER(epsilon), NUMBER(delta));
}

pac_status pac_bound_vc(pac_context *ctx, uint64_t d, const pac_number *epsilon,
                        const pac_number *delta, pac_number **result)
{
    return COMPUTE(paci_vc, WORD(d), NUMBER(epsilon), NUMBER(delta));
}

pac_status pac_bound_hoeffding(pac_context *ctx, uint64_t sides, const pac_number *epsilon,
                               const pac_number *delta, pac_number **result)
{
    return COMPUTE(paci_hoeffding, WORD(sides), NUMBER(epsilon), NUMBER(delta));
}

pac_status pac_bound_test_size(pac_context *ctx, uint64_t f, const pac_number *epsilon,
                               const pac_number *delta, pac_number **result)
{
    return COMPUTE(paci_test_size, WORD(f), NUMBER(epsilon), NUMBER(delta));
}

pac_status pac_bound_error_bound(pac_context *ctx, uint64_t f, uint64_t m, const pac_number *delta,
                                 pac_number **result)
{
    return COMPUTE(paci_error_bound, WORD(f), WORD(m), NUMBER(delta));
}

pac_status pac_bound_round_test_size(pac_context *ctx, uint64_t i, const pac_number *epsilon,
                                     const pac_number *delta, pac_number **result)
{
    return COMPUTE(paci_round_test_size, WORD(i), NUMBER(epsilon), NUMBER(delta));
}

pac_status pac_bound_span_probability(pac_context *ctx, uint64_t m, uint64_t n, pac_number **result)
{
    return COMPUTE(paci_span_probability, WORD(m), WORD(n));
}

pac_status pac_bound_span_rows(pac_context *ctx, uint64_t n, const pac_number *delta,
                               pac_number **result)
{
    return COMPUTE(paci_span_rows, WORD(n), NUMBER(delta));
}

pac_status pac_bound_greedy_cover_size(pac_context *ctx, const pac_number *opt, uint64_t m,
                                       pac_number **result)
{
    return COMPUTE(paci_greedy_cover_size, NUMBER(opt), WORD(m));
}

pac_status pac_bound_greedy_failure_modes(pac_context *ctx, uint64_t k, pac_number **result)
{
    return COMPUTE(paci_greedy_failure_modes, WORD(k));
}

pac_status pac_bound_event_tree_gamma(pac_context *ctx, uint64_t k, const pac_number *epsilon,
                                      pac_number **result)
{
    return COMPUTE(paci_event_tree_gamma, WORD(k), NUMBER(epsilon));
}

pac_status pac_bound_event_tree_leaves(pac_context *ctx, uint64_t k, uint64_t n, uint64_t s,
                                       const pac_number *epsilon, pac_number **result)
{
    return COMPUTE(paci_event_tree_leaves, WORD(k), WORD(n), WORD(s), NUMBER(epsilon));
}

pac_status pac_bound_cover_seed_examples(pac_context *ctx, uint64_t k, uint64_t n, uint64_t s,
                                         const pac_number *epsilon, const pac_number *delta,
                                         pac_number **result)
{
    return COMPUTE(paci_cover_seed_examples, WORD(k), WORD(n), WORD(s), NUMBER(epsilon),
                   NUMBER(delta));
}

pac_status pac_bound_cover_candidates(pac_context *ctx, uint64_t k, uint64_t n, uint64_t s,
                                      const pac_number *epsilon, const pac_number *delta,
                                      pac_number **result)
{
    return COMPUTE(paci_cover_candidates, WORD(k), WORD(n), WORD(s), NUMBER(epsilon),
                   NUMBER(delta));
}

pac_status pac_bound_cover_negatives(pac_context *ctx, uint64_t k, uint64_t n, uint64_t s,
                                     const pac_number *epsilon, const pac_number *delta,
                                     pac_number **result)
{
    return COMPUTE(paci_cover_negatives, WORD(k), WORD(n), WORD(s), NUMBER(epsilon), NUMBER(delta));
}

pac_status pac_bound_cover_fit_examples(pac_context *ctx, uint64_t k, uint64_t n, uint64_t s,
                                        uint64_t sigma, const pac_number *epsilon,
                                        const pac_number *delta, pac_number **result)
{
    return COMPUTE(paci_cover_fit_examples, WORD(k), WORD(n), WORD(s), WORD(sigma), NUMBER(epsilon),
                   NUMBER(delta));
}

pac_status pac_bound_cover_patterns(pac_context *ctx, uint64_t k, uint64_t n, uint64_t s,
                                    uint64_t sigma, const pac_number *epsilon,
                                    const pac_number *delta, pac_number **result)
{
    return COMPUTE(paci_cover_patterns, WORD(k), WORD(n), WORD(s), WORD(sigma), NUMBER(epsilon),
                   NUMBER(delta));
}

pac_status pac_bound_cover_positives(pac_context *ctx, uint64_t k, uint64_t n, uint64_t s,
                                     uint64_t sigma, const pac_number *epsilon,
                                     const pac_number *delta, pac_number **result)
{
    return COMPUTE(paci_cover_positives, WORD(k), WORD(n), WORD(s), WORD(sigma), NUMBER(epsilon),
                   NUMBER(delta));
}

pac_status pac_bound_width2_functions(pac_context *ctx, uint64_t l, pac_number **result)
{
    return COMPUTE(paci_width2_functions, WORD(l));
}

pac_status pac_bound_width2_hypotheses(pac_context *ctx, uint64_t l, pac_number **result)
{
    return COMPUTE(paci_width2_hypotheses, WORD(l));
}

pac_status pac_bound_width2_examples(pac_context *ctx, uint64_t l, const pac_number *epsilon,
                                     const pac_number *delta, pac_number **result)
{
    return COMPUTE(paci_width2_examples, WORD(l), NUMBER(epsilon), NUMBER(delta));
}

pac_status pac_bound_full_rank_draws(pac_context *ctx, uint64_t l, pac_number **result)
{
    return COMPUTE(paci_full_rank_draws, WORD(l));
}

pac_status pac_bound_proper_piece_examples(pac_context *ctx, uint64_t l, const pac_number *delta,
                                           pac_number **result)
{
    return COMPUTE(paci_proper_piece_examples, WORD(l), NUMBER(delta));
}

pac_status pac_bound_proper_coverage_examples(pac_context *ctx, uint64_t l,
                                              const pac_number *epsilon, const pac_number *delta,
                                              pac_number **result)
{
    return COMPUTE(paci_proper_coverage_examples, WORD(l), NUMBER(epsilon), NUMBER(delta));
}

pac_status pac_bound_proper_occam_examples(pac_context *ctx, uint64_t l, const pac_number *epsilon,
                                           const pac_number *delta, pac_number **result)
{
    return COMPUTE(paci_proper_occam_examples, WORD(l), NUMBER(epsilon), NUMBER(delta));
}

pac_status pac_bound_proper_examples_printed(pac_context *ctx, uint64_t l,
                                             const pac_number *epsilon, const pac_number *delta,
                                             pac_number **result)
{
    return COMPUTE(paci_proper_examples_printed, WORD(l), NUMBER(epsilon), NUMBER(delta));
}

pac_status pac_bound_proper_examples(pac_context *ctx, uint64_t l, const pac_number *epsilon,
                                     const pac_number *delta, pac_number **result)
{
    return COMPUTE(paci_proper_examples, WORD(l), NUMBER(epsilon), NUMBER(delta));
}
