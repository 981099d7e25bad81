/* The layout of a program and of its inputs. */
#ifndef PACI_PROGRAM_PROGRAM_H
#define PACI_PROGRAM_PROGRAM_H

#include <paclearn/program.h>

#include "gf2/matrix.h"

struct pac_program {
    size_t length, width, symbols;
    size_t start;
    uint32_t *next; /* by stage, then symbol, then state */
    bool *accepting;
};

/* For each state, where the symbol leads. */
static inline uint32_t *paci_moves(const pac_program *program, size_t stage, size_t symbol)
{
    return program->next + (stage * program->symbols + symbol) * program->width;
}

static inline size_t paci_symbol_bits(size_t symbols)
{
    return paci_max(paci_bit_length(symbols - 1), 1);
}

static inline size_t paci_symbol_at(const uint64_t *row, size_t stage, size_t bits)
{
    size_t symbol = 0;
    for (size_t bit = 0; bit < bits; bit++)
        symbol |= (size_t)paci_bit(row, stage * bits + bit) << bit;
    return symbol;
}

/* The symbol's place must hold zeros. */
static inline void paci_put_symbol(uint64_t *row, size_t stage, size_t bits, size_t symbol)
{
    for (size_t bit = 0, at = stage * bits; bit < bits; bit++, at++)
        row[at / 64] |= (uint64_t)(symbol >> bit & 1) << at % 64;
}

/* PAC_ERR_ARG unless each row is a string over an alphabet of this size. */
pac_status paci_check_symbols(pac_context *ctx, const pac_matrix *inputs, size_t symbols);

/* How many inputs two programs differ on, and how many there are: two packed numbers, the rows of
 * one matrix. */
pac_status paci_count_differences(pac_context *ctx, const pac_program *a, const pac_program *b,
                                  pac_matrix **counts);

#endif
