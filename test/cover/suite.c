#include <string.h>

#include "cases.h"

pac_strings *strings_of(const char *const *list)
{
    pac_strings *strings = NULL;
    EXPECT_OK(pac_strings_new(ctx, &strings));
    for (; *list; list++)
        EXPECT_OK(pac_strings_add(ctx, strings, *list, strlen(*list)));
    return strings;
}

void expect_pattern(const pac_pattern *pattern, const char *wanted)
{
    pac_strings *texts = STRINGS(NULL);
    EXPECT_OK(pac_pattern_print(ctx, pattern, texts));
    ck_assert_str_eq(pac_strings_get(texts, 0, NULL), wanted);
    pac_strings_free(texts);
}

pac_symbol_map *map_named(const char *name)
{
    pac_symbol_map *map = NULL;
    EXPECT_OK(pac_symbol_map_parse(ctx, name, strlen(name), &map));
    return map;
}

int main(void)
{
    return test_run("cover", (TCase *[]){set_cover_case(), alignment_case(), greedy_case(), NULL});
}
