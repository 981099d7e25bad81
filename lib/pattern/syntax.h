/* Patterns as text. `special` lists the bytes that a backslash makes constant: the braces, and the
 * quote too in a model file. */
#ifndef PACI_PATTERN_SYNTAX_H
#define PACI_PATTERN_SYNTAX_H

#include "pattern/buffer.h"
#include "pattern/pattern.h"

/* Appends to an empty pattern, which the caller releases even on failure. */
pac_status paci_pattern_read(pac_context *ctx, paci_text text, const char *special,
                             pac_pattern *pattern);

/* Appends to `spelling`. Variables that repeat must have names. */
pac_status paci_pattern_spell(pac_context *ctx, const pac_pattern *pattern, const char *special,
                              paci_buffer *spelling);

#endif
