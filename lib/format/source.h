/* What readers need from a source beyond its public face. */
#ifndef PACI_FORMAT_SOURCE_H
#define PACI_FORMAT_SOURCE_H

#include <paclearn/format.h>

#include "base/context.h"
#include "base/text.h"

/* Sets the message to "NAME:LINE: " and the rest, for the line last handed out. */
void paci_source_blame(pac_context *ctx, const pac_source *source, const char *format, ...)
    PACI_PRINTF(3, 4);

#define PACI_BAD_INPUT(ctx, source, ...)                                                           \
    (paci_source_blame(ctx, source, __VA_ARGS__), (pac_status)PAC_ERR_INPUT)

/* PAC_ERR_IO, with a message that names the file and the cause in errno. */
pac_status paci_fail_on_file(pac_context *ctx, const char *path);

#endif
