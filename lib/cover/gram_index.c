#include "cover/gram_index.h"

#include "base/bits.h"
#include "base/context.h"
#include "base/memory.h"

enum {
    GRAM_LENGTH = 4,
    HASH_BITS = 12, /* so that the group being filled stays in the first-level cache */
    GROUP_WORDS = 1 << HASH_BITS,
    BLOCK_LINES = 8,
    GROUP_LINES = 64 * BLOCK_LINES
};

/* The same on any platform, since the work done depends on it, and BEAM's result on that. */
static size_t hash_gram(const char *bytes)
{
    uint32_t gram = 0;
    memcpy(&gram, bytes, GRAM_LENGTH);
    gram = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap32(gram) : gram;
    return (uint32_t)(gram * UINT32_C(0x9e3779b1)) >> (32 - HASH_BITS);
}

static void fill_group(uint64_t *group, const pac_strings *lines, size_t first)
{
    memset(group, 0, GROUP_WORDS * sizeof *group);
    for (size_t i = first; i < paci_min(lines->count, first + GROUP_LINES); i++) {
        const paci_text line = paci_strings_at(lines, i);
        const uint64_t block = UINT64_C(1) << (i - first) / BLOCK_LINES;
        for (size_t at = 0; at + GRAM_LENGTH <= line.length; at++)
            group[hash_gram(line.bytes + at)] |= block;
    }
}

pac_status paci_gram_index_new(pac_context *ctx, const pac_strings *lines, uint64_t **index)
{
    const size_t groups = paci_divide_up(lines->count, GROUP_LINES);
    PACI_TRY(paci_check_size(ctx, groups, GROUP_WORDS * sizeof **index, "the index of the lines"));
    uint64_t *words = paci_allocate(ctx, groups, GROUP_WORDS * sizeof *words);
    pac_status status = words ? PAC_OK : PAC_ERR_NOMEM;
    for (size_t group = 0; status == PAC_OK && group < groups; group++) {
        fill_group(words + group * GROUP_WORDS, lines, group * GROUP_LINES);
        status = paci_progress(ctx, "indexing the lines", group, groups);
    }
    if (status == PAC_OK)
        *index = words;
    else
        paci_free(words);
    return status;
}

paci_gram_query paci_gram_query_of(const uint64_t *index, const pac_pattern *pattern)
{
    paci_gram_query query = {.index = index, .group = SIZE_MAX};
    const size_t stride = 1 + pattern->constant_count / PACI_QUERY_GRAMS;
    for (size_t run = 0; run <= pattern->slot_count; run++) {
        const paci_text text = paci_pattern_run(pattern, run);
        for (size_t at = 0; at + GRAM_LENGTH <= text.length && query.gram_count < PACI_QUERY_GRAMS;
             at += stride)
            query.grams[query.gram_count++] = (uint16_t)hash_gram(text.bytes + at);
    }
    return query;
}

/* Takes the grams from both ends in turn, since neighbours tend to occur together. */
static uint64_t blocks_with_every_gram(const paci_gram_query *query, size_t group)
{
    const uint64_t *words = query->index + group * GROUP_WORDS;
    uint64_t blocks = UINT64_MAX;
    for (size_t i = 0; blocks && 2 * i < query->gram_count; i++)
        blocks &= words[query->grams[i]] & words[query->grams[query->gram_count - 1 - i]];
    return blocks;
}

size_t paci_gram_query_next(paci_gram_query *query, size_t from, size_t end)
{
    while (from < end) {
        const size_t group = from / GROUP_LINES;
        if (group != query->group) {
            query->group = group;
            query->blocks = blocks_with_every_gram(query, group);
        }
        const uint64_t ahead = query->blocks >> from % GROUP_LINES / BLOCK_LINES;
        if (ahead)
            return ahead & 1 ? from : (from / BLOCK_LINES + paci_lowest_bit(ahead)) * BLOCK_LINES;
        from = (group + 1) * GROUP_LINES;
    }
    return from;
}
