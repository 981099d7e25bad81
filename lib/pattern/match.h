/* Matching from inside the library. */
#ifndef PACI_PATTERN_MATCH_H
#define PACI_PATTERN_MATCH_H

#include "pattern/pattern.h"

/* All zeros is a fresh one. Keep one for a whole job, and matching allocates nothing. */
struct pac_match {
    const pac_pattern *pattern; /* NULL unless the last call matched */
    size_t index;
    paci_text *values;     /* one for each variable; during a match, one for each slot */
    size_t value_capacity; /* as many again follow, for a trial that must spare the best so far */
    uint64_t *marks;       /* for the sieves of a set's index */
    size_t mark_capacity;
    uint64_t stamp;
    uint32_t first_rank;        /* a walk passes over the patterns that rank before it */
    uint64_t own_work_limit;    /* for one search, where the context sets none; 0 for the default */
    struct paci_search *search; /* for patterns with repeats or maps */
};

void paci_match_release(pac_match *match);

/* pac_pattern_match() without the checks. text.bytes must not be NULL. */
pac_status paci_pattern_match(pac_context *ctx, const pac_pattern *pattern, paci_text text,
                              pac_match *match);

/* pac_pattern_set_match() without the checks. The answer is match->index. */
pac_status paci_set_match(pac_context *ctx, const pac_pattern_set *set, paci_text text,
                          pac_match *match);

/* The next most specific match after pattern `index`, for walking through all that match. */
pac_status paci_set_match_after(pac_context *ctx, const pac_pattern_set *set, paci_text text,
                                size_t index, pac_match *match);

/* pac_pattern_set_new() from an array of values. */
pac_status paci_set_new(pac_context *ctx, const pac_pattern *patterns, size_t count,
                        pac_pattern_set **set);

/* The same from any list. */
typedef const pac_pattern *(*paci_pattern_at_fn)(const void *list, size_t index);
pac_status paci_set_new_from(pac_context *ctx, paci_pattern_at_fn pattern_at, const void *list,
                             size_t count, pac_pattern_set **set);

#endif
