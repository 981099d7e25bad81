#include "pattern/kernels/words.h"

#define TARGET
#define WIDTH 16

PACI_INLINE uint64_t places(paci_text text, size_t at, char byte)
{
    if (text.length < WIDTH)
        return places_in_short_text(text, at, byte);
    const size_t start = paci_min(at, text.length - WIDTH);
    return places_in_short_text((paci_text){text.bytes + start, WIDTH}, at - start, byte);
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

const paci_scan_kernel paci_scan_portable = {find, find_line_ends, parse, match_set, resume};
