/* The layout of the learners' options. */
#ifndef PACI_COVER_OPTIONS_H
#define PACI_COVER_OPTIONS_H

#include <paclearn/cover.h>

#include "cover/maps.h"

/* All zeros is the defaults. */
struct pac_cover_options {
    pac_generator generator;
    size_t variables, value_length;
    pac_symbol_map *maps[PAC_MAX_PATTERN_MAPS];
    size_t map_count;
    uint64_t seeds, positives, negatives; /* the sizes to draw from oracles */
};

/* The options to read for `options`, which may be NULL. */
const pac_cover_options *paci_cover_settings(const pac_cover_options *options);

static inline paci_maps paci_cover_maps(const pac_cover_options *options)
{
    return (paci_maps){options->maps, options->map_count};
}

/* The paper's k and s for the enumeration, which cannot find them for itself. */
static inline size_t paci_cover_variables(const pac_cover_options *options)
{
    return options->variables ? options->variables : 2;
}

static inline size_t paci_cover_value_length(const pac_cover_options *options)
{
    return options->value_length ? options->value_length : 8;
}

#endif
