/* Building the index of a set. */
#include "base/context.h"
#include "base/memory.h"
#include "pattern/scan.h"
#include "pattern/split.h"

enum {
    DEEPEST = 40,      /* bounds the recursion; what is left then is tried one by one */
    FEWEST_SIEVED = 8, /* fewer are found sooner one by one */
    MOST_CHILD_BITS = 22,
    MEMBERS_PER_REPORT = 1 << 12
};

typedef struct builder {
    pac_context *ctx;
    const uint32_t *index_of_rank;
    paci_index *index;
    paci_member *spare;
    size_t placed, total;
    size_t node_count, mark_count;
} builder;

static pac_status build(builder *b, paci_group group, size_t depth, paci_link *link);

/* Appends a node of zeros. Nodes move when another is added, but their links stay. */
static pac_status add_node(builder *b, size_t size, paci_link *link)
{
    paci_index *index = b->index;
    const size_t words = paci_divide_up(size, sizeof *index->words);
    if (words > UINT32_MAX - index->word_count)
        return PACI_FAIL(b->ctx, PAC_ERR_LIMIT, "the patterns are too large for one set");
    PACI_TRY(paci_check_size(b->ctx, index->word_count + words, sizeof *index->words, "the set"));
    uint32_t *grown = paci_grow(b->ctx, index->words, &index->word_capacity,
                                index->word_count + words, sizeof *grown);
    if (!grown)
        return PAC_ERR_NOMEM;
    index->words = grown;
    memset(grown + index->word_count, 0, words * sizeof *grown);
    *link = (paci_link)index->word_count;
    index->word_count += words;
    b->node_count++;
    return PAC_OK;
}

static pac_status add_candidate(builder *b, const pac_pattern *pattern, uint32_t rank,
                                paci_link *link)
{
    if (++b->placed % MEMBERS_PER_REPORT == 0)
        PACI_TRY(paci_progress(b->ctx, "compiling patterns", b->placed, b->total));
    const size_t slot_bytes = pattern->slot_count * sizeof(paci_slot);
    const paci_link rest = *link;
    PACI_TRY(add_node(b, sizeof(paci_candidate) + slot_bytes + pattern->constant_count, link));
    paci_candidate *candidate = paci_node_at(b->index, *link);
    candidate->node = (paci_node){PACI_CANDIDATE, rank, rest};
    candidate->index = b->index_of_rank[rank];
    candidate->constant_count = (uint32_t)pattern->constant_count;
    candidate->slot_count = (uint32_t)pattern->slot_count;
    candidate->shortest_value = (uint8_t)pattern->shortest_value;
    candidate->regular = paci_pattern_is_regular(pattern);
    if (pattern->slot_count)
        memcpy(candidate->slots, pattern->slots, slot_bytes);
    if (pattern->constant_count)
        memcpy(candidate->slots + pattern->slot_count, pattern->constants, pattern->constant_count);
    return PAC_OK;
}

static pac_status add_chain(builder *b, paci_group group, paci_link *link)
{
    for (size_t i = group.count; i--;) {
        const uint32_t rank = group.members[i].rank;
        PACI_TRY(add_candidate(b, &group.patterns[rank], rank, link));
    }
    return PAC_OK;
}

/* Orders the members by key, with PACI_NO_KEY last, and by rank within each. `counts` is borrowed:
 * one zero for each key. */
static void sort_by_key(paci_group group, paci_member *spare, uint32_t *counts, size_t key_count)
{
    for (size_t i = 0; i < group.count; i++)
        if (group.members[i].key != PACI_NO_KEY)
            counts[group.members[i].key]++;
    uint32_t keyed = 0;
    for (size_t key = 0; key < key_count; key++) {
        keyed += counts[key];
        counts[key] = keyed - counts[key];
    }
    for (size_t i = 0; i < group.count; i++) {
        const paci_member member = group.members[i];
        spare[member.key == PACI_NO_KEY ? keyed++ : counts[member.key]++] = member;
    }
    memcpy(group.members, spare, group.count * sizeof *spare);
    memset(counts, 0, key_count * sizeof *counts);
}

/* Each key is the number of a child, in the table that starts `offset` bytes into the node. */
static pac_status add_children(builder *b, paci_group group, size_t depth, paci_link parent,
                               size_t offset, size_t child_count)
{
    const size_t table = parent + offset / sizeof(paci_link);
    sort_by_key(group, b->spare, b->index->words + table, child_count);
    while (group.count) {
        const uint32_t key = group.members[0].key;
        paci_group part = {group.patterns, group.members, 1};
        while (part.count < group.count && group.members[part.count].key == key)
            part.count++;
        paci_link child = 0;
        PACI_TRY(build(b, part, depth + 1, &child));
        if (key == PACI_NO_KEY)
            ((paci_node *)paci_node_at(b->index, parent))->rest = child;
        else
            b->index->words[table + key] = child;
        group.members += part.count;
        group.count -= part.count;
    }
    return PAC_OK;
}

static pac_status add_branch(builder *b, paci_group group, size_t depth, int32_t place,
                             paci_link *link)
{
    size_t lowest = PACI_BYTE_VALUES;
    size_t highest = 0;
    for (size_t i = 0; i < group.count; i++) {
        if (group.members[i].key != PACI_NO_KEY) {
            lowest = paci_min(lowest, group.members[i].key);
            highest = paci_max(highest, group.members[i].key);
        }
    }
    for (size_t i = 0; i < group.count; i++)
        if (group.members[i].key != PACI_NO_KEY)
            group.members[i].key -= (uint32_t)lowest;
    const size_t count = highest - lowest + 1;
    PACI_TRY(add_node(b, sizeof(paci_branch) + count * sizeof(paci_link), link));
    paci_branch *branch = paci_node_at(b->index, *link);
    branch->node = (paci_node){PACI_BRANCH, group.members[0].rank, 0};
    branch->place = place;
    branch->lowest_byte = (uint16_t)lowest;
    branch->child_count = (uint16_t)count;
    return add_children(b, group, depth, *link, offsetof(paci_branch, children), count);
}

static pac_status add_sieve(builder *b, paci_group group, size_t depth, size_t gram_size,
                            size_t child_bits, paci_link *link)
{
    const size_t count = (size_t)1 << child_bits;
    PACI_TRY(add_node(b, sizeof(paci_sieve) + 2 * count * sizeof(paci_link), link));
    paci_sieve *sieve = paci_node_at(b->index, *link);
    sieve->node = (paci_node){PACI_SIEVE, group.members[0].rank, 0};
    sieve->gram_size = (uint32_t)gram_size;
    sieve->child_bits = (uint32_t)child_bits;
    sieve->first_mark = (uint32_t)b->mark_count;
    sieve->shortest = UINT32_MAX;
    b->mark_count += count;
    uint32_t *filter = sieve->children + count;
    for (paci_member *member = group.members; member < group.members + group.count; member++) {
        if (member->key == PACI_NO_KEY)
            continue;
        filter[member->key >> PACI_FILTER_BITS] |= UINT32_C(1) << member->key % 32;
        member->key >>= PACI_FILTER_BITS;
        sieve->shortest = (uint32_t)paci_min(sieve->shortest,
                                             paci_pattern_shortest(&group.patterns[member->rank]));
    }
    return add_children(b, group, depth, *link, offsetof(paci_sieve, children), count);
}

/* The members come in order of rank, and *link as 0. */
static pac_status build(builder *b, paci_group group, size_t depth, paci_link *link)
{
    if (group.count <= 1 || depth == DEEPEST)
        return add_chain(b, group, link);
    int32_t place = 0;
    if (paci_split_by_byte(group, &place))
        return add_branch(b, group, depth, place, link);
    size_t gram_size = 0;
    const size_t child_bits = paci_min(paci_bit_length(group.count) + 2, MOST_CHILD_BITS);
    if (group.count >= FEWEST_SIEVED)
        PACI_TRY(paci_split_by_gram(b->ctx, group, child_bits + PACI_FILTER_BITS, &gram_size));
    return gram_size ? add_sieve(b, group, depth, gram_size, child_bits, link)
                     : add_chain(b, group, link);
}

pac_status paci_index_build(pac_context *ctx, const pac_pattern *patterns,
                            const uint32_t *index_of_rank, size_t count, paci_index *index)
{
    paci_member *members = paci_allocate(ctx, count, 2 * sizeof *members);
    if (!members)
        return PAC_ERR_NOMEM;
    for (uint32_t rank = 0; rank < count; rank++)
        members[rank].rank = rank;
    builder b = {ctx, index_of_rank, index, members + count, .total = count};
    paci_link none = 0;
    pac_status status = add_node(&b, sizeof(paci_node), &none);
    if (status == PAC_OK) {
        /* Link 0 leads to a node that ranks too low ever to be entered. */
        ((paci_node *)paci_node_at(index, none))->rank = UINT32_MAX;
        status = build(&b, (paci_group){patterns, members, count}, 0, &index->root);
    }
    index->walk_size = b.mark_count ? paci_max(b.mark_count, b.node_count) : DEEPEST + 1;
    paci_free(members);
    return status;
}
