/* The training lines as the learners see them: distinct, counted, and grouped by label. */
#ifndef PACI_COVER_CORPUS_H
#define PACI_COVER_CORPUS_H

#include "base/string_list.h"

#define PACI_NO_LABEL SIZE_MAX

/* Lines as they were given, with labels numbered from 0. */
typedef struct paci_labelled_lines {
    const pac_strings *texts;
    const size_t *labels;
    size_t label_count;
    size_t veto; /* a label that wins any conflict, or PACI_NO_LABEL */
} paci_labelled_lines;

/* All zeros is an empty one. */
typedef struct paci_corpus {
    pac_strings lines;
    uint64_t *weights; /* for each line, the examples that gave it its label */
    size_t *labels;
    size_t *starts; /* label i has the lines from starts[i] up to starts[i + 1] */
    size_t label_count;
    size_t *line_of_example;
    uint64_t *index; /* see gram_index.h */
} paci_corpus;

/* Identical lines take the label that most of them have, and of those the first given. The caller
 * releases `corpus`, which starts as zeros, even on failure. */
pac_status paci_corpus_fill(pac_context *ctx, const paci_labelled_lines *given,
                            paci_corpus *corpus);

void paci_corpus_release(paci_corpus *corpus);

static inline paci_text paci_corpus_line(const paci_corpus *corpus, size_t line)
{
    return paci_strings_at(&corpus->lines, line);
}

#endif
