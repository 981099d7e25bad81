/* Choosing patterns for every label of a corpus. */
#ifndef PACI_COVER_CLASSIFIER_H
#define PACI_COVER_CLASSIFIER_H

#include "cover/options.h"
#include "cover/pool.h"

/* Start with {.pruner = {.ctx, .corpus}, .options}. */
typedef struct paci_classifier {
    paci_pruner pruner;
    const pac_cover_options *options;
    paci_pool *pools; /* the result: for each label, the patterns chosen */
    uint64_t *doubted;
    uint64_t wasted_work;
} paci_classifier;

/* Patterns for one label, which match no line of another. Its lines that they miss can only be
 * kept as they are. */
pac_status paci_learn_union(paci_classifier *classifier, size_t label);

/* Patterns for all labels. The most specific match labels a line rightly, unless the line looks
 * mislabelled or can only be kept as it is. */
pac_status paci_learn_classifier(paci_classifier *classifier);

void paci_classifier_release(paci_classifier *classifier);

#endif
