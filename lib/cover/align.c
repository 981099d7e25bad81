/* ALIGN: a line grows into a pattern by merging with the lines most like it, and by guesses at
 * which of its tokens are values. The negatives can refuse each step. */
#include "base/bits.h"
#include "base/context.h"
#include "cover/generators.h"
#include "cover/guess.h"
#include "cover/neighbours.h"
#include "cover/tighten.h"

#define OWN_WORK_LIMIT UINT64_C(1000000000)

enum {
    WAGE_PER_BYTE = 256,
    FREE_SEEDS = 16,
    MAX_REFUSED_MERGES = 24,
    MAX_SINGLE_GUESSES = 32,
    SCOUT_PATIENCE = 64, /* seeds in a row that lead nowhere */
    GLANCE = 32,
    FAR_SEEDS = 3,
    ESTABLISHED = 4, /* the lines that refute a weak guess */
    WELL_ESTABLISHED = 16,
    DISTINCT_TO_JOIN = 3, /* the values that show a repeat which no negative calls for */
    LONGEST_LINE = 1 << 20
};

/* How a draft is turned into a pattern, the most general way first. */
typedef enum form {
    FORM_LOOSE,
    FORM_JOINED, /* with repeats */
    FORM_TRIMMED /* also with the bytes that start or end all of a variable's values */
} form;

typedef struct growth {
    paci_pool *pool;
    paci_pruner *pruner;
    paci_maps maps;
    paci_align_style style;
    paci_neighbours neighbours;

    /* The pattern so far. */
    size_t seed;
    paci_outline seed_outline;
    paci_draft draft;
    form form;
    pac_pattern pattern;
    paci_verdict verdict;
    paci_witnesses witnesses;
    size_t lines;
    bool glancing; /* the neighbours in hand may be far from the nearest */

    /* Working memory. */
    paci_draft line, next;
    paci_merger merger;
    pac_pattern loose, tight;
} growth;

/* Makes a pattern that passed the current one, and takes over its memory. */
static void adopt(growth *g, pac_pattern *pattern, paci_verdict verdict)
{
    const pac_pattern old = g->pattern;
    g->pattern = *pattern;
    *pattern = old;
    g->verdict = verdict;
    const paci_numbers *matched = &g->pruner->matched;
    g->lines = matched->count;
    /* One place is left for the next line to merge. */
    g->witnesses.count = paci_min(matched->count, PACI_MAX_WITNESSES - 1);
    for (size_t i = 0; i < g->witnesses.count; i++)
        g->witnesses.lines[i] = matched->items[(uint64_t)i * matched->count / g->witnesses.count];
    /* A line on its own stays open, so that a later seed can still merge with it. */
    for (size_t i = 0; matched->count > 1 && i < matched->count; i++)
        paci_close_line(&g->neighbours, matched->items[i]);
}

static pac_status try_pattern(growth *g, pac_pattern *pattern, uint64_t least_positives)
{
    paci_verdict verdict = g->verdict;
    PACI_TRY(paci_prune(g->pruner, pattern, &verdict));
    /* A pattern of marks alone says too little to overrule any line of another label. */
    if (verdict.positives < least_positives || (!g->seed_outline.words && g->pruner->taken.count))
        return PAC_NO;
    adopt(g, pattern, verdict);
    return PAC_OK;
}

static pac_status try_form(growth *g, form wanted, const paci_witnesses *witnesses,
                           uint64_t least_positives)
{
    if (wanted == FORM_LOOSE)
        return try_pattern(g, &g->loose, least_positives);
    const paci_tightening how = {g->maps, .distinct = 2, .trim = wanted == FORM_TRIMMED};
    PACI_TRY(paci_tighten(g->pruner, &g->loose, witnesses, how, &g->tight));
    return try_pattern(g, &g->tight, least_positives);
}

/* Moves on to the draft in g->next, if it passes in some form. `line` is the line that it was
 * merged with, or SIZE_MAX for a guess, which has no evidence to change the form. */
static pac_status try_next(growth *g, size_t line)
{
    const bool merged = line != SIZE_MAX;
    paci_witnesses witnesses = g->witnesses;
    if (merged)
        witnesses.lines[witnesses.count++] = line;
    PACI_TRY(paci_draft_to_pattern(g->pruner->ctx, &g->next, &g->loose));
    for (unsigned i = g->form; i <= (merged ? FORM_TRIMMED : g->form); i++) {
        const pac_status status = try_form(g, (form)i, &witnesses, g->verdict.positives + merged);
        if (status == PAC_OK) {
            const paci_draft old = g->draft;
            g->draft = g->next;
            g->next = old;
            g->form = (form)i;
        }
        if (status != PAC_NO)
            return status;
    }
    return PAC_NO;
}

/* Negatives alone would let unrelated lines merge into a pattern that knows no stranger. Less need
 * be kept of two lines with the same first word and as many fields: a short message, mostly values.
 */
static bool keeps_enough(const growth *g)
{
    const paci_outline seed = g->seed_outline;
    const paci_outline line = paci_draft_outline(&g->line);
    const paci_outline kept = paci_draft_outline(&g->next);
    const size_t words = paci_max(seed.words, line.words);
    if (!kept.words)
        return !words && g->next.count > 1;
    if (g->style == PACI_ALIGN_FAR)
        return true;
    /* Words that many lines share are given up only one or a few at a time. */
    const size_t own = paci_draft_outline(&g->draft).words;
    if (g->lines >= WELL_ESTABLISHED && kept.words + paci_max(1, own / 4) < own)
        return false;
    if (5 * kept.words >= 3 * words)
        return true;
    return !g->glancing && line.blanks == seed.blanks &&
           paci_text_equal(kept.first_word, seed.first_word) &&
           paci_text_equal(kept.first_word, line.first_word) && 3 * kept.words >= own;
}

static pac_status merge_with(growth *g, size_t line)
{
    pac_context *ctx = g->pruner->ctx;
    const paci_text text = paci_corpus_line(g->pruner->corpus, line);
    if (text.length > LONGEST_LINE)
        return PAC_NO;
    PACI_TRY(paci_draft_of_line(ctx, text, &g->line));
    PACI_TRY(paci_draft_merge(ctx, &g->merger, &g->draft, &g->line, &g->next));
    PACI_TRY(paci_pruner_spend(g->pruner, (uint64_t)g->draft.count * g->line.count));
    return keeps_enough(g) ? try_next(g, line) : PAC_NO;
}

/* Spends from *refusals, and returns PAC_NO if no merge passed. */
static pac_status merge_in_window(growth *g, size_t window, size_t *refusals)
{
    PACI_TRY(paci_neighbours_rank(&g->neighbours, g->seed, window));
    g->glancing = window == GLANCE;
    bool grew = false;
    for (size_t rank = 0; rank < g->neighbours.count && *refusals; rank++) {
        const size_t line = paci_neighbour(&g->neighbours, rank);
        if (line == SIZE_MAX)
            continue;
        const pac_status status = merge_with(g, line);
        PACI_TRY(paci_unless_refused(status));
        grew |= status == PAC_OK;
        *refusals -= status == PAC_NO;
    }
    return grew ? PAC_OK : PAC_NO;
}

/* In a large label, a glance at the next few lines mostly saves reading a whole window of them. */
static pac_status merge_with_neighbours(growth *g)
{
    size_t refusals = 1;
    if (g->pruner->end - g->pruner->first > 4 * GLANCE)
        PACI_TRY(paci_unless_refused(merge_in_window(g, GLANCE, &refusals)));
    pac_status status = PAC_OK;
    for (refusals = MAX_REFUSED_MERGES; status == PAC_OK && refusals;)
        status = merge_in_window(g, PACI_NEIGHBOUR_WINDOW, &refusals);
    return paci_unless_refused(status);
}

/* Tries up to `most` places from *from on. Leaves *from at SIZE_MAX if there was none. */
static pac_status try_guess(growth *g, paci_guess guess, size_t most, size_t *from)
{
    const pac_status status =
        paci_draft_guess(g->pruner->ctx, &g->draft, guess, most, from, &g->next);
    if (status == PAC_NO)
        *from = SIZE_MAX;
    PACI_TRY(status);
    const size_t shrinkage = g->draft.count - g->next.count;
    if (!paci_draft_outline(&g->next).words && (g->seed_outline.words || g->next.count == 1))
        return PAC_NO;
    PACI_TRY(try_next(g, SIZE_MAX));
    *from -= paci_min(*from, shrinkage);
    return PAC_OK;
}

/* All at once or, if that is refused, one by one. */
static pac_status make_guess(growth *g, paci_guess guess)
{
    size_t from = 0;
    const pac_status status = try_guess(g, guess, SIZE_MAX, &from);
    if (status != PAC_NO || from == SIZE_MAX)
        return paci_unless_refused(status);
    from = 0;
    for (size_t tries = 0; from != SIZE_MAX && tries < MAX_SINGLE_GUESSES; tries++)
        PACI_TRY(paci_unless_refused(try_guess(g, guess, 1, &from)));
    return PAC_OK;
}

static pac_status finish(growth *g)
{
    for (unsigned guess = 0; guess < PACI_GUESS_COUNT && g->form != FORM_TRIMMED; guess++)
        if (guess < PACI_GUESS_ORDINALS || g->verdict.positives < ESTABLISHED)
            PACI_TRY(make_guess(g, (paci_guess)guess));
    if (g->form != FORM_LOOSE)
        return PAC_OK;
    const paci_tightening how = {g->maps, .distinct = DISTINCT_TO_JOIN};
    PACI_TRY(paci_tighten(g->pruner, &g->pattern, &g->witnesses, how, &g->tight));
    return try_pattern(g, &g->tight, g->verdict.positives);
}

static pac_status grow(growth *g, size_t seed)
{
    const paci_corpus *corpus = g->pruner->corpus;
    const paci_text text = paci_corpus_line(corpus, seed);
    g->seed = seed;
    g->form = FORM_LOOSE;
    g->verdict = (paci_verdict){.positives = corpus->weights[seed]};
    g->witnesses = (paci_witnesses){{seed}, 1};
    g->lines = 1;
    paci_pattern_clear(&g->pattern);
    if (text.length > LONGEST_LINE)
        return PAC_OK;
    PACI_TRY(paci_draft_of_line(g->pruner->ctx, text, &g->draft));
    g->seed_outline = paci_draft_outline(&g->draft);
    /* In most logs this one step covers most of the seed's kind. */
    size_t from = 0;
    PACI_TRY(paci_unless_refused(try_guess(g, PACI_GUESS_NUMBERS, SIZE_MAX, &from)));
    PACI_TRY(merge_with_neighbours(g));
    if (g->style != PACI_ALIGN_SCOUT)
        PACI_TRY(paci_unless_refused(finish(g)));
    const size_t lines = g->pruner->end - g->pruner->first;
    const bool wanted = g->style != PACI_ALIGN_FAR || g->lines >= lines - lines / 4;
    if (!g->pattern.slot_count || !wanted)
        return PAC_OK;
    const int64_t merit = g->form == FORM_TRIMMED ? PACI_MAKESHIFT : 0;
    return paci_unless_refused(paci_pool_offer(g->pool, &g->pattern, merit));
}

/* Once a label is nearly covered, a run of lonely lines is mostly its wrong labels. */
static bool scout_has_seen_enough(const growth *g, size_t lonely)
{
    const size_t lines = g->pruner->end - g->pruner->first;
    return lonely >= (g->neighbours.open_count < lines / 16 ? SCOUT_PATIENCE / 16 : SCOUT_PATIENCE);
}

/* Where the labels have little to do with the text, every line is a seed and every seed meets
 * every line. So work is rationed: a label has its share of the limit, and earns more for each line
 * that it passes or covers. Its first few seeds are free, within reason. */
static bool can_afford(const growth *g, size_t seed, size_t seeds, uint64_t spent)
{
    const paci_pruner *pruner = g->pruner;
    const pac_strings *all = &pruner->corpus->lines;
    const uint64_t lines = pruner->end - pruner->first;
    const uint64_t limit = paci_work_limit(pruner->ctx, OWN_WORK_LIMIT);
    const uint64_t wage = WAGE_PER_BYTE * (uint64_t)(all->ends[all->count - 1] / all->count + 32);
    const uint64_t earned = wage * (seed - pruner->first + 4 * (lines - g->neighbours.open_count));
    return spent <= earned || spent - earned <= limit / all->count * lines ||
           (seeds < FREE_SEEDS &&
            pruner->work / FREE_SEEDS < OWN_WORK_LIMIT / 4 + wage * all->count);
}

static pac_status grow_all(growth *g)
{
    PACI_TRY(paci_neighbours_start(g->pruner, &g->neighbours));
    const uint64_t start = g->pruner->work;
    size_t seeds = 0;
    size_t lonely = 0;
    for (size_t seed = g->pruner->first;
         (seed = paci_next_open(&g->neighbours, seed)) < g->pruner->end; seed++) {
        if (!can_afford(g, seed, seeds, g->pruner->work - start))
            continue;
        PACI_TRY(grow(g, seed));
        seeds++;
        lonely = g->lines > 1 ? 0 : lonely + 1;
        if ((g->style == PACI_ALIGN_SCOUT && scout_has_seen_enough(g, lonely)) ||
            (g->style == PACI_ALIGN_FAR && seeds == FAR_SEEDS))
            break;
    }
    return PAC_OK;
}

pac_status paci_generate_aligned(paci_pool *pool, paci_maps maps, paci_align_style style)
{
    growth g = {pool, pool->pruner, maps, style, .form = FORM_LOOSE};
    const pac_status status = grow_all(&g);
    paci_neighbours_release(&g.neighbours);
    paci_free(g.draft.tokens);
    paci_free(g.line.tokens);
    paci_free(g.next.tokens);
    paci_merger_release(&g.merger);
    paci_pattern_release(&g.pattern);
    paci_pattern_release(&g.loose);
    paci_pattern_release(&g.tight);
    return status;
}
