/* Proposes a template for a seed and its neighbours: the seed, with values where they differ. */
#ifndef PACI_TEMPLATES_CANDIDATE_H
#define PACI_TEMPLATES_CANDIDATE_H

#include "templates/filler.h"
#include "templates/neighbours.h"

enum {
    PACI_MAX_SPANS = 64
};

typedef struct paci_proposal {
    paci_filler_kind worst; /* no filler is of a later kind */
    size_t member_count, span_count;
    size_t members[PACI_MAX_NEIGHBOURS + 1]; /* places in the table, the seed first */
    paci_span spans[PACI_MAX_NEIGHBOURS + 1][PACI_MAX_SPANS]; /* in each member's own fields */
} paci_proposal;

typedef struct paci_proposer paci_proposer;

/* The table must be sorted, and must not change while the proposer lasts. */
pac_status paci_proposer_new(pac_context *ctx, const paci_template_table *table,
                             paci_proposer **proposer);
void paci_proposer_free(paci_proposer *proposer);

/* The candidate with most members whose spans all hold values, among those with the mildest kind of
 * filler; or NULL. It lasts until the next call. */
pac_status paci_proposer_next(pac_context *ctx, paci_proposer *proposer, size_t seed,
                              const paci_proposal **candidate);

#endif
