#include "gf2_peer.h"

#include <m4ri/m4ri.h>

typedef enum method {
    FOUR_RUSSIANS,
    RECURSIVE /* PLUQ, or Strassen for products */
} method;

typedef struct attempt {
    mzd_t *a, *b, *result;
    rci_t rank;
} attempt;

static mzd_t *to_peer(const pac_matrix *matrix, size_t least_rows)
{
    const size_t rows = pac_matrix_rows(matrix);
    const size_t columns = pac_matrix_columns(matrix);
    mzd_t *copy = mzd_init((rci_t)(rows > least_rows ? rows : least_rows), (rci_t)columns);
    for (size_t i = 0; i < rows; i++)
        BENCH_OK(pac_matrix_get_rows(NULL, matrix, i, 1, mzd_row(copy, (rci_t)i), 0));
    return copy;
}

static pac_matrix *from_peer(mzd_t *matrix)
{
    pac_matrix *copy = NULL;
    BENCH_OK(pac_matrix_new(NULL, (size_t)matrix->nrows, (size_t)matrix->ncols, &copy));
    for (rci_t i = 0; i < matrix->nrows; i++)
        BENCH_OK(pac_matrix_set_rows(NULL, copy, (size_t)i, 1, mzd_row(matrix, i), 0));
    return copy;
}

static attempt prepare(operation what, method how, const problem *given)
{
    attempt work = {.a = to_peer(given->a, 0)};
    if (what == MULTIPLY || what == SOLVE)
        work.b = to_peer(given->b, what == SOLVE && how == RECURSIVE ? (size_t)work.a->ncols : 0);
    if (what == SOLVE && how == FOUR_RUSSIANS) {
        mzd_t *augmented = mzd_concat(NULL, work.a, work.b);
        mzd_free(work.a);
        work.a = augmented;
    }
    return work;
}

/* The kernel as mzd_kernel_left_pluq() gives it, read off the reduced form. */
static mzd_t *kernel_by_four_russians(mzd_t *a)
{
    const rci_t rank = mzd_echelonize_m4ri(a, 1, 0);
    if (rank == a->ncols)
        return NULL;
    mzp_t *swaps = mzp_init(a->ncols);
    for (rci_t i = 0, column = 0; i < rank; i++, column++) {
        while (!mzd_read_bit(a, i, column))
            column++;
        swaps->values[i] = column;
    }
    mzd_apply_p_right_trans(a, swaps);
    mzd_t *kernel = mzd_init(a->ncols, a->ncols - rank);
    if (rank)
        mzd_submatrix(kernel, a, 0, rank, rank, a->ncols);
    for (rci_t i = 0; i < kernel->ncols; i++)
        mzd_write_bit(kernel, rank + i, i, 1);
    mzd_apply_p_left_trans(kernel, swaps);
    mzp_free(swaps);
    return kernel;
}

static void run(operation what, method how, attempt *work)
{
    const int full = what == REDUCE || what == SOLVE;
    if (what == MULTIPLY)
        work->result = (how == RECURSIVE ? mzd_mul : mzd_mul_m4rm)(NULL, work->a, work->b, 0);
    else if (what == TRANSPOSE)
        work->result = mzd_transpose(NULL, work->a);
    else if (what == INVERSE)
        work->result = mzd_inv_m4ri(NULL, work->a, 0);
    else if (what == KERNEL)
        work->result =
            how == RECURSIVE ? mzd_kernel_left_pluq(work->a, 0) : kernel_by_four_russians(work->a);
    else if (what == SOLVE && how == RECURSIVE)
        BENCH_REQUIRE(mzd_solve_left(work->a, work->b, 0, 1) == 0);
    else
        work->rank = how == RECURSIVE ? mzd_echelonize_pluq(work->a, full)
                                      : mzd_echelonize_m4ri(work->a, full, 0);
}

static void note_answer(operation what, const attempt *work, problem *given)
{
    given->rank = (size_t)work->rank;
    if (what == KERNEL)
        given->rank = (size_t)(work->a->ncols - (work->result ? work->result->ncols : 0));
    else if (what == REDUCE || work->result)
        given->answer = from_peer(work->result ? work->result : work->a);
}

static double time_once(operation what, method how, problem *batch, size_t count, bool note)
{
    attempt *work = calloc(count, sizeof *work);
    for (size_t i = 0; i < count; i++)
        work[i] = prepare(what, how, &batch[i]);
    const double start = bench_now();
    for (size_t i = 0; i < count; i++)
        run(what, how, &work[i]);
    const double seconds = bench_now() - start;
    for (size_t i = 0; i < count; i++) {
        if (note)
            note_answer(what, &work[i], &batch[i]);
        mzd_t *const owned[] = {work[i].a, work[i].b, work[i].result};
        for (size_t j = 0; j < 3; j++)
            if (owned[j])
                mzd_free(owned[j]);
    }
    free(work);
    return seconds / (double)count;
}

double peer_time(operation what, problem *batch, size_t count, size_t runs)
{
    const bool one_method = what == TRANSPOSE || what == INVERSE;
    double best = time_once(what, FOUR_RUSSIANS, batch, count, true);
    for (size_t i = 1; i < (one_method ? runs : 2 * runs); i++) {
        const double seconds = time_once(what, (method)(i % 2), batch, count, false);
        best = seconds < best ? seconds : best;
    }
    return best;
}
