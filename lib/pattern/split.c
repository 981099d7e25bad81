/* A test's cost is the number of patterns left to try, summed over one line from each pattern. */
#include "pattern/split.h"

#include "base/memory.h"

enum {
    FARTHEST_PLACE = 256,
    MOST_SAMPLED = 128,
    MOST_COUNTER_BITS = 20
};

/* So that the depth of the tree grows with the logarithm of its size. */
static uint64_t cost_to_beat(uint64_t count)
{
    return count * (count - count / 16);
}

static uint32_t byte_at(const pac_pattern *pattern, int32_t place)
{
    const paci_text run = paci_pattern_run(pattern, place < 0 ? pattern->slot_count : 0);
    const size_t at = (size_t)place + (place < 0 ? run.length : 0);
    return at < run.length ? (unsigned char)run.bytes[at] : PACI_NO_KEY;
}

/* Tries each place from `first` on towards the middle, on a sample of the group. */
static void try_places(paci_group group, size_t sampled, int32_t first, uint64_t *best_cost,
                       int32_t *best_place)
{
    for (int32_t distance = 0; distance<FARTHEST_PLACE && * best_cost> sampled; distance++) {
        const int32_t place = first < 0 ? first - distance : distance;
        uint8_t counts[PACI_BYTE_VALUES] = {0};
        uint64_t shared = 0;
        uint64_t untested = 0;
        for (size_t i = 0; i < sampled; i++) {
            const paci_member *member = &group.members[(uint64_t)i * group.count / sampled];
            const uint32_t byte = byte_at(&group.patterns[member->rank], place);
            if (byte == PACI_NO_KEY)
                untested += sampled;
            else
                shared += 2U * counts[byte]++ + 1;
        }
        if (untested >= *best_cost)
            return;
        if (shared + untested < *best_cost) {
            *best_cost = shared + untested;
            *best_place = place;
        }
    }
}

bool paci_split_by_byte(paci_group group, int32_t *place)
{
    const size_t sampled = paci_min(group.count, MOST_SAMPLED);
    uint64_t cost = cost_to_beat(sampled);
    try_places(group, sampled, 0, &cost, place);
    try_places(group, sampled, -1, &cost, place);
    if (cost == cost_to_beat(sampled))
        return false;
    for (size_t i = 0; i < group.count; i++)
        group.members[i].key = byte_at(&group.patterns[group.members[i].rank], *place);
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

static uint64_t try_grams(census *c, size_t gram_size)
{
    c->gram_size = gram_size;
    memset(c->counters, 0, sizeof *c->counters << c->counter_bits);
    for (uint32_t i = 0; i < c->group.count; i++)
        count_grams(c, i);
    uint64_t cost = 0;
    for (size_t i = 0; i < c->group.count; i++)
        cost += choose_gram(c, &c->group.members[i]);
    return cost;
}

pac_status paci_split_by_gram(pac_context *ctx, paci_group group, size_t bits, size_t *gram_size)
{
    uint64_t constants = 1;
    for (size_t i = 0; i < group.count; i++)
        constants += group.patterns[group.members[i].rank].constant_count;
    census c = {.group = group, .key_bits = bits};
    c.counter_bits = paci_min(paci_bit_length(constants), MOST_COUNTER_BITS);
    c.counters = paci_allocate(ctx, (size_t)1 << c.counter_bits, sizeof *c.counters);
    if (!c.counters)
        return PAC_ERR_NOMEM;
    uint64_t best_cost = cost_to_beat(group.count);
    *gram_size = 0;
    for (size_t size = PACI_LONGEST_GRAM; size && best_cost > 2 * group.count; size /= 2) {
        const uint64_t cost = try_grams(&c, size);
        if (cost < best_cost) {
            best_cost = cost;
            *gram_size = size;
        }
    }
    if (*gram_size && *gram_size != c.gram_size)
        try_grams(&c, *gram_size);
    paci_free(c.counters);
    return PAC_OK;
}
