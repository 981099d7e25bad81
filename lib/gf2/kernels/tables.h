/* Products by the method of the four Russians, on the vectors that rows.h describes.
 *
 * A pass takes 64 rows of the right factor and tabulates the sums of each few of them. A word of
 * the left factor then picks one entry from each table. Four tables of 6 bits and eight of 5 make
 * 512 entries, which for a whole strip is 32 KB and stays in the L1 cache. */
#ifndef PACI_GF2_KERNELS_TABLES_H
#define PACI_GF2_KERNELS_TABLES_H

enum {
    TABLES = 12,
    WIDE_TABLES = 4,
    PREFETCH_ROWS = 16,
    FEW_ROWS = 12 /* up to here, adding rows one by one beats building tables */
};

PACI_INLINE size_t table_bits(size_t table)
{
    return table < WIDE_TABLES ? 6 : 5;
}

PACI_INLINE size_t first_bit(size_t table)
{
    return 5 * table + paci_min(table, WIDE_TABLES);
}

PACI_INLINE size_t first_entry(size_t table)
{
    return 32 * (table + paci_min(table, WIDE_TABLES));
}

/* The words of each pass lie together. */
TARGET static bool pack_left(uint64_t *packed, const pac_matrix *left)
{
    const size_t rows = left->rows;
    const size_t stride = left->stride;
    const size_t words = paci_row_words(left);
    uint64_t any = 0;
    for (size_t first = 0; first < rows; first += 16) {
        const size_t end = paci_min(first + 16, rows);
        for (size_t j = 0; j < words; j++) {
            if (j % PACI_STRIP_WORDS == 0)
                prefetch_rows(left, first + 2 * PREFETCH_ROWS, 16, j);
            const uint64_t mask = paci_low_bits(left->columns - 64 * j);
            const uint64_t *column = left->words + j;
            uint64_t *out = packed + j * rows;
            UNROLLED
            for (size_t i = first; i < end; i++)
                any |= out[i] = column[i * stride] & mask;
        }
    }
    return any;
}

TARGET PACI_INLINE void build_table(lanes shape, uint64_t *table, size_t bits,
                                    const pac_matrix *right, size_t first_row)
{
    const size_t entry_words = shape.count * shape.size;
    for (size_t lane = 0; lane < shape.count; lane++) {
        vector rows[6];
        UNROLLED
        for (size_t i = 0; i < 6; i++)
            rows[i] =
                i < bits && first_row + i < right->rows
                    ? load(paci_row(right, first_row + i) + lane_offset(shape, lane), shape.size)
                    : (vector){0};
        /* Gray codes order the sums, so that each takes one addition to a register. */
        vector high = {0};
        UNROLLED
        for (size_t i = 0; i < 8; i++) {
            if (i >> (bits - 3))
                break;
            if (i)
                high ^= rows[3 + paci_lowest_bit(i)];
            uint64_t *eight = table + 8 * (i ^ i >> 1) * entry_words + lane * shape.size;
            vector sum = high;
            UNROLLED
            for (size_t j = 0; j < 8; j++) {
                if (j)
                    sum ^= rows[paci_lowest_bit(j)];
                store(eight + (j ^ j >> 1) * entry_words, sum, shape.size);
            }
        }
    }
}

/* Keeps GCC from regrouping a chain of additions into a tree that outgrows the registers. */
#if defined(__SSE2__) && !defined(PACI_EMULATE_KERNELS)
#define KEEP_IN_REGISTER(value) __asm__("" : "+x"(value))
#else
#define KEEP_IN_REGISTER(value) (void)(value)
#endif

/* Adds the entries that the selector picks. */
TARGET PACI_INLINE void add_entries(lanes shape, vector sums[MAX_LANES], uint64_t selector,
                                    const uint64_t *tables)
{
    const size_t entry_size = shape.count * shape.size * sizeof(uint64_t);
    const size_t entry_shift = paci_bit_length(entry_size - 1);
    UNROLLED
    for (size_t t = 0; t < TABLES; t++) {
        /* A rotation and a mask give the entry's offset in bytes at once. */
        const size_t turn = (first_bit(t) - entry_shift) % 64;
        const uint64_t turned = selector >> turn | selector << (-turn % 64);
        const size_t offset = (size_t)(turned & paci_low_bits(table_bits(t)) << entry_shift);
        const void *entry = (const char *)tables + first_entry(t) * entry_size + offset;
        UNROLLED
        for (size_t lane = 0; lane < shape.count; lane++) {
            sums[lane] ^= load((const uint64_t *)entry + lane * shape.size, shape.size);
            KEEP_IN_REGISTER(sums[lane]);
        }
    }
}

/* Rows in the sum itself, or side by side in the scratch space. */
typedef struct place {
    lanes shape;
    uint64_t *words;
    size_t stride;
} place;

/* The flags are constants, once inlined. */
TARGET PACI_INLINE void apply_tables(place to, place from, bool in_place, bool far_apart,
                                     const uint64_t *selectors, size_t rows, const uint64_t *tables)
{
    const uint64_t *end = selectors + rows;
    for (; selectors < end; selectors++, to.words += to.stride, from.words += from.stride) {
        if (far_apart)
            __builtin_prefetch(from.words + PREFETCH_ROWS * from.stride);
        if (in_place && !*selectors)
            continue;
        vector sums[MAX_LANES];
        load_lanes(from.shape, sums, from.words);
        add_entries(from.shape, sums, *selectors, tables);
        store_lanes(to.shape, to.words, sums);
    }
}

TARGET PACI_INLINE void add_few_rows(lanes shape, const pac_matrix *sum, const uint64_t *packed,
                                     const pac_matrix *right)
{
    /* Held back until the end, because the sum may be the right factor. */
    vector totals[FEW_ROWS][MAX_LANES];
    for (size_t i = 0; i < sum->rows; i++) {
        vector total[MAX_LANES];
        load_lanes(shape, total, paci_row(sum, i));
        for (size_t j = 0; 64 * j < right->rows; j++)
            add_picked(shape, total, packed[j * sum->rows + i], paci_row(right, 64 * j),
                       right->stride);
        memcpy(totals[i], total, shape.count * sizeof *total);
    }
    for (size_t i = 0; i < sum->rows; i++)
        store_lanes(shape, paci_row(sum, i), totals[i]);
}

TARGET PACI_INLINE void add_lanes(lanes shape, const pac_matrix *sum, const uint64_t *packed,
                                  const pac_matrix *right, uint64_t *scratch)
{
    if (sum->rows <= FEW_ROWS) {
        add_few_rows(shape, sum, packed, right);
        return;
    }
    /* Between the first pass and the last, the rows lie side by side in the scratch space. */
    const size_t entry_words = shape.count * shape.size;
    const place own = {shape, sum->words, sum->stride};
    const place near = {{shape.count, shape.size, entry_words - shape.size},
                        scratch + PACI_TABLE_WORDS,
                        entry_words};
    const size_t passes = paci_words(right->rows);
    for (size_t pass = 0; pass < passes; pass++) {
        for (size_t t = 0; t < TABLES; t++)
            build_table(shape, scratch + first_entry(t) * entry_words, table_bits(t), right,
                        64 * pass + first_bit(t));
        prefetch_rows(right, pass + 1 < passes ? 64 * (pass + 1) : 0, 64,
                      pass + 1 < passes ? 0 : 8);
        const uint64_t *selectors = packed + pass * sum->rows;
        if (passes == 1)
            apply_tables(own, own, true, true, selectors, sum->rows, scratch);
        else if (!pass)
            apply_tables(near, own, false, true, selectors, sum->rows, scratch);
        else if (pass + 1 < passes)
            apply_tables(near, near, true, false, selectors, sum->rows, scratch);
        else
            apply_tables(own, near, false, false, selectors, sum->rows, scratch);
    }
}

TARGET static void add_strip(const pac_matrix *sum, const uint64_t *packed, const pac_matrix *right,
                             uint64_t *scratch)
{
    WITH_LANES(paci_row_words(sum), add_lanes, sum, packed, right, scratch);
}

#endif
