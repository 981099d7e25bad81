/* Comparing bytes a word at a time, for kernels that cannot mask a load. Nothing outside the given
 * bytes is read: the last load overlaps the one before it instead. */
#ifndef PACI_PATTERN_KERNELS_WORDS_H
#define PACI_PATTERN_KERNELS_WORDS_H

#include "base/bits.h"
#include "base/cpu.h"
#include "base/text.h"

/* Two bytes of a run, and their places in it. */
typedef struct probe {
    size_t places[2];
    char bytes[2];
} probe;

/* Nonzero if the first `size` bytes differ, for a constant size of at most 8. */
PACI_INLINE uint64_t word_difference(const char *a, const char *b, size_t size)
{
    uint64_t left = 0;
    uint64_t right = 0;
    memcpy(&left, a, size);
    memcpy(&right, b, size);
    return left ^ right;
}

PACI_INLINE bool equal_by_words(const char *a, const char *b, size_t length)
{
    if (length >= 8) {
        for (size_t at = 0; at + 8 < length; at += 8)
            if (word_difference(a + at, b + at, 8))
                return false;
        return !word_difference(a + length - 8, b + length - 8, 8);
    }
    if (length >= 4)
        return !(word_difference(a, b, 4) | word_difference(a + length - 4, b + length - 4, 4));
    return !length ||
           !((a[0] ^ b[0]) | (a[length / 2] ^ b[length / 2]) | (a[length - 1] ^ b[length - 1]));
}

/* Bit i says whether byte i of the eight is `byte`. */
PACI_INLINE uint64_t places_in_word(const char *bytes, char byte)
{
    const uint64_t ones = UINT64_MAX / 0xff;
    const uint64_t word = paci_load_little(bytes) ^ (ones * (unsigned char)byte);
    const uint64_t zeros = ~(((word & ones * 0x7f) + ones * 0x7f) | word) >> 7 & ones;
    return zeros * UINT64_C(0x0102040810204080) >> 56;
}

/* places() for a text of at most 16 bytes. */
PACI_INLINE uint64_t places_in_short_text(paci_text text, size_t at, char byte)
{
    uint64_t hits = 0;
    if (text.length >= 8) {
        const size_t last = text.length - 8;
        hits = places_in_word(text.bytes, byte) | places_in_word(text.bytes + last, byte) << last;
    } else {
        for (size_t i = at; i < text.length; i++)
            hits |= (uint64_t)(text.bytes[i] == byte) << i;
    }
    return hits >> at;
}

#endif
