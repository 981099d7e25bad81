#include "gf2/kernel.h"

#if defined(PACI_HAVE_AVX2) || defined(PACI_EMULATE_KERNELS)

#define TARGET       PACI_TARGET_AVX2
#define VECTOR_WORDS 4
typedef uint64_t vector __attribute__((vector_size(32)));

#include "gf2/kernels/x86.h"

TARGET PACI_INLINE vector load(const uint64_t *words, size_t count)
{
    return (vector)load_256(words, count);
}

TARGET PACI_INLINE void store(uint64_t *words, vector value, size_t count)
{
    store_256(words, (__m256i)value, count);
}

TARGET PACI_INLINE vector add_where(vector words, uint64_t bit, uint64_t addend)
{
    const __m256i clear = _mm256_cmpeq_epi64((__m256i)(words & bit), _mm256_setzero_si256());
    return words ^ (~(vector)clear & addend);
}

#include "gf2/kernels/rows.h"
#include "gf2/kernels/tables.h"

const paci_gf2_kernel paci_gf2_avx2 = {KERNEL_FUNCTIONS, .least_half = 1024};

#endif
