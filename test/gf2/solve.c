#include "gf2/naive.h"

static bool is_zero(pac_matrix *matrix)
{
    bool zero = true;
    for (size_t i = 0; i < matrix->rows; i++)
        zero &= paci_row_is_zero(paci_row(matrix, i), paci_row_words(matrix));
    pac_matrix_free(matrix);
    return zero;
}

START_TEST(kernels_agree_with_the_twin)
{
    for (pac_kernel kernel = PAC_KERNEL_AUTO; test_next_kernel(&kernel);) {
        for (size_t round = 0; round < test_rounds(30); round++) {
            pac_matrix *matrix = edgy_matrix(edgy_size(300), edgy_size(round % 4 ? 300 : 1200));
            pac_matrix *transpose = naive_transpose(matrix);
            pac_matrix *basis = NULL;
            EXPECT_OK(pac_matrix_kernel(ctx, matrix, &basis));
            expect_equal(basis, naive_kernel(matrix));
            EXPECT_OK(pac_matrix_left_kernel(ctx, matrix, &basis));
            expect_equal(basis, naive_kernel(transpose));
            pac_matrix_free(matrix);
            pac_matrix_free(transpose);
        }
    }
}
END_TEST

/* Either answer is its own certificate. */
static pac_status check_solve(pac_matrix *a, pac_matrix *b)
{
    pac_matrix *solution = NULL;
    pac_matrix *kernel = NULL;
    pac_matrix *proof = NULL;
    const pac_status status = pac_matrix_solve(ctx, a, b, &solution, &kernel, &proof);
    EXPECT_STATUS(pac_matrix_solve(ctx, a, b, NULL, NULL, NULL), status);
    if (status == PAC_OK) {
        EXPECT(!proof);
        expect_equal(naive_product(a, solution), b);
        expect_equal(kernel, naive_kernel(a));
    } else {
        EXPECT(status == PAC_NO && !solution && !kernel && proof->rows == 1);
        EXPECT(is_zero(naive_product(proof, a)) && !is_zero(naive_product(proof, b)));
        pac_matrix_free(b);
    }
    pac_matrix_free(a);
    pac_matrix_free(solution);
    pac_matrix_free(proof);
    return status;
}

START_TEST(solving_gives_a_solution_or_a_proof)
{
    for (pac_kernel kernel = PAC_KERNEL_AUTO; test_next_kernel(&kernel);) {
        size_t refuted = 0;
        for (size_t round = 0; round < test_rounds(60); round++) {
            pac_matrix *a = edgy_matrix(edgy_size(600), edgy_size(300));
            pac_matrix *x = random_matrix(a->columns, edgy_size(round % 2 ? 2 : 140));
            pac_matrix *b = naive_product(a, x);
            const bool spoiled = test_below(2) && b->rows && b->columns;
            if (spoiled)
                paci_flip_bit(paci_row(b, test_below(b->rows)), test_below(b->columns));
            const pac_status status = check_solve(a, b);
            EXPECT(spoiled || status == PAC_OK);
            refuted += status == PAC_NO;
            pac_matrix_free(x);
        }
        EXPECT(refuted > 0);
    }
}
END_TEST

static void expect_answer(const char *a_text, const char *b_text, pac_status status,
                          const char *answer)
{
    pac_matrix *a = parse_matrix(a_text);
    pac_matrix *b = parse_matrix(b_text);
    pac_matrix *result = NULL;
    EXPECT_STATUS(pac_matrix_solve(ctx, a, b, &result, NULL, &result), status);
    expect_equal(result, parse_matrix(answer));
    EXPECT_STATUS(check_solve(a, b), status);
}

START_TEST(wide_tall_and_inconsistent_systems_have_known_answers)
{
    expect_answer("1101/0110", "1/0", PAC_OK, "1/0/0/0");
    expect_answer("10/01/11", "1/0/1", PAC_OK, "1/0");
    expect_answer("10/01/11", "1/0/0", PAC_NO, "111");
    expect_answer("110/000", "1/1", PAC_NO, "01");
    pac_matrix *tall = parse_matrix("11/11/01/10/00");
    pac_matrix *redundant = parse_matrix("110/011/101");
    pac_matrix *basis = NULL;
    EXPECT_OK(pac_matrix_left_kernel(ctx, tall, &basis));
    expect_equal(basis, parse_matrix("11000/10110/00001"));
    EXPECT_OK(pac_matrix_kernel(ctx, tall, &basis));
    expect_equal(basis, random_matrix(0, 2));
    EXPECT_OK(pac_matrix_kernel(ctx, redundant, &basis));
    expect_equal(basis, parse_matrix("111"));
    pac_matrix_free(tall);
    pac_matrix_free(redundant);
}
END_TEST

START_TEST(an_inverse_exists_just_at_full_rank)
{
    size_t inverted = 0;
    for (size_t round = 0; round < test_rounds(100); round++) {
        const size_t size = edgy_size(round % 8 ? 200 : 700);
        pac_matrix *matrix = random_matrix(size, size);
        size_t rank = 0;
        pac_matrix *form = naive_reduce(matrix, size, &rank);
        pac_matrix *inverse = NULL;
        EXPECT_STATUS(pac_matrix_inverse(ctx, matrix, &inverse), rank == size ? PAC_OK : PAC_NO);
        if (inverse)
            expect_equal(naive_product(matrix, inverse), form);
        else
            pac_matrix_free(form);
        inverted += inverse != NULL;
        pac_matrix_free(inverse);
        pac_matrix_free(matrix);
    }
    EXPECT(inverted > 0);
}
END_TEST

START_TEST(a_row_is_spanned_just_when_the_kernel_misses_it)
{
    for (size_t round = 0; round < test_rounds(80); round++) {
        pac_matrix *matrix = edgy_matrix(edgy_size(300), edgy_size(300));
        pac_matrix *choices = random_matrix(40, matrix->rows);
        pac_matrix *vectors = naive_product(choices, matrix);
        for (size_t i = 0; i < 40 && matrix->columns; i += 2)
            paci_flip_bit(paci_row(vectors, i), test_below(matrix->columns));
        pac_matrix *kernel = naive_kernel(matrix);
        pac_matrix *checks = naive_transpose(kernel);
        pac_matrix *syndromes = naive_product(vectors, checks);
        bool inside[40];
        EXPECT_OK(pac_matrix_spans(ctx, matrix, vectors, inside));
        for (size_t i = 0; i < 40; i++)
            EXPECT(inside[i] == paci_row_is_zero(paci_row(syndromes, i), PAC_WORDS(kernel->rows)));
        pac_matrix *all[] = {matrix, choices, vectors, kernel, checks, syndromes};
        for (size_t i = 0; i < PACI_COUNT(all); i++)
            pac_matrix_free(all[i]);
    }
}
END_TEST

static pac_status use_everything(pac_context *failing, void *data)
{
    pac_matrix *const *given = data;
    pac_matrix *made[10] = {NULL};
    size_t rank = 0;
    bool inside[2];
    pac_status status = pac_matrix_copy(failing, given[0], &made[0]);
    status = status ? status : pac_matrix_reduce(failing, made[0], NULL, NULL);
    status = status ? status : pac_matrix_append_rows(failing, made[0], 1, (uint64_t[]){1}, 0);
    status = status ? status : pac_matrix_rank(failing, given[0], &rank);
    status = status ? status : pac_matrix_transpose(failing, given[0], &made[1]);
    status = status ? status : pac_matrix_multiply(failing, given[0], made[1], &made[2]);
    status = status ? status : pac_matrix_inverse(failing, made[2], &made[3]);
    status = status ? status : pac_matrix_kernel(failing, given[0], &made[4]);
    status = status ? status : pac_matrix_left_kernel(failing, made[1], &made[5]);
    status = status ? status : pac_matrix_spans(failing, given[0], given[0], inside);
    status =
        status ? status : pac_matrix_solve(failing, given[0], made[2], made + 6, made + 7, NULL);
    status = status ? status : pac_matrix_new_random(failing, 3, 3, rng, &made[8]);
    status = status ? status : pac_matrix_solve(failing, made[1], given[1], NULL, NULL, &made[9]);
    EXPECT(status == PAC_ERR_NOMEM || (status == PAC_NO && made[9]));
    for (size_t i = 0; i < PACI_COUNT(made); i++)
        pac_matrix_free(made[i]);
    return status;
}

START_TEST(every_allocation_may_fail)
{
    pac_matrix *given[] = {parse_matrix("110/011"), parse_matrix("1/0/0")};
    test_each_allocation(use_everything, given);
    pac_matrix_free(given[0]);
    pac_matrix_free(given[1]);
}
END_TEST

TCase *solve_tests(void)
{
    TCase *tests = test_case("solve");
    tcase_add_test(tests, kernels_agree_with_the_twin);
    tcase_add_test(tests, solving_gives_a_solution_or_a_proof);
    tcase_add_test(tests, wide_tall_and_inconsistent_systems_have_known_answers);
    tcase_add_test(tests, an_inverse_exists_just_at_full_rank);
    tcase_add_test(tests, a_row_is_spanned_just_when_the_kernel_misses_it);
    tcase_add_test(tests, every_allocation_may_fail);
    return tests;
}
