/* What the layers above need of numbers, beyond their public face. */
#ifndef PACI_BOUND_NUMBER_H
#define PACI_BOUND_NUMBER_H

#include <paclearn/number.h>

pac_status paci_number_copy(pac_context *ctx, const pac_number *number, pac_number **copy);

/* The quotient of two integers of `count` words each, lowest first. */
pac_status paci_number_from_words(pac_context *ctx, const uint64_t *numerator,
                                  const uint64_t *denominator, size_t count, pac_number **number);

/* PAC_ERR_LIMIT if a number that the caller supplies has too many bits. */
pac_status paci_check_number_bits(pac_context *ctx, uint64_t bits);

/* PAC_ERR_ARG, naming `key`, unless the number lies strictly between 0 and 1. */
pac_status paci_check_probability(pac_context *ctx, const char *key, const pac_number *number);

#endif
