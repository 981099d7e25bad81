/* What the AVX2 and AVX-512 kernels share. The kernel's file first defines TARGET. */
#ifndef PACI_GF2_KERNELS_X86_H
#define PACI_GF2_KERNELS_X86_H

#ifdef PACI_EMULATE_KERNELS
#include "gf2/kernels/compress.h"
#else
#include <immintrin.h>

TARGET PACI_INLINE uint64_t compress(uint64_t word, uint64_t mask)
{
    return _pext_u64(word, mask);
}
#endif

/* The words past `count` are undefined. */
TARGET PACI_INLINE __m256i load_256(const void *words, size_t count)
{
    if (count == 4)
        return _mm256_loadu_si256(words);
    return _mm256_castsi128_si256(count == 2 ? _mm_loadu_si128(words) : _mm_loadl_epi64(words));
}

TARGET PACI_INLINE void store_256(void *words, __m256i value, size_t count)
{
    if (count == 4)
        _mm256_storeu_si256(words, value);
    else if (count == 2)
        _mm_storeu_si128(words, _mm256_castsi256_si128(value));
    else
        _mm_storel_epi64(words, _mm256_castsi256_si128(value));
}

#endif
