#ifndef PACI_PATTERN_SET_H
#define PACI_PATTERN_SET_H

#include "pattern/scan.h"

struct pac_pattern_set {
    const paci_scan_kernel *kernel;
    pac_pattern *patterns; /* by rank, the most specific first */
    uint32_t *index_of_rank, *rank_of_index;
    size_t count;
    size_t most_slots;
};

#endif
