/* The exact search for a program of width 2.
 *
 * A program is a choice of merges, from the last stage to the first, and one set of terms that all
 * the halves must obey. A node of the search is the merges chosen so far. It succeeds if its live
 * rows are linear, and its children each add one earlier merge. */
#include "base/context.h"
#include "base/memory.h"
#include "program/learners.h"

#define FULL_STEPS  (UINT64_C(1) << 32)
#define BRIEF_STEPS (UINT64_C(1) << 24)

typedef struct node {
    paci_fit merge; /* the one that led here; it has no rows at the root */
    paci_knowledge known;
    size_t first_slot, next_slot, end_slot;
    size_t doubts; /* the merges on the way here that were not the first to convince */
    bool followed; /* some child has convinced */
} node;

typedef struct search {
    paci_scan *scan;
    pac_pieces *pieces; /* the last program found */
    bool found;
    node *path;
    size_t depth, capacity;
    pac_matrix *saved; /* for each node: its live rows, their residue, and the slots put off */
    size_t set_words;
    size_t end_slot;
    size_t most_doubts; /* fewer have been ruled out */
    bool cut_short;     /* some node's children were left out */
} search;

typedef enum strategy {
    CONVINCING_ONLY,
    CONVINCING_FIRST,
    AS_THEY_COME
} strategy;

static node *last_node(const search *s)
{
    return &s->path[s->depth - 1];
}

static uint64_t *slots_put_off(const search *s)
{
    return paci_row(s->saved, s->depth - 1) + 2 * s->set_words;
}

static pac_status push(search *s, paci_fit merge, size_t first_slot)
{
    paci_scan *scan = s->scan;
    node *path = paci_grow(scan->ctx, s->path, &s->capacity, s->depth + 1, sizeof *path);
    if (!path)
        return PAC_ERR_NOMEM;
    s->path = path;
    s->saved->rows = s->depth;
    PACI_TRY(paci_matrix_reserve(scan->ctx, s->saved, s->depth + 1));
    uint64_t *saved = paci_row(s->saved, s->depth);
    memset(saved, 0, paci_row_words(s->saved) * sizeof *saved);
    memcpy(saved, scan->live, s->set_words * sizeof *saved);
    memcpy(saved + s->set_words, scan->residue, s->set_words * sizeof *saved);
    path[s->depth++] = (node){merge, scan->known, first_slot, first_slot, s->end_slot, 0, false};
    return paci_scan_charge(scan, paci_row_words(s->saved));
}

static void pop(search *s)
{
    if (!--s->depth)
        return;
    const uint64_t *saved = paci_row(s->saved, s->depth - 1);
    memcpy(s->scan->live, saved, s->set_words * sizeof *saved);
    memcpy(s->scan->residue, saved + s->set_words, s->set_words * sizeof *saved);
    s->scan->known = last_node(s)->known;
    paci_scan_changed(s->scan);
}

static pac_status go_to_root(search *s)
{
    paci_scan_reset(s->scan);
    s->depth = 0;
    return push(s, (paci_fit){0}, 0);
}

/* Makes the half that was just explained a merge. */
static pac_status descend(search *s)
{
    paci_scan *scan = s->scan;
    PACI_TRY(paci_scan_solve(scan));
    scan->known.end_link += scan->fit.rank;
    paci_scan_drop(scan);
    const pac_status status = paci_scan_settle_if_unique(scan);
    if (status != PAC_NO)
        PACI_TRY(status);
    return push(s, scan->fit, scan->slot + 1);
}

/* Keeps the program whose live rows were just explained. */
static pac_status keep(search *s)
{
    PACI_TRY(paci_scan_solve(s->scan));
    paci_pieces_clear(s->pieces);
    for (size_t i = 0; i < s->depth; i++)
        PACI_TRY(paci_scan_record(s->scan, &s->path[i].merge, s->pieces));
    s->found = true;
    return paci_scan_record(s->scan, &s->scan->fit, s->pieces);
}

/* The further on a merge lies, the more slots have had their chance to fit by accident. */
static bool convinces(const search *s, size_t slot)
{
    const size_t stages = (slot - last_node(s)->first_slot) / s->scan->task.sample->symbols + 1;
    return paci_fit_spare(&s->scan->fit) > 2 * paci_bit_length(stages);
}

/* Explains the half of the last node's next child, or gives PAC_NO when there is none. */
static pac_status next_child(search *s, strategy order)
{
    node *parent = last_node(s);
    uint64_t *put_off = slots_put_off(s);
    while (parent->next_slot < parent->end_slot) {
        const size_t slot = parent->next_slot++;
        const pac_status status = paci_explain_half(s->scan, slot);
        if (status == PAC_NO)
            continue;
        PACI_TRY(status);
        /* A merge that fixes only its own constant costs nothing, so no program needs to skip it.
         */
        if (order != CONVINCING_ONLY && !s->scan->fit.rank) {
            parent->end_slot = slot;
            return PAC_OK;
        }
        if (order == AS_THEY_COME || convinces(s, slot))
            return PAC_OK;
        paci_set_bit(put_off, slot);
    }
    for (size_t i = order == CONVINCING_FIRST ? paci_words(s->end_slot) : 0; i--;) {
        if (put_off[i]) {
            const size_t slot = 64 * i + paci_bit_length(put_off[i]) - 1;
            paci_clear_bit(put_off, slot);
            return paci_explain_half(s->scan, slot);
        }
    }
    return PAC_NO;
}

/* A merge with too few rows to convince alone may do so together with the rows that it leaves. */
static pac_status try_one_doubtful_merge(search *s)
{
    const size_t wanted = paci_convincing_spare(s->pieces->length, s->pieces->symbols);
    for (size_t slot = 0; (slot = paci_next_bit(slots_put_off(s), slot, s->end_slot)) < s->end_slot;
         slot++) {
        PACI_TRY(paci_explain_half(s->scan, slot));
        PACI_TRY(descend(s));
        const pac_status status = paci_explain_rest(s->scan, 0);
        if (status == PAC_OK && paci_fit_spare(&s->scan->fit) >= wanted)
            return keep(s);
        if (status != PAC_NO)
            PACI_TRY(status);
        pop(s);
    }
    return PAC_NO;
}

/* A half with far fewer rows than unknowns has no spare equations, so do not look that far. */
static void keep_within_reach(const search *s)
{
    node *parent = last_node(s);
    const uint64_t reach = (4 * (uint64_t)s->scan->fit.rows + 64) * s->pieces->symbols;
    if (reach < parent->end_slot - parent->first_slot)
        parent->end_slot = parent->first_slot + (size_t)reach;
}

/* Follows convincing merges alone. Live rows that are linear only for want of rows give a program,
 * but further merges may give a better one. */
static pac_status follow_evidence(search *s)
{
    PACI_TRY(go_to_root(s));
    for (;;) {
        const pac_status rest = paci_explain_rest(s->scan, 0);
        if (rest != PAC_NO) {
            PACI_TRY(rest);
            PACI_TRY(keep(s));
            if (paci_fit_spare(&s->scan->fit) >= PACI_SURE_SPARE || !s->scan->fit.rank)
                return PAC_OK;
            keep_within_reach(s);
        }
        const pac_status child = next_child(s, CONVINCING_ONLY);
        if (child == PAC_NO)
            return rest == PAC_OK ? PAC_OK : try_one_doubtful_merge(s);
        PACI_TRY(child);
        PACI_TRY(descend(s));
    }
}

static pac_status descend_counting_doubts(search *s)
{
    node *parent = last_node(s);
    const bool convincing = convinces(s, s->scan->slot);
    const size_t doubts = parent->doubts + (s->scan->fit.rank && (!convincing || parent->followed));
    parent->followed = parent->followed || convincing;
    PACI_TRY(descend(s));
    last_node(s)->doubts = doubts;
    return PAC_OK;
}

/* Visits every node with up to so many doubts but the root, which has been tried. */
static pac_status explore(search *s, strategy order, size_t most_doubts)
{
    s->cut_short = false;
    PACI_TRY(go_to_root(s));
    while (s->depth) {
        pac_status status = next_child(s, order);
        if (status == PAC_NO) {
            pop(s);
            continue;
        }
        PACI_TRY(status);
        PACI_TRY(descend_counting_doubts(s));
        status = paci_explain_rest(s->scan, 0);
        if (status != PAC_NO)
            return status == PAC_OK ? keep(s) : status;
        if (last_node(s)->doubts == most_doubts) {
            s->cut_short = true;
            pop(s);
        }
    }
    return PACI_FAIL(s->scan->ctx, PAC_NO, "no program of width 2 fits the examples");
}

/* Goes on from the number of doubts that the last call was at when it gave up. */
static pac_status explore_fewest_doubts(search *s)
{
    for (;; s->most_doubts++) {
        const pac_status status = explore(s, CONVINCING_FIRST, s->most_doubts);
        if (status != PAC_NO || !s->cut_short)
            return status;
    }
}

static void allow(const search *s, uint64_t steps, uint64_t limit)
{
    const uint64_t spent = s->scan->work;
    s->scan->work_limit = spent < limit && steps < limit - spent ? spent + steps : limit;
}

/* Each way is complete, but quick on samples where the others are hopeless. */
static pac_status explore_by_turns(search *s, uint64_t steps, uint64_t limit)
{
    pac_status status = PAC_GAVE_UP;
    for (size_t round = 0; status == PAC_GAVE_UP && s->scan->work <= limit; round++) {
        allow(s, steps, limit);
        const size_t turn = round % 3;
        status = turn == 0 ? explore_fewest_doubts(s)
                           : explore(s, turn == 1 ? AS_THEY_COME : CONVINCING_FIRST, SIZE_MAX);
        if (turn == 2)
            steps = steps < limit / 4 ? 4 * steps : limit;
    }
    return status;
}

static pac_status run_search(search *s, paci_effort effort)
{
    paci_scan *scan = s->scan;
    const size_t features = s->pieces->terms->columns;
    const uint64_t one_pass =
        s->end_slot *
        (paci_elimination_steps(paci_min(scan->task.sample->rows, features), features) / 2 +
         s->set_words);
    const uint64_t brief = BRIEF_STEPS + 4 * one_pass;
    const uint64_t allowed = paci_work_limit(scan->ctx, FULL_STEPS + 8 * one_pass);
    const uint64_t limit = effort == PACI_EFFORT_BRIEF && brief < allowed ? brief : allowed;
    allow(s, limit / 2, limit);
    const pac_status status = follow_evidence(s);
    if (status != PAC_NO && status != PAC_GAVE_UP)
        return status;
    if (s->found)
        return PAC_OK;
    scan->work_limit = limit;
    if (effort == PACI_EFFORT_FULL)
        PACI_TRY(paci_learn_width2_plainly(scan, s->pieces));
    return explore_by_turns(s, brief / 3, limit);
}

pac_status paci_search_width2(paci_scan *scan, size_t effort, pac_pieces *pieces)
{
    const paci_bit_sample *sample = scan->task.sample;
    search s = {
        .scan = scan,
        .pieces = pieces,
        .most_doubts = 1,
        .set_words = paci_words(sample->rows),
        /* A merge at the first stage does nothing that a linear stage cannot. */
        .end_slot = sample->length ? paci_slot_count(sample) - sample->symbols : 0,
    };
    PACI_TRY(pac_matrix_new(scan->ctx, 0, 128 * s.set_words + s.end_slot, &s.saved));
    const pac_status status = run_search(&s, (paci_effort)effort);
    pac_matrix_free(s.saved);
    paci_free(s.path);
    return status;
}

pac_status pac_width2_search(pac_context *ctx, const pac_matrix *inputs, const pac_matrix *labels,
                             size_t symbols, pac_pieces **pieces, pac_program **program)
{
    return paci_learn_from_matrices(ctx, inputs, labels, symbols, paci_search_width2,
                                    PACI_EFFORT_FULL, pieces, program);
}
