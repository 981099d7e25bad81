/* The layout of a distribution, and the two ways to draw. */
#ifndef PACI_PATTERN_DISTRIBUTION_H
#define PACI_PATTERN_DISTRIBUTION_H

#include <paclearn/distribution.h>

#include "base/string_list.h"

struct pac_distribution {
    pac_strings strings;      /* those to choose from, or the alphabet alone */
    uint64_t *totals;         /* the running sum of their weights, or NULL for an alphabet */
    size_t shortest, longest; /* for an alphabet */
};

/* Copies into a value that is all zeros, which the caller releases even on failure. */
pac_status paci_distribution_copy(pac_context *ctx, const pac_distribution *distribution,
                                  pac_distribution *copy);
void paci_distribution_release(pac_distribution *distribution);

/* An index, given the running sum of `count` weights that are not all 0. */
size_t paci_draw_weighted(const uint64_t *totals, size_t count, pac_random *random);

/* Appends a string of uniform length and uniform bytes. */
pac_status paci_draw_random(pac_context *ctx, paci_text alphabet, size_t shortest, size_t longest,
                            pac_random *random, pac_strings *strings);

#endif
