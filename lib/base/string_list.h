/* The list of strings as a value. All zeros is an empty list. */
#ifndef PACI_BASE_STRING_LIST_H
#define PACI_BASE_STRING_LIST_H

#include "base/text.h"

struct pac_strings {
    char *bytes; /* each string with a NUL after it */
    size_t byte_capacity;
    size_t *ends; /* one past each NUL */
    size_t count, capacity;
};

static inline paci_text paci_strings_at(const pac_strings *strings, size_t index)
{
    const size_t start = index ? strings->ends[index - 1] : 0;
    return (paci_text){strings->bytes + start, strings->ends[index] - start - 1};
}

void paci_strings_release(pac_strings *strings);

#endif
