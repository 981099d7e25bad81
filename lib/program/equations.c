/* Turning rows of a sample into equations. */
#include "program/scan.h"

enum {
    LANE_WORDS = 4,
    LINE_WORDS = 8,
    ROWS_AHEAD = 8
};

typedef uint64_t lanes __attribute__((vector_size(8 * LANE_WORDS), aligned(8), may_alias));

/* The words of each row that hold the unknowns. */
typedef struct window {
    size_t first, shift;
    size_t words; /* in an equation, with its right side */
    size_t left;  /* in a row, from the first on */
} window;

static window window_of(const paci_scan *scan, size_t from, const pac_matrix *batch)
{
    return (window){from / 64, from % 64, paci_row_words(batch),
                    paci_row_words(scan->task.sample->by_row) - from / 64};
}

/* to = other + the window of a row, with zeros past the row's end. */
PACI_INLINE void add_window(uint64_t *to, const uint64_t *other, const uint64_t *row, window w)
{
    const size_t whole = paci_min(w.words, w.left - (w.left > 0));
    row += w.first;
    for (size_t step = 0; step < whole && whole >= LANE_WORDS; step += LANE_WORDS) {
        const size_t i = paci_min(step, whole - LANE_WORDS);
        *(lanes *)(to + i) = *(const lanes *)(other + i) ^ *(const lanes *)(row + i) >> w.shift ^
                             *(const lanes *)(row + i + 1) << 1 << (63 - w.shift);
    }
    for (size_t i = 0; i < whole && whole < LANE_WORDS; i++)
        to[i] = other[i] ^ row[i] >> w.shift ^ row[i + 1] << 1 << (63 - w.shift);
    for (size_t i = whole; i < w.words; i++)
        to[i] = other[i] ^ (i < w.left ? row[i] >> w.shift : 0);
}

/* Fills the batch from row `first` on with the differences between its sources and the anchor. */
PACI_INLINE void fill(const paci_scan *scan, size_t anchor, window w, size_t first,
                      pac_matrix batch)
{
    const pac_matrix rows = *scan->task.sample->by_row;
    const size_t *sources = scan->sources;
    const uint64_t *residue = scan->residue;
    const bool anchor_side = paci_bit(residue, anchor);
    const size_t side_bit = (batch.columns - 1) % 64;
    uint64_t *origin = scan->anchor;
    uint64_t *sides = scan->sides;
    memset(paci_row(&batch, first), 0, w.words * sizeof *origin);
    add_window(origin, paci_row(&batch, first), paci_row(&rows, anchor), w);
    for (size_t i = first; i < batch.rows; i++) {
        const uint64_t *ahead = paci_row(&rows, sources[paci_min(i + ROWS_AHEAD, batch.rows - 1)]);
        for (size_t word = 0; word < paci_min(w.words, w.left); word += LINE_WORDS)
            __builtin_prefetch(ahead + w.first + word);
        uint64_t *equation = paci_row(&batch, i);
        add_window(equation, origin, paci_row(&rows, sources[i]), w);
        const uint64_t side = paci_bit(residue, sources[i]) ^ anchor_side;
        equation[w.words - 1] = (equation[w.words - 1] & paci_low_bits(side_bit)) | side
                                                                                        << side_bit;
        sides[i] = side;
    }
}

PACI_SAMPLE_AVX2 static void fill_with_avx2(const paci_scan *scan, size_t anchor, window w,
                                            size_t first, pac_matrix batch)
{
    fill(scan, anchor, w, first, batch);
}

static void fill_batch(const paci_scan *scan, size_t anchor, size_t from, size_t first,
                       const pac_matrix *batch)
{
    if (first == batch->rows)
        return;
    if (scan->task.sample->has_avx2)
        fill_with_avx2(scan, anchor, window_of(scan, from, batch), first, *batch);
    else
        fill(scan, anchor, window_of(scan, from, batch), first, *batch);
}

pac_matrix paci_gather_links(const paci_scan *scan, size_t from)
{
    pac_matrix batch = paci_view(scan->equations, 0, 0, 0, scan->known.top - from + 1);
    const paci_link *links = scan->links + scan->known.first_link;
    const size_t count = scan->known.end_link - scan->known.first_link;
    while (batch.rows < count) {
        const size_t first = batch.rows;
        for (; batch.rows < count && links[batch.rows].anchor == links[first].anchor; batch.rows++)
            scan->sources[batch.rows] = links[batch.rows].row;
        fill_batch(scan, links[first].anchor, from, first, &batch);
    }
    for (size_t i = 0; i < count; i++) {
        const size_t unused = links[i].from - from;
        memset(paci_row(&batch, i), 0, unused / 64 * sizeof(uint64_t));
        paci_row(&batch, i)[unused / 64] &= ~paci_low_bits(unused % 64);
    }
    return batch;
}

size_t paci_gather_rows(const paci_scan *scan, const uint64_t *set, size_t anchor, size_t next,
                        size_t from, size_t most, pac_matrix *batch)
{
    const size_t rows = scan->task.sample->rows;
    const size_t first = batch->rows;
    size_t count = first;
    for (size_t at = next / 64; at < paci_words(rows) && count < most; at++) {
        uint64_t word = at == next / 64 ? set[at] & ~paci_low_bits(next % 64) : set[at];
        for (; word && count < most; word &= word - 1)
            scan->sources[count++] = 64 * at + paci_lowest_bit(word);
    }
    batch->rows = count;
    fill_batch(scan, anchor, from, first, batch);
    return count < most ? rows : paci_next_bit(set, scan->sources[count - 1] + 1, rows);
}
