/* PEXT in plain C, for the kernels that lack it. */
#ifndef PACI_GF2_KERNELS_COMPRESS_H
#define PACI_GF2_KERNELS_COMPRESS_H

#include "base/bits.h"

/* A run of ones at a time, since most masks have one or two. */
static inline uint64_t compress(uint64_t word, uint64_t mask)
{
    uint64_t packed = 0;
    for (size_t used = 0; mask;) {
        const size_t start = paci_lowest_bit(mask);
        const uint64_t rest = mask & (mask + (mask & -mask));
        const uint64_t run = mask ^ rest;
        packed |= (word & run) >> (start - used);
        used += paci_bit_length(run) - start;
        mask = rest;
    }
    return packed;
}

#endif
