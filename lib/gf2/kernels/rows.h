/* The loops that every kernel shares. A kernel's file first defines:
 *
 *   TARGET                   the attribute for its instruction set
 *   VECTOR_WORDS, vector     its register, as a GNU C vector of uint64_t
 *   load(), store()          for the first 1, 2, 4 ... words of a vector, a constant number
 *   add_where()              adds a word to those words of a vector that have a given bit set
 *   compress()               packs the bits of a word that a mask marks
 */
#ifndef PACI_GF2_KERNELS_ROWS_H
#define PACI_GF2_KERNELS_ROWS_H

#ifdef PACI_EMULATE_KERNELS
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif

/* A row of a strip, as vectors of `size` words. The last are pulled back to overlap the others,
 * so no access leaves the row; all are loaded before any is stored, so the overlap agrees. */
typedef struct lanes {
    size_t count, size; /* constants, once inlined */
    size_t last_offset;
} lanes;

enum {
    MAX_LANES = VECTOR_WORDS < 4 ? PACI_STRIP_WORDS / VECTOR_WORDS : 2
};

/* Calls function(lanes, ...) with the fewest lanes that cover `words`, as constants. */
#define WITH_LANES(words, function, ...)                                                           \
    do {                                                                                           \
        if ((words) == 1)                                                                          \
            function((lanes){1, 1, 0}, __VA_ARGS__);                                               \
        else if ((words) == 2)                                                                     \
            function((lanes){1, 2, 0}, __VA_ARGS__);                                               \
        else if ((words) == VECTOR_WORDS)                                                          \
            function((lanes){1, VECTOR_WORDS, (words)-VECTOR_WORDS}, __VA_ARGS__);                 \
        else if ((words) <= 4)                                                                     \
            function((lanes){2, 2, (words)-2}, __VA_ARGS__);                                       \
        else if (VECTOR_WORDS >= 4)                                                                \
            function((lanes){2, 4, (words)-4}, __VA_ARGS__);                                       \
        else                                                                                       \
            function((lanes){MAX_LANES, 2, (words)-2}, __VA_ARGS__);                               \
    } while (0)

PACI_INLINE size_t lane_offset(lanes shape, size_t lane)
{
    if (lane + 1 == shape.count)
        return shape.last_offset;
    return 2 * lane < shape.count ? lane * shape.size
                                  : paci_min(lane * shape.size, shape.last_offset);
}

/* Rows far apart are more than the CPU's own prefetching follows. Any address is harmless. */
PACI_INLINE void prefetch_rows(const pac_matrix *matrix, size_t first, size_t count, size_t word)
{
    const size_t stride = matrix->stride;
    if (stride <= PACI_STRIP_WORDS || first >= matrix->rows)
        return;
    const uint64_t *words = paci_row(matrix, first) + word;
    UNROLLED
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(words + i * stride, 0, 2);
}

TARGET PACI_INLINE void load_lanes(lanes shape, vector row[MAX_LANES], const uint64_t *words)
{
    UNROLLED
    for (size_t lane = 0; lane < shape.count; lane++)
        row[lane] = load(words + lane_offset(shape, lane), shape.size);
}

TARGET PACI_INLINE void store_lanes(lanes shape, uint64_t *words, const vector row[MAX_LANES])
{
    UNROLLED
    for (size_t lane = 0; lane < shape.count; lane++)
        store(words + lane_offset(shape, lane), row[lane], shape.size);
}

/* Adds the rows that the bits pick, of those that start at `first`. */
TARGET PACI_INLINE void add_picked(lanes shape, vector row[MAX_LANES], uint64_t bits,
                                   const uint64_t *first, size_t stride)
{
    for (; bits; bits &= bits - 1) {
        vector addend[MAX_LANES];
        load_lanes(shape, addend, first + paci_lowest_bit(bits) * stride);
        UNROLLED
        for (size_t lane = 0; lane < shape.count; lane++)
            row[lane] ^= addend[lane];
    }
}

TARGET PACI_INLINE void reduce_lanes(lanes shape, uint64_t *row, size_t word,
                                     const pac_matrix *basis, const uint64_t *masks, size_t panels)
{
    vector sum[MAX_LANES];
    load_lanes(shape, sum, row + word);
    for (size_t i = 0, first = 0; i < panels; first += paci_popcount(masks[i++]))
        add_picked(shape, sum, compress(row[i], masks[i]), paci_row(basis, first) + word,
                   basis->stride);
    store_lanes(shape, row + word, sum);
}

TARGET static void reduce_row(uint64_t *row, const pac_matrix *basis, const uint64_t *masks,
                              size_t panels)
{
    size_t full = 0;
    while (full < panels && masks[full] == UINT64_MAX)
        full++;
    /* From the right, because a strip's own bits pick rows only for it and for those after it. */
    for (size_t end = paci_row_words(basis), word = 0; end > full; end = word) {
        word = end - full > PACI_STRIP_WORDS
                   ? paci_max((end - 1) / PACI_STRIP_WORDS * PACI_STRIP_WORDS, full)
                   : full;
        WITH_LANES(end - word, reduce_lanes, row, word, basis, masks, paci_min(panels, end));
    }
    memset(row, 0, full * sizeof *row);
}

TARGET PACI_INLINE void clear_lanes(lanes shape, uint64_t *first, size_t stride, uint64_t chosen,
                                    const uint64_t *row)
{
    vector addend[MAX_LANES];
    load_lanes(shape, addend, row);
    for (; chosen; chosen &= chosen - 1) {
        uint64_t *words = first + paci_lowest_bit(chosen) * stride;
        vector sum[MAX_LANES];
        load_lanes(shape, sum, words);
        UNROLLED
        for (size_t lane = 0; lane < shape.count; lane++)
            sum[lane] ^= addend[lane];
        store_lanes(shape, words, sum);
    }
}

TARGET static void clear_column(const pac_matrix *rows, size_t column, const uint64_t *row)
{
    const size_t words = paci_row_words(rows);
    const size_t stride = rows->stride;
    for (size_t first = 0; first < rows->rows; first += 64) {
        /* Collected first, since a branch on each bit would be wrong half the time. */
        uint64_t *block = paci_row(rows, first);
        uint64_t chosen = 0;
        for (size_t i = paci_min(rows->rows - first, 64); i--;)
            chosen = 2 * chosen + paci_bit(block + i * stride, column);
        for (size_t word = column / 64; word < words && chosen; word += PACI_STRIP_WORDS)
            WITH_LANES(paci_min(words - word, PACI_STRIP_WORDS), clear_lanes, block + word, stride,
                       chosen, row + word);
    }
}

TARGET static void add(const pac_matrix *to, const pac_matrix *a, const pac_matrix *b)
{
    const size_t words = paci_row_words(to);
    for (size_t i = 0; i < to->rows; i++) {
        uint64_t *out = paci_row(to, i);
        const uint64_t *first = paci_row(a, i);
        const uint64_t *second = paci_row(b, i);
        for (size_t j = 0; j < words; j += VECTOR_WORDS)
            store(out + j, load(first + j, VECTOR_WORDS) ^ load(second + j, VECTOR_WORDS),
                  VECTOR_WORDS);
    }
}

TARGET PACI_INLINE size_t swap_lanes(uint64_t *a, uint64_t *b, size_t at, size_t words, size_t size)
{
    for (; at + size <= words; at += size) {
        const vector kept = load(a + at, size);
        store(a + at, load(b + at, size), size);
        store(b + at, kept, size);
    }
    return at;
}

TARGET static void swap_rows(uint64_t *a, uint64_t *b, size_t words)
{
    size_t at = swap_lanes(a, b, 0, words, VECTOR_WORDS);
    at = swap_lanes(a, b, at, words, 2);
    swap_lanes(a, b, at, words, 1);
}

TARGET static uint64_t jordan(uint64_t slots[64], size_t first, size_t end, uint64_t open,
                              uint64_t pivots[64])
{
    /* The next slot is also worked out in a register, so that no step waits on the vectors. */
    uint64_t row = slots[first];
    for (size_t i = first; i < end; i++) {
        const uint64_t pivot = row & open & -(row & open);
        const uint64_t next = slots[(i + 1) % 64];
        pivots[i] = pivot;
        open ^= pivot;
        UNROLLED
        for (size_t j = 0; j < 64; j += VECTOR_WORDS)
            store(slots + j, add_where(load(slots + j, VECTOR_WORDS), pivot, row ^ pivot),
                  VECTOR_WORDS);
        /* The pivot's own slot was cleared with the others. */
        slots[i] = row;
        row = next & pivot ? next ^ row ^ pivot : next;
    }
    return open;
}

TARGET static void gather(const pac_matrix *to, const pac_matrix *from, const uint64_t *masks)
{
    const size_t words = paci_row_words(from);
    for (size_t i = 0; i < from->rows; i++) {
        const uint64_t *in = paci_row(from, i);
        uint64_t *out = paci_row(to, i);
        uint64_t pending = 0;
        size_t used = 0;
        for (size_t j = 0; j < words; j++) {
            if (!masks[j])
                continue;
            const uint64_t bits = compress(in[j], masks[j]);
            const size_t count = paci_popcount(masks[j]);
            pending |= bits << used;
            if (used + count >= 64) {
                *out++ = pending;
                pending = bits >> 1 >> (63 - used);
            }
            used = (used + count) % 64;
        }
        if (used)
            *out = pending;
    }
}

/* Three of the six rounds of a 64 x 64 transposition, on eight rows that lie `step` apart. */
TARGET PACI_INLINE void exchange_blocks(vector rows[8], size_t step)
{
    UNROLLED
    for (size_t span = 4; span; span /= 2) {
        const size_t shift = span * step;
        const uint64_t low_halves = UINT64_MAX / ((UINT64_C(1) << shift) + 1);
        UNROLLED
        for (size_t i = 0; i < 8; i++) {
            if (i & span)
                continue;
            const vector moved = (rows[i] >> shift ^ rows[i + span]) & low_halves;
            rows[i] ^= moved << shift;
            rows[i + span] ^= moved;
        }
    }
}

TARGET PACI_INLINE void transpose_lanes(lanes shape, const pac_matrix *to, const pac_matrix *from)
{
    for (size_t lane = 0; lane < shape.count; lane++) {
        const size_t offset = lane_offset(shape, lane);
        vector block[64];
        vector rows[8];
        for (size_t i = 0; i < 8; i++) {
            UNROLLED
            for (size_t j = 0; j < 8; j++)
                rows[j] = 8 * j + i < from->rows
                              ? load(paci_row(from, 8 * j + i) + offset, shape.size)
                              : (vector){0};
            exchange_blocks(rows, 8);
            UNROLLED
            for (size_t j = 0; j < 8; j++)
                block[8 * j + i] = rows[j];
        }
        for (size_t i = 0; i < 64; i += 8)
            exchange_blocks(block + i, 1);
        const size_t stride = to->stride;
        for (size_t word = 0; word < shape.size; word++) {
            const size_t count = paci_min(64, to->rows - 64 * (offset + word));
            uint64_t *out = paci_row(to, 64 * (offset + word));
            UNROLLED
            for (size_t i = 0; i < count; i++)
                out[i * stride] = block[i][word];
        }
    }
}

TARGET static void transpose(const pac_matrix *to, const pac_matrix *from)
{
    WITH_LANES(paci_row_words(from), transpose_lanes, to, from);
}

#define KERNEL_FUNCTIONS                                                                           \
    pack_left, add_strip, jordan, gather, transpose, reduce_row, clear_column, add, swap_rows

#endif
