/* Which positives no pattern covers yet, and which of them are most like a given line. */
#ifndef PACI_COVER_NEIGHBOURS_H
#define PACI_COVER_NEIGHBOURS_H

#include "cover/draft.h"
#include "cover/prune.h"

enum {
    PACI_NEIGHBOUR_WINDOW = 1024, /* bounds the search, so that no label costs its size squared */
    PACI_SKETCH_WORDS = 4
};

/* A bit for the hash of each word in a line. */
typedef struct paci_sketch {
    uint64_t bits[PACI_SKETCH_WORDS];
    size_t weight; /* of the bits, plus one; 0 until it is made */
} paci_sketch;

typedef struct paci_neighbours {
    paci_pruner *pruner;
    uint64_t *open; /* a bit for each positive */
    size_t open_count;
    paci_sketch *sketches;
    paci_draft tokens;
    uint64_t ranked[PACI_NEIGHBOUR_WINDOW];
    size_t count;
} paci_neighbours;

/* Opens every positive that is not doubted. The caller releases, even on failure. */
pac_status paci_neighbours_start(paci_pruner *pruner, paci_neighbours *neighbours);
void paci_neighbours_release(paci_neighbours *neighbours);

/* The first open line at or after `line`, or the end of the positives. */
size_t paci_next_open(const paci_neighbours *neighbours, size_t line);
void paci_close_line(paci_neighbours *neighbours, size_t line);

/* Ranks up to `window` open lines that come next after `seed`, round to the start, by the share of
 * words that they have in common with it. Those with none are left out. */
pac_status paci_neighbours_rank(paci_neighbours *neighbours, size_t seed, size_t window);

/* The line in place `rank`, if it is still open, and otherwise SIZE_MAX. */
size_t paci_neighbour(const paci_neighbours *neighbours, size_t rank);

#endif
