#include "program/learners.h"

#include "base/context.h"
#include "base/memory.h"

pac_status paci_learn_pieces(pac_context *ctx, paci_task task, paci_learner learner, size_t setting,
                             pac_pieces **pieces)
{
    paci_scan scan;
    pac_pieces *made = NULL;
    pac_status status = paci_scan_start(ctx, task, &scan);
    if (status == PAC_OK)
        status = paci_pieces_new(ctx, task.sample->length, task.sample->symbols, &made);
    if (status == PAC_OK)
        status = learner(&scan, setting, made);
    if (status == PAC_OK)
        status = paci_pieces_close(ctx, made);
    paci_scan_release(&scan);
    if (status == PAC_OK)
        *pieces = made;
    else
        pac_pieces_free(made);
    return status;
}

static pac_status learn_every_row(pac_context *ctx, const paci_bit_sample *sample,
                                  const pac_matrix *labels, paci_learner learner, size_t setting,
                                  pac_pieces **pieces)
{
    const size_t words = paci_words(sample->rows);
    uint64_t *sets = paci_allocate_zeroed(ctx, 2 * words, sizeof *sets);
    if (!sets)
        return PAC_ERR_NOMEM;
    for (size_t row = 0; row < sample->rows; row++)
        sets[row / 64] |= *paci_row(labels, row) << row % 64;
    paci_fill_rows(sets + words, sample->rows);
    const pac_status status =
        paci_learn_pieces(ctx, (paci_task){sample, sets, sets + words}, learner, setting, pieces);
    paci_free(sets);
    return status;
}

pac_status paci_learn_from_matrices(pac_context *ctx, const pac_matrix *inputs,
                                    const pac_matrix *labels, size_t symbols, paci_learner learner,
                                    size_t setting, pac_pieces **pieces, pac_program **program)
{
    if (!inputs || !labels)
        return PACI_NULL_ARGUMENT(ctx);
    if (labels->rows != inputs->rows || labels->columns != 1)
        return PACI_FAIL(ctx, PAC_ERR_ARG, "the labels must be a %zu x 1 matrix, not %zu x %zu",
                         inputs->rows, labels->rows, labels->columns);
    PACI_TRY(paci_check_symbols(ctx, inputs, symbols));
    const paci_layout layout = {inputs->columns / paci_symbol_bits(symbols), symbols, true};
    paci_bit_sample sample;
    pac_pieces *made = NULL;
    pac_status status = paci_bit_sample_start(ctx, inputs, layout, NULL, &sample);
    if (status == PAC_OK)
        status = learn_every_row(ctx, &sample, labels, learner, setting, &made);
    paci_bit_sample_release(&sample);
    if (status == PAC_OK && program)
        status = paci_pieces_glue(ctx, made, program);
    if (status == PAC_OK && pieces)
        *pieces = made;
    else
        pac_pieces_free(made);
    return status;
}
