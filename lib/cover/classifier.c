/* A classifier is learned in three passes over the labels.
 *
 * The first lets patterns take a few lines of other labels, to find the lines that look
 * mislabelled. The second is COVER as it should be, with those lines set aside. The third returns
 * to labels that came out in pieces, lets their patterns enclose more specific ones, and if that
 * does not help calls on BEAM. */
#include "cover/classifier.h"

#include "base/bits.h"
#include "base/context.h"
#include "cover/generators.h"

#define BEAM_WORK_LIMIT UINT64_C(4000000000)

enum {
    BEAM_LAST_SHARE = 256,
    TRUSTED_WEIGHT = 3, /* so many lines that agree are no accident */
    SCOUT_STRAY_PRICE = 6,
    BEAM_STRAY_PRICE = 16, /* BEAM is too dear to scout with, so it tolerates a few as it goes */
    ENUMERATED_SEEDS = 10,
    PIECES = 3 /* the patterns that show a label's values to be an open set */
};

/* Cuts the pool down to a cover of all that it can reach, and surveys that. */
static pac_status cover_all(paci_pool *pool, paci_pool_survey *survey)
{
    PACI_TRY(paci_pool_take_survey(pool, survey));
    PACI_TRY(paci_pool_cover(pool, survey->reach));
    return paci_pool_take_survey(pool, survey);
}

static pac_status align(const paci_classifier *c, paci_pool *pool, paci_align_style style,
                        paci_pool_survey *survey)
{
    PACI_TRY(paci_generate_aligned(pool, paci_cover_maps(c->options), style));
    return cover_all(pool, survey);
}

static pac_status enumerate(paci_pool *pool, const pac_cover_options *options)
{
    const paci_pruner *pruner = pool->pruner;
    const size_t lines = pruner->end - pruner->first;
    const size_t count = paci_min(lines, ENUMERATED_SEEDS);
    pac_strings seeds = {0};
    pac_status status = PAC_OK;
    for (uint64_t i = 0; status == PAC_OK && i < count; i++) {
        const paci_text seed =
            paci_corpus_line(pruner->corpus, pruner->first + (size_t)(i * lines / count));
        status = pac_strings_add(pruner->ctx, &seeds, seed.bytes, seed.length);
    }
    if (status == PAC_OK)
        status = paci_generate_all(pool, &seeds, options);
    paci_strings_release(&seeds);
    return status;
}

static bool aligns(const pac_cover_options *options)
{
    return options->generator == PAC_GENERATOR_AUTO || options->generator == PAC_GENERATOR_ALIGN;
}

/* Whether the pieces are too many for so few lines to be an explanation of them. */
static bool is_shattered(const paci_pruner *pruner, paci_pool_survey survey)
{
    return survey.pieces >= PIECES &&
           survey.pieces >= (pruner->end - pruner->first) / survey.pieces;
}

static pac_status learn_label(paci_classifier *c, size_t label)
{
    paci_pool *pool = &c->pools[label];
    paci_pool_survey survey = {0};
    paci_pruner_choose_label(&c->pruner, label);
    paci_pool_release(pool);
    if (c->options->generator == PAC_GENERATOR_ENUMERATE) {
        PACI_TRY(enumerate(pool, c->options));
        return cover_all(pool, &survey);
    }
    if (!aligns(c->options))
        return PAC_OK;
    PACI_TRY(align(c, pool, PACI_ALIGN_NEAR, &survey));
    if (is_shattered(&c->pruner, survey) && 2 * survey.alone >= survey.pieces)
        return align(c, pool, PACI_ALIGN_FAR, &survey);
    return PAC_OK;
}

/* Each label may take the whole work limit, until that much has gone on labels with no pattern. */
static pac_status beam_label(paci_classifier *c, size_t label)
{
    paci_pool *pool = &c->pools[label];
    paci_pool_survey before;
    paci_pruner_choose_label(&c->pruner, label);
    PACI_TRY(paci_pool_take_survey(pool, &before));
    if (c->options->generator != PAC_GENERATOR_BEAM &&
        (c->options->generator != PAC_GENERATOR_AUTO || !is_shattered(&c->pruner, before)))
        return PAC_OK;
    const uint64_t limit = paci_work_limit(c->pruner.ctx, BEAM_WORK_LIMIT);
    const uint64_t start = c->pruner.work;
    PACI_TRY(paci_generate_by_beam(pool, c->options,
                                   c->wasted_work < limit ? limit : limit / BEAM_LAST_SHARE));
    paci_pool_survey after;
    PACI_TRY(cover_all(pool, &after));
    c->wasted_work += is_shattered(&c->pruner, after) ? c->pruner.work - start : 0;
    return PAC_OK;
}

static pac_status make_pools(paci_classifier *c)
{
    const size_t count = c->pruner.corpus->label_count;
    c->pools = paci_allocate(c->pruner.ctx, count, sizeof *c->pools);
    if (!c->pools)
        return PAC_ERR_NOMEM;
    for (size_t label = 0; label < count; label++)
        c->pools[label] = (paci_pool){.pruner = &c->pruner};
    return PAC_OK;
}

pac_status paci_learn_union(paci_classifier *c, size_t label)
{
    PACI_TRY(make_pools(c));
    if (label == PACI_NO_LABEL)
        return PAC_OK;
    PACI_TRY(learn_label(c, label));
    return beam_label(c, label);
}

/* A line is doubted if a pattern of another label takes it, and few of its own label are like it.
 */
static void mark_doubts(const paci_classifier *c)
{
    const paci_corpus *corpus = c->pruner.corpus;
    for (const paci_pool *pool = c->pools; pool < c->pools + corpus->label_count; pool++)
        for (size_t i = 0; i < pool->count; i++)
            for (size_t j = pool->candidates[i].end; j < pool->candidates[i].taken_end; j++)
                if (corpus->weights[pool->lines.items[j]] < TRUSTED_WEIGHT)
                    paci_set_bit(c->doubted, pool->lines.items[j]);
    for (const paci_pool *pool = c->pools; pool < c->pools + corpus->label_count; pool++)
        for (size_t i = 0; i < pool->count; i++)
            if (pool->candidates[i].weight >= TRUSTED_WEIGHT)
                for (size_t j = pool->candidates[i].start; j < pool->candidates[i].end; j++)
                    paci_clear_bit(c->doubted, pool->lines.items[j]);
}

static pac_status scout(paci_classifier *c)
{
    const paci_corpus *corpus = c->pruner.corpus;
    c->pruner.stray_price = SCOUT_STRAY_PRICE;
    for (size_t label = 0; label < corpus->label_count; label++) {
        paci_pruner_choose_label(&c->pruner, label);
        PACI_TRY(align(c, &c->pools[label], PACI_ALIGN_SCOUT, &(paci_pool_survey){0}));
    }
    c->pruner.stray_price = 0;
    c->doubted =
        paci_allocate_zeroed(c->pruner.ctx, paci_words(corpus->lines.count), sizeof *c->doubted);
    if (!c->doubted)
        return PAC_ERR_NOMEM;
    mark_doubts(c);
    c->pruner.doubted = c->doubted;
    return PAC_OK;
}

/* Such a label may be a rare special case of another, so it keeps what the scout found. */
static bool is_all_doubted(const paci_classifier *c, size_t label)
{
    const size_t *starts = c->pruner.corpus->starts;
    size_t line = starts[label];
    while (line < starts[label + 1] && paci_pruner_doubts(&c->pruner, line))
        line++;
    return line == starts[label + 1];
}

typedef struct nesting {
    const pac_pattern **shields;
    bool *enclosed; /* labels whose patterns must stay as specific as they are */
} nesting;

static const pac_pattern *constant_shield(void)
{
    static const pac_pattern most_specific = {.constant_count = SIZE_MAX};
    return &most_specific;
}

/* Gives each line of the label its most specific pattern; a line that has none is kept as it is. */
static void raise_shields(const paci_classifier *c, size_t label, const nesting *n)
{
    const paci_corpus *corpus = c->pruner.corpus;
    const paci_pool *pool = &c->pools[label];
    for (size_t line = corpus->starts[label]; line < corpus->starts[label + 1]; line++)
        n->shields[line] = NULL;
    for (const paci_candidate *it = pool->candidates; it < pool->candidates + pool->count; it++) {
        for (size_t j = it->start; j < it->end; j++) {
            const pac_pattern **shield = &n->shields[pool->lines.items[j]];
            if (!*shield || paci_pattern_compare_specificity(&it->pattern, *shield) < 0)
                *shield = &it->pattern;
        }
    }
    for (size_t line = corpus->starts[label]; line < corpus->starts[label + 1]; line++)
        if (!n->shields[line])
            n->shields[line] = constant_shield();
}

/* A line that stands alone suggests that the next to come will be new too (Good, 1953). Without
 * one, a few pieces may be all that there are. */
static pac_status widen_label(paci_classifier *c, size_t label, const nesting *n)
{
    paci_pool *pool = &c->pools[label];
    paci_pool_survey survey;
    paci_pruner_choose_label(&c->pruner, label);
    PACI_TRY(paci_pool_take_survey(pool, &survey));
    if (!survey.has_makeshift && survey.pieces < PIECES + (size_t)!survey.alone)
        return PAC_OK;
    PACI_TRY(align(c, pool, PACI_ALIGN_NEAR, &survey));
    raise_shields(c, label, n);
    for (size_t i = 0; i < pool->count; i++)
        for (size_t j = pool->candidates[i].end; j < pool->candidates[i].taken_end; j++)
            n->enclosed[c->pruner.corpus->labels[pool->lines.items[j]]] = true;
    return PAC_OK;
}

static pac_status mend(paci_classifier *c, const nesting *n)
{
    const size_t labels = c->pruner.corpus->label_count;
    for (size_t label = 0; label < labels; label++)
        raise_shields(c, label, n);
    c->pruner.shields = n->shields;
    for (size_t label = 0; aligns(c->options) && label < labels; label++)
        if (!n->enclosed[label])
            PACI_TRY(widen_label(c, label, n));
    c->pruner.shields = NULL;
    c->pruner.stray_price = BEAM_STRAY_PRICE;
    for (size_t label = 0; label < labels; label++)
        if (!n->enclosed[label])
            PACI_TRY(beam_label(c, label));
    return PAC_OK;
}

pac_status paci_learn_classifier(paci_classifier *c)
{
    PACI_TRY(make_pools(c));
    if (aligns(c->options))
        PACI_TRY(scout(c));
    for (size_t label = 0; label < c->pruner.corpus->label_count; label++)
        if (!is_all_doubted(c, label))
            PACI_TRY(learn_label(c, label));
    const nesting n = {
        paci_allocate(c->pruner.ctx, c->pruner.corpus->lines.count, sizeof *n.shields),
        paci_allocate_zeroed(c->pruner.ctx, c->pruner.corpus->label_count, sizeof *n.enclosed),
    };
    const pac_status status = n.shields && n.enclosed ? mend(c, &n) : PAC_ERR_NOMEM;
    paci_free(n.enclosed);
    paci_free(n.shields);
    return status;
}

void paci_classifier_release(paci_classifier *c)
{
    for (size_t label = 0; c->pools && label < c->pruner.corpus->label_count; label++)
        paci_pool_release(&c->pools[label]);
    paci_free(c->pools);
    paci_free(c->doubted);
    paci_pruner_release(&c->pruner);
}
