/* Words, packed rows and small integer helpers. */
#ifndef PACI_BASE_BITS_H
#define PACI_BASE_BITS_H

#include <string.h>

#include <paclearn/base.h>

static inline size_t paci_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t paci_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t paci_divide_up(size_t value, size_t unit)
{
    return value / unit + (value % unit != 0);
}

static inline size_t paci_round_up(size_t value, size_t unit)
{
    return paci_divide_up(value, unit) * unit;
}

static inline size_t paci_words(size_t bits)
{
    return PAC_WORDS(bits);
}

/* The lowest `count` bits, for a count of 0 to 64. */
static inline uint64_t paci_low_bits(size_t count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* The bits in use in the last word of a packed row that is not empty. */
static inline uint64_t paci_last_word_mask(size_t bits)
{
    return UINT64_MAX >> (-bits % 64);
}

static inline size_t paci_popcount(uint64_t word)
{
    return (size_t)__builtin_popcountll(word);
}

/* The word must not be zero. */
static inline size_t paci_lowest_bit(uint64_t word)
{
    return (size_t)__builtin_ctzll(word);
}

static inline size_t paci_bit_length(uint64_t word)
{
    return word ? 64 - (size_t)__builtin_clzll(word) : 0;
}

static inline bool paci_bit(const uint64_t *row, size_t index)
{
    return row[index / 64] >> index % 64 & 1;
}

static inline void paci_set_bit(uint64_t *row, size_t index)
{
    row[index / 64] |= UINT64_C(1) << index % 64;
}

static inline void paci_clear_bit(uint64_t *row, size_t index)
{
    row[index / 64] &= ~(UINT64_C(1) << index % 64);
}

static inline void paci_flip_bit(uint64_t *row, size_t index)
{
    row[index / 64] ^= UINT64_C(1) << index % 64;
}

static inline bool paci_row_is_zero(const uint64_t *row, size_t words)
{
    uint64_t any = 0;
    for (size_t i = 0; i < words; i++)
        any |= row[i];
    return !any;
}

static inline size_t paci_row_weight(const uint64_t *row, size_t words)
{
    size_t weight = 0;
    for (size_t i = 0; i < words; i++)
        weight += paci_popcount(row[i]);
    return weight;
}

/* The first 1 at or after `from`, or `bits` if there is none. Spare bits must be zero. */
static inline size_t paci_next_bit(const uint64_t *row, size_t from, size_t bits)
{
    if (from >= bits)
        return bits;
    size_t at = from / 64;
    uint64_t word = row[at] & ~paci_low_bits(from % 64);
    while (!word && ++at < paci_words(bits))
        word = row[at];
    return word ? 64 * at + paci_lowest_bit(word) : bits;
}

/* Eight bytes as a word with the first byte lowest, on any platform. */
static inline uint64_t paci_load_little(const void *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

#endif
