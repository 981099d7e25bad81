/* GREEDY, for callers that run it many times. */
#ifndef PACI_COVER_GREEDY_H
#define PACI_COVER_GREEDY_H

#include "cover/maps.h"
#include "pattern/pattern.h"

typedef struct paci_binding {
    paci_text value;
    size_t variable; /* a result: its number in the pattern, or SIZE_MAX if it went unused */
} paci_binding;

/* Replaces the contents of `pattern`. */
pac_status paci_greedy(pac_context *ctx, paci_text line, paci_binding *bindings, size_t count,
                       paci_maps maps, pac_pattern *pattern);

#endif
