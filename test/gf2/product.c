#include "gf2/multiply.h"
#include "gf2/naive.h"
#include "gf2/strassen.h"

static void check_product(size_t rows, size_t depth, size_t columns)
{
    pac_matrix *a = edgy_matrix(rows, depth);
    pac_matrix *b = random_matrix(depth, columns);
    pac_matrix *wanted = naive_product(a, b);
    for (pac_kernel kernel = PAC_KERNEL_AUTO; test_next_kernel(&kernel);) {
        pac_matrix *product = NULL;
        EXPECT_OK(pac_matrix_multiply(ctx, a, b, &product));
        ck_assert_msg(pac_matrix_equal(product, wanted), "%zu x %zu x %zu on %s", rows, depth,
                      columns, pac_kernel_name(kernel));
        pac_matrix_free(product);
    }
    pac_matrix_free(a);
    pac_matrix_free(b);
    pac_matrix_free(wanted);
}

START_TEST(products_agree_with_the_twin)
{
    for (size_t round = 0; round < test_rounds(100); round++)
        check_product(edgy_size(150), edgy_size(700), edgy_size(1200));
}
END_TEST

START_TEST(products_cross_the_blocks)
{
    check_product(4200, 70, 600);
    check_product(40, 4300, 600);
    EXPECT_OK(pac_context_set_threads(ctx, 3));
    check_product(2100, 1100, 1500);
}
END_TEST

#ifndef PACI_EMULATE_KERNELS
START_TEST(halved_products_pass_random_checks)
{
    /* Two levels of halving for the slower kernels and one for the fastest, with every edge. */
    pac_matrix *a = random_matrix(8195, 8192 + 70);
    pac_matrix *b = random_matrix(a->columns, 8192 + 600);
    pac_matrix *probes = random_matrix(40, a->rows);
    pac_matrix *through_a = naive_product(probes, a);
    EXPECT_OK(pac_context_set_threads(ctx, 2));
    for (pac_kernel kernel = PAC_KERNEL_AUTO; test_next_kernel(&kernel);) {
        pac_matrix *product = NULL;
        EXPECT(paci_strassen_words(ctx, a->rows, a->columns, b->columns));
        EXPECT_OK(pac_matrix_multiply(ctx, a, b, &product));
        expect_equal(naive_product(probes, product), naive_product(through_a, b));
        pac_matrix_free(product);
    }
    pac_matrix *all[] = {a, b, probes, through_a};
    for (size_t i = 0; i < PACI_COUNT(all); i++)
        pac_matrix_free(all[i]);
}
END_TEST
#endif

START_TEST(a_product_into_a_view_touches_nothing_else)
{
    for (pac_kernel kernel = PAC_KERNEL_AUTO; test_next_kernel(&kernel);) {
        for (size_t words = 1; words <= 18; words++) {
            const size_t rows = 1 + test_below(50);
            const size_t skipped = test_below(9);
            pac_matrix *a = random_matrix(rows, 1 + test_below(200));
            pac_matrix *b = random_matrix(a->columns, 64 * words);
            pac_matrix *product = naive_product(a, b);
            pac_matrix *whole = random_matrix(rows + 2, 64 * (skipped + words + 1));
            pac_matrix *wanted = NULL;
            EXPECT_OK(pac_matrix_copy(ctx, whole, &wanted));
            for (size_t i = 0; i < rows; i++)
                for (size_t j = 0; j < words; j++)
                    paci_row(wanted, i + 1)[skipped + j] ^= paci_row(product, i)[j];
            const pac_matrix view = paci_view(whole, 1, rows, skipped, 64 * words);
            EXPECT_OK(paci_add_product(ctx, &view, a, b));
            expect_equal(whole, wanted);
            pac_matrix_free(a);
            pac_matrix_free(b);
            pac_matrix_free(product);
        }
    }
}
END_TEST

TCase *product_tests(void)
{
    TCase *tests = test_case("product");
    tcase_add_test(tests, products_agree_with_the_twin);
    tcase_add_test(tests, products_cross_the_blocks);
    tcase_add_test(tests, a_product_into_a_view_touches_nothing_else);
#ifndef PACI_EMULATE_KERNELS
    tcase_add_test(tests, halved_products_pass_random_checks);
#endif
    return tests;
}
