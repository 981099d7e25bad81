/* Put before each kernel in the emulated suite, so that all of them run on any host. */
#ifndef TEST_GF2_EMULATION_H
#define TEST_GF2_EMULATION_H

#include <string.h>

#define SIMDE_NO_INLINE /* it would take minutes to compile */
#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/arm/neon/combine.h>
#include <simde/arm/neon/dup_n.h>
#include <simde/arm/neon/get_low.h>
#include <simde/arm/neon/ld1.h>
#include <simde/arm/neon/st1.h>
#include <simde/arm/neon/tst.h>
#include <simde/x86/avx512.h>
#include <simde/x86/gfni.h>

/* Word by word, because the kernel relies on words that are masked off not being touched. */
static inline simde__m512i load_masked(simde__m512i kept, simde__mmask8 mask, const void *words)
{
    for (size_t i = 0; i < 8; i++)
        if (mask >> i & 1)
            memcpy((char *)&kept + 8 * i, (const char *)words + 8 * i, 8);
    return kept;
}

static inline void store_masked(void *words, simde__mmask8 mask, simde__m512i value)
{
    for (size_t i = 0; i < 8; i++)
        if (mask >> i & 1)
            memcpy((char *)words + 8 * i, (const char *)&value + 8 * i, 8);
}

/* NOLINTBEGIN: the intrinsics' own names */
#undef _mm512_mask_loadu_epi64
#undef _mm512_mask_storeu_epi64
#define _mm512_mask_loadu_epi64  load_masked
#define _mm512_mask_storeu_epi64 store_masked
#define __mmask8                 simde__mmask8
/* NOLINTEND */

#endif
