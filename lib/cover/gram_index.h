/* Rules out most of the lines that a pattern cannot match, without looking at them.
 *
 * Lines lie in blocks of 8, and blocks in groups of 64. For each hash of four consecutive bytes, a
 * group has one word that says which of its blocks hold such bytes. Eight groups make a tile,
 * whose words for one hash fill a cache line. */
#ifndef PACI_COVER_GRAM_INDEX_H
#define PACI_COVER_GRAM_INDEX_H

#include "pattern/pattern.h"

enum {
    PACI_QUERY_GRAMS = 48,
    PACI_TILE_GROUPS = 8
};

typedef struct paci_gram_query {
    const uint64_t *index;
    uint16_t grams[PACI_QUERY_GRAMS]; /* the places of their words within a tile */
    size_t gram_count;
    size_t tile;                       /* the last one looked at */
    uint64_t blocks[PACI_TILE_GROUPS]; /* those of that tile that hold every gram */
} paci_gram_query;

/* About 64 bytes a line, released by paci_free(). */
pac_status paci_gram_index_new(pac_context *ctx, const pac_strings *lines, uint64_t **index);

paci_gram_query paci_gram_query_of(const uint64_t *index, const pac_pattern *pattern);

/* The first line at or after `from` that may match; not below `end` if there is none before it. */
size_t paci_gram_query_next(paci_gram_query *query, size_t from, size_t end);

#endif
