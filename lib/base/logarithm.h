/* Logarithms in fixed point. The C library's differ between platforms, and models must not. */
#ifndef PACI_BASE_LOGARITHM_H
#define PACI_BASE_LOGARITHM_H

#include <paclearn/base.h>

enum {
    PACI_LOG2_ONE = 1 << 16
};

/* log2(value) in units of 1 / PACI_LOG2_ONE, less than two units too low; 0 for 0. */
int64_t paci_log2(uint64_t value);

#endif
