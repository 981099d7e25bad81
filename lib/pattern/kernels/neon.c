#include "pattern/kernels/words.h"

#if defined(PACI_HAVE_NEON) || defined(PACI_EMULATE_KERNELS)

#ifndef PACI_EMULATE_KERNELS
#include <arm_neon.h>
#endif

#define TARGET
#define WIDTH 16

PACI_INLINE uint64_t places(paci_text text, size_t at, char byte)
{
    static const uint8_t lane_bits[WIDTH] = {1, 2, 4, 8, 16, 32, 64, 128,
                                             1, 2, 4, 8, 16, 32, 64, 128};
    if (text.length < WIDTH)
        return places_in_short_text(text, at, byte);
    const size_t start = paci_min(at, text.length - WIDTH);
    const uint8x16_t bytes = vld1q_u8((const uint8_t *)text.bytes + start);
    const uint8x16_t hits =
        vandq_u8(vceqq_u8(bytes, vdupq_n_u8((uint8_t)byte)), vld1q_u8(lane_bits));
    return (vaddv_u8(vget_low_u8(hits)) | (uint64_t)vaddv_u8(vget_high_u8(hits)) << 8) >>
           (at - start);
}

PACI_INLINE uint64_t pairs(paci_text text, const char *at, size_t count, probe p)
{
    const size_t offset = (size_t)(at - text.bytes);
    return places(text, offset + p.places[0], p.bytes[0]) &
           places(text, offset + p.places[1], p.bytes[1]) & paci_low_bits(count);
}

PACI_INLINE bool equal(const char *a, const char *b, size_t length)
{
    return equal_by_words(a, b, length);
}

#include "pattern/kernels/walk.h"

const paci_scan_kernel paci_scan_neon = {find, find_line_ends, parse, match_set, resume};
#endif
