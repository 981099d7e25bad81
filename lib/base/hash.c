#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t paci_hash(const void *bytes, size_t length, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes ? bytes : "", bytes ? length : 0, seed);
}
