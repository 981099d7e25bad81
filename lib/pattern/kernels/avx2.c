#include "pattern/kernels/words.h"

#if defined(PACI_HAVE_AVX2) || defined(PACI_EMULATE_KERNELS)

#ifndef PACI_EMULATE_KERNELS
#include <immintrin.h>
#endif

#define TARGET PACI_TARGET_AVX2
#define WIDTH  32

TARGET PACI_INLINE __m256i load(const char *bytes)
{
    return _mm256_loadu_si256((const __m256i *)(const void *)bytes);
}

/* The first 16 bytes and the last 16, of 16 to 32. */
TARGET PACI_INLINE __m256i load_ends(const char *bytes, size_t length)
{
    return _mm256_loadu2_m128i((const __m128i *)(const void *)(bytes + length - 16),
                               (const __m128i *)(const void *)bytes);
}

TARGET PACI_INLINE uint32_t equal_lanes(__m256i a, __m256i b)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b));
}

TARGET PACI_INLINE uint64_t places(paci_text text, size_t at, char byte)
{
    if (text.length >= WIDTH) {
        const size_t start = paci_min(at, text.length - WIDTH);
        return equal_lanes(load(text.bytes + start), _mm256_set1_epi8(byte)) >> (at - start);
    }
    if (text.length < 16)
        return places_in_short_text(text, at, byte);
    const uint32_t ends = equal_lanes(load_ends(text.bytes, text.length), _mm256_set1_epi8(byte));
    return ((ends & 0xffff) | ends >> 16 << (text.length - 16)) >> at;
}

TARGET PACI_INLINE uint64_t pairs(paci_text text, const char *at, size_t count, probe p)
{
    const size_t offset = (size_t)(at - text.bytes);
    if (text.length >= p.places[1] + WIDTH) {
        const size_t start = paci_min(offset, text.length - p.places[1] - WIDTH);
        const char *bytes = text.bytes + start;
        const uint64_t hits = equal_lanes(load(bytes + p.places[0]), _mm256_set1_epi8(p.bytes[0])) &
                              equal_lanes(load(bytes + p.places[1]), _mm256_set1_epi8(p.bytes[1]));
        return hits >> (offset - start) & paci_low_bits(paci_min(count, WIDTH));
    }
    return places(text, offset + p.places[0], p.bytes[0]) &
           places(text, offset + p.places[1], p.bytes[1]) & paci_low_bits(count);
}

TARGET PACI_INLINE bool equal(const char *a, const char *b, size_t length)
{
    if (length <= 16)
        return equal_by_words(a, b, length);
    if (length <= WIDTH)
        return equal_lanes(load_ends(a, length), load_ends(b, length)) == UINT32_MAX;
    for (size_t at = 0; at + WIDTH < length; at += WIDTH)
        if (equal_lanes(load(a + at), load(b + at)) != UINT32_MAX)
            return false;
    return equal_lanes(load(a + length - WIDTH), load(b + length - WIDTH)) == UINT32_MAX;
}

#include "pattern/kernels/walk.h"

const paci_scan_kernel paci_scan_avx2 = {find, find_line_ends, parse, match_set, resume};
#endif
