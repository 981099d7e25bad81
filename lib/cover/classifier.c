/* A classifier is learned in three passes over the labels.
 *
 * The first lets patterns take a few lines of other labels, to find the lines that look
 * mislabelled. The second is COVER as it should be, with those lines set aside. The third returns
 * to labels that came out in pieces, and lets their patterns enclose more specific ones. */
#include "cover/classifier.h"

#include "base/bits.h"
#include "base/context.h"
#include "cover/generators.h"

enum {
    TRUSTED_WEIGHT = 3, /* so many lines that agree are no accident */
    ENUMERATED_SEEDS = 10,
    PIECES = 3 /* the patterns that show a label's values to be an open set */
};

static pac_status cover_all(paci_pool *pool)
{
    uint64_t reach = 0;
    PACI_TRY(paci_pool_reach(pool, &reach));
    return paci_pool_cover(pool, reach);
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

static pac_status learn_label(paci_classifier *c, size_t label)
{
    paci_pool *pool = &c->pools[label];
    paci_pruner_choose_label(&c->pruner, label);
    paci_pool_release(pool);
    if (c->options->generator == PAC_GENERATOR_ENUMERATE)
        PACI_TRY(enumerate(pool, c->options));
    if (aligns(c->options))
        PACI_TRY(paci_generate_aligned(pool, paci_cover_maps(c->options), PACI_ALIGN_NEAR));
    return cover_all(pool);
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
    return label == PACI_NO_LABEL ? PAC_OK : learn_label(c, label);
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
    c->pruner.tolerant = true;
    for (size_t label = 0; label < corpus->label_count; label++) {
        paci_pruner_choose_label(&c->pruner, label);
        PACI_TRY(
            paci_generate_aligned(&c->pools[label], paci_cover_maps(c->options), PACI_ALIGN_SCOUT));
        PACI_TRY(cover_all(&c->pools[label]));
    }
    c->pruner.tolerant = false;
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

/* Counts the patterns and the lines that have none. A line that stands alone suggests that the next
 * to come will be new too (Good, 1953); without one, the pieces may be all that there are. */
static bool is_in_pieces(const paci_classifier *c, size_t label, const nesting *n)
{
    const paci_corpus *corpus = c->pruner.corpus;
    const paci_pool *pool = &c->pools[label];
    size_t pieces = pool->count;
    bool some_alone = false;
    for (size_t i = 0; i < pool->count; i++)
        some_alone |= pool->candidates[i].weight == 1;
    for (size_t line = corpus->starts[label]; line < corpus->starts[label + 1]; line++) {
        if (n->shields[line] == constant_shield() && !paci_pruner_doubts(&c->pruner, line)) {
            pieces++;
            some_alone |= corpus->weights[line] == 1;
        }
    }
    return some_alone && pieces >= PIECES;
}

static pac_status widen_label(paci_classifier *c, size_t label, const nesting *n)
{
    paci_pool *pool = &c->pools[label];
    paci_pruner_choose_label(&c->pruner, label);
    PACI_TRY(paci_generate_aligned(pool, paci_cover_maps(c->options), PACI_ALIGN_NEAR));
    PACI_TRY(cover_all(pool));
    raise_shields(c, label, n);
    for (size_t i = 0; i < pool->count; i++)
        for (size_t j = pool->candidates[i].end; j < pool->candidates[i].taken_end; j++)
            n->enclosed[c->pruner.corpus->labels[pool->lines.items[j]]] = true;
    return PAC_OK;
}

static pac_status nest(paci_classifier *c)
{
    const paci_corpus *corpus = c->pruner.corpus;
    const nesting n = {
        paci_allocate(c->pruner.ctx, corpus->lines.count, sizeof *n.shields),
        paci_allocate_zeroed(c->pruner.ctx, corpus->label_count, sizeof *n.enclosed),
    };
    pac_status status = n.shields && n.enclosed ? PAC_OK : PAC_ERR_NOMEM;
    for (size_t label = 0; status == PAC_OK && label < corpus->label_count; label++)
        raise_shields(c, label, &n);
    c->pruner.shields = n.shields;
    for (size_t label = 0; status == PAC_OK && label < corpus->label_count; label++)
        if (!n.enclosed[label] && is_in_pieces(c, label, &n))
            status = widen_label(c, label, &n);
    c->pruner.shields = NULL;
    paci_free(n.enclosed);
    paci_free(n.shields);
    return status;
}

pac_status paci_learn_classifier(paci_classifier *c)
{
    PACI_TRY(make_pools(c));
    if (aligns(c->options))
        PACI_TRY(scout(c));
    for (size_t label = 0; label < c->pruner.corpus->label_count; label++)
        if (!is_all_doubted(c, label))
            PACI_TRY(learn_label(c, label));
    return aligns(c->options) ? nest(c) : PAC_OK;
}

void paci_classifier_release(paci_classifier *c)
{
    for (size_t label = 0; c->pools && label < c->pruner.corpus->label_count; label++)
        paci_pool_release(&c->pools[label]);
    paci_free(c->pools);
    paci_free(c->doubted);
    paci_pruner_release(&c->pruner);
}
