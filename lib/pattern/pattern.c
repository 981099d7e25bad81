/* Building, copying and ordering patterns. */
#include "pattern/pattern.h"

#include "base/context.h"
#include "base/memory.h"
#include "pattern/buffer.h"

void paci_pattern_clear(pac_pattern *pattern)
{
    pattern->constant_count = pattern->slot_count = pattern->variable_count = 0;
    pattern->map_count = pattern->names.count = 0;
}

void paci_pattern_release(pac_pattern *pattern)
{
    paci_free(pattern->constants);
    paci_free(pattern->slots);
    paci_free(pattern->maps);
    paci_strings_release(&pattern->names);
    *pattern = (pac_pattern){0};
}

void pac_pattern_free(pac_pattern *pattern)
{
    if (pattern)
        paci_pattern_release(pattern);
    paci_free(pattern);
}

pac_status paci_pattern_hand_over(pac_context *ctx, pac_status status, pac_pattern *built,
                                  pac_pattern **handle)
{
    pac_pattern *made = status == PAC_OK ? paci_duplicate(ctx, built, 1, sizeof *built) : NULL;
    if (!made) {
        paci_pattern_release(built);
        return status == PAC_OK ? PAC_ERR_NOMEM : status;
    }
    *built = (pac_pattern){0};
    *handle = made;
    return PAC_OK;
}

static pac_status refuse(pac_context *ctx, size_t most, const char *what)
{
    return PACI_FAIL(ctx, PAC_ERR_LIMIT, "a pattern may have at most %zu %s", most, what);
}

pac_status paci_pattern_add_constants(pac_context *ctx, pac_pattern *pattern, paci_text constants)
{
    if (!constants.length)
        return PAC_OK;
    if (constants.length > PAC_MAX_PATTERN_LENGTH - pattern->constant_count)
        return refuse(ctx, PAC_MAX_PATTERN_LENGTH, "constant bytes");
    char *bytes = paci_grow(ctx, pattern->constants, &pattern->constant_capacity,
                            pattern->constant_count + constants.length, 1);
    if (!bytes)
        return PAC_ERR_NOMEM;
    pattern->constants = bytes;
    memcpy(bytes + pattern->constant_count, constants.bytes, constants.length);
    pattern->constant_count += constants.length;
    return PAC_OK;
}

/* Equal maps share a number, so that equal patterns have equal slots. */
static pac_status number_map(pac_context *ctx, pac_pattern *pattern, const pac_symbol_map *map,
                             uint16_t *number)
{
    size_t place = 0;
    while (place < pattern->map_count && memcmp(&pattern->maps[place], map, sizeof *map) != 0)
        place++;
    if (place == PAC_MAX_PATTERN_MAPS)
        return refuse(ctx, PAC_MAX_PATTERN_MAPS, "symbol maps");
    if (place == pattern->map_count) {
        pac_symbol_map *maps =
            paci_grow(ctx, pattern->maps, &pattern->map_capacity, place + 1, sizeof *maps);
        if (!maps)
            return PAC_ERR_NOMEM;
        pattern->maps = maps;
        maps[pattern->map_count++] = *map;
    }
    *number = (uint16_t)(place + 1);
    return PAC_OK;
}

pac_status paci_pattern_add_variable(pac_context *ctx, pac_pattern *pattern, size_t variable,
                                     const pac_symbol_map *map)
{
    if (variable > pattern->variable_count)
        return PACI_FAIL(ctx, PAC_ERR_ARG, "variables must be numbered by first use");
    if (pattern->slot_count == PAC_MAX_PATTERN_LENGTH)
        return refuse(ctx, PAC_MAX_PATTERN_LENGTH, "uses of variables");
    paci_slot *slots = paci_grow(ctx, pattern->slots, &pattern->slot_capacity,
                                 pattern->slot_count + 1, sizeof *slots);
    if (!slots)
        return PAC_ERR_NOMEM;
    pattern->slots = slots;
    paci_slot slot = {(uint32_t)pattern->constant_count, (uint32_t)variable, 0, {0}};
    paci_choose_probes(paci_pattern_run(pattern, pattern->slot_count).length, slot.probes);
    if (map && !paci_map_is_identity(map))
        PACI_TRY(number_map(ctx, pattern, map, &slot.map));
    slots[pattern->slot_count++] = slot;
    pattern->variable_count += variable == pattern->variable_count;
    return PAC_OK;
}

static pac_status copy_parts(pac_context *ctx, const pac_pattern *pattern, pac_pattern *copy)
{
    copy->shortest_value = pattern->shortest_value;
    copy->generation = pattern->generation;
    for (size_t i = 0; i < pattern->slot_count; i++) {
        PACI_TRY(paci_pattern_add_constants(ctx, copy, paci_pattern_run(pattern, i)));
        PACI_TRY(paci_pattern_add_variable(ctx, copy, pattern->slots[i].variable,
                                           paci_slot_map(pattern, i)));
    }
    PACI_TRY(paci_pattern_add_constants(ctx, copy, paci_pattern_run(pattern, pattern->slot_count)));
    return paci_strings_add_all(ctx, &copy->names, &pattern->names);
}

pac_status paci_pattern_copy(pac_context *ctx, const pac_pattern *pattern, pac_pattern *copy)
{
    *copy = (pac_pattern){0};
    const pac_status status = copy_parts(ctx, pattern, copy);
    if (status != PAC_OK)
        paci_pattern_release(copy);
    return status;
}

pac_status pac_pattern_copy(pac_context *ctx, const pac_pattern *pattern, pac_pattern **copy)
{
    if (!pattern || !copy)
        return PACI_NULL_ARGUMENT(ctx);
    pac_pattern made;
    const pac_status status = paci_pattern_copy(ctx, pattern, &made);
    made.generation = 0; /* which means something only within its model */
    return paci_pattern_hand_over(ctx, status, &made, copy);
}

size_t pac_pattern_variables(const pac_pattern *pattern)
{
    return pattern ? pattern->variable_count : 0;
}

paci_text paci_pattern_name(const pac_pattern *pattern, size_t variable)
{
    return variable < pattern->names.count ? paci_strings_at(&pattern->names, variable)
                                           : paci_text_of("");
}

const char *pac_pattern_name(const pac_pattern *pattern, size_t variable)
{
    return variable < pac_pattern_variables(pattern) ? paci_pattern_name(pattern, variable).bytes
                                                     : NULL;
}

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

int paci_pattern_compare_specificity(const pac_pattern *a, const pac_pattern *b)
{
    if (a->generation != b->generation)
        return compare_sizes(a->generation, b->generation);
    if (a->constant_count != b->constant_count)
        return compare_sizes(b->constant_count, a->constant_count);
    if (a->variable_count != b->variable_count)
        return compare_sizes(a->variable_count, b->variable_count);
    return compare_sizes(b->slot_count, a->slot_count);
}

static int compare_slots(paci_slot a, paci_slot b)
{
    if (a.at != b.at)
        return compare_sizes(b.at, a.at);
    return a.variable != b.variable ? compare_sizes(a.variable, b.variable)
                                    : compare_sizes(a.map, b.map);
}

int paci_pattern_compare(const pac_pattern *a, const pac_pattern *b)
{
    int order = paci_pattern_compare_specificity(a, b);
    if (!order && a->constant_count)
        order = memcmp(a->constants, b->constants, a->constant_count);
    for (size_t i = 0; !order && i < a->slot_count; i++)
        order = compare_slots(a->slots[i], b->slots[i]);
    if (!order && a->map_count)
        order = memcmp(a->maps, b->maps, a->map_count * sizeof *a->maps);
    return order ? order : compare_sizes(b->shortest_value, a->shortest_value);
}
