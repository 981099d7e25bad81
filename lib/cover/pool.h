/* The pool of candidates: the one prune-and-cover step, steps 4 and 5 of COVER, which every
 * generator feeds. */
#ifndef PACI_COVER_POOL_H
#define PACI_COVER_POOL_H

#include "base/dictionary.h"
#include "cover/prune.h"
#include "pattern/buffer.h"

enum {
    PACI_MAKESHIFT = -1 /* the merit of a candidate that had to split tokens to avoid negatives */
};

typedef struct paci_candidate {
    pac_pattern pattern;
    int64_t merit;     /* the greater wins when two cover as much; then the more specific */
    uint64_t weight;   /* of its positives */
    size_t start, end; /* its positives, in the pool's `lines` */
    size_t taken_end;  /* and after them its negatives */
} paci_candidate;

/* Start with {.pruner}, for its current label. */
typedef struct paci_pool {
    paci_pruner *pruner;
    paci_candidate *candidates;
    size_t count, capacity;
    paci_numbers lines;
    paci_dictionary offered;
    paci_buffer key;
} paci_pool;

/* Keeps a copy as the last candidate. PAC_NO if it was offered before, is pruned, or matches no
 * positive. */
pac_status paci_pool_offer(paci_pool *pool, const pac_pattern *pattern, int64_t merit);

/* How the candidates divide up the positives that are not doubted. */
typedef struct paci_pool_survey {
    uint64_t reach; /* the weight of those that some candidate matches */
    size_t pieces;  /* the candidates, and the lines that have none */
    size_t alone;   /* the pieces that stand for just one example */
    bool has_makeshift;
} paci_pool_survey;

pac_status paci_pool_take_survey(const paci_pool *pool, paci_pool_survey *survey);

/* Keeps only a few candidates that cover positives of weight `goal`, in the order chosen, or
 * returns PAC_NO. */
pac_status paci_pool_cover(paci_pool *pool, uint64_t goal);

void paci_pool_release(paci_pool *pool);

/* For a call whose PAC_NO is no reason to stop. */
static inline pac_status paci_unless_refused(pac_status status)
{
    return status == PAC_NO ? PAC_OK : status;
}

#endif
