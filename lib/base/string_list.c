#include "base/string_list.h"

#include "base/context.h"
#include "base/memory.h"

pac_status pac_strings_new(pac_context *ctx, pac_strings **strings)
{
    if (!strings)
        return PACI_NULL_ARGUMENT(ctx);
    pac_strings *made = paci_allocate_zeroed(ctx, 1, sizeof *made);
    if (!made)
        return PAC_ERR_NOMEM;
    *strings = made;
    return PAC_OK;
}

void paci_strings_release(pac_strings *strings)
{
    paci_free(strings->bytes);
    paci_free(strings->ends);
    *strings = (pac_strings){0};
}

void pac_strings_free(pac_strings *strings)
{
    if (strings)
        paci_strings_release(strings);
    paci_free(strings);
}

pac_status pac_strings_add(pac_context *ctx, pac_strings *strings, const char *text, size_t length)
{
    if (!strings || (!text && length))
        return PACI_NULL_ARGUMENT(ctx);
    const size_t start = strings->count ? strings->ends[strings->count - 1] : 0;
    if (length >= SIZE_MAX - start)
        return PACI_FAIL(ctx, PAC_ERR_LIMIT, "the strings would outgrow the address space");
    size_t *ends =
        paci_grow(ctx, strings->ends, &strings->capacity, strings->count + 1, sizeof *ends);
    if (!ends)
        return PAC_ERR_NOMEM;
    strings->ends = ends;
    /* The text may be one of the list's own strings, which growing would move. */
    const size_t own_offset = (uintptr_t)text - (uintptr_t)strings->bytes;
    char *bytes = paci_grow(ctx, strings->bytes, &strings->byte_capacity, start + length + 1, 1);
    if (!bytes)
        return PAC_ERR_NOMEM;
    strings->bytes = bytes;
    if (length)
        memcpy(bytes + start, own_offset < start ? bytes + own_offset : text, length);
    bytes[start + length] = '\0';
    ends[strings->count++] = start + length + 1;
    return PAC_OK;
}

size_t pac_strings_count(const pac_strings *strings)
{
    return strings ? strings->count : 0;
}

const char *pac_strings_get(const pac_strings *strings, size_t index, size_t *length)
{
    const paci_text text =
        index < pac_strings_count(strings) ? paci_strings_at(strings, index) : (paci_text){0};
    if (length)
        *length = text.length;
    return text.bytes;
}
