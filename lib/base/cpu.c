#include "base/cpu.h"

const char *pac_kernel_name(pac_kernel kernel)
{
    static const char *const names[] = {"auto", "portable", "avx2", "avx512", "neon"};
    return (size_t)kernel < sizeof names / sizeof *names ? names[kernel] : NULL;
}

#ifdef PACI_HAVE_AVX2
/* The compiler's run-time library also checks that the system saves the vector registers. */
static bool runs_avx2(void)
{
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}
#endif

bool paci_cpu_runs(pac_kernel kernel)
{
#ifdef PACI_EMULATE_KERNELS
    /* The AVX-512 kernels see words as bytes, which SIMDe keeps in the host's order. */
    return kernel != PAC_KERNEL_AUTO &&
           (kernel != PAC_KERNEL_AVX512 || __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
#endif
#ifdef PACI_HAVE_AVX2
    if (kernel == PAC_KERNEL_AVX2)
        return runs_avx2();
#endif
#ifdef PACI_HAVE_AVX512
    if (kernel == PAC_KERNEL_AVX512)
        return runs_avx2() && __builtin_cpu_supports("avx512f") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("gfni");
#endif
#ifdef PACI_HAVE_NEON
    if (kernel == PAC_KERNEL_NEON)
        return true;
#endif
    return kernel == PAC_KERNEL_PORTABLE;
}

pac_kernel paci_cpu_best(void)
{
    if (paci_cpu_runs(PAC_KERNEL_AVX512))
        return PAC_KERNEL_AVX512;
    if (paci_cpu_runs(PAC_KERNEL_AVX2))
        return PAC_KERNEL_AVX2;
    return paci_cpu_runs(PAC_KERNEL_NEON) ? PAC_KERNEL_NEON : PAC_KERNEL_PORTABLE;
}
