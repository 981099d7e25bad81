/* The layout of a set of patterns. */
#ifndef PACI_PATTERN_SET_H
#define PACI_PATTERN_SET_H

#include "pattern/index.h"
#include "pattern/scan.h"

struct pac_pattern_set {
    const paci_scan_kernel *kernel;
    paci_index index;
    size_t most_slots;
    pac_pattern *patterns; /* by rank, the most specific first */
    char *parts;           /* all that the patterns point to */
    uint32_t *index_of_rank, *rank_of_index;
    size_t count;
};

/* Makes room in the handle for a walk through the set. */
pac_status paci_set_reserve(pac_context *ctx, const pac_pattern_set *set, pac_match *match);

#endif
