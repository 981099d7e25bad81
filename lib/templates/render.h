/* Turns a template into patterns. Each call replaces the contents of `pattern`. */
#ifndef PACI_TEMPLATES_RENDER_H
#define PACI_TEMPLATES_RENDER_H

#include "pattern/pattern.h"
#include "templates/template.h"

/* Whether some word is constant, from field `from` on. */
bool paci_template_has_words(const paci_template *source, size_t from);

/* Gives pattern `index` of those that together match every line that the template took, or PAC_NO
 * past the last. There is one, unless the template has no words and is `among_others`: it would
 * then match lines of every new kind, so it is held to how its values have started. */
pac_status paci_template_render(pac_context *ctx, const paci_template *source, bool among_others,
                                size_t index, pac_pattern *pattern);

/* Gives one pattern, and makes the template forget what that does not say, so that it can take any
 * line that matches by counting it. `closed` gets a bit for each variable that has held no word. */
pac_status paci_template_settle(pac_context *ctx, paci_template *source, pac_pattern *pattern,
                                uint64_t *closed);

#endif
