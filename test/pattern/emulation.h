/* Put before each kernel in the emulated suite, so that all of them run on any host. */
#ifndef TEST_PATTERN_EMULATION_H
#define TEST_PATTERN_EMULATION_H

#include <stdint.h>

#define SIMDE_NO_INLINE /* it would take minutes to compile */
#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/arm/neon/addv.h>
#include <simde/arm/neon/and.h>
#include <simde/arm/neon/ceq.h>
#include <simde/arm/neon/dup_n.h>
#include <simde/arm/neon/get_high.h>
#include <simde/arm/neon/get_low.h>
#include <simde/arm/neon/ld1.h>
#include <simde/x86/avx512.h>

/* Byte by byte, because the kernel relies on bytes that are masked off not being touched. */
static inline simde__m512i load_masked(uint64_t mask, const char *bytes)
{
    char kept[64] = {0};
    for (size_t i = 0; i < sizeof kept; i++)
        if (mask >> i & 1)
            kept[i] = bytes[i];
    return simde_mm512_loadu_si512(kept);
}

/* NOLINTBEGIN: the intrinsics' own names */
#undef _mm512_maskz_loadu_epi8
#undef _mm512_cmpneq_epi8_mask
#define _mm512_maskz_loadu_epi8       load_masked
#define _mm512_cmpneq_epi8_mask(a, b) (~simde_mm512_cmpeq_epi8_mask(a, b))
#define _bzhi_u64(word, count)        ((word)&paci_low_bits((count)&0xff))
#define __mmask64                     simde__mmask64
/* NOLINTEND */

#endif
