/* Forward elimination, by halves of the columns, so that nearly all the work is large products. The
 * recursion is as deep as the logarithm of the width. */
#include "gf2/factors.h"
#include "gf2/multiply.h"
#include "gf2/strassen.h"

/* In rows `first_row` to `end_row` - 1 and words `first_word` to `end_word` - 1, adds the pivot
 * rows of panels `first` to `end` - 1 that each row's bits in those panels call for. */
static void update(paci_worker worker, const paci_factors *factors, size_t first, size_t end,
                   size_t first_row, size_t end_row, size_t first_word, size_t end_word)
{
    const size_t *starts = factors->starts;
    const paci_product product = {
        .sum = paci_block(factors, first_row, end_row, first_word, end_word),
        .left = paci_block(factors, first_row, end_row, first, end),
        .right = paci_block(factors, starts[first], starts[end], first_word, end_word),
        .masks = factors->masks + first,
    };
    if (product.right.rows == product.left.columns)
        paci_strassen(worker, &product.sum, &product.left, &product.right);
    else
        paci_worker_multiply(worker, &product);
}

/* Does to some words of the pivot rows of some panels what was done to them in those panels. */
static void replay(paci_worker worker, const paci_factors *factors, size_t first, size_t end,
                   size_t first_word, size_t end_word)
{
    const size_t *starts = factors->starts;
    if (starts[first] == starts[end])
        return;
    if (end - first == 1) {
        const pac_matrix rows =
            paci_block(factors, starts[first], starts[end], first_word, end_word);
        const pac_matrix transform = {factors->transforms + starts[first], rows.rows, 64, 1, 0};
        paci_worker_multiply(worker,
                             &(paci_product){rows, transform, rows, &factors->masks[first]});
        return;
    }
    const size_t middle = paci_split_panels(first, end);
    replay(worker, factors, first, middle, first_word, end_word);
    update(worker, factors, first, middle, starts[middle], starts[end], first_word, end_word);
    replay(worker, factors, middle, end, first_word, end_word);
}

typedef struct replay_job {
    const paci_factors *factors;
    size_t first, end;
} replay_job;

static void replay_words(paci_worker worker, const void *data, size_t first_word, size_t end_word)
{
    const replay_job *job = data;
    replay(worker, job->factors, job->first, job->end, job->end + first_word, job->end + end_word);
}

/* Brings the words from `end` to `end_word` - 1 up to date with panels `first` to `end` - 1. */
static void catch_up(const paci_factors *factors, size_t first, size_t end, size_t end_word)
{
    const size_t rank = factors->starts[end];
    const size_t pivots = rank - factors->starts[first];
    const bool finished = factors->form == PACI_FORM_NONE && rank == factors->matrix.rows;
    if (!pivots || end == end_word || finished)
        return;
    const paci_worker worker = paci_first_worker(factors->engine);
    paci_worker_spread(worker, paci_product_work(pivots, pivots, 64 * (end_word - end)) / 2,
                       end_word - end, PACI_STRIP_WORDS, replay_words,
                       &(replay_job){factors, first, end});
    update(worker, factors, first, end, rank, factors->matrix.rows, end, end_word);
}

/* The last panel may share its word with carried columns, which the rows below must keep up. */
static void carry_within_word(const paci_factors *factors, size_t word, const paci_panel *panel,
                              uint64_t carried)
{
    uint64_t addends[64];
    for (size_t i = 0; i < panel->rank; i++)
        addends[i] = panel->words[i] & carried;
    const pac_matrix below =
        paci_block(factors, factors->starts[word + 1], factors->matrix.rows, word, word + 1);
    const paci_product product = {below, below, {addends, panel->rank, 64, 1, 0}, &panel->mask};
    paci_worker_multiply(paci_first_worker(factors->engine), &product);
}

static void factor_panel(paci_factors *factors, size_t word)
{
    const pac_matrix matrix = factors->matrix;
    const paci_gf2_kernel *kernel = factors->engine->kernel;
    const size_t first_row = factors->starts[word];
    const uint64_t columns = paci_low_bits(factors->pivot_columns - 64 * word);
    const uint64_t carried = paci_low_bits(matrix.columns - 64 * word) & ~columns;
    paci_panel panel;
    paci_panel_find(kernel, &matrix, first_row, word, columns, &factors->order, &panel);
    factors->masks[word] = panel.mask;
    factors->starts[word + 1] = first_row + panel.rank;
    /* Rows that have nothing further to the right need not move. */
    if (word + 1 < paci_row_words(&matrix) || carried || factors->order.origins)
        paci_panel_raise(kernel, &matrix, first_row, &factors->order, &panel);
    uint64_t *transforms = factors->transforms + first_row;
    uint64_t *column = paci_row(&matrix, first_row) + word;
    const uint64_t mask = panel.mask;
    size_t i = 0;
    for (uint64_t bits = mask; bits; bits &= bits - 1, i++) {
        const uint64_t pivot = bits & -bits;
        transforms[i] = (panel.words[i] & mask) ^ pivot;
        column[i * matrix.stride] = (panel.words[i] & ~mask) | pivot;
    }
    if (carried)
        carry_within_word(factors, word, &panel, carried);
}

/* Factors panels `first` to `end` - 1, and keeps the words up to `end_word` up to date. */
static void factor(paci_factors *factors, size_t first, size_t end, size_t end_word)
{
    while (first < end) {
        const size_t rank = factors->starts[first];
        const size_t rows_left = factors->matrix.rows - rank;
        if (!rows_left || !paci_worker_advance(paci_first_worker(factors->engine), rows_left))
            break;
        const size_t next = paci_split_panels(first, end);
        if (next == first + 1)
            factor_panel(factors, first);
        else
            factor(factors, first, next, next);
        catch_up(factors, first, next, end_word);
        first = next;
    }
    for (; first < end; first++) {
        factors->masks[first] = 0;
        factors->starts[first + 1] = factors->starts[first];
    }
}

void paci_factors_forward(paci_factors *factors)
{
    factors->starts[0] = 0;
    factor(factors, 0, factors->panels, paci_row_words(&factors->matrix));
}
