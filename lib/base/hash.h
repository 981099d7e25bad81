/* Hashing, with the same values on every platform. */
#ifndef PACI_BASE_HASH_H
#define PACI_BASE_HASH_H

#include <paclearn/base.h>

uint64_t paci_hash(const void *bytes, size_t length, uint64_t seed);

#endif
