/* Bounds that belong to no one learner. */
#include "base/memory.h"
#include "bound/binomial.h"
#include "bound/formulas.h"
#include "bound/interval.h"

enum {
    MOST_PRODUCT_BITS = 16 * PAC_MAX_NUMBER_BITS
};

static paci_value occam_times(paci_scope *scope, uint64_t factor, const paci_parameters *given)
{
    return paci_ceiling_ln(scope, paci_whole_over(scope, factor, given->eps),
                           paci_over(scope, given->h, given->delta));
}

paci_value paci_occam(paci_scope *scope, const paci_parameters *given)
{
    return occam_times(scope, 1, given);
}

paci_value paci_occam_half(paci_scope *scope, const paci_parameters *given)
{
    return occam_times(scope, 8, given);
}

paci_value paci_occam_bits(paci_scope *scope, const paci_parameters *given)
{
    const paci_log_term terms[] = {
        {.weight = paci_over(scope, given->bits, given->eps), .argument = paci_whole(scope, 2)},
        {.weight = paci_whole_over(scope, 1, given->eps),
         .argument = paci_whole_over(scope, 1, given->delta)},
    };
    return paci_ceiling_of_logs(scope, terms, PACI_COUNT(terms));
}

paci_value paci_vc(paci_scope *scope, const paci_parameters *given)
{
    const paci_log_term confidence = {paci_whole_over(scope, 4, given->eps),
                                      paci_whole_over(scope, 2, given->delta), true};
    const paci_log_term dimension = {
        paci_over(scope, paci_whole_times(scope, 8, given->d), given->eps),
        paci_whole_over(scope, 13, given->eps), true};
    return paci_larger(paci_ceiling_of_logs(scope, &confidence, 1),
                       paci_ceiling_of_logs(scope, &dimension, 1));
}

paci_value paci_hoeffding(paci_scope *scope, const paci_parameters *given)
{
    paci_scope_require(scope, paci_word_of(given->sides) <= 2, PAC_ERR_ARG, "sides must be 1 or 2");
    const paci_value rate = paci_whole_times(scope, 2, paci_times(scope, given->eps, given->eps));
    return paci_ceiling_ln(scope, paci_whole_over(scope, 1, rate),
                           paci_over(scope, given->sides, given->delta));
}

paci_value paci_test_size(paci_scope *scope, const paci_parameters *given)
{
    return paci_least_trials(scope, given->f, given->eps, given->delta);
}

paci_value paci_error_bound(paci_scope *scope, const paci_parameters *given)
{
    paci_scope_require(scope, mpq_cmp(given->f, given->m) <= 0, PAC_ERR_ARG,
                       "the mistakes f must not exceed the examples m");
    return paci_least_rate(scope, given->f, given->m, given->delta);
}

paci_value paci_round_delta(paci_scope *scope, paci_value i, paci_value delta)
{
    return paci_over(scope, delta, paci_times(scope, i, paci_plus_whole(scope, i, 1)));
}

paci_value paci_round_mistakes(paci_scope *scope, paci_value i)
{
    return paci_whole_times(scope, 2, i);
}

paci_value paci_round_test_size(paci_scope *scope, const paci_parameters *given)
{
    return paci_least_trials(scope, paci_round_mistakes(scope, given->i), given->eps,
                             paci_round_delta(scope, given->i, given->delta));
}

/* product *= 1 - 2^-j. An odd number over a power of two stays in lowest terms. */
static void multiply_by_row(paci_scope *scope, mpq_ptr product, uint64_t j)
{
    if (!paci_scope_fits(scope, j <= MOST_PRODUCT_BITS - paci_fraction_bits(product)) ||
        !paci_scope_spend(scope, 4 * mpz_size(mpq_denref(product))))
        return;
    mpz_t shifted;
    mpz_init(shifted);
    mpz_mul_2exp(shifted, mpq_numref(product), (mp_bitcnt_t)j);
    mpz_sub(mpq_numref(product), shifted, mpq_numref(product));
    mpz_mul_2exp(mpq_denref(product), mpq_denref(product), (mp_bitcnt_t)j);
    mpz_clear(shifted);
}

paci_value paci_span_probability(paci_scope *scope, const paci_parameters *given)
{
    mpq_ptr product = paci_variable(scope);
    if (mpq_cmp(given->m, given->n) < 0)
        return product;
    mpq_set_ui(product, 1, 1);
    paci_scope_fits(scope,
                    paci_word_of(paci_times(scope, given->m, given->n)) <= PAC_MAX_NUMBER_BITS);
    for (uint64_t i = 0; i < paci_word_of(given->n) && paci_scope_ok(scope); i++)
        multiply_by_row(scope, product, paci_word_of(given->m) - i);
    return product;
}

/* Whether n + `spare` rows are enough. Few of the n factors are needed to tell. */
static bool rows_span(paci_scope *scope, const paci_parameters *given, uint64_t spare)
{
    const size_t used = scope->used;
    const paci_value wanted = paci_complement(scope, given->delta);
    mpq_ptr product = paci_variable(scope);
    mpq_ptr least = paci_variable(scope);
    mpq_set_ui(product, 1, 1);
    bool spans = true;
    for (uint64_t i = 1; i <= paci_word_of(given->n) && paci_scope_ok(scope); i++) {
        multiply_by_row(scope, product, spare + i);
        spans = mpq_cmp(product, wanted) >= 0;
        /* All the later factors together are larger than this one. */
        mpq_set(least, product);
        multiply_by_row(scope, least, spare + i);
        if (!spans || mpq_cmp(least, wanted) >= 0)
            break;
    }
    paci_scope_drop(scope, used);
    return spans;
}

paci_value paci_span_rows(paci_scope *scope, const paci_parameters *given)
{
    if (!mpq_sgn(given->n))
        return given->n;
    /* With j rows to spare, the chance of falling short is between 2^-(j + 1) and 2^-j. */
    const size_t log_inverse =
        paci_integer_bits(mpq_denref(given->delta)) - paci_integer_bits(mpq_numref(given->delta));
    uint64_t spare = log_inverse < 2 ? 0 : log_inverse - 2;
    while (!rows_span(scope, given, spare) && paci_scope_ok(scope))
        spare++;
    return paci_plus_whole(scope, given->n, spare);
}

paci_value paci_greedy_cover_size(paci_scope *scope, const paci_parameters *given)
{
    const paci_value items = paci_larger(given->m, paci_whole(scope, 2));
    return paci_times(scope, given->opt, paci_ceiling_ln(scope, paci_whole(scope, 1), items));
}
