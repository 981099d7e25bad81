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

pac_status pac_cover_options_add_map(pac_context *ctx, pac_cover_options *options,
                                     const pac_symbol_map *map)
{
    if (!options || !map)
        return PACI_NULL_ARGUMENT(ctx);
    if (options->map_count == PAC_MAX_PATTERN_MAPS)
        return PACI_FAIL(ctx, PAC_ERR_LIMIT, "at most %d maps may be given", PAC_MAX_PATTERN_MAPS);
    pac_symbol_map *copy = paci_duplicate(ctx, map, 1, sizeof *map);
    if (!copy)
        return PAC_ERR_NOMEM;
    options->maps[options->map_count++] = copy;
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
