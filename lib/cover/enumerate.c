/* Step 3 of COVER: GREEDY on each seed, under every binding of up to k variables to its substrings.
 *
 * GREEDY's result depends only on the set of values, up to the names of the variables, so each set
 * of distinct substrings is tried once. */
#include <inttypes.h>

#include "base/bits.h"
#include "base/context.h"
#include "cover/generators.h"
#include "cover/greedy.h"

#define OWN_WORK_LIMIT UINT64_C(4000000000)

typedef struct enumeration {
    paci_pool *pool;
    paci_maps maps;
    size_t variables, value_length;
    paci_dictionary substrings;
    pac_pattern pattern;
} enumeration;

static uint64_t product(uint64_t a, uint64_t b)
{
    uint64_t result = 0;
    return __builtin_mul_overflow(a, b, &result) ? UINT64_MAX : result;
}

static uint64_t sum(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

/* At most this many sets of substrings; UINT64_MAX if that overflows. */
static uint64_t bindings_of(const enumeration *e, size_t length)
{
    const uint64_t longest = paci_min(e->value_length, length);
    const uint64_t substrings = product(longest, 2 * (uint64_t)length - longest + 1) / 2;
    uint64_t total = 1;
    for (uint64_t size = 1, sets = 1; size <= e->variables && size <= substrings; size++) {
        sets = product(sets, substrings - size + 1);
        if (sets == UINT64_MAX)
            return UINT64_MAX;
        sets /= size;
        total = sum(total, sets);
    }
    return total;
}

static uint64_t work_of_binding(const enumeration *e, size_t length)
{
    return (1 + (uint64_t)length) * e->variables * (1 + e->maps.count);
}

static pac_status check_work(const enumeration *e, const pac_strings *seeds)
{
    pac_context *ctx = e->pool->pruner->ctx;
    uint64_t bindings = 0;
    uint64_t work = 0;
    for (size_t i = 0; i < seeds->count; i++) {
        const size_t length = paci_strings_at(seeds, i).length;
        bindings = sum(bindings, bindings_of(e, length));
        work = sum(work, product(bindings_of(e, length), work_of_binding(e, length)));
    }
    const uint64_t limit = paci_work_limit(ctx, OWN_WORK_LIMIT);
    if (work < limit)
        return PAC_OK;
    return PACI_FAIL(ctx, PAC_GAVE_UP,
                     "with k = %zu and s = %zu, COVER would try %s %" PRIu64
                     " bindings, which is past the work limit of %" PRIu64 " steps",
                     e->variables, e->value_length, bindings == UINT64_MAX ? "over" : "up to",
                     bindings, limit);
}

static pac_status list_substrings(enumeration *e, paci_text seed)
{
    paci_dictionary_release(&e->substrings);
    for (size_t length = 1; length <= paci_min(e->value_length, seed.length); length++) {
        for (size_t at = 0, number = 0; at + length <= seed.length; at++)
            PACI_TRY(paci_dictionary_add(e->pool->pruner->ctx, &e->substrings,
                                         (paci_text){seed.bytes + at, length}, &number));
        PACI_TRY(paci_pruner_spend(e->pool->pruner, (uint64_t)seed.length * length));
    }
    return PAC_OK;
}

static pac_status try_binding(enumeration *e, paci_text seed, const size_t *chosen, size_t count)
{
    paci_binding bindings[PAC_MAX_COVER_VARIABLES];
    for (size_t i = 0; i < count; i++)
        bindings[i].value = paci_strings_at(&e->substrings.keys, chosen[i]);
    paci_pruner *pruner = e->pool->pruner;
    PACI_TRY(paci_pruner_spend(pruner, work_of_binding(e, seed.length)));
    PACI_TRY(paci_greedy(pruner->ctx, seed, bindings, count, e->maps, &e->pattern));
    if (e->pattern.variable_count < count)
        return PAC_OK; /* a smaller set gives the same */
    return paci_unless_refused(paci_pool_offer(e->pool, &e->pattern, 0));
}

/* Walks the increasing lists of substrings in dictionary order. The empty one is step 3(b). */
static pac_status try_seed(enumeration *e, paci_text seed)
{
    PACI_TRY(list_substrings(e, seed));
    const size_t total = e->substrings.keys.count;
    size_t chosen[PAC_MAX_COVER_VARIABLES];
    for (size_t count = 0;;) {
        PACI_TRY(try_binding(e, seed, chosen, count));
        size_t next = count ? chosen[count - 1] + 1 : 0;
        while (next == total || count == e->variables) {
            if (!count)
                return PAC_OK;
            next = chosen[--count] + 1;
        }
        chosen[count++] = next;
    }
}

pac_status paci_generate_all(paci_pool *pool, const pac_strings *seeds,
                             const pac_cover_options *options)
{
    enumeration e = {pool, paci_cover_maps(options), paci_cover_variables(options),
                     .value_length = paci_cover_value_length(options)};
    pac_status status = check_work(&e, seeds);
    for (size_t i = 0; status == PAC_OK && i < seeds->count; i++)
        status = try_seed(&e, paci_strings_at(seeds, i));
    paci_dictionary_release(&e.substrings);
    paci_pattern_release(&e.pattern);
    return status;
}
