/* A list of line numbers. All zeros is an empty one, and paci_free(items) releases one. */
#ifndef PACI_COVER_NUMBERS_H
#define PACI_COVER_NUMBERS_H

#include "base/memory.h"

typedef struct paci_numbers {
    size_t *items;
    size_t count, capacity;
} paci_numbers;

static inline pac_status paci_numbers_add(pac_context *ctx, paci_numbers *numbers, size_t number)
{
    if (!numbers->items || numbers->count == numbers->capacity) {
        size_t *items =
            paci_grow(ctx, numbers->items, &numbers->capacity, numbers->count + 1, sizeof *items);
        if (!items)
            return PAC_ERR_NOMEM;
        numbers->items = items;
    }
    numbers->items[numbers->count++] = number;
    return PAC_OK;
}

#endif
