#include "gf2/kernel.h"

#if defined(PACI_HAVE_NEON) || defined(PACI_EMULATE_KERNELS)

#ifndef PACI_EMULATE_KERNELS
#include <arm_neon.h>
#endif

#include "gf2/kernels/compress.h"

#define TARGET
#define VECTOR_WORDS 2
typedef uint64_t vector __attribute__((vector_size(16)));

PACI_INLINE vector load(const uint64_t *words, size_t count)
{
    return (vector)(count > 1 ? vld1q_u64(words) : vcombine_u64(vld1_u64(words), vdup_n_u64(0)));
}

PACI_INLINE void store(uint64_t *words, vector value, size_t count)
{
    if (count > 1)
        vst1q_u64(words, (uint64x2_t)value);
    else
        vst1_u64(words, vget_low_u64((uint64x2_t)value));
}

PACI_INLINE vector add_where(vector words, uint64_t bit, uint64_t addend)
{
    return words ^ ((vector)vtstq_u64((uint64x2_t)words, vdupq_n_u64(bit)) & addend);
}

#include "gf2/kernels/rows.h"
#include "gf2/kernels/tables.h"

const paci_gf2_kernel paci_gf2_neon = {KERNEL_FUNCTIONS, .least_half = 1024};

#endif
