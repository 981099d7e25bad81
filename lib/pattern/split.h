/* Choosing the test that best splits a group of patterns, for a node of the index. */
#ifndef PACI_PATTERN_SPLIT_H
#define PACI_PATTERN_SPLIT_H

#include "pattern/index.h"

/* The test says nothing about this pattern. */
#define PACI_NO_KEY UINT32_MAX

/* In a group of at most this many, the index works out which cannot match the same line. */
enum {
    PACI_SMALL_GROUP = 64
};

typedef struct paci_member {
    uint32_t rank;
    uint32_t key; /* what the test finds in every line that the pattern matches */
} paci_member;

typedef struct paci_group {
    const pac_pattern *patterns; /* by rank */
    paci_member *members;
    size_t count;
} paci_group;

/* Sets each key to `bits` bits of the hash of the best window, or returns false if none splits
 * well. A group that a window failed to split needs another `seed`. */
bool paci_split_by_window(paci_group group, size_t bits, uint64_t seed, paci_window *window);

typedef struct paci_grams {
    size_t size;    /* 0 if none split well */
    size_t sharers; /* the patterns that have a pattern's rarest gram, on average */
} paci_grams;

/* Sets each key to `bits` bits of the hash of a rare gram. */
pac_status paci_split_by_gram(pac_context *ctx, paci_group group, size_t bits, paci_grams *grams);

#endif
