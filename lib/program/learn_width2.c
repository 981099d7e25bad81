/* Learn-width-2: the first phase of Figure 3. The second is in glue.c. */
#include "base/context.h"
#include "program/learners.h"

static pac_status take_piece(paci_scan *scan, pac_pieces *pieces)
{
    PACI_TRY(paci_scan_solve(scan));
    PACI_TRY(paci_scan_record(scan, &scan->fit, pieces));
    paci_scan_drop(scan);
    return PAC_OK;
}

/* Without this test a plain parity would be split at its first stage, and need twice the rows. */
static pac_status take_rest_if_linear(paci_scan *scan, pac_pieces *pieces)
{
    if (paci_row_weight(scan->live, paci_words(scan->task.sample->rows)) <= PACI_SURE_SPARE &&
        pieces->length)
        return PAC_OK;
    const pac_status status = paci_explain_rest(scan, 0);
    if (status == PAC_OK && (paci_fit_spare(&scan->fit) >= PACI_SURE_SPARE || !pieces->length))
        return take_piece(scan, pieces);
    return status == PAC_NO ? PAC_OK : status;
}

/* In a program of width 2 the pieces agree on the stages that they share. So the terms of a sure
 * piece can be carried to the rest, which then have fewer unknowns and need fewer rows. */
static pac_status carry_if_sure(paci_scan *scan)
{
    if (paci_fit_spare(&scan->fit) < PACI_SURE_SPARE)
        return PAC_OK;
    const pac_status status = paci_scan_settle_if_unique(scan);
    return status == PAC_NO ? PAC_OK : status;
}

static pac_status scan_stages(paci_scan *scan, bool carry, pac_pieces *pieces)
{
    paci_scan_reset(scan);
    paci_pieces_clear(pieces);
    PACI_TRY(take_rest_if_linear(scan, pieces));
    bool done = paci_scan_is_done(scan);
    for (size_t slot = 0; slot < paci_slot_count(scan->task.sample) && !done; slot++) {
        const pac_status status = paci_explain_half(scan, slot);
        if (status == PAC_NO)
            continue;
        PACI_TRY(status);
        PACI_TRY(take_piece(scan, pieces));
        if (carry)
            PACI_TRY(carry_if_sure(scan));
        PACI_TRY(take_rest_if_linear(scan, pieces));
        done = paci_scan_is_done(scan);
    }
    return done ? PAC_OK : PACI_FAIL(scan->ctx, PAC_NO, "no program of width 2 fits the examples");
}

pac_status paci_learn_width2_plainly(paci_scan *scan, pac_pieces *pieces)
{
    return scan_stages(scan, false, pieces);
}

pac_status paci_learn_width2(paci_scan *scan, size_t unused, pac_pieces *pieces)
{
    (void)unused;
    const pac_status status = scan_stages(scan, true, pieces);
    const bool carried = scan->known.top < pieces->terms->columns;
    return status == PAC_NO && carried ? paci_learn_width2_plainly(scan, pieces) : status;
}

pac_status pac_width2_learn(pac_context *ctx, const pac_matrix *inputs, const pac_matrix *labels,
                            size_t symbols, pac_pieces **pieces, pac_program **program)
{
    return paci_learn_from_matrices(ctx, inputs, labels, symbols, paci_learn_width2, 0, pieces,
                                    program);
}
