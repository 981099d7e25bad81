/* The sizes of the rounds of certified learning, and the share of delta that each spends. */
#ifndef PACI_BOUND_SCHEDULE_H
#define PACI_BOUND_SCHEDULE_H

#include <paclearn/number.h>

/* A size that stands for any larger one. Several can be added without overflow. */
#define PACI_COUNTLESS (SIZE_MAX / 4)

typedef struct paci_schedule {
    const pac_number *epsilon, *delta;
    size_t sources;
    size_t ample; /* a longer test would hardly tighten a bound near epsilon */
    size_t round; /* from 1 */
    size_t train, test, allowed_mistakes;
} paci_schedule;

/* One hypothesis and its test, on one source of examples. */
typedef struct paci_trial {
    size_t trained, tested, mistakes;
} paci_trial;

/* Checks epsilon and delta, which it borrows, and sets up round 1. */
pac_status paci_schedule_start(pac_context *ctx, const pac_number *epsilon, const pac_number *delta,
                               size_t sources, paci_schedule *schedule);

pac_status paci_schedule_advance(pac_context *ctx, paci_schedule *schedule);

/* Whether a source that has given `drawn` of its `budget` can serve this round and a last one. */
bool paci_schedule_has_room(const paci_schedule *schedule, size_t drawn, size_t budget);

/* The size of the test if this round is the last. The rest of the budget is for learning. */
pac_status paci_schedule_last_test(pac_context *ctx, const paci_schedule *schedule, size_t drawn,
                                   size_t budget, size_t *test);

/* The error bound that a trial in this round earns. Unless the round is the last, it has passed. */
pac_status paci_schedule_bound(pac_context *ctx, const paci_schedule *schedule, bool last,
                               paci_trial trial, pac_number **bound);

/* The budget at which a source whose last round went as `seen` did could expect to pass. */
pac_status paci_schedule_estimate(pac_context *ctx, paci_schedule *schedule, paci_trial seen,
                                  size_t *budget);

#endif
