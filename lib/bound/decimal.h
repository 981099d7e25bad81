/* Numbers as a person writes and reads them. */
#ifndef PACI_BOUND_DECIMAL_H
#define PACI_BOUND_DECIMAL_H

#include <paclearn/number.h>

#include "base/text.h"

/* pac_number_parse(), for text that no NUL follows. */
pac_status paci_number_parse(pac_context *ctx, paci_text text, pac_number **number);

typedef struct paci_decimal {
    char text[PAC_DECIMAL_SIZE];
} paci_decimal;

/* 100 * share, rounded up to three digits. */
paci_decimal paci_percentage(const pac_number *share);

/* 100 * (1 - delta), rounded down to nine digits, for a delta below 1. */
paci_decimal paci_confidence(const pac_number *delta);

#endif
