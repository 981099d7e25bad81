/* Here, because this layer is the first to see both programs and exact numbers. */
#include "base/context.h"
#include "bound/number.h"
#include "program/program.h"

pac_status pac_program_distance(pac_context *ctx, const pac_program *a, const pac_program *b,
                                pac_number **fraction)
{
    if (!fraction)
        return PACI_NULL_ARGUMENT(ctx);
    pac_matrix *counts = NULL;
    PACI_TRY(paci_count_differences(ctx, a, b, &counts));
    const pac_status status = paci_number_from_words(ctx, paci_row(counts, 0), paci_row(counts, 1),
                                                     paci_row_words(counts), fraction);
    pac_matrix_free(counts);
    return status;
}
