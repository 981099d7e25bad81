/* The index of a set: a tree that leads from a line to the few patterns that can match it.
 *
 * Each pattern has one candidate node. A node sends a line on to the children that suit it, and
 * then to `next`: the patterns that its test says nothing about, or else its parent's `next`. So a
 * walk needs no stack. Nodes are packed into one block with all that matching needs, so that a
 * large set costs few cache misses. */
#ifndef PACI_PATTERN_INDEX_H
#define PACI_PATTERN_INDEX_H

#include "base/bits.h"
#include "pattern/scan.h"

/* A node's place in the block, in words. The node at 0 ends a walk. */
typedef uint32_t paci_link;

typedef enum paci_node_kind {
    PACI_END,
    PACI_CANDIDATE,
    PACI_BRANCH,
    PACI_SIEVE,
    PACI_SCREEN /* see screen.h */
} paci_node_kind;

typedef struct paci_node {
    paci_node_kind kind;
    uint32_t rank;     /* the best under it */
    uint32_t shortest; /* no shorter line matches under it */
    paci_link next;
} paci_node;

/* One pattern. */
typedef struct paci_candidate {
    paci_node node;
    paci_link rival; /* the first node along `next` that could beat it */
    uint32_t index;
    paci_outline outline;
    uint16_t key_slot; /* the longest run between slots comes before it; 0 if that is the first */
    bool regular;
    bool brief;        /* regular, with empty values, and 1 to PACI_BRIEF_RUN bytes between slots */
    paci_slot slots[]; /* and then the constants */
} paci_candidate;

/* Up to eight bytes at a fixed place in a line, and their hash. Halves keep nodes to 4-byte words.
 */
typedef struct paci_window {
    int32_t place; /* of the eight, from the start; or from the end if negative */
    uint32_t shift;
    uint32_t mask[2], factor[2];
} paci_window;

/* Looks through a window that lies within the first runs, or the last, of all under it. */
typedef struct paci_branch {
    paci_node node;
    paci_window window;
    paci_link children[]; /* by hash; `next` where no pattern has it */
} paci_branch;

/* Looks up each gram of the line, a string of a fixed size, among one rare gram of each pattern. */
typedef struct paci_sieve {
    paci_node node;
    uint32_t gram_size;
    uint32_t child_bits;  /* this many top bits of a gram's hash choose its child */
    uint32_t first_mark;  /* each child has a mark in the match handle, so as to be visited once */
    paci_link children[]; /* and then the filter; a walk from a child ends under it */
} paci_sieve;

enum {
    PACI_LONGEST_GRAM = 8,
    PACI_FILTER_BITS = 5 /* the next bits of the hash choose a bit in the child's filter word */
};

typedef struct paci_index {
    uint32_t *words;
    size_t word_count, word_capacity;
    paci_link root;
    size_t mark_count;
} paci_index;

static inline void *paci_node_at(const paci_index *index, paci_link link)
{
    return index->words + link;
}

/* The top `bits` bits of the hash of the first `size` bytes of a little-endian word. */
static inline size_t paci_gram_hash(uint64_t word, size_t size, size_t bits)
{
    /* The shift drops the other bytes, and is part of the constant factor. */
    return (size_t)(word * (UINT64_C(0x9e3779b97f4a7c15) << (64 - 8 * size) % 64) >> (64 - bits));
}

/* The bytes from `at` on as a little-endian word, with zeros past the end. */
static inline uint64_t paci_word_at(paci_text text, size_t at)
{
    if (text.length >= 8) {
        const size_t start = paci_min(at, text.length - 8);
        return paci_load_little(text.bytes + start) >> 8 * (at - start);
    }
    uint64_t word = 0;
    for (size_t i = text.length; i > at; i--)
        word = word << 8 | (unsigned char)text.bytes[i - 1];
    return word;
}

/* The text must reach through the bytes that the mask keeps. */
static inline size_t paci_window_hash(const paci_window *window, paci_text text)
{
    uint64_t mask = 0;
    uint64_t factor = 0;
    memcpy(&mask, window->mask, sizeof mask);
    memcpy(&factor, window->factor, sizeof factor);
    const bool from_end = window->place < 0;
    uint64_t word = 0;
    if (__builtin_expect(text.length >= 8, 1))
        word = paci_load_little((from_end ? text.bytes + text.length : text.bytes) + window->place);
    else
        word = paci_word_at(text, 0) << (from_end ? 64 - 8 * text.length : 0);
    return (size_t)((word & mask) * factor >> window->shift);
}

/* For each pattern of a pass over them all; reports now and then. */
pac_status paci_report_compiling(pac_context *ctx, size_t done, size_t total);

/* `patterns` are in order of rank. The caller frees index->words, even on failure. */
pac_status paci_index_build(pac_context *ctx, const pac_pattern *patterns,
                            const uint32_t *index_of_rank, size_t count, paci_index *index);

#endif
