/* Turning rows of a sample into equations. */
#include "program/scan.h"

/* to = other + the `words` words of a row that start at bit `from`, with zeros past its end. */
static inline void add_shifted(uint64_t *to, const uint64_t *other, const uint64_t *row,
                               size_t row_words, size_t from, size_t words)
{
    const size_t shift = from % 64;
    const size_t left = row_words - from / 64;
    const size_t whole = paci_min(words, left - (left > 0));
    row += from / 64;
    for (size_t i = 0; i < whole; i++)
        to[i] = other[i] ^ row[i] >> shift ^ row[i + 1] << 1 << (63 - shift);
    for (size_t i = whole; i < words; i++)
        to[i] = other[i] ^ (i < left ? row[i] >> shift : 0);
}

/* Sets scan->anchor to the features of a row, from `from` on. */
static void set_anchor(const paci_scan *scan, size_t anchor, size_t from, size_t words)
{
    const pac_matrix *rows = scan->task.sample->by_row;
    memset(scan->anchor, 0, words * sizeof *scan->anchor);
    add_shifted(scan->anchor, scan->anchor, paci_row(rows, anchor), paci_row_words(rows), from,
                words);
}

static inline void append(const paci_scan *scan, size_t row, size_t anchor, size_t from,
                          pac_matrix *batch)
{
    const pac_matrix *rows = scan->task.sample->by_row;
    const size_t unknowns = batch->columns - 1;
    const size_t last = unknowns / 64;
    uint64_t *equation = paci_row(batch, batch->rows);
    add_shifted(equation, scan->anchor, paci_row(rows, row), paci_row_words(rows), from, last + 1);
    const uint64_t side = paci_bit(scan->residue, row) ^ paci_bit(scan->residue, anchor);
    equation[last] = (equation[last] & paci_low_bits(unknowns % 64)) | side << unknowns % 64;
    scan->sides[batch->rows] = side;
    scan->sources[batch->rows++] = row;
}

pac_matrix paci_gather_links(const paci_scan *scan, size_t from)
{
    pac_matrix batch = paci_view(scan->equations, 0, 0, 0, scan->known.top - from + 1);
    for (size_t i = scan->known.first_link; i < scan->known.end_link; i++) {
        const paci_link link = scan->links[i];
        if (i == scan->known.first_link || link.anchor != scan->links[i - 1].anchor)
            set_anchor(scan, link.anchor, from, paci_row_words(&batch));
        uint64_t *equation = paci_row(&batch, batch.rows);
        append(scan, link.row, link.anchor, from, &batch);
        const size_t unused = link.from - from;
        memset(equation, 0, unused / 64 * sizeof *equation);
        equation[unused / 64] &= ~paci_low_bits(unused % 64);
    }
    return batch;
}

size_t paci_gather_rows(const paci_scan *scan, const uint64_t *set, size_t anchor, size_t next,
                        size_t from, size_t most, pac_matrix *batch)
{
    const size_t rows = scan->task.sample->rows;
    set_anchor(scan, anchor, from, paci_row_words(batch));
    /* Copies, which the compiler can see that no equation overwrites. */
    const paci_scan own_scan = *scan;
    pac_matrix own_batch = *batch;
    for (; (next = paci_next_bit(set, next, rows)) < rows && own_batch.rows < most; next++)
        append(&own_scan, next, anchor, from, &own_batch);
    batch->rows = own_batch.rows;
    return next;
}
