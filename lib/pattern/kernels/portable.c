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

PACI_INLINE bool equal(const char *a, const char *b, size_t length)
{
    return equal_by_words(a, b, length);
}

#include "pattern/kernels/walk.h"

const paci_scan_kernel paci_scan_portable = {find, parse, match_set};
