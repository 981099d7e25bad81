#include "gf2/transpose.h"

#include "base/context.h"
#include "gf2/kernel.h"

enum {
    TILE_BITS = 64 * PACI_STRIP_WORDS
};

void paci_transpose(const pac_context *ctx, const pac_matrix *to, const pac_matrix *from)
{
    const paci_gf2_kernel *kernel = paci_gf2_kernel_of(ctx);
    /* Square tiles of a cache line each way, so that every line is fetched once. */
    for (size_t band = 0; band < from->rows; band += TILE_BITS) {
        const size_t band_end = paci_min(band + TILE_BITS, from->rows);
        for (size_t column = 0; column < from->columns; column += TILE_BITS) {
            const size_t columns = paci_min(TILE_BITS, from->columns - column);
            for (size_t row = band; row < band_end; row += 64) {
                const size_t rows = paci_min(64, band_end - row);
                const pac_matrix in = paci_view(from, row, rows, column / 64, columns);
                const pac_matrix out = paci_view(to, column, columns, row / 64, rows);
                kernel->transpose(&out, &in);
            }
        }
    }
}

pac_status paci_transpose_paced(pac_context *ctx, const pac_matrix *to, const pac_matrix *from)
{
    /* By rows of the result, whose pages are then touched for the first time in order. */
    const size_t step = paci_round_up(paci_rows_per_report(to), TILE_BITS);
    for (size_t first = 0; first < to->rows; first += step) {
        if (first)
            PACI_TRY(paci_progress(ctx, "transposing", first, to->rows));
        const pac_matrix out = paci_view_rows(to, first, paci_min(step, to->rows - first));
        const pac_matrix in = paci_view(from, 0, from->rows, first / 64, out.rows);
        paci_transpose(ctx, &out, &in);
    }
    return PAC_OK;
}

pac_status pac_matrix_transpose(pac_context *ctx, const pac_matrix *matrix, pac_matrix **transpose)
{
    if (!matrix || !transpose)
        return PACI_NULL_ARGUMENT(ctx);
    pac_matrix *made = NULL;
    PACI_TRY(paci_matrix_new_unset(ctx, matrix->columns, matrix->rows, &made));
    return paci_matrix_deliver(paci_transpose_paced(ctx, made, matrix), made, transpose);
}
