/* The sizes in Kearns and Pitt's proof that COVER learns patterns with k variables. */
#include "base/memory.h"
#include "bound/formulas.h"
#include "bound/interval.h"

enum {
    MOST_VARIABLES = 20 /* beyond it, 2^k - 1 alone is more bits than a number may have */
};

paci_value paci_greedy_failure_modes(paci_scope *scope, const paci_parameters *given)
{
    return paci_whole_times(scope, 3,
                            paci_times(scope, given->k, paci_plus_whole(scope, given->k, 1)));
}

paci_value paci_event_tree_gamma(paci_scope *scope, const paci_parameters *given)
{
    return paci_over(scope, given->eps, paci_whole_times(scope, 16, given->k));
}

paci_value paci_event_tree_leaves(paci_scope *scope, const paci_parameters *given)
{
    const uint64_t k = paci_word_of(given->k);
    if (!paci_scope_fits(scope, k <= MOST_VARIABLES))
        return paci_whole(scope, 1);
    const paci_value events =
        paci_times(scope, paci_whole_times(scope, 2, given->n), paci_power(scope, given->s, 4));
    const paci_value modes = paci_power(scope, paci_greedy_failure_modes(scope, given), 2);
    const paci_value base = paci_over(scope, paci_times(scope, events, modes),
                                      paci_power(scope, paci_event_tree_gamma(scope, given), 3));
    return paci_ceiling(scope, paci_power(scope, base, (UINT64_C(1) << k) - 1));
}

/* Draws enough to hit each of `events` events, of probability share / events, but for delta / 4. */
static paci_value draws_to_hit(paci_scope *scope, paci_value events, paci_value share,
                               paci_value delta)
{
    return paci_ceiling_ln(scope, paci_over(scope, events, share),
                           paci_over(scope, paci_whole_times(scope, 4, events), delta));
}

paci_value paci_cover_seed_examples(paci_scope *scope, const paci_parameters *given)
{
    return draws_to_hit(scope, paci_event_tree_leaves(scope, given),
                        paci_event_tree_gamma(scope, given), given->delta);
}

paci_value paci_cover_candidates(paci_scope *scope, const paci_parameters *given)
{
    const paci_value seeds = paci_cover_seed_examples(scope, given);
    const paci_value square = paci_times(scope, given->s, given->s);
    const paci_value overhang =
        paci_over(scope, paci_minus(scope, square, given->s), paci_whole(scope, 2));
    /* A variable takes a substring that is not empty, the empty one, or none. */
    const paci_value choices =
        paci_plus_whole(scope, paci_minus(scope, paci_times(scope, given->n, square), overhang), 2);
    return paci_times(scope, seeds, paci_power(scope, choices, paci_word_of(given->k)));
}

paci_value paci_cover_negatives(paci_scope *scope, const paci_parameters *given)
{
    return draws_to_hit(scope, paci_cover_candidates(scope, given), given->eps, given->delta);
}

static paci_value cover_size(paci_scope *scope, paci_value leaves, paci_value examples)
{
    return paci_greedy_cover_size(scope, &(paci_parameters){.opt = leaves, .m = examples});
}

/* The condition is not monotone in m, so it is iterated, not bisected. */
paci_value paci_cover_fit_examples(paci_scope *scope, const paci_parameters *given)
{
    const paci_value leaves = paci_event_tree_leaves(scope, given);
    const paci_value doubt = paci_whole_over(scope, 4, given->delta);
    const paci_value weight = paci_whole_over(scope, 8, given->eps);
    const paci_value per_pattern = paci_times(scope, weight, paci_times(scope, given->n, given->s));
    const paci_value symbols = paci_plus_whole(scope, paci_plus(scope, given->k, given->sigma), 1);
    mpq_ptr m = paci_variable(scope);
    mpq_set(m, paci_ceiling_ln(scope, paci_whole_over(scope, 12, given->eps), doubt));
    const size_t used = scope->used;
    for (bool settled = false; !settled && paci_scope_ok(scope); paci_scope_drop(scope, used)) {
        const paci_log_term terms[] = {
            {.weight = paci_times(scope, per_pattern, cover_size(scope, leaves, m)),
             .argument = symbols},
            {.weight = weight, .argument = doubt},
        };
        const paci_value wanted = paci_ceiling_of_logs(scope, terms, PACI_COUNT(terms));
        settled = mpq_cmp(wanted, m) <= 0;
        if (!settled)
            mpq_set(m, wanted);
    }
    return m;
}

paci_value paci_cover_patterns(paci_scope *scope, const paci_parameters *given)
{
    return cover_size(scope, paci_event_tree_leaves(scope, given),
                      paci_cover_fit_examples(scope, given));
}

paci_value paci_cover_positives(paci_scope *scope, const paci_parameters *given)
{
    return paci_plus(scope, paci_cover_seed_examples(scope, given),
                     paci_cover_fit_examples(scope, given));
}
