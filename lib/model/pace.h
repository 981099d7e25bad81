/* Progress reports from loops whose turns may be very short or very long. */
#ifndef PACI_MODEL_PACE_H
#define PACI_MODEL_PACE_H

#include "base/bits.h"
#include "base/context.h"

/* Call it in each turn, which takes about `cost` simple steps. It reports once in a million or so.
 */
static inline pac_status paci_pace(pac_context *ctx, const char *task, size_t turn, size_t turns,
                                   uint64_t cost)
{
    const size_t mask = (size_t)(UINT64_C(0xfffff) >> paci_bit_length(cost >> 1));
    return (turn & mask) == mask ? paci_progress(ctx, task, turn, turns) : PAC_OK;
}

#endif
