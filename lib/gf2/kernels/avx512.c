/* Products with GFNI. One affine instruction multiplies eight pairs of 8 x 8 blocks, so this kernel
 * needs no tables: it recasts both factors as blocks, each in one word with a byte for each row. */
#include "gf2/kernel.h"

#if defined(PACI_HAVE_AVX512) || defined(PACI_EMULATE_KERNELS)

#define TARGET       PACI_TARGET_AVX512
#define VECTOR_WORDS 8
typedef uint64_t vector __attribute__((vector_size(64)));

#include "gf2/kernels/x86.h"

TARGET PACI_INLINE vector load(const uint64_t *words, size_t count)
{
    return (vector)(count == 8 ? _mm512_loadu_si512(words)
                               : _mm512_castsi256_si512(load_256(words, count)));
}

TARGET PACI_INLINE void store(uint64_t *words, vector value, size_t count)
{
    if (count == 8)
        _mm512_storeu_si512(words, (__m512i)value);
    else
        store_256(words, _mm512_castsi512_si256((__m512i)value), count);
}

TARGET PACI_INLINE vector add_where(vector words, uint64_t bit, uint64_t addend)
{
    const __mmask8 set = _mm512_test_epi64_mask((__m512i)words, _mm512_set1_epi64((int64_t)bit));
    return (vector)_mm512_mask_xor_epi64((__m512i)words, set, (__m512i)words,
                                         _mm512_set1_epi64((int64_t)addend));
}

#include "gf2/kernels/rows.h"

enum {
    PREFETCH_ROWS = 32,
    PASS_WORDS = 8, /* 512 rows of the right factor fill the tables' space */
    MAX_GROUPS = PACI_ROW_GROUP / 8,
    XOR_OF_THREE = 0x96
};

TARGET PACI_INLINE __m512i pick_words(__m512i low, vector places, __m512i high)
{
    return _mm512_permutex2var_epi64(low, (__m512i)places, high);
}

/* Swaps the roles of word and byte: eight rows of one word become eight blocks, and back. With
 * `upside_down`, the rows of each block come in reverse. */
TARGET PACI_INLINE __m512i transpose_bytes(__m512i words, bool upside_down)
{
    const uint64_t column = upside_down ? 0x0008101820283038 : 0x3830282018100800;
    const vector places = (vector){0, 1, 2, 3, 4, 5, 6, 7} * 0x0101010101010101 + column;
    return _mm512_permutexvar_epi8((__m512i)places, words);
}

/* Up to eight rows, `width` words apart in `width` vectors, a power of two. */
typedef struct tile {
    uint64_t *first;
    size_t rows, stride;
    unsigned mask; /* the words of a row that exist */
} tile;

TARGET PACI_INLINE tile tile_at(const pac_matrix *matrix, size_t row, size_t word)
{
    const size_t words = paci_min(paci_row_words(matrix) - word, 8);
    return (tile){paci_row(matrix, row) + word, matrix->rows - row, matrix->stride,
                  (1U << words) - 1};
}

/* Where a vector must start for the row to fall at `place`. Words masked off are not accessed. */
PACI_INLINE void *vector_start(tile rows, size_t row, size_t place)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie before the array */
    return (void *)((uintptr_t)(rows.first + row * rows.stride) - place * sizeof(uint64_t));
}

TARGET PACI_INLINE void load_rows(size_t width, __m512i vectors[8], tile rows)
{
    UNROLLED
    for (size_t i = 0; i < width; i++)
        vectors[i] = _mm512_setzero_si512();
    UNROLLED
    for (size_t i = 0; i < 8; i++) {
        const size_t place = i * width % 8;
        if (i < rows.rows)
            vectors[i * width / 8] =
                _mm512_mask_loadu_epi64(vectors[i * width / 8], (__mmask8)(rows.mask << place),
                                        vector_start(rows, i, place));
    }
}

/* Gives a vector for each word, with that word of the eight rows. */
TARGET PACI_INLINE void load_columns(size_t width, __m512i columns[8], tile rows)
{
    load_rows(width, columns, rows);
    UNROLLED
    for (size_t round = 1; round < width; round *= 2) {
        __m512i next[8];
        UNROLLED
        for (size_t i = 0; i < width / 2; i++) {
            const vector even = {0, 2, 4, 6, 8, 10, 12, 14};
            next[i] = pick_words(columns[2 * i], even, columns[2 * i + 1]);
            next[i + width / 2] = pick_words(columns[2 * i], even + 1, columns[2 * i + 1]);
        }
        UNROLLED
        for (size_t i = 0; i < width; i++)
            columns[i] = next[i];
    }
}

/* Adds to the rows what load_columns() would give. */
TARGET PACI_INLINE void add_columns(size_t width, __m512i columns[8], tile rows)
{
    __m512i next[8];
    UNROLLED
    for (size_t round = 1; round < width; round *= 2) {
        UNROLLED
        for (size_t i = 0; i < width / 2; i++) {
            const vector low = {0, 8, 1, 9, 2, 10, 3, 11};
            next[2 * i] = pick_words(columns[i], low, columns[i + width / 2]);
            next[2 * i + 1] = pick_words(columns[i], low + 4, columns[i + width / 2]);
        }
        UNROLLED
        for (size_t i = 0; i < width; i++)
            columns[i] = next[i];
    }
    load_rows(width, next, rows);
    UNROLLED
    for (size_t i = 0; i < 8; i++) {
        const size_t place = i * width % 8;
        if (i < rows.rows)
            _mm512_mask_storeu_epi64(vector_start(rows, i, place), (__mmask8)(rows.mask << place),
                                     _mm512_xor_si512(next[i * width / 8], columns[i * width / 8]));
    }
}

/* Calls function(width, ...) with the least width that holds `words`, as a constant. */
#define WITH_WIDTH(words, function, ...)                                                           \
    ((words) == 1   ? function(1, __VA_ARGS__)                                                     \
     : (words) == 2 ? function(2, __VA_ARGS__)                                                     \
     : (words) <= 4 ? function(4, __VA_ARGS__)                                                     \
                    : function(8, __VA_ARGS__))

TARGET PACI_INLINE bool pack_pass(size_t width, uint64_t *packed, const pac_matrix *factor,
                                  size_t word)
{
    const pac_matrix left = *factor;
    const size_t words = paci_min(paci_row_words(&left) - word, PASS_WORDS);
    __m512i any = _mm512_setzero_si512();
    size_t row = 0;
    for (; row < left.rows; row += 8, packed += 8 * words) {
        __m512i columns[8];
        prefetch_rows(&left, row + PREFETCH_ROWS, 8, word);
        load_columns(width, columns, tile_at(&left, row, word));
        UNROLLED
        for (size_t i = 0; i < width; i++) {
            any = _mm512_or_si512(any, columns[i]);
            if (i < words)
                _mm512_storeu_si512(packed + 8 * i, transpose_bytes(columns[i], false));
        }
    }
    memset(packed, 0, -row % PACI_ROW_GROUP * words * sizeof *packed);
    return _mm512_test_epi64_mask(any, any);
}

/* For each pass and each eight rows, the blocks in order. Spare bits will meet rows of zeros. */
TARGET static bool pack_left(uint64_t *packed, const pac_matrix *left)
{
    const size_t padded_rows = paci_round_up(left->rows, PACI_ROW_GROUP);
    const size_t words = paci_row_words(left);
    bool any = false;
    for (size_t word = 0; word < words; word += PASS_WORDS)
        any |= WITH_WIDTH(words - word, pack_pass, packed + word * padded_rows, left, word);
    return any;
}

/* The instruction takes bit i of a product from byte 7 - i of its matrix, so each block of the
 * right factor is transposed and reversed, by that same instruction. */
TARGET PACI_INLINE void pack_right(size_t width, __m512i *blocks, pac_matrix right, size_t steps)
{
    const __m512i reversal = _mm512_set1_epi64(0x0102040810204080);
    for (size_t row = 0; row < 8 * steps; row += 8, blocks += width) {
        __m512i columns[8];
        load_columns(width, columns, tile_at(&right, paci_min(row, right.rows), 0));
        UNROLLED
        for (size_t i = 0; i < width; i++)
            blocks[i] =
                _mm512_gf2p8affine_epi64_epi8(reversal, transpose_bytes(columns[i], true), 0);
    }
}

/* Adds to `groups` times eight rows of the sum, which stay in registers through the pass. */
TARGET PACI_INLINE void add_groups(size_t width, size_t groups, const pac_matrix *sum, size_t row,
                                   const uint64_t *left, const __m512i *right, size_t steps)
{
    const size_t group_words = paci_round_up(steps, 8);
    __m512i totals[MAX_GROUPS][8];
    UNROLLED
    for (size_t g = 0; g < groups; g++) {
        UNROLLED
        for (size_t i = 0; i < width; i++)
            totals[g][i] = _mm512_setzero_si512();
    }
    for (size_t step = 0; step < steps; step += 2, right += 2 * width) {
        UNROLLED
        for (size_t i = 0; i < width; i++) {
            UNROLLED
            for (size_t g = 0; g < groups; g++) {
                const __m512i first = _mm512_set1_epi64((int64_t)left[g * group_words + step]);
                const __m512i second = _mm512_set1_epi64((int64_t)left[g * group_words + step + 1]);
                totals[g][i] = _mm512_ternarylogic_epi64(
                    totals[g][i], _mm512_gf2p8affine_epi64_epi8(first, right[i], 0),
                    _mm512_gf2p8affine_epi64_epi8(second, right[width + i], 0), XOR_OF_THREE);
            }
        }
    }
    UNROLLED
    for (size_t g = 0; g < groups; g++) {
        UNROLLED
        for (size_t i = 0; i < width; i++)
            totals[g][i] = transpose_bytes(totals[g][i], false);
        if (row + 8 * g < sum->rows)
            add_columns(width, totals[g], tile_at(sum, row + 8 * g, 0));
    }
}

TARGET PACI_INLINE void add_passes(size_t width, pac_matrix sum, const uint64_t *packed,
                                   const pac_matrix *right, __m512i *blocks)
{
    const size_t groups = width == 8 ? 2 : MAX_GROUPS;
    const size_t padded_rows = paci_round_up(sum.rows, PACI_ROW_GROUP);
    for (size_t first = 0; first < right->rows; first += 64 * PASS_WORDS) {
        const size_t depth = paci_min(right->rows - first, 64 * PASS_WORDS);
        const size_t steps = paci_round_up(depth, 16) / 8;
        pack_right(width, blocks, paci_view_rows(right, first, depth), steps);
        const bool last = first + depth == right->rows;
        const uint64_t *left = packed + first / 64 * padded_rows;
        for (size_t row = 0; row < sum.rows; row += 8 * groups) {
            /* The next pass's right factor, or the next strip's, arrives during this one. */
            if (depth > 64) {
                prefetch_rows(&sum, row, 8 * groups, 0);
                if (row < 64 * PASS_WORDS)
                    prefetch_rows(right, (last ? 0 : first + depth) + row, 8 * groups,
                                  last ? 8 : 0);
            }
            add_groups(width, groups, &sum, row, left + row * paci_words(depth), blocks, steps);
        }
    }
}

TARGET static void add_strip(const pac_matrix *sum, const uint64_t *packed, const pac_matrix *right,
                             uint64_t *scratch)
{
    WITH_WIDTH(paci_row_words(sum), add_passes, *sum, packed, right, (__m512i *)(void *)scratch);
}

const paci_gf2_kernel paci_gf2_avx512 = {KERNEL_FUNCTIONS, .least_half = 4096};

#endif
