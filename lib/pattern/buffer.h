/* Bytes that grow at the end. All zeros is an empty buffer, and paci_free(bytes) releases one. */
#ifndef PACI_PATTERN_BUFFER_H
#define PACI_PATTERN_BUFFER_H

#include "base/string_list.h"
#include "pattern/symbol_map.h"

typedef struct paci_buffer {
    char *bytes;
    size_t length, capacity;
} paci_buffer;

/* Appends the text's image under `map`, which may be NULL. */
pac_status paci_buffer_add(pac_context *ctx, paci_buffer *buffer, paci_text text,
                           const pac_symbol_map *map);

pac_status paci_strings_add_all(pac_context *ctx, pac_strings *strings, const pac_strings *other);

#endif
