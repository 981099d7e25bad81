/* linear-explain, from section 4.1. */
#include "base/context.h"
#include "program/learners.h"

static pac_status linear_explain(paci_scan *scan, size_t first_stage, pac_pieces *pieces)
{
    if (first_stage > pieces->length)
        return PACI_FAIL(scan->ctx, PAC_ERR_ARG, "the inputs have no stage %zu", first_stage);
    const pac_status status = paci_explain_rest(scan, first_stage);
    if (status == PAC_NO)
        return PACI_FAIL(scan->ctx, PAC_NO, "no linear program fits the examples");
    PACI_TRY(status);
    PACI_TRY(paci_scan_solve(scan));
    return paci_scan_record(scan, &scan->fit, pieces);
}

pac_status pac_linear_explain(pac_context *ctx, const pac_matrix *inputs, const pac_matrix *labels,
                              size_t symbols, size_t first, pac_pieces **pieces,
                              pac_program **program)
{
    return paci_learn_from_matrices(ctx, inputs, labels, symbols, linear_explain, first, pieces,
                                    program);
}
