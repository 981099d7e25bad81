/* The inner loops of the matrix algorithms, one set for each instruction set. */
#ifndef PACI_GF2_KERNEL_H
#define PACI_GF2_KERNEL_H

#include "base/cpu.h"
#include "gf2/matrix.h"

enum {
    PACI_STRIP_WORDS = 8,      /* a strip of columns is one cache line wide */
    PACI_ROW_GROUP = 32,       /* packed rows are padded to a multiple of this */
    PACI_TABLE_WORDS = 1 << 12 /* a kernel's tables fill the smallest L1 cache in use */
};

typedef struct paci_gf2_kernel {
    /* Lays out a left factor as add_strip() wants it, in a word for each word of a padded row.
     * Spare bits may hold anything. False if it is all zeros. */
    bool (*pack_left)(uint64_t *packed, const pac_matrix *left);

    /* sum += left * right, on whole words of one strip. The sum may be the right factor itself if
     * that has at most 64 rows. `scratch` has room for the tables and a strip of padded rows. */
    void (*add_strip)(const pac_matrix *sum, const uint64_t *packed, const pac_matrix *right,
                      uint64_t *scratch);

    /* Gauss-Jordan elimination on 64 words, taking slots `first` to `end` - 1 in turn. A slot's
     * pivot is its lowest bit among the `open` columns; it goes in `pivots`, or 0 if it has none.
     * The pivot's bit stays set in the slots that it clears, so that the closed columns record
     * which pivot rows each slot is the sum of. Returns the columns still open. */
    uint64_t (*jordan)(uint64_t slots[64], size_t first, size_t end, uint64_t open,
                       uint64_t pivots[64]);

    /* Packs the columns marked in `masks`, which has a word for each word of a row of `from`. */
    void (*gather)(const pac_matrix *to, const pac_matrix *from, const uint64_t *masks);

    /* Transposes up to 64 rows of one strip. */
    void (*transpose)(const pac_matrix *to, const pac_matrix *from);

    /* Clears a row's pivot columns with a basis in reduced form, which has `panels` masks. */
    void (*reduce_row)(uint64_t *row, const pac_matrix *basis, const uint64_t *masks,
                       size_t panels);

    /* Adds a row that starts in `column` to each of the rows that has a 1 there. */
    void (*clear_column)(const pac_matrix *rows, size_t column, const uint64_t *row);

    /* to = a + b, on whole strips. */
    void (*add)(const pac_matrix *to, const pac_matrix *a, const pac_matrix *b);

    void (*swap_rows)(uint64_t *a, uint64_t *b, size_t words);

    size_t least_half; /* the smallest products that Strassen's method should make */
} paci_gf2_kernel;

extern const paci_gf2_kernel paci_gf2_portable, paci_gf2_avx2, paci_gf2_avx512, paci_gf2_neon;

const paci_gf2_kernel *paci_gf2_kernel_of(const pac_context *ctx);

#endif
