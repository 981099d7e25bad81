/* The training lines as the learners see them: distinct, counted, and grouped by label. */
#ifndef PACI_COVER_SAMPLE_H
#define PACI_COVER_SAMPLE_H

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
typedef struct paci_sample {
    pac_strings lines;
    uint64_t *weights; /* for each line, the examples that gave it its label */
    size_t *labels;
    size_t *starts; /* label i has the lines from starts[i] up to starts[i + 1] */
    size_t label_count;
    size_t *line_of_example;
    uint64_t *index; /* see gram_index.h */
} paci_sample;

/* Identical lines take the label that most of them have, and of those the first given. The caller
 * releases `sample`, which starts as zeros, even on failure. */
pac_status paci_sample_fill(pac_context *ctx, const paci_labelled_lines *given,
                            paci_sample *sample);

void paci_sample_release(paci_sample *sample);

static inline paci_text paci_sample_line(const paci_sample *sample, size_t line)
{
    return paci_strings_at(&sample->lines, line);
}

#endif
