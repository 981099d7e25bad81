/* The best alignment of two sequences of tokens. */
#ifndef PACI_COVER_ALIGNMENT_H
#define PACI_COVER_ALIGNMENT_H

#include <paclearn/base.h>

#define PACI_UNPAIRED SIZE_MAX

typedef struct paci_align_token {
    uint32_t id;    /* tokens with the same id may pair up */
    uint8_t reward; /* what a pair earns; read from the first sequence */
} paci_align_token;

/* All zeros is a fresh one. It keeps its memory from one alignment to the next. */
typedef struct paci_aligner {
    size_t *partners; /* the result: for each token of the first, one of the second or none */
    unsigned char *trace;
    int32_t *scores;
    size_t partner_capacity, trace_capacity, score_capacity;
} paci_aligner;

/* Pairs tokens in order, for the most reward less `gap_cost` for each gap: a stretch in which
 * tokens of either sequence, or both, go unpaired. The common start and end are paired first. The
 * time is the product of the lengths that remain, and past four million they are one gap. */
pac_status paci_align(pac_context *ctx, paci_aligner *aligner, const paci_align_token *first,
                      size_t first_count, const paci_align_token *second, size_t second_count,
                      uint8_t gap_cost);

void paci_aligner_release(paci_aligner *aligner);

#endif
