/* A dynamic program with two states: after a pair, and in a gap. */
#include "cover/alignment.h"

#include "base/context.h"
#include "base/memory.h"

enum {
    MAX_CELLS = 1 << 22, /* also keeps every score within 31 bits */
    IMPOSSIBLE = INT32_MIN / 2
};

/* What the trace holds for a cell. */
enum {
    PAIR_BEATS_GAP = 1,    /* the best way to end here is with a pair */
    GAP_OPENS_HERE = 2,    /* the best way to go on in a gap is to open one */
    GAP_SKIPPED_SECOND = 4 /* the gap came here along the second sequence */
};

/* The parts of the two sequences that differ, which start at the same place. */
typedef struct middle {
    const paci_align_token *first, *second;
    size_t start, rows, columns;
} middle;

/* For the row before, `best` is the score of ending at a cell and `open` that of going on from it
 * in a gap. */
static void fill(const paci_aligner *aligner, middle m, int32_t gap_cost)
{
    const size_t width = m.columns + 1;
    int32_t *best = aligner->scores;
    int32_t *open = best + width;
    for (size_t j = 0; j < width; j++) {
        best[j] = j ? -gap_cost : 0;
        open[j] = -gap_cost;
    }
    for (size_t i = 1; i <= m.rows; i++) {
        const paci_align_token token = m.first[i - 1];
        unsigned char *trace = aligner->trace + (i - 1) * m.columns;
        int32_t diagonal = best[0];
        best[0] = -gap_cost;
        for (size_t j = 1; j < width; j++) {
            const int32_t pair =
                token.id == m.second[j - 1].id ? diagonal + token.reward : IMPOSSIBLE;
            const bool along_second = open[j - 1] >= open[j];
            const int32_t gap = along_second ? open[j - 1] : open[j];
            diagonal = best[j];
            best[j] = pair > gap ? pair : gap;
            open[j] = pair - gap_cost > gap ? pair - gap_cost : gap;
            trace[j - 1] = (unsigned char)((pair > gap ? PAIR_BEATS_GAP : 0) |
                                           (pair - gap_cost > gap ? GAP_OPENS_HERE : 0) |
                                           (along_second ? GAP_SKIPPED_SECOND : 0));
        }
    }
}

static void trace_back(const paci_aligner *aligner, middle m)
{
    bool in_gap = false;
    for (size_t i = m.rows, j = m.columns; i && j;) {
        const unsigned char cell = aligner->trace[(i - 1) * m.columns + j - 1];
        in_gap = !(cell & (in_gap ? GAP_OPENS_HERE : PAIR_BEATS_GAP));
        if (!in_gap)
            aligner->partners[m.start + --i] = m.start + --j;
        else if (cell & GAP_SKIPPED_SECOND)
            j--;
        else
            i--;
    }
}

static pac_status align_middle(pac_context *ctx, paci_aligner *aligner, middle m, uint8_t gap_cost)
{
    if (m.rows > MAX_CELLS / m.columns)
        return PAC_OK;
    unsigned char *trace =
        paci_grow(ctx, aligner->trace, &aligner->trace_capacity, m.rows * m.columns, 1);
    if (!trace)
        return PAC_ERR_NOMEM;
    aligner->trace = trace;
    int32_t *scores = paci_grow(ctx, aligner->scores, &aligner->score_capacity, 2 * (m.columns + 1),
                                sizeof *scores);
    if (!scores)
        return PAC_ERR_NOMEM;
    aligner->scores = scores;
    fill(aligner, m, gap_cost);
    trace_back(aligner, m);
    return PAC_OK;
}

pac_status paci_align(pac_context *ctx, paci_aligner *aligner, const paci_align_token *first,
                      size_t first_count, const paci_align_token *second, size_t second_count,
                      uint8_t gap_cost)
{
    size_t *partners = paci_grow(ctx, aligner->partners, &aligner->partner_capacity, first_count,
                                 sizeof *partners);
    if (!partners)
        return PAC_ERR_NOMEM;
    aligner->partners = partners;
    size_t start = 0;
    for (; start < first_count && start < second_count && first[start].id == second[start].id;
         start++)
        partners[start] = start;
    while (first_count > start && second_count > start &&
           first[first_count - 1].id == second[second_count - 1].id)
        partners[--first_count] = --second_count;
    for (size_t i = start; i < first_count; i++)
        partners[i] = PACI_UNPAIRED;
    if (first_count == start || second_count == start)
        return PAC_OK;
    const middle m = {first + start, second + start, start, first_count - start,
                      second_count - start};
    return align_middle(ctx, aligner, m, gap_cost);
}

void paci_aligner_release(paci_aligner *aligner)
{
    paci_free(aligner->partners);
    paci_free(aligner->trace);
    paci_free(aligner->scores);
    *aligner = (paci_aligner){0};
}
