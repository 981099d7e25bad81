/* Spelling a find of BEAM as a pattern, in its plainest form. */
#include "base/context.h"
#include "cover/beam.h"

void paci_beam_spell(const paci_beam *beam, size_t find, paci_beam_spelling *spelling)
{
    const paci_beam_find *it = &beam->finds[find];
    spelling->score = it->score;
    spelling->gain = it->gain;
    spelling->lines = it->lines;
    spelling->count = 0;
    for (size_t step = it->step; step; step = beam->steps[step].previous)
        spelling->count++;
    size_t at = spelling->count;
    for (size_t step = it->step; step; step = beam->steps[step].previous)
        spelling->symbols[--at] = beam->steps[step].symbol;
}

static bool is_use(const paci_beam_spelling *s, size_t at, uint8_t variable)
{
    return at < s->count && s->symbols[at].is_variable && s->symbols[at].value == variable;
}

/* Whether `second` comes always and only after `first`. The two are then one variable, which the
 * search split to get past its bound on a value's length. */
static bool is_tail_of(const paci_beam_spelling *s, uint8_t first, uint8_t second)
{
    for (size_t at = 0; at <= s->count; at++) {
        const bool after_first = is_use(s, at - 1, first);
        if (after_first != is_use(s, at, second) ||
            (after_first && s->symbols[at - 1].map != s->symbols[at].map))
            return false;
    }
    return true;
}

static void drop_tails(paci_beam_spelling *s)
{
    for (size_t at = 1; at < s->count;) {
        const paci_beam_symbol first = s->symbols[at - 1];
        const paci_beam_symbol second = s->symbols[at];
        if (!first.is_variable || !second.is_variable ||
            !is_tail_of(s, first.value, second.value)) {
            at++;
            continue;
        }
        size_t kept = at;
        for (size_t i = at; i < s->count; i++)
            if (!is_use(s, i, second.value))
                s->symbols[kept++] = s->symbols[i];
        s->count = kept;
    }
}

/* The map that takes a value as it first appears to how it appears here. */
static pac_symbol_map map_between(const pac_symbol_map *first, const pac_symbol_map *here)
{
    pac_symbol_map map;
    for (size_t byte = 0; byte < PACI_BYTE_VALUES; byte++) {
        map.image[byte] = (unsigned char)paci_map_byte(here, paci_unmap_byte(first, (char)byte));
        map.preimage[map.image[byte]] = (unsigned char)byte;
    }
    return map;
}

pac_status paci_beam_pattern(const paci_beam *beam, const paci_beam_spelling *spelling,
                             pac_pattern *pattern)
{
    pac_context *ctx = beam->pruner->ctx;
    paci_beam_spelling s = {.count = spelling->count};
    for (size_t i = 0; i < s.count; i++)
        s.symbols[i] = spelling->symbols[beam->shape.reversed ? s.count - 1 - i : i];
    drop_tails(&s);
    paci_pattern_clear(pattern);
    size_t numbers[PAC_MAX_COVER_VARIABLES] = {0}; /* in the pattern, from 1 */
    uint8_t first_maps[PAC_MAX_COVER_VARIABLES] = {0};
    for (const paci_beam_symbol *symbol = s.symbols; symbol < s.symbols + s.count; symbol++) {
        if (!symbol->is_variable) {
            const paci_text byte = {(const char *)&symbol->value, 1};
            PACI_TRY(paci_pattern_add_constants(ctx, pattern, byte));
            continue;
        }
        if (!numbers[symbol->value]) {
            numbers[symbol->value] = pattern->variable_count + 1;
            first_maps[symbol->value] = symbol->map;
        }
        const pac_symbol_map map = map_between(paci_maps_at(beam->maps, first_maps[symbol->value]),
                                               paci_maps_at(beam->maps, symbol->map));
        PACI_TRY(paci_pattern_add_variable(ctx, pattern, numbers[symbol->value] - 1, &map));
    }
    return PAC_OK;
}
