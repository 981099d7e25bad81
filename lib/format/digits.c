#include "format/digits.h"

#include "base/cpu.h"

#ifdef PACI_HAVE_AVX2
#include <immintrin.h>

PACI_TARGET_AVX2 static void pack_digits_avx2(paci_packer *packer, const char *digits, size_t count)
{
    const __m256i low_bit = _mm256_set1_epi8(1);
    const __m256i one = _mm256_set1_epi8('1');
    for (size_t at = 0; at + 64 <= count; at += 64) {
        const __m256i first = _mm256_loadu_si256((const void *)(digits + at));
        const __m256i second = _mm256_loadu_si256((const void *)(digits + at + 32));
        const __m256i strays =
            _mm256_or_si256(_mm256_xor_si256(first, one), _mm256_xor_si256(second, one));
        if (!_mm256_testc_si256(low_bit, strays))
            break;
        const uint64_t low = (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(first, 7));
        const uint64_t high = (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(second, 7));
        paci_pack_word(packer, low | high << 32, 64);
    }
}

/* Returns the number of words done. */
PACI_TARGET_AVX2 static size_t pack_bytes_avx2(uint64_t *words, const char *bytes, size_t count)
{
    const __m256i nibble = _mm256_set1_epi8(0x0f);
    const __m256i to_low = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15));
    const __m256i to_high = _mm256_slli_epi16(to_low, 4);
    size_t at = 0;
    for (; at + 4 <= count; at += 4) {
        const __m256i given = _mm256_loadu_si256((const void *)(bytes + 8 * at));
        const __m256i low = _mm256_and_si256(given, nibble);
        const __m256i high = _mm256_and_si256(_mm256_srli_epi16(given, 4), nibble);
        _mm256_storeu_si256(
            (void *)(words + at),
            _mm256_or_si256(_mm256_shuffle_epi8(to_high, low), _mm256_shuffle_epi8(to_low, high)));
    }
    return at;
}

static bool has_avx2(pac_kernel kernel)
{
    return kernel == PAC_KERNEL_AVX2 || kernel == PAC_KERNEL_AVX512;
}
#endif

size_t paci_pack_digits(pac_kernel kernel, paci_packer *packer, paci_text *text)
{
    const uint64_t low_bits = 0x0101010101010101;
    const size_t most = paci_min(text->length, packer->capacity - packer->used);
    /* A copy, which the stores into the row cannot alias. */
    paci_packer local = *packer;
#ifdef PACI_HAVE_AVX2
    if (most >= 64 && has_avx2(kernel))
        pack_digits_avx2(&local, text->bytes, most);
#else
    (void)kernel;
#endif
    size_t count = local.used - packer->used;
    for (; count + 8 <= most; count += 8) {
        const uint64_t bits = paci_load_little(text->bytes + count) ^ low_bits * '0';
        if (bits & ~low_bits)
            break;
        /* The product gathers each byte's lowest bit in its top byte. */
        paci_pack_word(&local, bits * 0x0102040810204080 >> 56, 8);
    }
    for (; count < most && (text->bytes[count] | 1) == '1'; count++)
        paci_pack_word(&local, text->bytes[count] == '1', 1);
    *packer = local;
    text->bytes += count;
    text->length -= count;
    return count;
}

void paci_pack_separated(paci_packer *packer, paci_text *text, char separator)
{
    const uint64_t low_bits = 0x0001000100010001;
    const uint64_t zeros = low_bits * ((uint64_t)(unsigned char)separator << 8 | '0');
    paci_packer local = *packer;
    size_t at = 0;
    for (; at + 32 < text->length && local.used + 16 < local.capacity; at += 32) {
        uint64_t strays = 0;
        uint64_t bits = 0;
        for (size_t i = 0; i < 4; i++) {
            const uint64_t entries = paci_load_little(text->bytes + at + 8 * i) ^ zeros;
            strays |= entries;
            bits |= entries * 0x1000200040008000 >> 60 << 4 * i;
        }
        if (strays & ~low_bits || (text->bytes[at + 32] | 1) != '1')
            break;
        paci_pack_word(&local, bits, 16);
    }
    *packer = local;
    text->bytes += at;
    text->length -= at;
}

void paci_pack_bytes(pac_kernel kernel, uint64_t *words, const void *bytes, size_t word_count)
{
    size_t at = 0;
#ifdef PACI_HAVE_AVX2
    if (has_avx2(kernel))
        at = pack_bytes_avx2(words, bytes, word_count);
#else
    (void)kernel;
#endif
    for (; at < word_count; at++)
        words[at] = paci_mirror_bytes(paci_load_little((const char *)bytes + 8 * at));
}
