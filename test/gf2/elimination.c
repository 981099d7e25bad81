#include "gf2/eliminate.h"
#include "gf2/naive.h"

static pac_matrix *copy_of(const pac_matrix *matrix)
{
    pac_matrix *copy = NULL;
    EXPECT_OK(pac_matrix_copy(ctx, matrix, &copy));
    return copy;
}

static void expect_staircase(const pac_matrix *form, size_t rank, const size_t *pivots)
{
    for (size_t i = 0; i < form->rows; i++) {
        const size_t start = paci_next_bit(paci_row(form, i), 0, form->columns);
        EXPECT(start == (i < rank ? pivots[i] : form->columns));
        EXPECT(!i || i >= rank || pivots[i] > pivots[i - 1]);
    }
}

static void check_forms(pac_matrix *matrix)
{
    size_t wanted_rank = 0;
    pac_matrix *wanted = naive_reduce(matrix, matrix->columns, &wanted_rank);
    size_t *pivots = malloc((wanted_rank + 1) * sizeof *pivots);
    pac_matrix *first_echelon = NULL;
    for (pac_kernel kernel = PAC_KERNEL_AUTO; test_next_kernel(&kernel);) {
        size_t rank = SIZE_MAX;
        EXPECT_OK(pac_matrix_rank(ctx, matrix, &rank));
        EXPECT(rank == wanted_rank);
        pac_matrix *form = copy_of(matrix);
        EXPECT_OK(pac_matrix_reduce(ctx, form, &rank, pivots));
        expect_staircase(form, rank, pivots);
        expect_equal(form, copy_of(wanted));
        form = copy_of(matrix);
        EXPECT_OK(pac_matrix_echelon(ctx, form, &rank, pivots));
        expect_staircase(form, rank, pivots);
        if (first_echelon) {
            expect_equal(form, copy_of(first_echelon));
        } else {
            first_echelon = form;
            expect_equal(naive_reduce(form, form->columns, &rank), copy_of(wanted));
        }
    }
    free(pivots);
    pac_matrix_free(first_echelon);
    pac_matrix_free(wanted);
    pac_matrix_free(matrix);
}

START_TEST(forms_agree_with_the_twin)
{
    for (size_t round = 0; round < test_rounds(200); round++)
        check_forms(edgy_matrix(edgy_size(270), edgy_size(270)));
}
END_TEST

START_TEST(long_and_large_forms_agree_with_the_twin)
{
    for (size_t round = 0; round < test_rounds(12); round++) {
        check_forms(edgy_matrix(edgy_size(2500), edgy_size(330)));
        check_forms(edgy_matrix(edgy_size(200), edgy_size(3000)));
    }
    for (size_t round = 0; round < test_rounds(4); round++)
        check_forms(edgy_matrix(600 + edgy_size(700), 600 + edgy_size(700)));
}
END_TEST

START_TEST(free_columns_far_apart_are_all_reduced)
{
    pac_matrix *matrix = random_matrix(1400, 1500);
    for (size_t i = 0; i < matrix->rows; i++) {
        EXPECT_OK(pac_matrix_set(ctx, matrix, i, 70, pac_matrix_get(matrix, i, 3)));
        EXPECT_OK(pac_matrix_set(ctx, matrix, i, 700, pac_matrix_get(matrix, i, 600)));
    }
    check_forms(matrix);
}
END_TEST

START_TEST(a_cycle_has_rank_one_short_at_every_word_boundary)
{
    static const size_t sizes[] = {63, 64, 65, 128, 192, 513};
    for (size_t s = 0; s < PACI_COUNT(sizes); s++) {
        const size_t size = sizes[s];
        pac_matrix *cycle = NULL;
        pac_matrix *kernel = NULL;
        EXPECT_OK(pac_matrix_new(ctx, size, size, &cycle));
        for (size_t i = 0; i < size; i++) {
            EXPECT_OK(pac_matrix_set(ctx, cycle, i, i, true));
            EXPECT_OK(pac_matrix_set(ctx, cycle, i, (i + 1) % size, true));
        }
        EXPECT_OK(pac_matrix_kernel(ctx, cycle, &kernel));
        EXPECT(kernel->rows == 1 && paci_row_weight(kernel->words, PAC_WORDS(size)) == size);
        pac_matrix_free(kernel);
        check_forms(cycle);
    }
}
END_TEST

START_TEST(carried_columns_follow_their_rows)
{
    for (size_t round = 0; round < test_rounds(150); round++) {
        pac_matrix *matrix = edgy_matrix(edgy_size(500), edgy_size(250));
        paci_elimination job = {.form = PACI_FORM_REDUCED,
                                .pivot_columns = edgy_size(matrix->columns)};
        size_t rank = 0;
        pac_matrix_free(naive_reduce(matrix, job.pivot_columns, &rank));
        pac_matrix *form = copy_of(matrix);
        EXPECT_OK(paci_eliminate(ctx, form, &job));
        EXPECT(job.rank == rank);
        for (size_t i = rank; i < form->rows; i++)
            EXPECT(paci_next_bit(paci_row(form, i), 0, form->columns) >= job.pivot_columns);
        expect_equal(naive_reduce(form, form->columns, &rank),
                     naive_reduce(matrix, form->columns, &rank));
        pac_matrix_free(form);
        pac_matrix_free(matrix);
    }
}
END_TEST

#ifndef PACI_EMULATE_KERNELS
static bool count_down(void *data, const char *task, uint64_t done, uint64_t total)
{
    EXPECT(*task && done <= total);
    return --*(int *)data > 0;
}

START_TEST(threads_change_nothing_and_can_be_cancelled)
{
    pac_matrix *matrix = random_matrix(5500, 6000);
    pac_matrix *alone = copy_of(matrix);
    EXPECT_OK(pac_matrix_reduce(ctx, alone, NULL, NULL));
    /* At this size, only the portable kernel's updates go by Strassen's method. */
    for (size_t threads = 1; threads <= 3; threads++) {
        EXPECT_OK(
            pac_context_set_kernel(ctx, threads == 2 ? PAC_KERNEL_PORTABLE : PAC_KERNEL_AUTO));
        EXPECT_OK(pac_context_set_threads(ctx, threads));
        pac_matrix *form = copy_of(matrix);
        EXPECT_OK(pac_matrix_reduce(ctx, form, NULL, NULL));
        expect_equal(form, copy_of(alone));
        int calls_left = 2;
        size_t rank = 7;
        EXPECT_OK(pac_context_set_progress(ctx, count_down, &calls_left));
        EXPECT_STATUS(pac_matrix_rank(ctx, matrix, &rank), PAC_CANCELLED);
        EXPECT(calls_left == 0 && rank == 7);
        EXPECT_OK(pac_context_set_progress(ctx, NULL, NULL));
    }
    pac_matrix_free(alone);
    pac_matrix_free(matrix);
}
END_TEST
#endif

TCase *elimination_tests(void)
{
    TCase *tests = test_case("elimination");
    tcase_add_test(tests, forms_agree_with_the_twin);
    tcase_add_test(tests, long_and_large_forms_agree_with_the_twin);
    tcase_add_test(tests, free_columns_far_apart_are_all_reduced);
    tcase_add_test(tests, a_cycle_has_rank_one_short_at_every_word_boundary);
    tcase_add_test(tests, carried_columns_follow_their_rows);
#ifndef PACI_EMULATE_KERNELS
    tcase_add_test(tests, threads_change_nothing_and_can_be_cancelled);
#endif
    return tests;
}
