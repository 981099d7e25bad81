/* No intrinsics: the compiler maps a pair of words onto whatever every CPU of the target has. */
#include "gf2/kernel.h"
#include "gf2/kernels/compress.h"

#define TARGET
#define VECTOR_WORDS 2
typedef uint64_t vector __attribute__((vector_size(16)));

PACI_INLINE vector load(const uint64_t *words, size_t count)
{
    vector value = {words[0], 0};
    if (count > 1)
        memcpy(&value, words, sizeof value);
    return value;
}

PACI_INLINE void store(uint64_t *words, vector value, size_t count)
{
    if (count > 1)
        memcpy(words, &value, sizeof value);
    else
        words[0] = value[0];
}

PACI_INLINE vector add_where(vector words, uint64_t bit, uint64_t addend)
{
    return words ^ (-((words & bit) >> paci_lowest_bit(bit | UINT64_C(1) << 63)) & addend);
}

#include "gf2/kernels/rows.h"
#include "gf2/kernels/tables.h"

const paci_gf2_kernel paci_gf2_portable = {KERNEL_FUNCTIONS, .least_half = 1024};
