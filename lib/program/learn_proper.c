/* Proper-Learn-width-2: Figure 5. */
#include "base/context.h"
#include "program/learners.h"

/* A large piece settles the stages between its test and the last merge, and becomes a merge. */
static pac_status join_piece(paci_scan *scan, const paci_piece *piece, size_t threshold,
                             pac_pieces *joined)
{
    const paci_bit_sample *sample = scan->task.sample;
    const bool last = piece->stage == PACI_NO_STAGE;
    if (piece->rows < threshold) {
        if (!last) {
            paci_bit_sample_select(sample, scan->live, piece->stage, piece->symbol, scan->half);
            paci_scan_drop(scan);
        }
        return PAC_OK;
    }
    if (last)
        PACI_TRY(paci_explain_rest(scan, 0));
    else
        PACI_TRY(paci_explain_half(scan, (sample->length - 1 - piece->stage) * sample->symbols +
                                             piece->symbol));
    PACI_TRY(paci_scan_solve(scan));
    PACI_TRY(paci_scan_record(scan, &scan->fit, joined));
    paci_scan_drop(scan);
    paci_scan_settle(scan);
    return PAC_OK;
}

static pac_status join_pieces(paci_scan *scan, pac_pieces *found, size_t threshold,
                              pac_pieces *joined)
{
    PACI_TRY(paci_learn_width2(scan, 0, found));
    paci_scan_reset(scan);
    pac_status status = PAC_OK;
    for (size_t i = 0; i < found->count && status == PAC_OK; i++)
        status = join_piece(scan, &found->items[i], threshold, joined);
    /* A piece that contradicts the stages already settled leaves the earlier ones idle. */
    if (status != PAC_NO)
        PACI_TRY(status);
    if (!joined->count || joined->items[joined->count - 1].stage == PACI_NO_STAGE ||
        paci_scan_is_done(scan))
        return PAC_OK;
    /* The rows that are left start on the track that suits more of them. */
    const size_t words = paci_words(scan->task.sample->rows);
    size_t ones = 0;
    for (size_t i = 0; i < words; i++)
        ones += paci_popcount(scan->live[i] & scan->residue[i]);
    const paci_piece rest = {PACI_NO_STAGE, 0, 2 * ones > paci_row_weight(scan->live, words), 0, 0};
    uint64_t *terms = NULL;
    PACI_TRY(paci_pieces_append(scan->ctx, joined, rest, &terms));
    memcpy(terms, scan->terms, paci_row_words(joined->terms) * sizeof *terms);
    return PAC_OK;
}

static pac_status learn_proper(paci_scan *scan, size_t threshold, pac_pieces *pieces)
{
    pac_pieces *found = NULL;
    PACI_TRY(paci_pieces_new(scan->ctx, pieces->length, pieces->symbols, &found));
    const pac_status status = join_pieces(scan, found, threshold, pieces);
    pac_pieces_free(found);
    return status;
}

pac_status pac_width2_learn_proper(pac_context *ctx, const pac_matrix *inputs,
                                   const pac_matrix *labels, size_t symbols, size_t threshold,
                                   pac_pieces **pieces, pac_program **program)
{
    return paci_learn_from_matrices(ctx, inputs, labels, symbols, learn_proper, threshold, pieces,
                                    program);
}
