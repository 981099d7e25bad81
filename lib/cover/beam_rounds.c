/* BEAM as a generator: rounds of search on the positives that are still unexplained, with more
 * variables, longer values and a wider beam for as long as that looks worth the work. */
#include <stdlib.h>

#include "base/context.h"
#include "base/random.h"
#include "cover/beam_lines.h"
#include "cover/draft.h"
#include "cover/generators.h"

enum {
    FINDS_POLISHED = 3,
    FINDS_TRIED = 1000,
    SETTLED_LINES = 8, /* a candidate of another generator with so many needs no rival */
    PROSE_MARKS = 3,   /* the kinds of punctuation that show text to be delimited */
    CLOSE_SCORE = 16 * PACI_LOG2_ONE,
    PROMISING_SCORE = 24 * PACI_LOG2_ONE,
    LONG_VALUES_TRIED = 3, /* by this attempt */
    ALWAYS_TRIED = 3 /* the other attempts are too dear for lines that have looked random so far */
};

/* Each is run forwards and backwards. */
static const paci_beam_shape attempts[] = {
    {4, 8, 16, false, false},  {2, 64, 16, false, false}, {4, 8, 32, true, false},
    {3, 20, 16, false, false}, {4, 8, 64, false, false},  {4, 12, 24, false, false},
    {5, 8, 24, false, false},  {4, 8, 96, true, false},   {3, 40, 16, true, false},
    {6, 6, 32, false, false},  {2, 255, 16, true, false},
};

/* ALIGN has had its turn at prose, so all that is left to find there is a repeat within words. */
static const paci_beam_shape prose_attempt = {3, 16, 4, false, false};

typedef struct rounds {
    paci_pool *pool;
    paci_pruner *pruner;
    const pac_cover_options *options;
    paci_beam beam;
    pac_random random;
    uint64_t deadline;
    bool *explained;   /* for each positive */
    paci_numbers open; /* the others that are short enough */
    bool is_prose;
    bool promising;
    pac_pattern pattern;

    /* Of the finds of one round. */
    int64_t top_score;
    paci_beam_spelling chosen;
    size_t chosen_lines;
} rounds;

static pac_status list_open(rounds *r)
{
    const paci_pruner *pruner = r->pruner;
    r->open.count = 0;
    for (size_t line = pruner->first; line < pruner->end; line++)
        if (!r->explained[line - pruner->first] && !paci_pruner_doubts(pruner, line) &&
            paci_corpus_line(pruner->corpus, line).length <= PACI_BEAM_LONGEST_LINE)
            PACI_TRY(paci_numbers_add(pruner->ctx, &r->open, line));
    return PAC_OK;
}

static bool is_prose(const rounds *r)
{
    const size_t count = paci_min(r->open.count, PACI_BEAM_EXAMPLES);
    uint64_t marks[PAC_WORDS(PACI_BYTE_VALUES)] = {0};
    size_t with_blanks = 0;
    for (size_t i = 0; i < count; i++) {
        const paci_text text = paci_corpus_line(r->pruner->corpus, r->open.items[i]);
        with_blanks += memchr(text.bytes, ' ', text.length) != NULL;
        for (size_t at = 0; at < text.length; at++)
            if (paci_is_mark(text.bytes[at]))
                paci_set_bit(marks, (unsigned char)text.bytes[at]);
    }
    return 2 * with_blanks > count || paci_row_weight(marks, PACI_COUNT(marks)) >= PROSE_MARKS;
}

static void explain(const rounds *r, const size_t *lines, size_t count)
{
    for (size_t i = 0; i < count; i++)
        r->explained[lines[i] - r->pruner->first] = true;
}

static size_t newly_matched(const rounds *r)
{
    size_t count = 0;
    for (size_t i = 0; i < r->pruner->matched.count; i++)
        count += !r->explained[r->pruner->matched.items[i] - r->pruner->first];
    return count;
}

/* Some pattern fits any few lines. One is kept only if it saves more bits than it takes to write:
 * on the labels of the lines, or on the lines themselves. In that case it must also be among the
 * likeliest, or it is a scrap of a better one that a later round may find. In prose, where many
 * lines share a word, it must explain nearly all. */
static bool is_significant(const rounds *r, const paci_beam_spelling *s, size_t lines)
{
    const paci_pruner *pruner = r->pruner;
    const int64_t cost = paci_beam_cost(r->beam.lines, s->count);
    const size_t open = r->open.count;
    const size_t negatives = pruner->corpus->lines.count - (pruner->end - pruner->first);
    const int64_t saved_on_labels =
        (int64_t)lines * (paci_log2(open + negatives) - paci_log2(open));
    if (lines < 2 || (r->is_prose && (lines < open - open / 8 || lines < 4)))
        return false;
    if (s->gain > cost + PROMISING_SCORE / 4 && s->score >= r->top_score - llabs(r->top_score) / 4)
        return true;
    return !r->is_prose && r->top_score < PROMISING_SCORE && lines >= open / 8 &&
           saved_on_labels > cost;
}

/* Prefers the likeliest that survives, unless one nearly as likely explains more lines. */
static pac_status try_find(rounds *r, const paci_beam_spelling *s)
{
    if (r->chosen_lines && s->score < r->chosen.score - CLOSE_SCORE)
        return PAC_OK;
    if (!is_significant(r, s, r->open.count))
        return PAC_OK;
    PACI_TRY(paci_beam_pattern(&r->beam, s, &r->pattern));
    const pac_status status = paci_prune(r->pruner, &r->pattern, &(paci_verdict){0});
    if (status != PAC_OK)
        return paci_unless_refused(status);
    const size_t lines = newly_matched(r);
    const bool is_better = lines > r->chosen_lines || s->score > r->chosen.score + CLOSE_SCORE ||
                           (lines == r->chosen_lines && s->score > r->chosen.score);
    if (is_better && is_significant(r, s, lines)) {
        paci_beam_spelling_copy(s, &r->chosen);
        r->chosen_lines = lines;
    }
    return PAC_OK;
}

static pac_status try_finds(rounds *r)
{
    const paci_beam *beam = &r->beam;
    paci_beam_spelling polished[FINDS_POLISHED];
    const size_t count = r->is_prose ? 0 : paci_min(beam->find_count, FINDS_POLISHED);
    r->top_score = beam->find_count ? beam->finds->score : 0;
    r->chosen_lines = 0;
    for (size_t i = 0; i < count; i++) {
        paci_beam_spell(beam, i, &polished[i]);
        PACI_TRY(paci_beam_polish(beam, r->deadline, &polished[i]));
        r->top_score = polished[i].score > r->top_score ? polished[i].score : r->top_score;
    }
    for (size_t i = 0; i < count; i++)
        PACI_TRY(try_find(r, &polished[i]));
    for (size_t i = 0; i < paci_min(beam->find_count, FINDS_TRIED) &&
                       r->chosen_lines < r->open.count && (!i || r->pruner->work < r->deadline);
         i++) {
        paci_beam_spell(beam, i, polished);
        PACI_TRY(try_find(r, polished));
    }
    return r->chosen_lines ? PAC_OK : PAC_NO;
}

/* PAC_NO if the chosen pattern matches some of the round's lines only with values longer than the
 * search allowed. It is then likely to have constants that merely split a long value. */
static pac_status check_values_fit(rounds *r, size_t count)
{
    size_t matched = 0;
    for (size_t i = 0; i < count; i++) {
        const pac_status status = paci_pruner_match(r->pruner, &r->pattern, r->open.items[i]);
        PACI_TRY(status == PAC_GAVE_UP ? PAC_NO : paci_unless_refused(status));
        matched += status == PAC_OK;
    }
    return matched > r->chosen.lines + 1 ? PAC_NO : PAC_OK;
}

/* PAC_NO if it explains nothing new, or if it `can_wait` and longer values should be tried first.
 */
static pac_status run_round(rounds *r, paci_beam_shape shape, bool can_wait)
{
    if (r->options->variables)
        shape.variables = r->options->variables;
    if (r->options->value_length)
        shape.value_length = paci_min(r->options->value_length, PACI_BEAM_LONGEST_VALUE);
    const size_t count = paci_min(r->open.count, PACI_BEAM_EXAMPLES);
    paci_shuffle(&r->random, r->open.items, r->open.count, count);
    PACI_TRY(paci_beam_search(&r->beam, r->open.items, count, shape, r->deadline));
    const pac_status status = try_finds(r);
    r->promising |= r->beam.best_prefix >= PROMISING_SCORE || r->top_score >= PROMISING_SCORE;
    PACI_TRY(status);
    PACI_TRY(paci_beam_pattern(&r->beam, &r->chosen, &r->pattern));
    PACI_TRY(paci_unless_refused(paci_pool_offer(r->pool, &r->pattern, r->chosen.gain)));
    PACI_TRY(can_wait ? check_values_fit(r, count) : PAC_OK);
    PACI_TRY(paci_prune(r->pruner, &r->pattern, &(paci_verdict){0}));
    explain(r, r->pruner->matched.items, r->pruner->matched.count);
    r->promising = false;
    return list_open(r);
}

static pac_status run_rounds(rounds *r)
{
    for (size_t i = 0; i < r->pool->count; i++) {
        const paci_candidate *it = &r->pool->candidates[i];
        if (it->end - it->start >= SETTLED_LINES)
            explain(r, r->pool->lines.items + it->start, it->end - it->start);
    }
    PACI_TRY(list_open(r));
    r->is_prose = r->options->generator != PAC_GENERATOR_BEAM && is_prose(r);
    for (size_t round = 0, failures = 0; r->open.count >= 2 && r->pruner->work < r->deadline;
         round++) {
        const size_t available = r->is_prose    ? 1
                                 : r->promising ? PACI_COUNT(attempts)
                                                : ALWAYS_TRIED;
        if (failures == 2 * available)
            break;
        paci_beam_shape shape = r->is_prose ? prose_attempt : attempts[failures / 2];
        shape.reversed = round % 2;
        const pac_status status =
            run_round(r, shape, !r->is_prose && failures / 2 < LONG_VALUES_TRIED);
        PACI_TRY(paci_unless_refused(status));
        failures = status == PAC_OK ? 0 : failures + 1;
    }
    return PAC_OK;
}

pac_status paci_generate_by_beam(paci_pool *pool, const pac_cover_options *options, uint64_t budget)
{
    paci_pruner *pruner = pool->pruner;
    rounds r = {pool, pruner, options, .random = paci_random_of(pruner->ctx)};
    r.beam = (paci_beam){pruner, .maps = paci_cover_maps(options)};
    r.deadline = budget > UINT64_MAX - pruner->work ? UINT64_MAX : pruner->work + budget;
    r.explained = paci_allocate_zeroed(pruner->ctx, pruner->end - pruner->first, sizeof(bool));
    const pac_status status = r.explained ? run_rounds(&r) : PAC_ERR_NOMEM;
    paci_free(r.explained);
    paci_free(r.open.items);
    paci_pattern_release(&r.pattern);
    paci_beam_release(&r.beam);
    return status;
}
