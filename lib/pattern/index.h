/* The index of a set: a tree that leads from a line to the few patterns that can match it.
 *
 * Each pattern lies in the tree once. A node sends a line on to the children that suit it, and
 * always to `rest`, which holds the patterns that the node's test says nothing about. Nodes are
 * packed into one block with all that matching needs, so that a large set costs few cache misses.
 */
#ifndef PACI_PATTERN_INDEX_H
#define PACI_PATTERN_INDEX_H

#include "base/bits.h"
#include "pattern/pattern.h"

/* A node's place in the block, in words; 0 is none. */
typedef uint32_t paci_link;

typedef enum paci_node_kind {
    PACI_CANDIDATE,
    PACI_BRANCH,
    PACI_SIEVE
} paci_node_kind;

typedef struct paci_node {
    paci_node_kind kind;
    uint32_t rank; /* the best of those here and in `rest` */
    paci_link rest;
} paci_node;

/* One pattern. All in `rest` rank after it. */
typedef struct paci_candidate {
    paci_node node;
    uint32_t index;
    uint32_t constant_count, slot_count;
    uint8_t shortest_value;
    bool regular;
    paci_slot slots[]; /* and then the constants */
} paci_candidate;

/* Looks at the byte in one place. */
typedef struct paci_branch {
    paci_node node;
    int32_t place; /* from the start, or from the end if negative */
    uint16_t lowest_byte, child_count;
    paci_link children[];
} paci_branch;

/* Looks up each gram of the line, a string of a fixed size, among one rare gram of each pattern. */
typedef struct paci_sieve {
    paci_node node;
    uint32_t gram_size;
    uint32_t child_bits;  /* this many top bits of a gram's hash choose its child */
    uint32_t first_mark;  /* each child has a mark in the match handle, so as to be visited once */
    uint32_t shortest;    /* no shorter line matches under a child */
    paci_link children[]; /* and then the filter */
} paci_sieve;

enum {
    PACI_LONGEST_GRAM = 8,
    PACI_FILTER_BITS = 5 /* the next bits of the hash choose a bit in the child's filter word */
};

typedef struct paci_index {
    uint32_t *words;
    size_t word_count, word_capacity;
    paci_link root;
    size_t walk_size; /* the most links that a walk holds at once, and the most marks it needs */
} paci_index;

static inline void *paci_node_at(const paci_index *index, paci_link link)
{
    return index->words + link;
}

/* The top `bits` bits of the hash of the first `size` bytes of a little-endian word. */
static inline size_t paci_gram_hash(uint64_t word, size_t size, size_t bits)
{
    /* The shift drops the other bytes, and is part of the constant factor. */
    return (size_t)(word * (UINT64_C(0x9e3779b97f4a7c15) << (64 - 8 * size)) >> (64 - bits));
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

/* `patterns` are in order of rank. The caller frees index->words, even on failure. */
pac_status paci_index_build(pac_context *ctx, const pac_pattern *patterns,
                            const uint32_t *index_of_rank, size_t count, paci_index *index);

#endif
