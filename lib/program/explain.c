/* Deciding whether the labels of a half are linear.
 *
 * Nearly always they are not, and a few more rows than unknowns show it. The rows that lie in
 * several halves at once show it for them all, so one small elimination answers a group of slots.
 * Only a half that survives this is solved in full. */
#include "base/context.h"
#include "gf2/eliminate.h"
#include "program/scan.h"

enum {
    /* Rows beyond the unknowns: wrong labels survive them once in a thousand. */
    SURPLUS = 10,
    MOST_GROUPED = 64,
    CALL_STEPS = 512
};

uint64_t paci_elimination_steps(size_t equations, size_t unknowns)
{
    /* The kernels take in many words at a step. */
    const uint64_t pivots = paci_min(equations, unknowns);
    return CALL_STEPS + (uint64_t)equations * (paci_words(unknowns) + 4) * (4 + pivots / 256);
}

static size_t first_feature_of(const paci_scan *scan, size_t slot)
{
    const paci_bit_sample *sample = scan->task.sample;
    return scan->any_order ? 0
                           : paci_first_feature(sample->symbols, paci_slot_stage(sample, slot) + 1);
}

static size_t equations_to_refute(const paci_scan *scan, size_t from)
{
    return scan->known.top - from + SURPLUS;
}

static bool can_refute(const paci_scan *scan, size_t rows, size_t from)
{
    return rows + scan->known.end_link - scan->known.first_link > equations_to_refute(scan, from);
}

/* PAC_NO if the first rows of a set, of which there must be enough, contradict each other. */
static pac_status probe(paci_scan *scan, const uint64_t *set, size_t from)
{
    const size_t anchor = paci_next_bit(set, 0, scan->task.sample->rows);
    const size_t unknowns = scan->known.top - from;
    pac_matrix batch = paci_gather_links(scan, from);
    paci_gather_rows(scan, set, anchor, anchor + 1, from, equations_to_refute(scan, from), &batch);
    PACI_TRY(paci_scan_charge(scan, paci_elimination_steps(batch.rows, unknowns)));
    paci_elimination job = {.form = PACI_FORM_ECHELON, .pivot_columns = unknowns};
    PACI_TRY(paci_eliminate(scan->ctx, &batch, &job));
    for (size_t row = job.rank; row < batch.rows; row++)
        if (paci_bit(paci_row(&batch, row), unknowns))
            return PAC_NO;
    return PAC_OK;
}

static size_t select_half(paci_scan *scan, const uint64_t *among, size_t slot, uint64_t *chosen)
{
    const paci_bit_sample *sample = scan->task.sample;
    scan->work += paci_words(sample->rows) + 8;
    return paci_bit_sample_select(sample, among, paci_slot_stage(sample, slot),
                                  slot % sample->symbols, chosen);
}

/* Narrows scan->half by the halves of later slots for as long as enough rows are left, and probes
 * those rows. */
static pac_status probe_group(paci_scan *scan, size_t slot)
{
    const paci_bit_sample *sample = scan->task.sample;
    const size_t symbols = sample->symbols;
    size_t members[MOST_GROUPED] = {slot};
    size_t count = 1;
    const uint64_t *group = scan->half;
    size_t misses = 0;
    for (size_t next = paci_round_up(slot + 1, symbols);
         next < paci_slot_count(sample) && count < MOST_GROUPED && misses < symbols; next++) {
        if (paci_bit(scan->refuted, next))
            continue;
        uint64_t *trial = group == scan->group ? scan->trial : scan->group;
        if (!can_refute(scan, select_half(scan, group, next, trial),
                        first_feature_of(scan, next))) {
            misses++;
            continue;
        }
        group = trial;
        members[count++] = next;
        next = paci_round_up(next + 1, symbols) - 1;
    }
    const pac_status status = probe(scan, group, first_feature_of(scan, members[count - 1]));
    for (size_t i = 0; i < count && status == PAC_NO; i++)
        paci_set_bit(scan->refuted, members[i]);
    return status;
}

static pac_status add_batch(paci_scan *scan, const pac_matrix *batch)
{
    const size_t unknowns = batch->columns - 1;
    const size_t open = unknowns - pac_system_rank(scan->system);
    PACI_TRY(paci_scan_charge(scan, paci_elimination_steps(batch->rows, open) +
                                        batch->rows * paci_words(unknowns)));
    return pac_system_add_rows(scan->ctx, scan->system, batch->rows, batch->words, batch->stride,
                               scan->sides, 1, scan->verdicts);
}

/* Solves for all the rows of scan->half, in batches, so that a contradiction ends it early. The
 * equations that were new are left just past the links. */
static pac_status solve_half(paci_scan *scan, paci_fit fit)
{
    const size_t rows = scan->task.sample->rows;
    pac_system_free(scan->system);
    scan->system = NULL;
    PACI_TRY(pac_system_new(scan->ctx, scan->known.top - fit.from, 1, &scan->system));
    fit.anchor = paci_next_bit(scan->half, 0, rows);
    pac_matrix batch = paci_gather_links(scan, fit.from);
    size_t most = equations_to_refute(scan, fit.from);
    size_t next = fit.anchor + 1;
    do {
        const size_t first_own = batch.rows;
        next = paci_gather_rows(scan, scan->half, fit.anchor, next, fit.from, most, &batch);
        PACI_TRY(add_batch(scan, &batch));
        if (!pac_system_consistent(scan->system, 0))
            return PAC_NO;
        for (size_t i = first_own; i < batch.rows; i++)
            if (scan->verdicts[i] == PAC_EQUATION_NEW)
                scan->links[scan->known.end_link + fit.rank++] =
                    (paci_link){scan->sources[i], fit.anchor, fit.from};
        batch.rows = 0;
        most = scan->equations->rows;
    } while (next < rows);
    scan->fit = fit;
    return PAC_OK;
}

pac_status paci_explain_half(paci_scan *scan, size_t slot)
{
    const paci_bit_sample *sample = scan->task.sample;
    if (paci_bit(scan->refuted, slot))
        return PAC_NO;
    scan->slot = slot;
    const paci_fit fit = {
        .stage = paci_slot_stage(sample, slot),
        .symbol = slot % sample->symbols,
        .from = first_feature_of(scan, slot),
        .rows = select_half(scan, scan->live, slot, scan->half),
    };
    PACI_TRY(paci_scan_charge(scan, 1));
    if (!fit.rows)
        return PAC_NO;
    if (can_refute(scan, fit.rows, fit.from))
        PACI_TRY(probe_group(scan, slot));
    return solve_half(scan, fit);
}

pac_status paci_explain_rest(paci_scan *scan, size_t first_stage)
{
    const size_t words = paci_words(scan->task.sample->rows);
    memcpy(scan->half, scan->live, words * sizeof *scan->half);
    const paci_fit fit = {
        .stage = PACI_NO_STAGE,
        .from = paci_first_feature(scan->task.sample->symbols, first_stage),
        .rows = paci_row_weight(scan->live, words),
    };
    if (can_refute(scan, fit.rows, fit.from))
        PACI_TRY(probe(scan, scan->half, fit.from));
    return solve_half(scan, fit);
}

pac_status paci_scan_settle_if_unique(paci_scan *scan)
{
    const size_t rows = scan->task.sample->rows;
    const size_t from = scan->fit.from;
    const size_t unknowns = scan->known.top - from;
    const size_t rank = pac_system_rank(scan->system);
    const size_t anchor = paci_next_bit(scan->live, 0, rows);
    size_t most = paci_min(SURPLUS, scan->equations->rows);
    for (size_t next = anchor + 1; next < rows && rank < unknowns; most = scan->equations->rows) {
        pac_matrix batch = paci_view(scan->equations, 0, 0, 0, unknowns + 1);
        next = paci_gather_rows(scan, scan->live, anchor, next, from, most, &batch);
        PACI_TRY(add_batch(scan, &batch));
        if (pac_system_rank(scan->system) > rank)
            return PAC_NO;
    }
    paci_scan_settle(scan);
    return PAC_OK;
}
