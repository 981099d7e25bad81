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
    GAP_COST = 3,
    SOURCE_MESSAGES = 4,
    SHORT_WORD = 3 /* words shorter than this are often shared by chance, so count for less */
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
    bool repeats; /* a nearer one differs in just the same places */
} neighbour;

struct paci_proposer {
    const paci_template_table *table;
    paci_word_index index;
    paci_vocabulary vocabulary;
    paci_aligner aligner;

    const paci_template *seed;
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
    for (size_t i = 0; i < GAP_WORDS; i++)
        if (inner->bits[i] & ~outer->bits[i])
            return false;
    return true;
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
    added->repeats = false;
    for (const neighbour *nearer = job->aligned; nearer < added && !added->repeats; nearer++)
        added->repeats = includes(&nearer->differences, &added->differences) &&
                         includes(&added->differences, &nearer->differences);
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
            job->best.worst)
            return false;
    return true;
}

static bool starts_alike(const paci_template *a, const paci_template *b, size_t length)
{
    return b->field_count > length &&
           paci_fillers_equal((paci_filler){a, 0, length}, (paci_filler){b, 0, length});
}

/* Whether several messages follow the seed's first fields, which then only name their source. Such
 * templates lie next to the seed in the table. */
static bool leads_to_messages(const paci_proposer *job, size_t length)
{
    const size_t seed = job->aligned[0].index;
    size_t first = seed;
    while (first && seed - first < PACI_MAX_NEIGHBOURS &&
           starts_alike(job->seed, job->table->templates[first - 1], length))
        first--;
    size_t messages = 0;
    const size_t end = paci_min(job->table->count, seed + PACI_MAX_NEIGHBOURS);
    for (size_t t = first; t < end && messages < SOURCE_MESSAGES; t++) {
        const paci_template *other = job->table->templates[t];
        if (!starts_alike(job->seed, other, length))
            break;
        const paci_filler rest = {other, length, other->field_count - 1};
        messages += paci_filler_kind_of(&job->vocabulary, rest) == PACI_FILLER_MESSAGE;
    }
    return messages == SOURCE_MESSAGES;
}

static paci_setting setting_of(const paci_proposer *job, const gaps *set)
{
    paci_setting setting = {0};
    size_t own_bytes = 0;
    for (size_t i = 0; i < job->seed->field_count; i++) {
        if (!paci_field_is_wordy(&job->seed->fields[i]) || paci_bit(set->bits, 2 * i + 1))
            continue;
        setting.words++;
        if (i >= job->seed->header) {
            setting.own_words += paci_word_parts(paci_field_text(job->seed, i));
            own_bytes += paci_field_text(job->seed, i).length;
        }
    }
    setting.own_words = paci_min(setting.own_words, own_bytes / SHORT_WORD);
    return setting;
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
    plan->setting = setting_of(job, set);
    plan->setting.rivals = included - plan->member_count;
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
    const paci_span *last = &plan->spans[plan->span_count ? plan->span_count - 1 : 0];
    if (plan->span_count && last->to + 1U == job->seed->field_count &&
        leads_to_messages(job, last->from))
        plan->setting.own_words = 0;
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

/* Spells out one of the draft's spans for each member. */
static void add_spans(paci_proposer *job, const draft *plan, size_t index)
{
    const paci_span *span = &plan->spans[index];
    paci_filler fillers[PACI_MAX_NEIGHBOURS + 1];
    list_fillers(job, plan, index, fillers);
    const paci_margin margin =
        paci_fillers_margin(fillers, plan->member_count, index ? span[-1].to + 1U : 0);
    const size_t columns = paci_fillers_columns(&job->vocabulary, fillers, plan->member_count);
    const bool apart = columns > 1 && !margin.fields &&
                       job->best.span_count + columns + plan->span_count - index <= PACI_MAX_SPANS;
    const uint16_t flags = apart ? span->flags & PACI_ANY_WORD : span->flags;
    for (size_t part = 0; part < (apart ? columns : 1); part++, job->best.span_count++) {
        for (size_t m = 0; m < plan->member_count; m++) {
            const paci_filler taken = apart ? paci_filler_take_column(&fillers[m]) : fillers[m];
            job->best.spans[m][job->best.span_count] =
                (paci_span){(uint8_t)(taken.from - margin.fields), (uint8_t)taken.to,
                            (uint16_t)margin.blanks, flags};
        }
    }
}

static void consider(paci_proposer *job, const gaps *set)
{
    draft plan;
    if (!gather_members(job, set, &plan) || !spans_hold_values(job, &plan))
        return;
    job->best.member_count = plan.member_count;
    job->best.span_count = 0;
    for (size_t m = 0; m < plan.member_count; m++)
        job->best.members[m] = plan.members[m]->index;
    for (size_t i = 0; i < plan.span_count; i++)
        add_spans(job, &plan, i);
}

/* Tries each neighbour's gaps, and those of the nearest few together: values that share a word by
 * chance hide part of their span from any one alignment. */
static void consider_alignments(paci_proposer *job)
{
    gaps all = {0};
    for (size_t i = 1; i < job->count && job->best.member_count < job->count; i++) {
        const gaps *own = &job->aligned[i].differences;
        if (job->aligned[i].repeats)
            continue;
        consider(job, own);
        const bool union_is_new = !includes(&all, own) && !includes(own, &all);
        for (size_t word = 0; word < GAP_WORDS; word++)
            all.bits[word] |= own->bits[word];
        if (union_is_new)
            consider(job, &all);
    }
}

pac_status paci_proposer_next(pac_context *ctx, paci_proposer *proposer, size_t seed,
                              const paci_proposal **candidate)
{
    size_t near[PACI_MAX_NEIGHBOURS + 1] = {seed};
    const size_t count =
        1 + paci_word_index_neighbours(&proposer->index, proposer->table, seed, near + 1);
    proposer->seed = proposer->table->templates[seed];
    proposer->count = 0;
    proposer->best.member_count = 1;
    paci_align_token tokens[PACI_MAX_FIELDS];
    list_tokens(proposer->seed, tokens);
    for (size_t i = 0; i < count; i++)
        PACI_TRY(add_neighbour(ctx, proposer, tokens, near[i]));
    *candidate = NULL;
    for (unsigned worst = PACI_FILLER_WORD; worst <= PACI_FILLER_MESSAGE && !*candidate; worst++) {
        proposer->best.worst = (paci_filler_kind)worst;
        consider_alignments(proposer);
        *candidate = proposer->best.member_count > 1 ? &proposer->best : NULL;
    }
    return PAC_OK;
}
