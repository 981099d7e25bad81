/* Giving values to all of a pattern's variables, or to some. */
#include "base/context.h"
#include "base/memory.h"
#include "pattern/buffer.h"
#include "pattern/pattern.h"

static pac_status check_values(pac_context *ctx, const pac_pattern *pattern,
                               const pac_strings *values)
{
    for (size_t i = 0; i < values->count; i++)
        if (paci_strings_at(values, i).length < pattern->shortest_value)
            return PACI_FAIL(ctx, PAC_ERR_ARG, "value %zu is empty, which the pattern forbids", i);
    return PAC_OK;
}

static pac_status fill(pac_context *ctx, const pac_pattern *pattern, const pac_strings *values,
                       paci_buffer *line)
{
    for (size_t i = 0; i < pattern->slot_count; i++) {
        PACI_TRY(paci_buffer_add(ctx, line, paci_pattern_run(pattern, i), NULL));
        PACI_TRY(paci_buffer_add(ctx, line, paci_strings_at(values, pattern->slots[i].variable),
                                 paci_slot_map(pattern, i)));
    }
    return paci_buffer_add(ctx, line, paci_pattern_run(pattern, pattern->slot_count), NULL);
}

pac_status pac_pattern_substitute(pac_context *ctx, const pac_pattern *pattern,
                                  const pac_strings *values, pac_strings *lines)
{
    if (!pattern || !values || !lines)
        return PACI_NULL_ARGUMENT(ctx);
    if (values->count != pattern->variable_count)
        return PACI_FAIL(ctx, PAC_ERR_ARG, "the pattern has %zu variables, not %zu",
                         pattern->variable_count, values->count);
    PACI_TRY(check_values(ctx, pattern, values));
    paci_buffer line = {0};
    pac_status status = fill(ctx, pattern, values, &line);
    if (status == PAC_OK)
        status = pac_strings_add(ctx, lines, line.bytes, line.length);
    paci_free(line.bytes);
    return status;
}

/* What becomes of one variable. */
typedef struct fate {
    paci_text value; /* bytes is NULL if it stays a variable */
    size_t number;   /* its number if it does */
} fate;

static pac_status decide_fates(pac_context *ctx, const pac_pattern *pattern,
                               const size_t *variables, const pac_strings *values, fate *fates,
                               pac_strings *names)
{
    for (size_t i = 0; i < values->count; i++) {
        if (variables[i] >= pattern->variable_count || fates[variables[i]].value.bytes)
            return PACI_FAIL(ctx, PAC_ERR_ARG, "variable %zu is out of range or given twice",
                             variables[i]);
        fates[variables[i]].value = paci_strings_at(values, i);
    }
    for (size_t variable = 0; variable < pattern->variable_count; variable++) {
        const paci_text name = paci_pattern_name(pattern, variable);
        fates[variable].number = names->count;
        if (!fates[variable].value.bytes)
            PACI_TRY(pac_strings_add(ctx, names, name.bytes, name.length));
    }
    return PAC_OK;
}

static pac_status build_subpattern(pac_context *ctx, const pac_pattern *pattern, const fate *fates,
                                   paci_buffer *image, pac_pattern *built)
{
    for (size_t i = 0; i < pattern->slot_count; i++) {
        const fate *its = &fates[pattern->slots[i].variable];
        const pac_symbol_map *map = paci_slot_map(pattern, i);
        PACI_TRY(paci_pattern_add_constants(ctx, built, paci_pattern_run(pattern, i)));
        if (!its->value.bytes) {
            PACI_TRY(paci_pattern_add_variable(ctx, built, its->number, map));
            continue;
        }
        image->length = 0;
        PACI_TRY(paci_buffer_add(ctx, image, its->value, map));
        PACI_TRY(paci_pattern_add_constants(ctx, built, (paci_text){image->bytes, image->length}));
    }
    return paci_pattern_add_constants(ctx, built, paci_pattern_run(pattern, pattern->slot_count));
}

pac_status pac_pattern_bind(pac_context *ctx, const pac_pattern *pattern, const size_t *variables,
                            const pac_strings *values, pac_pattern **subpattern)
{
    if (!pattern || !values || (!variables && values->count) || !subpattern)
        return PACI_NULL_ARGUMENT(ctx);
    PACI_TRY(check_values(ctx, pattern, values));
    fate *fates = paci_allocate_zeroed(ctx, pattern->variable_count, sizeof *fates);
    if (!fates)
        return PAC_ERR_NOMEM;
    pac_pattern built = {.shortest_value = pattern->shortest_value};
    paci_buffer image = {0};
    pac_status status = decide_fates(ctx, pattern, variables, values, fates, &built.names);
    if (status == PAC_OK)
        status = build_subpattern(ctx, pattern, fates, &image, &built);
    paci_free(image.bytes);
    paci_free(fates);
    return paci_pattern_hand_over(ctx, status, &built, subpattern);
}
