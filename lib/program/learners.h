/* The width-2 learners, on a scan. Each starts it afresh, and fills an empty list of pieces. */
#ifndef PACI_PROGRAM_LEARNERS_H
#define PACI_PROGRAM_LEARNERS_H

#include "program/scan.h"

/* `setting` is the one number, if any, that the learner takes. */
typedef pac_status (*paci_learner)(paci_scan *scan, size_t setting, pac_pieces *pieces);

/* Figure 3. */
pac_status paci_learn_width2(paci_scan *scan, size_t unused, pac_pieces *pieces);

/* Figure 3 with nothing carried from piece to piece: PAC_NO is a proof. */
pac_status paci_learn_width2_plainly(paci_scan *scan, pac_pieces *pieces);

typedef enum paci_effort {
    PACI_EFFORT_FULL,
    PACI_EFFORT_BRIEF /* about as much as a few runs of Figure 3, which has found a fit */
} paci_effort;

/* The exact search; the setting is a paci_effort. */
pac_status paci_search_width2(paci_scan *scan, size_t effort, pac_pieces *pieces);

/* A list that need not be ordered. PAC_NO proves that no order has a program of width 2, unless
 * `need_evidence` is set: then it also means that there is no convincing first piece. */
pac_status paci_learn_any_order(paci_scan *scan, size_t need_evidence, pac_pieces *pieces);

/* Runs a learner, and closes its list. */
pac_status paci_learn_pieces(pac_context *ctx, paci_task task, paci_learner learner, size_t setting,
                             pac_pieces **pieces);

/* The same, with the arguments of a public learner. */
pac_status paci_learn_from_matrices(pac_context *ctx, const pac_matrix *inputs,
                                    const pac_matrix *labels, size_t symbols, paci_learner learner,
                                    size_t setting, pac_pieces **pieces, pac_program **program);

static inline void paci_pieces_clear(pac_pieces *pieces)
{
    pieces->count = pieces->terms->rows = 0;
}

#endif
