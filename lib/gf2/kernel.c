#include "gf2/kernel.h"

const paci_gf2_kernel *paci_gf2_kernel_of(const pac_context *ctx)
{
    switch (pac_context_kernel(ctx)) {
#if defined(PACI_HAVE_AVX2) || defined(PACI_EMULATE_KERNELS)
    case PAC_KERNEL_AVX2:
        return &paci_gf2_avx2;
#endif
#if defined(PACI_HAVE_AVX512) || defined(PACI_EMULATE_KERNELS)
    case PAC_KERNEL_AVX512:
        return &paci_gf2_avx512;
#endif
#if defined(PACI_HAVE_NEON) || defined(PACI_EMULATE_KERNELS)
    case PAC_KERNEL_NEON:
        return &paci_gf2_neon;
#endif
    default:
        return &paci_gf2_portable;
    }
}
