/* Views of a model of patterns. */
#ifndef PACI_FORMAT_PATTERNS_VIEWS_H
#define PACI_FORMAT_PATTERNS_VIEWS_H

#include <paclearn/format.h>

#include "model/pattern_model.h"

pac_status paci_patterns_show(pac_context *ctx, const pac_model *model, pac_view view,
                              FILE *stream);

/* One expression a line, the most specific first. */
pac_status paci_patterns_show_regex(pac_context *ctx, const pac_model *model, FILE *stream);

#endif
