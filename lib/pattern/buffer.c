#include "pattern/buffer.h"

#include "base/context.h"
#include "base/memory.h"

pac_status paci_buffer_add(pac_context *ctx, paci_buffer *buffer, paci_text text,
                           const pac_symbol_map *map)
{
    PACI_TRY(paci_check_size(ctx, buffer->length + text.length, 1, "a line"));
    char *bytes = paci_grow(ctx, buffer->bytes, &buffer->capacity, buffer->length + text.length, 1);
    if (!bytes)
        return PAC_ERR_NOMEM;
    buffer->bytes = bytes;
    for (size_t i = 0; i < text.length; i++)
        bytes[buffer->length + i] = paci_map_byte(map, text.bytes[i]);
    buffer->length += text.length;
    return PAC_OK;
}

pac_status paci_strings_add_all(pac_context *ctx, pac_strings *strings, const pac_strings *other)
{
    for (size_t i = 0; i < other->count; i++) {
        const paci_text text = paci_strings_at(other, i);
        PACI_TRY(pac_strings_add(ctx, strings, text.bytes, text.length));
    }
    return PAC_OK;
}
