/* COVER from two oracles: step 1 of Figure 2, and the sizes that it needs. */
#include <paclearn/bound.h>

#include "base/context.h"
#include "cover/options.h"
#include "model/pattern_model.h"

enum {
    SEEDS,
    POSITIVES,
    NEGATIVES,
    POOLS
};

enum {
    BYTES_PER_EXAMPLE = 128, /* the least that holding and indexing one takes */
    FIGURE_DIGITS = 3
};

typedef struct problem {
    pac_context *ctx;
    const pac_cover_options *options;
    size_t length, alphabet;
    const pac_number *epsilon, *delta;
    size_t sizes[POOLS];
    pac_strings lines[POOLS];
    pac_pattern_set *set;
    paci_pattern_model body;
} problem;

/* The sign of numerator / denominator - number. */
static pac_status compare_ratio(pac_context *ctx, uint64_t numerator, uint64_t denominator,
                                const pac_number *number, int *order)
{
    pac_number *ratio = NULL;
    PACI_TRY(pac_number_new_ratio(ctx, numerator, denominator, &ratio));
    *order = pac_number_compare(ratio, number);
    pac_number_free(ratio);
    return PAC_OK;
}

static pac_status check_chance(pac_context *ctx, const pac_number *chance, const char *name)
{
    int zero = 0;
    int one = 0;
    PACI_TRY(compare_ratio(ctx, 0, 1, chance, &zero));
    PACI_TRY(compare_ratio(ctx, 1, 1, chance, &one));
    return zero < 0 && one > 0 ? PAC_OK
                               : PACI_FAIL(ctx, PAC_ERR_ARG, "%s must lie between 0 and 1", name);
}

static pac_status wanted_size(const problem *p, size_t pool, pac_number **size)
{
    const uint64_t given[POOLS] = {p->options->seeds, p->options->positives, p->options->negatives};
    const uint64_t k = paci_cover_variables(p->options);
    const uint64_t s = paci_cover_value_length(p->options);
    if (given[pool])
        return pac_number_new_ratio(p->ctx, given[pool], 1, size);
    if (pool == SEEDS)
        return pac_bound_cover_seed_examples(p->ctx, k, p->length, s, p->epsilon, p->delta, size);
    if (pool == NEGATIVES)
        return pac_bound_cover_negatives(p->ctx, k, p->length, s, p->epsilon, p->delta, size);
    return pac_bound_cover_fit_examples(p->ctx, k, p->length, s, p->alphabet, p->epsilon, p->delta,
                                        size);
}

static pac_status settle_size(problem *p, size_t pool, const pac_number *size)
{
    static const char *const names[POOLS] = {"positives to make candidates from",
                                             "positives to cover", "negatives"};
    const size_t most = paci_settings(p->ctx)->size_limit / BYTES_PER_EXAMPLE;
    int order = 0;
    PACI_TRY(compare_ratio(p->ctx, most, 1, size, &order));
    if (order < 0) {
        char figure[PAC_DECIMAL_SIZE];
        PACI_TRY(pac_number_to_decimal(p->ctx, size, FIGURE_DIGITS, figure));
        return PACI_FAIL(p->ctx, PAC_ERR_LIMIT,
                         "COVER would draw %s %s, and the size limit allows %zu; give smaller "
                         "sizes with pac_cover_options_set_sizes()",
                         figure, names[pool], most);
    }
    uint64_t count = 0;
    PACI_TRY(pac_number_to_uint64(p->ctx, size, &count));
    p->sizes[pool] = (size_t)count;
    return PAC_OK;
}

static pac_status settle_sizes(problem *p)
{
    PACI_TRY(check_chance(p->ctx, p->epsilon, "epsilon"));
    PACI_TRY(check_chance(p->ctx, p->delta, "delta"));
    for (size_t pool = 0; pool < POOLS; pool++) {
        pac_number *size = NULL;
        PACI_TRY(wanted_size(p, pool, &size));
        const pac_status status = settle_size(p, pool, size);
        pac_number_free(size);
        PACI_TRY(status);
    }
    return PAC_OK;
}

static pac_status draw(problem *p, size_t pool, pac_line_oracle_fn oracle, void *data)
{
    for (size_t i = 0; i < p->sizes[pool]; i++) {
        PACI_TRY(paci_progress(p->ctx, "drawing examples", i, p->sizes[pool]));
        PACI_TRY(oracle(p->ctx, data, &p->lines[pool]));
        if (p->lines[pool].count != i + 1)
            return PACI_FAIL(p->ctx, PAC_ERR_ARG, "an oracle must append exactly one line");
    }
    return PAC_OK;
}

/* The most positives that are at most epsilon / 2 of them, exactly. */
static pac_status allowed_misses(const problem *p, size_t *misses)
{
    *misses = 0;
    for (size_t too_many = p->sizes[POSITIVES]; too_many - *misses > 1;) {
        const size_t middle = *misses + (too_many - *misses) / 2;
        int order = 0;
        PACI_TRY(
            compare_ratio(p->ctx, 2 * (uint64_t)middle, p->sizes[POSITIVES], p->epsilon, &order));
        *(order > 0 ? &too_many : misses) = middle;
    }
    return PAC_OK;
}

static pac_status credit_line(problem *p, paci_text line)
{
    const pac_status status = paci_set_match(p->ctx, p->set, line, &p->body.match);
    if (status != PAC_OK)
        return status == PAC_NO ? PAC_OK : status;
    const size_t rule = p->body.match.index;
    p->body.rules[rule].lines++;
    return paci_pattern_model_observe(p->ctx, &p->body, rule, line);
}

static pac_status learn(problem *p, pac_model **model)
{
    const pac_strings *positives = &p->lines[POSITIVES];
    size_t misses = 0;
    PACI_TRY(allowed_misses(p, &misses));
    PACI_TRY(pac_pattern_cover(p->ctx, &p->lines[SEEDS], positives, &p->lines[NEGATIVES], misses,
                               p->options, &p->set));
    for (size_t i = 0; i < pac_pattern_set_count(p->set); i++)
        PACI_TRY(paci_pattern_model_add(p->ctx, &p->body, pac_pattern_set_get(p->set, i),
                                        paci_text_of("1"), 0));
    for (size_t i = 0; i < positives->count; i++) {
        PACI_TRY(paci_progress(p->ctx, "counting the lines", i, positives->count));
        PACI_TRY(credit_line(p, paci_strings_at(positives, i)));
    }
    p->body.negatives = p->sizes[NEGATIVES];
    return paci_pattern_model_finish(p->ctx, &p->body, PAC_EXAMPLES_SIGNED, model);
}

pac_status pac_model_cover_oracles(pac_context *ctx, pac_line_oracle_fn positives,
                                   void *positive_data, pac_line_oracle_fn negatives,
                                   void *negative_data, size_t length, size_t alphabet,
                                   const pac_number *epsilon, const pac_number *delta,
                                   const pac_cover_options *options, pac_model **model)
{
    if (!positives || !negatives || !epsilon || !delta || !model)
        return PACI_NULL_ARGUMENT(ctx);
    problem p = {ctx, paci_cover_settings(options), length, alphabet, epsilon, .delta = delta};
    pac_status status = settle_sizes(&p);
    for (size_t pool = 0; status == PAC_OK && pool < POOLS; pool++)
        status = pool == NEGATIVES ? draw(&p, pool, negatives, negative_data)
                                   : draw(&p, pool, positives, positive_data);
    if (status == PAC_OK)
        status = learn(&p, model);
    paci_pattern_model_release(&p.body);
    pac_pattern_set_free(p.set);
    for (size_t pool = 0; pool < POOLS; pool++)
        paci_strings_release(&p.lines[pool]);
    return status;
}
