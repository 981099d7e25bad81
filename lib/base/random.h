/* The random stream as a value, so that a learner can keep one on its stack. */
#ifndef PACI_BASE_RANDOM_H
#define PACI_BASE_RANDOM_H

#include <paclearn/base.h>

struct pac_random {
    uint64_t state;
};

pac_random paci_random_from(uint64_t seed);

/* The stream for a learner's own choices, from the context's seed. */
pac_random paci_random_of(const pac_context *ctx);

/* Moves a uniform choice of `wanted` of the `count` items to the front, in uniform order. */
void paci_shuffle(pac_random *random, size_t *items, size_t count, size_t wanted);

#endif
