/* Each round proposes candidates by alignment, and covers the templates with the fewest of them. */
#include "templates/merge.h"

#include <limits.h>

#include <paclearn/cover.h>
#include <paclearn/templates.h>

#include "base/context.h"
#include "base/memory.h"
#include "templates/candidate.h"
#include "templates/header.h"

enum {
    MOST_ROUNDS = 24,
    SMALL_TABLE = 1000,
    SMALL_GAIN = 32,      /* one template in this many */
    MOST_SPANS = 1 << 20, /* in one round; the seeds that remain wait for the next */
    MOST_VALUE_WORDS = 1 << 16
};

/* How a candidate changes one of its members. */
typedef struct change {
    size_t first_span, span_count;
} change;

/* The candidates of a round, as sets of templates. */
typedef struct pool {
    size_t *starts, count;
    size_t *members, member_capacity;
    change *changes; /* one for each member */
    size_t change_capacity;
    paci_span *spans;
    size_t span_count, span_capacity;
    uint64_t *savings; /* for each template: its length if some candidate has it, or else 0 */
    uint64_t total_saving;
} pool;

static void release_pool(pool *candidates)
{
    paci_free(candidates->starts);
    paci_free(candidates->members);
    paci_free(candidates->changes);
    paci_free(candidates->spans);
    paci_free(candidates->savings);
}

static pac_status make_room(pac_context *ctx, pool *candidates, const paci_proposal *added)
{
    const size_t member_count = candidates->starts[candidates->count] + added->member_count;
    size_t *members = paci_grow(ctx, candidates->members, &candidates->member_capacity,
                                member_count, sizeof *members);
    if (!members)
        return PAC_ERR_NOMEM;
    candidates->members = members;
    change *changes = paci_grow(ctx, candidates->changes, &candidates->change_capacity,
                                member_count, sizeof *changes);
    if (!changes)
        return PAC_ERR_NOMEM;
    candidates->changes = changes;
    paci_span *spans =
        paci_grow(ctx, candidates->spans, &candidates->span_capacity,
                  candidates->span_count + added->member_count * added->span_count, sizeof *spans);
    if (!spans)
        return PAC_ERR_NOMEM;
    candidates->spans = spans;
    return PAC_OK;
}

static pac_status add_candidate(pac_context *ctx, const paci_template_table *table,
                                const paci_proposal *added, pool *candidates)
{
    PACI_TRY(make_room(ctx, candidates, added));
    const size_t start = candidates->starts[candidates->count];
    for (size_t m = 0; m < added->member_count; m++) {
        const size_t member = added->members[m];
        size_t at = start; /* the cover wants them in order */
        for (size_t other = 0; other < added->member_count; other++)
            at += added->members[other] < member;
        candidates->members[at] = member;
        candidates->changes[at] = (change){candidates->span_count, added->span_count};
        memcpy(candidates->spans + candidates->span_count, added->spans[m],
               added->span_count * sizeof *candidates->spans);
        candidates->span_count += added->span_count;
        candidates->total_saving -= candidates->savings[member];
        candidates->savings[member] = table->templates[member]->field_count;
        candidates->total_saving += candidates->savings[member];
    }
    candidates->starts[++candidates->count] = start + added->member_count;
    return PAC_OK;
}

static pac_status propose_all(pac_context *ctx, const paci_template_table *table,
                              paci_proposer *proposer, paci_filler_kind worst, pool *candidates)
{
    for (size_t seed = 0; seed < table->count && candidates->span_count < MOST_SPANS; seed++) {
        if (candidates->savings[seed] || table->templates[seed]->tried > worst)
            continue;
        PACI_TRY(paci_progress(ctx, "merging templates", seed, table->count));
        const paci_proposal *candidate = NULL;
        PACI_TRY(paci_proposer_next(ctx, proposer, seed, &candidate));
        if (candidate && candidate->worst <= worst)
            PACI_TRY(add_candidate(ctx, table, candidate, candidates));
        else
            table->templates[seed]->tried = candidate ? candidate->worst : UINT_MAX;
    }
    return PAC_OK;
}

/* Remembers the words that become values, as evidence for other places. */
static pac_status apply_change(pac_context *ctx, paci_template_table *table, size_t index,
                               const paci_span *spans, size_t span_count)
{
    for (size_t i = 0, number = 0; i < span_count; i++) {
        const paci_field *field = &table->templates[index]->fields[spans[i].from];
        if (spans[i].to - spans[i].from == 1 && paci_field_is_wordy(field) &&
            table->value_words.keys.count < MOST_VALUE_WORDS)
            PACI_TRY(
                paci_dictionary_add(ctx, &table->value_words, paci_symbol_key(field), &number));
    }
    return paci_templates_widen(ctx, table, index, spans, span_count);
}

/* A template goes to the first candidate taken that has it. */
static pac_status apply_cover(pac_context *ctx, paci_template_table *table, pool *candidates,
                              size_t *chosen)
{
    size_t count = 0;
    PACI_TRY(pac_set_cover_partial(ctx, table->count, candidates->savings, candidates->count,
                                   candidates->starts, candidates->members,
                                   candidates->total_saving, chosen, &count));
    for (size_t i = 0; i < count; i++) {
        for (size_t at = candidates->starts[chosen[i]]; at < candidates->starts[chosen[i] + 1];
             at++) {
            const size_t member = candidates->members[at];
            const change *its = &candidates->changes[at];
            if (candidates->savings[member])
                PACI_TRY(apply_change(ctx, table, member, candidates->spans + its->first_span,
                                      its->span_count));
            candidates->savings[member] = 0;
        }
    }
    return PAC_OK;
}

/* Tries words before phrases: a phrase is the bigger risk, and what words teach helps to judge it.
 */
static pac_status merge_once(pac_context *ctx, paci_template_table *table, paci_filler_kind worst)
{
    pool candidates = {
        .starts = paci_allocate_zeroed(ctx, table->count + 1, sizeof *candidates.starts),
        .savings = paci_allocate_zeroed(ctx, table->count, sizeof *candidates.savings),
    };
    size_t *chosen = paci_allocate(ctx, table->count, sizeof *chosen);
    paci_proposer *proposer = NULL;
    pac_status status = candidates.starts && candidates.savings && chosen
                            ? paci_proposer_new(ctx, table, &proposer)
                            : PAC_ERR_NOMEM;
    if (status == PAC_OK)
        status = propose_all(ctx, table, proposer, worst, &candidates);
    paci_proposer_free(proposer);
    if (status == PAC_OK && candidates.count)
        status = apply_cover(ctx, table, &candidates, chosen);
    paci_free(chosen);
    release_pool(&candidates);
    return status;
}

/* A name joined to a value, as in libc6:amd64, is part of it even if it never varied. */
static pac_status join_suffixes(pac_context *ctx, paci_template_table *table)
{
    for (size_t t = 0; t < table->count; t++) {
        for (size_t i = 2; i < table->templates[t]->field_count; i++) {
            const paci_template *owner = table->templates[t];
            if (owner->fields[i].kind != PACI_FIELD_NAME ||
                !paci_filler_is_suffix((paci_filler){owner, i, i + 1}))
                continue;
            const paci_span span = {(uint8_t)(i - 2), (uint8_t)(i + 1), 0, 0};
            PACI_TRY(paci_templates_widen(ctx, table, t, &span, 1));
            i -= 2;
        }
    }
    paci_templates_sort(table);
    return PAC_OK;
}

static bool has_seeds(const paci_template_table *table, paci_filler_kind worst)
{
    size_t at = 0;
    while (at < table->count && table->templates[at]->tried > worst)
        at++;
    return at < table->count;
}

pac_status paci_templates_merge(pac_context *ctx, paci_template_table *table, bool thorough)
{
    paci_templates_sort(table);
    paci_filler_kind worst = PACI_FILLER_WORD;
    for (size_t round = 0; round < MOST_ROUNDS && worst <= PACI_FILLER_MESSAGE; round++) {
        if (thorough && worst == PACI_FILLER_PHRASE)
            PACI_TRY(join_suffixes(ctx, table));
        PACI_TRY(paci_templates_find_header(ctx, table));
        /* What was learned elsewhere may help a seed that failed, but it costs a whole round. */
        if (thorough && worst == PACI_FILLER_WORD && (!round || table->count <= SMALL_TABLE))
            for (size_t i = 0; i < table->count; i++)
                table->templates[i]->tried = 0;
        const size_t before = table->count;
        if (has_seeds(table, worst)) {
            PACI_TRY(merge_once(ctx, table, worst));
            paci_templates_sort(table);
        }
        const size_t gain = before - table->count;
        /* In a large table, a round that gains little, or that makes room, will do for now. */
        const bool made_room =
            table->count > SMALL_TABLE && table->count < PAC_MAX_TEMPLATES && gain > before / 3;
        if (!thorough && gain && (gain < before / SMALL_GAIN || made_room))
            break;
        worst = gain ? PACI_FILLER_WORD : worst + 1;
    }
    return PAC_OK;
}
