/* Inputs as the learners see them: strings of symbols, kept both by row and by column.
 *
 * A stage over q symbols has q - 1 features. Feature t, from 1, is the product of those bits of the
 * symbol that t has, so any function of the symbol is a constant plus a sum of its features. A set
 * of rows is a packed row with a bit for each. */
#ifndef PACI_PROGRAM_SAMPLE_H
#define PACI_PROGRAM_SAMPLE_H

#include "base/cpu.h"
#include "program/program.h"

/* For a second copy of an inner loop, to be called only if the sample has_avx2. */
#ifdef PACI_HAVE_AVX2
#define PACI_SAMPLE_AVX2 PACI_TARGET_AVX2
#else
#define PACI_SAMPLE_AVX2
#endif

/* How the columns of a row form symbols. Symbol i, at "position" i, is bit i of every operand. */
typedef struct paci_layout {
    size_t length, symbols;
    bool interleaved; /* a symbol's bits are adjacent, and not each operand's */
} paci_layout;

static inline size_t paci_layout_column(paci_layout layout, size_t position, size_t operand)
{
    return layout.interleaved ? position * paci_symbol_bits(layout.symbols) + operand
                              : operand * layout.length + position;
}

/* The first feature of a stage, or for the stage past the last, the number of features. */
static inline size_t paci_first_feature(size_t symbols, size_t stage)
{
    return stage * (symbols - 1);
}

typedef struct paci_bit_sample {
    size_t rows, length, symbols;
    const pac_matrix *by_row; /* the inputs themselves, if they are their own features */
    pac_matrix *by_feature;
    pac_matrix *own_rows;
    bool has_avx2; /* and with it an instruction that counts bits */
} paci_bit_sample;

/* Stage k reads position order[k], or position k if `order` is NULL. The inputs must outlast the
 * sample. The caller releases it, even on failure. */
pac_status paci_bit_sample_start(pac_context *ctx, const pac_matrix *inputs, paci_layout layout,
                                 const size_t *order, paci_bit_sample *sample);
void paci_bit_sample_release(paci_bit_sample *sample);

/* Puts in `chosen` those of the rows in `among` that read the symbol at the stage, and counts them.
 * The two sets may be one. */
size_t paci_bit_sample_select(const paci_bit_sample *sample, const uint64_t *among, size_t stage,
                              size_t symbol, uint64_t *chosen);

/* The sum of the features of one row that `terms` marks. */
bool paci_bit_sample_sum(const paci_bit_sample *sample, size_t row, const uint64_t *terms);

/* Adds that sum to the bit in `values` of each row in `among`. */
void paci_bit_sample_add(const paci_bit_sample *sample, const uint64_t *among,
                         const uint64_t *terms, uint64_t *values);

static inline void paci_fill_rows(uint64_t *set, size_t rows)
{
    for (size_t i = 0; i < paci_words(rows); i++)
        set[i] = paci_low_bits(rows - 64 * i);
}

static inline void paci_remove_rows(uint64_t *set, const uint64_t *removed, size_t rows)
{
    for (size_t i = 0; i < paci_words(rows); i++)
        set[i] &= ~removed[i];
}

#endif
