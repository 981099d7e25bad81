/* SplitMix64, by Steele, Lea and Flood. Its multiplications keep it from being linear over GF(2),
 * which a source of random matrices must not be. */
#include "base/random.h"

#include "base/context.h"
#include "base/memory.h"

uint64_t pac_random_bits(pac_random *random)
{
    uint64_t mixed = random->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ mixed >> 31;
}

uint64_t pac_random_below(pac_random *random, uint64_t bound)
{
    if (!bound)
        return 0;
    /* The lowest 2^64 mod bound draws would favour the small results. */
    const uint64_t unfair = -bound % bound;
    uint64_t draw = pac_random_bits(random);
    while (draw < unfair)
        draw = pac_random_bits(random);
    return draw % bound;
}

pac_random paci_random_from(uint64_t seed)
{
    pac_random scrambler = {seed};
    return (pac_random){pac_random_bits(&scrambler)};
}

pac_random paci_random_of(const pac_context *ctx)
{
    /* Apart from the stream that a caller makes from the same seed to draw the examples. */
    return paci_random_from(~paci_settings(ctx)->seed);
}

pac_status pac_random_new(pac_context *ctx, uint64_t seed, pac_random **random)
{
    if (!random)
        return PACI_NULL_ARGUMENT(ctx);
    pac_random *made = paci_allocate(ctx, 1, sizeof *made);
    if (!made)
        return PAC_ERR_NOMEM;
    *made = paci_random_from(seed);
    *random = made;
    return PAC_OK;
}

void pac_random_free(pac_random *random)
{
    paci_free(random);
}

void paci_shuffle(pac_random *random, size_t *items, size_t count, size_t wanted)
{
    for (size_t i = 0; i < wanted && i < count; i++) {
        const size_t other = i + (size_t)pac_random_below(random, count - i);
        const size_t item = items[other];
        items[other] = items[i];
        items[i] = item;
    }
}
