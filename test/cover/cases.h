/* The cases of the suite, and what they share. */
#ifndef TEST_COVER_CASES_H
#define TEST_COVER_CASES_H

#include "support/support.h"

TCase *set_cover_case(void);
TCase *alignment_case(void);
TCase *greedy_case(void);

/* The strings up to a NULL. */
pac_strings *strings_of(const char *const *list);
#define STRINGS(...) strings_of((const char *const[]){__VA_ARGS__, NULL})

void expect_pattern(const pac_pattern *pattern, const char *wanted);
pac_symbol_map *map_named(const char *name);

#endif
