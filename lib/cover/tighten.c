#include "cover/tighten.h"

#include "base/bits.h"
#include "base/context.h"

enum {
    MAX_VARIABLES = 256 /* each is compared with all before it */
};

/* One variable's values on the witnesses. */
typedef struct column {
    paci_text values[PACI_MAX_WITNESSES];
    paci_text prefix, suffix; /* trimmed off them all */
    size_t variable;          /* in the tight pattern, if later ones may repeat it */
} column;

static pac_status read_columns(paci_pruner *pruner, const pac_pattern *loose,
                               const paci_witnesses *witnesses, column *columns)
{
    for (size_t row = 0; row < witnesses->count; row++) {
        const pac_status status = paci_pruner_match(pruner, loose, witnesses->lines[row]);
        if (status != PAC_OK)
            return status == PAC_GAVE_UP ? PAC_NO : status;
        for (size_t i = 0; i < loose->variable_count; i++)
            columns[i].values[row] = pruner->match.values[i];
    }
    return PAC_OK;
}

static char byte_from(paci_text text, size_t offset, bool end)
{
    return text.bytes[end ? text.length - 1 - offset : offset];
}

static paci_text trim_side(column *c, size_t rows, bool end)
{
    const paci_text first = c->values[0];
    size_t common = first.length;
    for (size_t row = 1; row < rows; row++) {
        const size_t most = paci_min(common, c->values[row].length);
        for (common = 0; common < most; common++)
            if (byte_from(first, common, end) != byte_from(c->values[row], common, end))
                break;
    }
    for (size_t row = 0; row < rows; row++) {
        c->values[row].bytes += end ? 0 : common;
        c->values[row].length -= common;
    }
    return (paci_text){first.bytes + (end ? first.length - common : 0), common};
}

static size_t distinct_values(const column *c, size_t rows, size_t most)
{
    size_t distinct = 0;
    for (size_t row = 0; row < rows && distinct < most; row++) {
        size_t same = 0;
        while (!paci_text_equal(c->values[same], c->values[row]))
            same++;
        distinct += same == row;
    }
    return distinct;
}

static bool is_image(const column *image, const column *source, size_t rows,
                     const pac_symbol_map *map)
{
    for (size_t row = 0; row < rows; row++)
        if (image->values[row].length != source->values[row].length ||
            !paci_starts_with_image(image->values[row], source->values[row], map))
            return false;
    return true;
}

static pac_status add_slot(pac_context *ctx, column *columns, size_t slot, size_t rows,
                           paci_tightening how, pac_pattern *tight)
{
    column *c = &columns[slot];
    c->variable = SIZE_MAX;
    for (size_t number = 0; number <= how.maps.count; number++) {
        const pac_symbol_map *map = paci_maps_at(how.maps, number);
        for (size_t i = 0; i < slot; i++)
            if (columns[i].variable != SIZE_MAX && is_image(c, &columns[i], rows, map))
                return paci_pattern_add_variable(ctx, tight, columns[i].variable, map);
    }
    if (distinct_values(c, rows, how.distinct) == how.distinct)
        c->variable = tight->variable_count;
    return paci_pattern_add_variable(ctx, tight, tight->variable_count, NULL);
}

static pac_status rebuild(pac_context *ctx, const pac_pattern *loose, column *columns, size_t rows,
                          paci_tightening how, pac_pattern *tight)
{
    paci_pattern_clear(tight);
    for (size_t slot = 0; slot < loose->slot_count; slot++) {
        column *c = &columns[slot];
        if (how.trim && distinct_values(c, rows, 2) == 2) {
            c->prefix = trim_side(c, rows, false);
            c->suffix = trim_side(c, rows, true);
        }
        PACI_TRY(paci_pattern_add_constants(ctx, tight, paci_pattern_run(loose, slot)));
        PACI_TRY(paci_pattern_add_constants(ctx, tight, c->prefix));
        PACI_TRY(add_slot(ctx, columns, slot, rows, how, tight));
        PACI_TRY(paci_pattern_add_constants(ctx, tight, c->suffix));
    }
    PACI_TRY(paci_pattern_add_constants(ctx, tight, paci_pattern_run(loose, loose->slot_count)));
    return paci_pattern_compare_specificity(tight, loose) ? PAC_OK : PAC_NO;
}

pac_status paci_tighten(paci_pruner *pruner, const pac_pattern *loose,
                        const paci_witnesses *witnesses, paci_tightening how, pac_pattern *tight)
{
    if (witnesses->count < how.distinct || loose->variable_count > MAX_VARIABLES)
        return PAC_NO;
    column *columns = paci_allocate_zeroed(pruner->ctx, loose->variable_count, sizeof *columns);
    if (!columns)
        return PAC_ERR_NOMEM;
    pac_status status = read_columns(pruner, loose, witnesses, columns);
    if (status == PAC_OK)
        status = rebuild(pruner->ctx, loose, columns, witnesses->count, how, tight);
    paci_free(columns);
    return status;
}
