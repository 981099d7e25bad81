/* Rank and the echelon forms. */
#include "base/context.h"
#include "gf2/eliminate.h"

enum {
    SPARE_LINES = 32 /* a random square with so many rows or columns more has full rank */
};

static pac_status bring_to_form(pac_context *ctx, pac_matrix *matrix, paci_form form, size_t *rank,
                                size_t *pivots)
{
    if (!matrix)
        return PACI_FAIL(ctx, PAC_ERR_ARG, "the matrix is a null pointer");
    paci_elimination job = {.form = form, .pivot_columns = matrix->columns};
    job.pivots = pivots;
    PACI_TRY(paci_eliminate(ctx, matrix, &job));
    if (rank)
        *rank = job.rank;
    return PAC_OK;
}

pac_status pac_matrix_echelon(pac_context *ctx, pac_matrix *matrix, size_t *rank, size_t *pivots)
{
    return bring_to_form(ctx, matrix, PACI_FORM_ECHELON, rank, pivots);
}

pac_status pac_matrix_reduce(pac_context *ctx, pac_matrix *matrix, size_t *rank, size_t *pivots)
{
    return bring_to_form(ctx, matrix, PACI_FORM_REDUCED, rank, pivots);
}

static pac_status rank_of_corner(pac_context *ctx, const pac_matrix *matrix, size_t side,
                                 size_t *rank)
{
    pac_matrix *corner = NULL;
    PACI_TRY(paci_matrix_new_unset(ctx, paci_min(matrix->rows, side),
                                   paci_min(matrix->columns, side), &corner));
    pac_status status = paci_matrix_assign_paced(ctx, corner, matrix);
    if (status == PAC_OK)
        status = bring_to_form(ctx, corner, PACI_FORM_NONE, rank, NULL);
    pac_matrix_free(corner);
    return status;
}

pac_status pac_matrix_rank(pac_context *ctx, const pac_matrix *matrix, size_t *rank)
{
    if (!matrix || !rank)
        return PACI_NULL_ARGUMENT(ctx);
    /* A corner of full rank settles a long matrix, without a copy of the rest. */
    const size_t shorter = paci_min(matrix->rows, matrix->columns);
    size_t found = 0;
    if (paci_max(matrix->rows, matrix->columns) / 4 > shorter + SPARE_LINES)
        PACI_TRY(rank_of_corner(ctx, matrix, shorter + SPARE_LINES, &found));
    if (found < shorter)
        PACI_TRY(rank_of_corner(ctx, matrix, SIZE_MAX, &found));
    *rank = found;
    return PAC_OK;
}
