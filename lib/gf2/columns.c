#include "gf2/columns.h"

#include "base/context.h"
#include "gf2/kernel.h"

pac_status paci_gather_columns(pac_context *ctx, const pac_matrix *matrix, const uint64_t *marks,
                               pac_matrix **selection)
{
    const size_t columns = paci_row_weight(marks, paci_row_words(matrix));
    PACI_TRY(paci_matrix_new_unset(ctx, matrix->rows, columns, selection));
    const size_t skipped = paci_next_bit(marks, 0, matrix->columns) / 64;
    const pac_matrix rest =
        paci_view(matrix, 0, matrix->rows, skipped, matrix->columns - 64 * skipped);
    paci_gf2_kernel_of(ctx)->gather(*selection, &rest, marks + skipped);
    return PAC_OK;
}
