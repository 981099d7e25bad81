#include "gf2/naive.h"

START_TEST(the_kernels_that_must_run_do)
{
    EXPECT_OK(pac_context_set_kernel(ctx, PAC_KERNEL_PORTABLE));
    EXPECT(pac_context_kernel(ctx) == PAC_KERNEL_PORTABLE);
#if defined(PACI_EMULATE_KERNELS) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    for (pac_kernel kernel = PAC_KERNEL_PORTABLE; pac_kernel_name(kernel); kernel++)
        EXPECT_OK(pac_context_set_kernel(ctx, kernel));
#endif
}
END_TEST

int main(void)
{
    TCase *kernels = test_case("kernels");
    tcase_add_test(kernels, the_kernels_that_must_run_do);
    return test_run("gf2", (TCase *[]){kernels, matrix_tests(), product_tests(),
                                       elimination_tests(), solve_tests(), system_tests(), NULL});
}
