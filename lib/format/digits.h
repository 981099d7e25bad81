/* Runs of the digits 0 and 1, and packed rows. */
#ifndef PACI_FORMAT_DIGITS_H
#define PACI_FORMAT_DIGITS_H

#include "base/bits.h"
#include "base/text.h"

/* A row that is being filled from its first bit on. It must start as zeros. */
typedef struct paci_packer {
    uint64_t *row;
    size_t used, capacity; /* in bits */
} paci_packer;

/* Moves the 0s and 1s that start the text into the row, while there is room. Returns how many. */
size_t paci_pack_digits(pac_kernel kernel, paci_packer *packer, paci_text *text);

/* The same for "0 1 1 0" and the like, sixteen digits at a time. It may stop early, but only before
 * a digit for which there is room. */
void paci_pack_separated(paci_packer *packer, paci_text *text, char separator);

/* Appends the lowest `count` bits of `bits`, whose others are zero. There must be room. */
static inline void paci_pack_word(paci_packer *packer, uint64_t bits, size_t count)
{
    const size_t shift = packer->used % 64;
    uint64_t *word = packer->row + packer->used / 64;
    word[0] |= bits << shift;
    if (shift + count > 64)
        word[1] |= bits >> (64 - shift);
    packer->used += count;
}

/* Reverses the bits of each byte, for files that put the most significant first. */
static inline uint64_t paci_mirror_bytes(uint64_t word)
{
    word = (word & 0x0f0f0f0f0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0f);
    word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
    return (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
}

/* Fills words from bytes that each have their first bit highest. The two may be the same memory. */
void paci_pack_bytes(pac_kernel kernel, uint64_t *words, const void *bytes, size_t word_count);

#endif
