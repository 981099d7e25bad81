/* Which instruction sets this build has, and which of them this CPU runs. */
#ifndef PACI_BASE_CPU_H
#define PACI_BASE_CPU_H

#include <paclearn/base.h>

#include "config.h"

/* Single functions opt in to an instruction set, so that the build fixes none. configure defines
 * PACI_HAVE_AVX2, PACI_HAVE_AVX512 and PACI_HAVE_NEON where the compiler takes them. */
#ifdef PACI_EMULATE_KERNELS /* a test build, with every kernel on SIMDe */
#define PACI_TARGET_AVX2
#define PACI_TARGET_AVX512
#else
#define PACI_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define PACI_TARGET_AVX512                                                                         \
    __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512vbmi,gfni")))
#endif

/* For logic that is written once and compiled into each kernel. */
#define PACI_INLINE static inline __attribute__((always_inline))

bool paci_cpu_runs(pac_kernel kernel);
pac_kernel paci_cpu_best(void);

#endif
