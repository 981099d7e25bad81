#include "width2_peer.h"

#include <m4ri/m4ri.h>

#include "support.h"

typedef struct run {
    const pac_matrix *inputs, *labels;
    size_t *live, live_count;
    bool pluq;
} run;

static bool reads(const run *r, size_t row, size_t stage, size_t symbol)
{
    return (pac_matrix_row(r->inputs, row)[stage / 64] >> stage % 64 & 1) == symbol;
}

/* One equation a row: the inputs from `first` on, a 1 for the constant, and the label. */
static mzd_t *gather(const run *r, size_t stage, size_t symbol)
{
    const size_t length = pac_matrix_columns(r->inputs);
    const size_t first = stage + 1;
    const size_t unknowns = length - first;
    size_t rows = 0;
    for (size_t i = 0; i < r->live_count; i++)
        rows += reads(r, r->live[i], stage, symbol);
    mzd_t *half = mzd_init((rci_t)rows, (rci_t)unknowns + 2);
    for (size_t i = 0, at = 0; i < r->live_count; i++) {
        if (!reads(r, r->live[i], stage, symbol))
            continue;
        const uint64_t *from = pac_matrix_row(r->inputs, r->live[i]) + first / 64;
        word *to = mzd_row(half, (rci_t)at);
        for (size_t j = 0; j < PAC_WORDS(unknowns); j++) {
            const uint64_t high = first / 64 + j + 1 < PAC_WORDS(length) ? from[j + 1] : 0;
            to[j] = from[j] >> first % 64 | high << 1 << (63 - first % 64);
        }
        mzd_write_bit(half, (rci_t)at, (rci_t)unknowns, 1);
        mzd_write_bit(half, (rci_t)at++, (rci_t)unknowns + 1,
                      pac_matrix_get(r->labels, r->live[i], 0));
    }
    return half;
}

static bool explains(const run *r, size_t stage, size_t symbol)
{
    mzd_t *half = gather(r, stage, symbol);
    rci_t rank = 0;
    if (half->nrows)
        rank = r->pluq ? mzd_echelonize_pluq(half, 0) : mzd_echelonize_m4ri(half, 0, 0);
    /* The labels are out of reach if the last pivot is in their column. */
    bool consistent = false;
    for (rci_t column = 0; rank && column + 1 < half->ncols && !consistent; column++)
        consistent = mzd_read_bit(half, rank - 1, column);
    mzd_free(half);
    return consistent;
}

static void drop(run *r, size_t stage, size_t symbol)
{
    size_t kept = 0;
    for (size_t i = 0; i < r->live_count; i++)
        if (!reads(r, r->live[i], stage, symbol))
            r->live[kept++] = r->live[i];
    r->live_count = kept;
}

static double time_stages(run *r, const pac_pieces *pieces, size_t step)
{
    r->live_count = pac_matrix_rows(r->inputs);
    for (size_t i = 0; i < r->live_count; i++)
        r->live[i] = i;
    double seconds = 0;
    size_t piece = 0;
    for (size_t stage = pac_matrix_columns(r->inputs); stage--;) {
        for (size_t symbol = 0; symbol < 2; symbol++) {
            const bool has_piece = pac_pieces_stage(pieces, piece) == stage &&
                                   pac_pieces_symbol(pieces, piece) == symbol;
            const bool timed = stage % step == step / 2;
            if (timed || has_piece) {
                const double start = bench_now();
                const bool found = explains(r, stage, symbol);
                seconds += timed ? bench_now() - start : 0;
                /* Figure 3 goes on to split the last piece, at the first stage that it depends on.
                 */
                BENCH_REQUIRE(found == has_piece || piece + 1 == pac_pieces_count(pieces));
            }
            if (has_piece) {
                drop(r, stage, symbol);
                piece++;
            }
        }
    }
    return seconds * (double)step;
}

double peer_figure3(const pac_matrix *inputs, const pac_matrix *labels, const pac_pieces *pieces,
                    size_t step)
{
    run r = {inputs, labels, malloc(pac_matrix_rows(inputs) * sizeof *r.live), 0, false};
    BENCH_REQUIRE(r.live != NULL);
    const size_t trial_step = pac_matrix_columns(inputs) / 4;
    const double by_tables = time_stages(&r, pieces, trial_step);
    r.pluq = true;
    r.pluq = time_stages(&r, pieces, trial_step) < by_tables;
    const double seconds = time_stages(&r, pieces, step);
    free(r.live);
    return seconds;
}
