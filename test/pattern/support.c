#include "suite.h"

#include <stdlib.h>

pac_pattern *parsed(const char *text, unsigned flags)
{
    pac_pattern *pattern = NULL;
    EXPECT_OK(pac_pattern_parse(ctx, text, strlen(text), flags, &pattern));
    return pattern;
}

pac_strings *strings_of(const char *const *strings)
{
    pac_strings *list = NULL;
    EXPECT_OK(pac_strings_new(ctx, &list));
    for (; *strings; strings++)
        EXPECT_OK(pac_strings_add(ctx, list, *strings, strlen(*strings)));
    return list;
}

void expect_prints(const pac_pattern *pattern, const char *wanted)
{
    pac_strings texts = {0};
    EXPECT_OK(pac_pattern_print(ctx, pattern, &texts));
    ck_assert_str_eq(pac_strings_get(&texts, 0, NULL), wanted);
    paci_strings_release(&texts);
}

void expect_value(const pac_match *match, size_t variable, const char *wanted)
{
    paci_text value;
    value.bytes = pac_match_value(match, variable, &value.length);
    ck_assert_msg(value.bytes && paci_text_equal(value, paci_text_of(wanted)),
                  "variable %zu is %s, not \"%s\"", variable, paci_quote(value).text, wanted);
}

static char random_byte(const recipe *how)
{
    return how->alphabet[test_below(strlen(how->alphabet))];
}

static void add_random_run(const recipe *how, pac_pattern *pattern)
{
    for (size_t left = test_below(3) ? test_below(how->longest_run + 1) : 0; left; left--) {
        const char byte = random_byte(how);
        EXPECT_OK(paci_pattern_add_constants(ctx, pattern, (paci_text){&byte, 1}));
    }
}

pac_pattern *random_pattern(const recipe *how)
{
    static const char *const maps[] = {"ab>ba", "abc>bca"};
    pac_pattern *pattern = parsed("", test_below(2) ? PAC_PATTERN_NONEMPTY : 0);
    add_random_run(how, pattern);
    for (size_t left = test_below(how->most_slots + 1); left; left--) {
        pac_symbol_map map;
        EXPECT_OK(paci_map_read(ctx, paci_text_of(maps[test_below(2)]), "", &map));
        const size_t count = pattern->variable_count;
        const size_t variable = test_below(100) < how->repeat_percent ? test_below(count) : count;
        EXPECT_OK(paci_pattern_add_variable(ctx, pattern, variable,
                                            test_below(100) < how->map_percent ? &map : NULL));
        add_random_run(how, pattern);
    }
    return pattern;
}

char *random_line(const recipe *how, const pac_pattern *pattern, size_t *length)
{
    pac_strings values = {0};
    pac_strings lines = {0};
    for (size_t i = 0; i < pattern->variable_count; i++) {
        char value[256];
        const size_t size = pattern->shortest_value + test_below(how->longest_value + 1);
        for (size_t j = 0; j < size; j++)
            value[j] = random_byte(how);
        EXPECT_OK(pac_strings_add(ctx, &values, value, size));
    }
    EXPECT_OK(pac_pattern_substitute(ctx, pattern, &values, &lines));
    pac_strings_get(&lines, 0, length);
    const size_t at = test_below(*length);
    const size_t edit = *length ? test_below(6) : SIZE_MAX;
    if (edit == 0)
        lines.bytes[at] = random_byte(how);
    if (edit == 1)
        memmove(lines.bytes + at, lines.bytes + at + 1, --*length - at);
    if (edit == 2)
        memmove(lines.bytes + at + 1, lines.bytes + at, (*length)++ - at);
    char *line = malloc(*length ? *length : 1);
    EXPECT(line);
    memcpy(line, lines.bytes, *length);
    paci_strings_release(&values);
    paci_strings_release(&lines);
    return line;
}

static bool take(paci_text *line, paci_text wanted, const pac_symbol_map *map)
{
    for (size_t i = 0; i < wanted.length; i++, line->bytes++, line->length--)
        if (!line->length || *line->bytes != paci_map_byte(map, wanted.bytes[i]))
            return false;
    return true;
}

static bool naive_from(const pac_pattern *pattern, size_t slot, paci_text line, pac_strings *values)
{
    if (!take(&line, paci_pattern_run(pattern, slot), NULL))
        return false;
    if (slot == pattern->slot_count)
        return !line.length;
    const size_t variable = pattern->slots[slot].variable;
    const pac_symbol_map *map = paci_slot_map(pattern, slot);
    if (variable < values->count)
        return take(&line, paci_strings_at(values, variable), map) &&
               naive_from(pattern, slot + 1, line, values);
    char value[4096];
    EXPECT(line.length < sizeof value);
    for (size_t size = 0; size <= line.length; size++) {
        if (size)
            value[size - 1] = paci_unmap_byte(map, line.bytes[size - 1]);
        values->count = variable;
        EXPECT_OK(pac_strings_add(ctx, values, value, size));
        const paci_text rest = {line.bytes + size, line.length - size};
        if (size >= pattern->shortest_value && naive_from(pattern, slot + 1, rest, values))
            return true;
    }
    return false;
}

bool naive_match(const pac_pattern *pattern, paci_text line, pac_strings *values)
{
    values->count = 0;
    return naive_from(pattern, 0, line, values);
}

void expect_values(const pac_match *match, const pac_strings *values)
{
    for (size_t i = 0; i <= values->count; i++) {
        paci_text value;
        value.bytes = pac_match_value(match, i, &value.length);
        EXPECT(i < values->count ? paci_text_equal(value, paci_strings_at(values, i))
                                 : !value.bytes);
    }
}
