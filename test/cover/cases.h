/* The cases of the suite, and what they share. */
#ifndef TEST_COVER_CASES_H
#define TEST_COVER_CASES_H

#include "support/support.h"

TCase *set_cover_case(void);
TCase *alignment_case(void);
TCase *greedy_case(void);
TCase *cover_case(void);
TCase *text_case(void);
TCase *strings_case(void);
TCase *faults_case(void);

/* The strings up to a NULL. */
pac_strings *strings_of(const char *const *list);
#define STRINGS(...) strings_of((const char *const[]){__VA_ARGS__, NULL})

/* From lines of LABEL<TAB>TEXT up to a NULL. */
pac_examples *examples_of(pac_examples_kind kind, const char *const *lines);
#define SIGNED(...)   examples_of(PAC_EXAMPLES_SIGNED, (const char *const[]){__VA_ARGS__, NULL})
#define LABELLED(...) examples_of(PAC_EXAMPLES_LABELLED, (const char *const[]){__VA_ARGS__, NULL})

/* Adds one such line. */
void add_example(pac_examples *examples, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Frees the examples. */
pac_model *learn_from(pac_examples *examples, const pac_cover_options *options);

/* The label, or "?". */
const char *answer(const pac_model *model, const char *line);

/* A random string of the letters, which lasts for eight calls. */
const char *random_word(const char *letters, size_t shortest, size_t longest);

void expect_pattern(const pac_pattern *pattern, const char *wanted);
pac_symbol_map *map_named(const char *name);

#endif
