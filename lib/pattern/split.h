/* Choosing the test that best splits a group of patterns, for a node of the index. */
#ifndef PACI_PATTERN_SPLIT_H
#define PACI_PATTERN_SPLIT_H

#include "pattern/index.h"

/* The test says nothing about this pattern. */
#define PACI_NO_KEY UINT32_MAX

typedef struct paci_member {
    uint32_t rank;
    uint32_t key; /* what the test finds in every line that the pattern matches */
} paci_member;

typedef struct paci_group {
    const pac_pattern *patterns; /* by rank */
    paci_member *members;
    size_t count;
} paci_group;

/* Sets each key to the byte at the best place, or returns false if no place splits well. */
bool paci_split_by_byte(paci_group group, int32_t *place);

/* Sets each key to `bits` bits of the hash of a rare gram, or gives a size of 0 if none split well.
 */
pac_status paci_split_by_gram(pac_context *ctx, paci_group group, size_t bits, size_t *gram_size);

#endif
