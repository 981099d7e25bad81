#include "templates/candidate.h"

#include "base/bits.h"
#include "base/context.h"
#include "base/memory.h"
#include "cover/alignment.h"
#include "templates/evidence.h"

enum {
    GAP_WORDS = PAC_WORDS(2 * PACI_MAX_FIELDS),
    /* A word is worth opening another gap for. A lone mark or value is not. */
    WORD_REWARD = 6,
    OTHER_REWARD = 2,
    GAP_COST = 3
};

/* Places in the seed: bit 2i is the point before field i, and bit 2i + 1 is the field. */
typedef struct gaps {
    uint64_t bits[GAP_WORDS];
} gaps;

/* A template aligned with the seed. */
typedef struct neighbour {
    size_t index;
    uint8_t partners[PACI_MAX_FIELDS]; /* for each of the seed's fields that is in no gap */
    gaps differences;
} neighbour;

struct paci_proposer {
    const paci_template_table *table;
    paci_word_index index;
    paci_vocabulary vocabulary;
    paci_aligner aligner;

    const paci_template *seed;
    paci_filler_kind worst;
    neighbour aligned[PACI_MAX_NEIGHBOURS + 1]; /* the seed first */
    size_t count;
    paci_proposal best;
};

/* A candidate in the seed's terms. */
typedef struct draft {
    paci_span spans[PACI_MAX_SPANS];
    size_t span_count;
    const neighbour *members[PACI_MAX_NEIGHBOURS + 1];
    size_t member_count;
    paci_setting setting;
} draft;

void paci_proposer_free(paci_proposer *proposer)
{
    if (!proposer)
        return;
    paci_word_index_release(&proposer->index);
    paci_vocabulary_release(&proposer->vocabulary);
    paci_aligner_release(&proposer->aligner);
    paci_free(proposer);
}

pac_status paci_proposer_new(pac_context *ctx, const paci_template_table *table,
                             paci_proposer **proposer)
{
    paci_proposer *made = paci_allocate_zeroed(ctx, 1, sizeof *made);
    if (!made)
        return PAC_ERR_NOMEM;
    made->table = table;
    pac_status status = paci_vocabulary_build(ctx, table, &made->vocabulary);
    if (status == PAC_OK)
        status = paci_word_index_build(ctx, table, &made->index);
    if (status == PAC_OK)
        *proposer = made;
    else
        paci_proposer_free(made);
    return status;
}

static void add_gap(gaps *set, size_t from, size_t to)
{
    for (size_t bit = 2 * from; bit <= 2 * to; bit++)
        paci_set_bit(set->bits, bit);
}

static bool includes(const gaps *outer, const gaps *inner)
{
    uint64_t outside = 0;
    for (size_t i = 0; i < GAP_WORDS; i++)
        outside |= inner->bits[i] & ~outer->bits[i];
    return !outside;
}

static void list_tokens(const paci_template *owner, paci_align_token tokens[PACI_MAX_FIELDS])
{
    for (size_t i = 0; i < owner->field_count; i++)
        tokens[i] =
            (paci_align_token){owner->fields[i].symbol,
                               paci_field_is_wordy(&owner->fields[i]) ? WORD_REWARD : OTHER_REWARD};
}

static pac_status add_neighbour(pac_context *ctx, paci_proposer *job,
                                const paci_align_token *seed_tokens, size_t index)
{
    const paci_template *other = job->table->templates[index];
    paci_align_token tokens[PACI_MAX_FIELDS];
    list_tokens(other, tokens);
    PACI_TRY(paci_align(ctx, &job->aligner, seed_tokens, job->seed->field_count, tokens,
                        other->field_count, GAP_COST));
    neighbour *added = &job->aligned[job->count++];
    added->index = index;
    added->differences = (gaps){0};
    for (size_t i = 0, from = 0, expected = 0; i < job->seed->field_count; i++) {
        const size_t partner = job->aligner.partners[i];
        if (partner == PACI_UNPAIRED)
            continue;
        added->partners[i] = (uint8_t)partner;
        if (from < i || partner != expected)
            add_gap(&added->differences, from, i);
        from = i + 1;
        expected = partner + 1;
    }
    return PAC_OK;
}

/* False if there are too many. */
static bool list_spans(const paci_proposer *job, const gaps *set, draft *plan)
{
    const size_t bits = 2 * job->seed->field_count;
    size_t empty_spans = 0;
    plan->span_count = 0;
    for (size_t bit = 0; (bit = paci_next_bit(set->bits, bit, bits)) < bits;) {
        const size_t first = bit;
        while (paci_bit(set->bits, bit))
            bit++;
        if (plan->span_count == PACI_MAX_SPANS)
            return false;
        plan->spans[plan->span_count++] =
            (paci_span){(uint8_t)(first / 2), (uint8_t)(bit / 2), 0, 0};
        empty_spans += bit == first + 1;
    }
    return job->seed->field_count + empty_spans <= PACI_MAX_FIELDS;
}

static paci_filler filler_of(const paci_proposer *job, const neighbour *member,
                             const paci_span *span)
{
    return (paci_filler){job->table->templates[member->index],
                         span->from ? member->partners[span->from - 1] + 1U : 0,
                         member->partners[span->to]};
}

static bool fillers_will_do(const paci_proposer *job, const draft *plan, const neighbour *member)
{
    for (size_t i = 0; i < plan->span_count; i++)
        if (paci_filler_kind_of(&job->vocabulary, filler_of(job, member, &plan->spans[i])) >
            job->worst)
            return false;
    return true;
}

/* False if the gaps cannot beat the best candidate so far. */
static bool gather_members(const paci_proposer *job, const gaps *set, draft *plan)
{
    size_t included = 0;
    for (size_t i = 0; i < job->count; i++)
        if (includes(set, &job->aligned[i].differences))
            plan->members[included++] = &job->aligned[i];
    if (included <= job->best.member_count || !list_spans(job, set, plan) ||
        !fillers_will_do(job, plan, &job->aligned[0]))
        return false;
    plan->member_count = 1;
    for (size_t i = 1; i < included; i++)
        if (fillers_will_do(job, plan, plan->members[i]))
            plan->members[plan->member_count++] = plan->members[i];
    plan->setting = (paci_setting){.rivals = included - plan->member_count};
    for (size_t i = 0; i < job->seed->field_count; i++) {
        if (paci_field_is_wordy(&job->seed->fields[i]) && !paci_bit(set->bits, 2 * i + 1)) {
            plan->setting.words++;
            plan->setting.own_words += i >= job->seed->header;
        }
    }
    return plan->setting.words && plan->member_count > job->best.member_count;
}

static void list_fillers(const paci_proposer *job, const draft *plan, size_t span,
                         paci_filler fillers[PACI_MAX_NEIGHBOURS + 1])
{
    for (size_t m = 0; m < plan->member_count; m++)
        fillers[m] = filler_of(job, plan->members[m], &plan->spans[span]);
}

/* The members that remain may all agree in a span. */
static void drop_idle_spans(const paci_proposer *job, draft *plan)
{
    const size_t before = plan->span_count;
    plan->span_count = 0;
    for (size_t i = 0; i < before; i++) {
        const paci_filler own = filler_of(job, plan->members[0], &plan->spans[i]);
        size_t m = 1;
        while (m < plan->member_count &&
               paci_fillers_equal(own, filler_of(job, plan->members[m], &plan->spans[i])))
            m++;
        if (m < plan->member_count)
            plan->spans[plan->span_count++] = plan->spans[i];
    }
}

static bool spans_hold_values(const paci_proposer *job, draft *plan)
{
    drop_idle_spans(job, plan);
    size_t wordy_spans = 0;
    for (size_t i = 0; i < plan->span_count; i++) {
        paci_filler fillers[PACI_MAX_NEIGHBOURS + 1];
        list_fillers(job, plan, i, fillers);
        if (!paci_fillers_are_values(&job->vocabulary, fillers, plan->member_count, &plan->setting,
                                     &plan->spans[i].flags))
            return false;
        wordy_spans += plan->spans[i].flags != 0;
    }
    return wordy_spans <= plan->setting.words;
}

/* A line with nothing in the place of a value may be another event. False if there is none. */
static bool drop_members_with_gaps(const paci_proposer *job, draft *plan)
{
    const size_t before = plan->member_count;
    plan->member_count = 1;
    for (size_t m = 1; m < before; m++) {
        bool lacks = false;
        for (size_t i = 0; i < plan->span_count; i++) {
            const paci_filler filler = filler_of(job, plan->members[m], &plan->spans[i]);
            lacks |= filler.from == filler.to && plan->spans[i].from < plan->spans[i].to;
        }
        if (!lacks)
            plan->members[plan->member_count++] = plan->members[m];
    }
    return plan->member_count < before && plan->member_count > job->best.member_count;
}

static void consider(paci_proposer *job, const gaps *set)
{
    draft plan;
    if (!gather_members(job, set, &plan))
        return;
    if (!spans_hold_values(job, &plan) &&
        !(drop_members_with_gaps(job, &plan) && spans_hold_values(job, &plan)))
        return;
    job->best.member_count = plan.member_count;
    job->best.span_count = plan.span_count;
    for (size_t m = 0; m < plan.member_count; m++)
        job->best.members[m] = plan.members[m]->index;
    for (size_t i = 0; i < plan.span_count; i++) {
        paci_filler fillers[PACI_MAX_NEIGHBOURS + 1];
        list_fillers(job, &plan, i, fillers);
        const size_t floor = i ? plan.spans[i - 1].to + 1U : 0;
        const paci_margin margin = paci_fillers_margin(fillers, plan.member_count, floor);
        for (size_t m = 0; m < plan.member_count; m++)
            job->best.spans[m][i] =
                (paci_span){(uint8_t)(fillers[m].from - margin.fields), (uint8_t)fillers[m].to,
                            (uint16_t)margin.blanks, plan.spans[i].flags};
    }
}

static bool was_tried(const paci_proposer *job, size_t index)
{
    for (size_t i = 1; i < index; i++)
        if (!memcmp(&job->aligned[i].differences, &job->aligned[index].differences, sizeof(gaps)))
            return true;
    return false;
}

/* Tries each neighbour's gaps, and those of the nearest few together: values that share a word by
 * chance hide part of their span from any one alignment. */
static void consider_alignments(paci_proposer *job)
{
    gaps all = {0};
    for (size_t i = 1; i < job->count && job->best.member_count < job->count; i++) {
        const gaps *own = &job->aligned[i].differences;
        if (was_tried(job, i))
            continue;
        consider(job, own);
        const bool union_is_new = !includes(&all, own) && !includes(own, &all);
        for (size_t word = 0; word < GAP_WORDS; word++)
            all.bits[word] |= own->bits[word];
        if (union_is_new)
            consider(job, &all);
    }
}

/* Joins the gaps that have no word between them, in case the alignment cut a value in two. */
static void consider_bridged(paci_proposer *job, const gaps *set)
{
    gaps bridged = *set;
    size_t from = SIZE_MAX; /* where the last gap ended, if no word has come since */
    for (size_t i = 0; i < job->seed->field_count; i++) {
        if (paci_bit(set->bits, 2 * i)) {
            if (from < i)
                add_gap(&bridged, from, i);
            from = i;
        }
        if (paci_field_is_wordy(&job->seed->fields[i]) && !paci_bit(set->bits, 2 * i + 1))
            from = SIZE_MAX;
    }
    if (!includes(set, &bridged))
        consider(job, &bridged);
}

pac_status paci_proposer_next(pac_context *ctx, paci_proposer *proposer, size_t seed,
                              paci_filler_kind worst, const paci_proposal **candidate)
{
    size_t near[PACI_MAX_NEIGHBOURS + 1] = {seed};
    const size_t count =
        1 + paci_word_index_neighbours(&proposer->index, proposer->table, seed, near + 1);
    proposer->seed = proposer->table->templates[seed];
    proposer->worst = worst;
    proposer->count = 0;
    proposer->best.member_count = 1;
    paci_align_token tokens[PACI_MAX_FIELDS];
    list_tokens(proposer->seed, tokens);
    for (size_t i = 0; i < count; i++)
        PACI_TRY(add_neighbour(ctx, proposer, tokens, near[i]));
    consider_alignments(proposer);
    for (size_t i = 1; i < count && proposer->best.member_count == 1; i++)
        if (!was_tried(proposer, i))
            consider_bridged(proposer, &proposer->aligned[i].differences);
    *candidate = proposer->best.member_count > 1 ? &proposer->best : NULL;
    return PAC_OK;
}
