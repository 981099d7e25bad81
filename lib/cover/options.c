#include "cover/options.h"

#include "base/context.h"
#include "base/memory.h"

const pac_cover_options *paci_cover_settings(const pac_cover_options *options)
{
    static const pac_cover_options defaults = {0};
    return options ? options : &defaults;
}

pac_status pac_cover_options_new(pac_context *ctx, pac_cover_options **options)
{
    if (!options)
        return PACI_NULL_ARGUMENT(ctx);
    pac_cover_options *made = paci_allocate_zeroed(ctx, 1, sizeof *made);
    if (!made)
        return PAC_ERR_NOMEM;
    *options = made;
    return PAC_OK;
}

void pac_cover_options_free(pac_cover_options *options)
{
    for (size_t i = 0; options && i < options->map_count; i++)
        pac_symbol_map_free(options->maps[i]);
    paci_free(options);
}

static bool has_map(const pac_cover_options *options, const pac_symbol_map *map)
{
    for (size_t i = 0; i < options->map_count; i++)
        if (!memcmp(options->maps[i], map, sizeof *map))
            return true;
    return paci_map_is_identity(map);
}

/* The inverse serves where a variable's mapped use comes before its plain one. */
pac_status pac_cover_options_add_map(pac_context *ctx, pac_cover_options *options,
                                     const pac_symbol_map *map)
{
    if (!options || !map)
        return PACI_NULL_ARGUMENT(ctx);
    if (has_map(options, map))
        return PAC_OK;
    pac_symbol_map inverse;
    memcpy(inverse.image, map->preimage, sizeof inverse.image);
    memcpy(inverse.preimage, map->image, sizeof inverse.preimage);
    const size_t count = memcmp(map, &inverse, sizeof inverse) ? 2 : 1;
    if (options->map_count + count > PAC_MAX_PATTERN_MAPS)
        return PACI_FAIL(ctx, PAC_ERR_LIMIT, "there may be at most %d maps, with their inverses",
                         PAC_MAX_PATTERN_MAPS);
    pac_symbol_map **added = options->maps + options->map_count;
    added[0] = paci_duplicate(ctx, map, 1, sizeof *map);
    if (!added[0] || (count == 2 && !(added[1] = paci_duplicate(ctx, &inverse, 1, sizeof *map)))) {
        pac_symbol_map_free(added[0]);
        return PAC_ERR_NOMEM;
    }
    options->map_count += count;
    return PAC_OK;
}

pac_status pac_cover_options_set_generator(pac_context *ctx, pac_cover_options *options,
                                           pac_generator generator)
{
    if (!options)
        return PACI_NULL_ARGUMENT(ctx);
    if ((unsigned)generator > PAC_GENERATOR_ENUMERATE)
        return PACI_FAIL(ctx, PAC_ERR_ARG, "there is no generator number %d", (int)generator);
    options->generator = generator;
    return PAC_OK;
}

pac_status pac_cover_options_set_bounds(pac_context *ctx, pac_cover_options *options,
                                        size_t variables, size_t value_length)
{
    if (!options)
        return PACI_NULL_ARGUMENT(ctx);
    if (variables > PAC_MAX_COVER_VARIABLES)
        return PACI_FAIL(ctx, PAC_ERR_ARG, "a search can have at most %d variables",
                         PAC_MAX_COVER_VARIABLES);
    options->variables = variables;
    options->value_length = value_length;
    return PAC_OK;
}

pac_status pac_cover_options_set_sizes(pac_context *ctx, pac_cover_options *options, uint64_t seeds,
                                       uint64_t positives, uint64_t negatives)
{
    if (!options)
        return PACI_NULL_ARGUMENT(ctx);
    options->seeds = seeds;
    options->positives = positives;
    options->negatives = negatives;
    return PAC_OK;
}
