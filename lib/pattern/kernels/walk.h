/* Walking a line through a set's index, written once for all kernels. See parse.h for what they
 * define. */
#ifndef PACI_PATTERN_KERNELS_WALK_H
#define PACI_PATTERN_KERNELS_WALK_H

#include "base/context.h"
#include "pattern/kernels/parse.h"
#include "pattern/set.h"

TARGET PACI_INLINE paci_link follow_branch(const paci_branch *branch, paci_text text)
{
    const size_t at = (size_t)branch->place + (branch->place < 0 ? text.length : 0);
    if (at >= text.length)
        return 0;
    const size_t child = (size_t)(unsigned char)text.bytes[at] - branch->lowest_byte;
    return child < branch->child_count ? branch->children[child] : 0;
}

TARGET PACI_INLINE paci_link *sift_gram(const paci_sieve *sieve, size_t hash, pac_match *match,
                                        paci_link *pending)
{
    uint64_t *mark = &match->marks[sieve->first_mark + (hash >> PACI_FILTER_BITS)];
    if (*mark != match->stamp)
        *pending++ = sieve->children[hash >> PACI_FILTER_BITS];
    *mark = match->stamp;
    return pending;
}

/* Pushes the children whose grams may be in the line. */
TARGET __attribute__((noinline)) static paci_link *sift(const paci_sieve *sieve, paci_text text,
                                                        pac_match *match, paci_link *pending)
{
    const size_t size = sieve->gram_size;
    const size_t bits = sieve->child_bits + PACI_FILTER_BITS;
    const uint32_t *filter = sieve->children + ((size_t)1 << sieve->child_bits);
    match->stamp++;
    size_t at = 0;
#pragma GCC unroll 4
    for (; at + 8 <= text.length; at++) {
        const size_t hash = paci_gram_hash(paci_load_little(text.bytes + at), size, bits);
        if (__builtin_expect(filter[hash >> PACI_FILTER_BITS] >> hash % 32 & 1, 0))
            pending = sift_gram(sieve, hash, match, pending);
    }
    for (; at + size <= text.length; at++) {
        const size_t hash = paci_gram_hash(paci_word_at(text, at), size, bits);
        if (filter[hash >> PACI_FILTER_BITS] >> hash % 32 & 1)
            pending = sift_gram(sieve, hash, match, pending);
    }
    return pending;
}

/* Leaves the values in match->trial. */
TARGET PACI_INLINE pac_status try_candidate(pac_context *ctx, const pac_pattern_set *set,
                                            const paci_candidate *candidate, paci_text text,
                                            pac_match *match)
{
    const outline shape = {(const char *)(candidate->slots + candidate->slot_count),
                           candidate->slots, candidate->constant_count, candidate->slot_count,
                           candidate->shortest_value};
    if (!parse_outline(shape, text, match->trial))
        return PAC_NO;
    if (__builtin_expect(candidate->regular, 1))
        return PAC_OK;
    return paci_search_repeats(ctx, set->kernel, &set->patterns[candidate->node.rank], text, match,
                               match->trial);
}

TARGET static pac_status match_set(pac_context *ctx, const pac_pattern_set *set, paci_text text,
                                   uint32_t first, pac_match *match)
{
    const paci_index *index = &set->index;
    match->pattern = NULL;
    if (match->value_capacity < set->most_slots || match->walk_capacity < index->walk_size)
        PACI_TRY(paci_set_reserve(ctx, set, match));
    pac_status answer = PAC_NO;
    uint32_t best = UINT32_MAX;
    paci_link *pending = match->pending;
    const paci_node *node = paci_node_at(index, index->root);
    for (;;) {
        while (node->kind == PACI_BRANCH && node->rank < best) {
            *pending = node->rest;
            pending += node->rest != 0;
            node = paci_node_at(index, follow_branch((const paci_branch *)node, text));
        }
        if (node->rank < best) {
            pac_status status = PAC_NO;
            if (node->kind == PACI_SIEVE) {
                if (text.length >= ((const paci_sieve *)node)->shortest)
                    pending = sift((const paci_sieve *)node, text, match, pending);
            } else if (node->rank >= first) {
                status = try_candidate(ctx, set, (const paci_candidate *)node, text, match);
            }
            if (status == PAC_NO) {
                node = paci_node_at(index, node->rest);
                continue;
            }
            /* Giving up stands as the answer only until a more specific pattern matches. */
            if (status != PAC_OK && status != PAC_GAVE_UP)
                return status;
            paci_text *values = match->trial;
            match->trial = match->values;
            match->values = values;
            match->index = ((const paci_candidate *)node)->index;
            best = node->rank;
            answer = status;
        }
        if (pending == match->pending)
            break;
        node = paci_node_at(index, *--pending);
    }
    if (answer == PAC_OK)
        match->pattern = &set->patterns[best];
    return answer;
}

#endif
