/* The cases of the pattern suite, and what they share. */
#ifndef TEST_PATTERN_SUITE_H
#define TEST_PATTERN_SUITE_H

#include "pattern/match.h"
#include "support/support.h"

TCase *syntax_case(void);
TCase *match_case(void);
TCase *set_case(void);
TCase *distribution_case(void);
TCase *model_case(void);

pac_pattern *parsed(const char *text, unsigned flags);

/* The strings up to a NULL. */
pac_strings *strings_of(const char *const *strings);
#define STRINGS(...) strings_of((const char *const[]){__VA_ARGS__, NULL})

void expect_prints(const pac_pattern *pattern, const char *wanted);
void expect_value(const pac_match *match, size_t variable, const char *wanted);

typedef struct recipe {
    const char *alphabet;
    size_t most_slots, longest_run, longest_value;
    size_t repeat_percent, map_percent;
} recipe;

pac_pattern *random_pattern(const recipe *how);

/* A line of the pattern, which may then be edited. It is for free(), and has a block of its very
 * size, so that the sanitizers see any read outside it. */
char *random_line(const recipe *how, const pac_pattern *pattern, size_t *length);

/* Tries every length for every variable, shortest first. */
bool naive_match(const pac_pattern *pattern, paci_text line, pac_strings *values);
void expect_values(const pac_match *match, const pac_strings *values);

#endif
