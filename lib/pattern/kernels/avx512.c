#include "pattern/kernels/words.h"

#if defined(PACI_HAVE_AVX512) || defined(PACI_EMULATE_KERNELS)

#ifndef PACI_EMULATE_KERNELS
#include <immintrin.h>
#endif

#define TARGET PACI_TARGET_AVX512
#define WIDTH  64

/* A masked load neither reads nor faults on the bytes that it leaves out. */
TARGET PACI_INLINE __mmask64 first_lanes(size_t count)
{
    return _bzhi_u64(UINT64_MAX, (unsigned)paci_min(count, WIDTH));
}

TARGET PACI_INLINE uint64_t pairs(paci_text text, const char *at, size_t count, probe p)
{
    (void)text;
    __mmask64 lanes = first_lanes(count);
    const __m512i first = _mm512_maskz_loadu_epi8(lanes, at + p.places[0]);
    const __m512i second = _mm512_maskz_loadu_epi8(lanes, at + p.places[1]);
    lanes = _mm512_mask_cmpeq_epi8_mask(lanes, first, _mm512_set1_epi8(p.bytes[0]));
    return _mm512_mask_cmpeq_epi8_mask(lanes, second, _mm512_set1_epi8(p.bytes[1]));
}

TARGET PACI_INLINE bool equal(const char *a, const char *b, size_t length)
{
    for (; __builtin_expect(length > WIDTH, 0); length -= WIDTH, a += WIDTH, b += WIDTH)
        if (_mm512_cmpneq_epi8_mask(_mm512_loadu_si512(a), _mm512_loadu_si512(b)))
            return false;
    const __mmask64 lanes = first_lanes(length);
    return !_mm512_cmpneq_epi8_mask(_mm512_maskz_loadu_epi8(lanes, a),
                                    _mm512_maskz_loadu_epi8(lanes, b));
}

#include "pattern/kernels/walk.h"

const paci_scan_kernel paci_scan_avx512 = {find, find_line_ends, parse, match_set, resume};
#endif
