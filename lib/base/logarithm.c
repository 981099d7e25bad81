#include "base/logarithm.h"

#include "base/bits.h"

int64_t paci_log2(uint64_t value)
{
    if (!value)
        return 0;
    const size_t whole = paci_bit_length(value) - 1;
    int64_t result = (int64_t)whole * PACI_LOG2_ONE;
    /* Squaring a number in [1, 2), held with 31 bits after the point, doubles its logarithm. */
    uint64_t mantissa = value << (63 - whole) >> 32;
    for (int64_t place = PACI_LOG2_ONE / 2; place; place /= 2) {
        mantissa = mantissa * mantissa >> 31;
        const uint64_t carry = mantissa >> 32;
        mantissa >>= carry;
        result += place * (int64_t)carry;
    }
    return result;
}
