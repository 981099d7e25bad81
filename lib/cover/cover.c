/* COVER: Figure 2 of Kearns and Pitt, on examples that have been drawn. */
#include <inttypes.h>

#include "base/context.h"
#include "cover/generators.h"

enum {
    NEGATIVE,
    POSITIVE,
    SIGNS
};

static pac_status fill_corpus(pac_context *ctx, const pac_strings *positives,
                              const pac_strings *negatives, paci_corpus *corpus)
{
    pac_strings texts = {0};
    size_t *labels = paci_allocate(ctx, positives->count + negatives->count, sizeof *labels);
    pac_status status = labels ? paci_strings_add_all(ctx, &texts, positives) : PAC_ERR_NOMEM;
    if (status == PAC_OK)
        status = paci_strings_add_all(ctx, &texts, negatives);
    if (status == PAC_OK) {
        for (size_t i = 0; i < texts.count; i++)
            labels[i] = i < positives->count ? POSITIVE : NEGATIVE;
        const paci_labelled_lines given = {&texts, labels, SIGNS, .veto = NEGATIVE};
        status = paci_corpus_fill(ctx, &given, corpus);
    }
    paci_free(labels);
    paci_strings_release(&texts);
    return status;
}

static pac_status compile(pac_context *ctx, const paci_pool *pool, pac_pattern_set **set)
{
    pac_pattern **patterns = paci_allocate(ctx, pool->count, sizeof *patterns);
    if (!patterns)
        return PAC_ERR_NOMEM;
    for (size_t i = 0; i < pool->count; i++)
        patterns[i] = &pool->candidates[i].pattern;
    const pac_status status = pac_pattern_set_new(ctx, patterns, pool->count, set);
    paci_free(patterns);
    return status;
}

static pac_status cover(paci_pool *pool, const pac_cover_options *options, const pac_strings *seeds,
                        uint64_t goal, pac_pattern_set **set)
{
    pac_context *ctx = pool->pruner->ctx;
    paci_pruner_choose_label(pool->pruner, POSITIVE);
    PACI_TRY(paci_generate_all(pool, seeds, options));
    paci_pool_survey survey;
    PACI_TRY(paci_pool_take_survey(pool, &survey));
    if (survey.reach < goal)
        return PACI_FAIL(ctx, PAC_NO,
                         "the candidates that match no negative cover %" PRIu64
                         " positives, short of %" PRIu64,
                         survey.reach, goal);
    PACI_TRY(paci_pool_cover(pool, goal));
    return compile(ctx, pool, set);
}

pac_status pac_pattern_cover(pac_context *ctx, const pac_strings *seeds,
                             const pac_strings *positives, const pac_strings *negatives,
                             size_t misses, const pac_cover_options *options, pac_pattern_set **set)
{
    if (!seeds || !positives || !negatives || !set)
        return PACI_NULL_ARGUMENT(ctx);
    paci_corpus corpus = {0};
    paci_pruner pruner = {.ctx = ctx, .corpus = &corpus};
    paci_pool pool = {.pruner = &pruner};
    const size_t goal = positives->count > misses ? positives->count - misses : 0;
    pac_status status = fill_corpus(ctx, positives, negatives, &corpus);
    if (status == PAC_OK)
        status = cover(&pool, paci_cover_settings(options), seeds, goal, set);
    paci_pool_release(&pool);
    paci_pruner_release(&pruner);
    paci_corpus_release(&corpus);
    return status;
}
