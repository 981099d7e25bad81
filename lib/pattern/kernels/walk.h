/* Matching a line against a set, written once for all kernels. See parse.h for what they define. */
#ifndef PACI_PATTERN_KERNELS_WALK_H
#define PACI_PATTERN_KERNELS_WALK_H

#include "base/context.h"
#include "pattern/kernels/parse.h"
#include "pattern/set.h"

TARGET static pac_status match_set(pac_context *ctx, const pac_pattern_set *set, paci_text text,
                                   uint32_t first, pac_match *match)
{
    match->pattern = NULL;
    if (match->value_capacity < set->most_slots)
        PACI_TRY(paci_match_reserve(ctx, match, set->most_slots));
    for (size_t rank = first; rank < set->count; rank++) {
        const pac_pattern *pattern = &set->patterns[rank];
        if (!parse_inline(pattern, text, match->values))
            continue;
        if (!paci_pattern_is_regular(pattern)) {
            const pac_status status = paci_search_repeats(ctx, set->kernel, pattern, text, match);
            if (status == PAC_NO)
                continue;
            PACI_TRY(status);
        }
        match->pattern = pattern;
        match->index = set->index_of_rank[rank];
        return PAC_OK;
    }
    return PAC_NO;
}

#endif
