/* A test's cost is the number of patterns left to try, summed over one line from each pattern. */
#include "pattern/split.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/random.h"

enum {
    FARTHEST_REACH = 256,
    SAMPLE_BITS = 10,
    DETOUR_COST = 2,
    HASH_TRIES = 16,
    MOST_SAMPLED = 128,
    MOST_COUNTER_BITS = 20
};

/* So that the depth of the tree grows with the logarithm of its size. */
static uint64_t cost_to_beat(uint64_t count)
{
    return count * (count - count / 16);
}

/* The window whose innermost byte is `reach` bytes from the start, or from the end. */
typedef struct probe {
    bool from_end;
    size_t reach;
    paci_window window;
} probe;

static probe probe_of(bool from_end, size_t reach, size_t bits, uint64_t seed)
{
    const size_t size = paci_min(reach, 8);
    const uint64_t mask = paci_low_bits(8 * size) << (from_end ? 64 - 8 * size : 0);
    pac_random random = paci_random_from(seed);
    const uint64_t factor = pac_random_bits(&random) | 1;
    probe made = {from_end, reach, {.shift = (uint32_t)(64 - bits)}};
    made.window.place = from_end ? -(int32_t)paci_max(reach, 8) : (int32_t)(reach - size);
    memcpy(made.window.mask, &mask, sizeof mask);
    memcpy(made.window.factor, &factor, sizeof factor);
    return made;
}

static paci_text outer_run(const probe *p, const pac_pattern *pattern)
{
    return paci_pattern_run(pattern, p->from_end ? pattern->slot_count : 0);
}

static uint32_t key_of(const probe *p, const pac_pattern *pattern)
{
    const paci_text run = outer_run(p, pattern);
    return run.length < p->reach ? PACI_NO_KEY : (uint32_t)paci_window_hash(&p->window, run);
}

/* The cost on a sample of the group, of which `untested` is the part that no window further in
 * can avoid. */
static uint64_t cost_of(const probe *p, paci_group group, size_t sampled, uint64_t *untested)
{
    uint8_t counts[1 << SAMPLE_BITS];
    memset(counts, 0, (size_t)1 << (64 - p->window.shift));
    uint64_t shared = 0;
    uint64_t too_short = 0;
    *untested = 0;
    for (size_t i = 0; i < sampled; i++) {
        const size_t member =
            sampled < group.count ? (size_t)((uint64_t)i * group.count / MOST_SAMPLED) : i;
        const pac_pattern *pattern = &group.patterns[group.members[member].rank];
        const uint32_t key = key_of(p, pattern);
        if (key != PACI_NO_KEY)
            shared += 2U * counts[key]++ + 1;
        else if (group.count <= PACI_SMALL_GROUP && outer_run(p, pattern).length)
            *untested +=
                2 * too_short++ + 1 + DETOUR_COST; /* as a rule, only its own lines go there */
        else
            *untested += sampled;
    }
    return shared + *untested;
}

/* Tries the windows from one end inwards, and lowers *cost if one beats it. */
static void try_windows(paci_group group, size_t sampled, bool from_end, uint64_t *cost,
                        probe *best)
{
    uint64_t untested = 0;
    for (size_t reach = 1; reach <= FARTHEST_REACH && untested <= *cost; reach++) {
        /* Until a window is full, a wider one is the better of two that a sample finds equal. */
        const bool widens = reach <= 8 && best->reach && best->from_end == from_end;
        if (*cost == sampled && !widens)
            return;
        const probe p = probe_of(from_end, reach, SAMPLE_BITS, 0);
        const uint64_t its_cost = cost_of(&p, group, sampled, &untested);
        if (its_cost < *cost + widens) {
            *cost = its_cost;
            *best = p;
        }
    }
}

bool paci_split_by_window(paci_group group, size_t bits, uint64_t seed, paci_window *window)
{
    const size_t sampled = paci_min(group.count, MOST_SAMPLED);
    uint64_t cost = cost_to_beat(sampled);
    probe place = {0};
    try_windows(group, sampled, false, &cost, &place);
    try_windows(group, sampled, true, &cost, &place);
    if (!place.reach)
        return false;
    /* A small table is worth a few tries at a hash with no collisions. */
    probe best = probe_of(place.from_end, place.reach, bits, seed * HASH_TRIES);
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; bits <= SAMPLE_BITS && i < HASH_TRIES && least > cost; i++) {
        const probe p = probe_of(place.from_end, place.reach, bits, seed * HASH_TRIES + i);
        uint64_t untested = 0;
        const uint64_t its_cost = cost_of(&p, group, sampled, &untested);
        if (its_cost < least) {
            least = its_cost;
            best = p;
        }
    }
    for (size_t i = 0; i < group.count; i++)
        group.members[i].key = key_of(&best, &group.patterns[group.members[i].rank]);
    *window = best.window;
    return true;
}

typedef struct gram_counter {
    uint32_t patterns;
    uint32_t last_member; /* plus one, so that a pattern counts once */
} gram_counter;

typedef struct census {
    paci_group group;
    size_t gram_size, key_bits;
    gram_counter *counters;
    size_t counter_bits;
} census;

static void count_grams(const census *c, uint32_t member)
{
    const pac_pattern *pattern = &c->group.patterns[c->group.members[member].rank];
    for (size_t i = 0; i <= pattern->slot_count; i++) {
        const paci_text run = paci_pattern_run(pattern, i);
        for (size_t at = 0; at + c->gram_size <= run.length; at++) {
            gram_counter *counter =
                &c->counters[paci_gram_hash(paci_word_at(run, at), c->gram_size, c->counter_bits)];
            counter->patterns += counter->last_member != member + 1;
            counter->last_member = member + 1;
        }
    }
}

/* Keys the member by its rarest gram, and returns the number of lines that will come to try it. */
static size_t choose_gram(const census *c, paci_member *member)
{
    const pac_pattern *pattern = &c->group.patterns[member->rank];
    size_t fewest = SIZE_MAX;
    member->key = PACI_NO_KEY;
    for (size_t i = 0; i <= pattern->slot_count; i++) {
        const paci_text run = paci_pattern_run(pattern, i);
        for (size_t at = 0; at + c->gram_size <= run.length && fewest > 1; at++) {
            const uint64_t word = paci_word_at(run, at);
            const size_t sharers =
                c->counters[paci_gram_hash(word, c->gram_size, c->counter_bits)].patterns;
            if (sharers < fewest) {
                fewest = sharers;
                member->key = (uint32_t)paci_gram_hash(word, c->gram_size, c->key_bits);
            }
        }
    }
    /* Short grams also turn up by chance, in values. */
    const size_t by_chance = c->gram_size < 4 ? c->group.count >> (3 * c->gram_size - 1) : 0;
    return member->key == PACI_NO_KEY ? c->group.count : fewest + by_chance;
}

static pac_status try_grams(pac_context *ctx, census *c, size_t gram_size, uint64_t *cost)
{
    c->gram_size = gram_size;
    memset(c->counters, 0, sizeof *c->counters << c->counter_bits);
    for (uint32_t i = 0; i < c->group.count; i++) {
        PACI_TRY(paci_report_compiling(ctx, i + 1, c->group.count));
        count_grams(c, i);
    }
    *cost = 0;
    for (size_t i = 0; i < c->group.count; i++) {
        PACI_TRY(paci_report_compiling(ctx, i + 1, c->group.count));
        *cost += choose_gram(c, &c->group.members[i]);
    }
    return PAC_OK;
}

static pac_status choose_size(pac_context *ctx, census *c, paci_grams *grams)
{
    const size_t count = c->group.count;
    uint64_t best_cost = cost_to_beat(count);
    uint64_t cost = 0;
    *grams = (paci_grams){0};
    for (size_t size = PACI_LONGEST_GRAM; size && best_cost > 2 * count; size /= 2) {
        PACI_TRY(try_grams(ctx, c, size, &cost));
        if (cost < best_cost) {
            best_cost = cost;
            *grams = (paci_grams){size, (size_t)(cost / paci_max(count, 1))};
        }
    }
    return grams->size && grams->size != c->gram_size ? try_grams(ctx, c, grams->size, &cost)
                                                      : PAC_OK;
}

pac_status paci_split_by_gram(pac_context *ctx, paci_group group, size_t bits, paci_grams *grams)
{
    uint64_t constants = 1;
    for (size_t i = 0; i < group.count; i++)
        constants += group.patterns[group.members[i].rank].constant_count;
    census c = {.group = group, .key_bits = bits};
    c.counter_bits = paci_min(paci_bit_length(constants), MOST_COUNTER_BITS);
    c.counters = paci_allocate(ctx, (size_t)1 << c.counter_bits, sizeof *c.counters);
    if (!c.counters)
        return PAC_ERR_NOMEM;
    const pac_status status = choose_size(ctx, &c, grams);
    paci_free(c.counters);
    return status;
}
