#include "base/context.h"
#include "gf2/matrix.h"
#include "model/model.h"

pac_status pac_model_predict_row(pac_context *ctx, const pac_model *model, const uint64_t *inputs,
                                 uint64_t *outputs, uint64_t *known)
{
    if (!model || !outputs)
        return PACI_NULL_ARGUMENT(ctx);
    pac_matrix *row = NULL;
    pac_matrix *answers = NULL;
    pac_matrix *settled = NULL;
    pac_status status = paci_matrix_new_unset(ctx, 1, pac_model_inputs(model), &row);
    if (status == PAC_OK)
        status = pac_matrix_set_rows(ctx, row, 0, 1, inputs, 0);
    if (status == PAC_OK)
        status = pac_model_predict_bits(ctx, model, row, &answers, known ? &settled : NULL);
    if (status == PAC_OK)
        status = pac_matrix_get_rows(ctx, answers, 0, 1, outputs, 0);
    if (status == PAC_OK && known)
        status = pac_matrix_get_rows(ctx, settled, 0, 1, known, 0);
    pac_matrix_free(row);
    pac_matrix_free(answers);
    pac_matrix_free(settled);
    return status;
}
