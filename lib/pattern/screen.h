/* A node of the index that tells patterns apart by which words they combine, for groups in which no
 * one word is rare. A signature has a bit for the hash of each gram in some text, so a line has
 * every bit of a pattern that it matches. */
#ifndef PACI_PATTERN_SCREEN_H
#define PACI_PATTERN_SCREEN_H

#include "base/memory.h"
#include "pattern/split.h"

enum {
    PACI_SIGNED_GRAM = 4,
    PACI_SIGNATURE_HASH_BITS = 7,
    PACI_SIGNATURE_BITS = 1 << PACI_SIGNATURE_HASH_BITS,
    PACI_LONGEST_SCREENED = 256 /* a longer line has nearly every bit */
};

typedef struct paci_signature {
    uint64_t words[PACI_SIGNATURE_BITS / 64];
} paci_signature;

typedef struct paci_screen_row {
    uint32_t signature[PACI_SIGNATURE_BITS / 32]; /* in halves, as in a window */
    paci_link candidate;
} paci_screen_row;

/* A short cut through a part of the tree, to that part's own candidates. */
typedef struct paci_screen {
    paci_node node;
    paci_link tree; /* for long lines */
    uint32_t count;
    paci_screen_row rows[]; /* in order of rank */
} paci_screen;

static inline size_t paci_signature_bit(const char *gram)
{
    uint32_t word = 0;
    memcpy(&word, gram, sizeof word);
    word = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap32(word) : word;
    return (uint32_t)(word * UINT32_C(0x9e3779b1)) >> (32 - PACI_SIGNATURE_HASH_BITS);
}

static inline bool paci_signature_covers(paci_signature line, paci_signature pattern)
{
    uint64_t missing = 0;
    for (size_t i = 0; i < PACI_COUNT(line.words); i++)
        missing |= pattern.words[i] & ~line.words[i];
    return !missing;
}

paci_signature paci_signature_of(const pac_pattern *pattern);

/* Whether a screen would leave few patterns for a line to try. `signatures` go by rank. */
bool paci_screen_pays(paci_group group, const paci_signature *signatures);

#endif
