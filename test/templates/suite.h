#ifndef TEST_TEMPLATES_SUITE_H
#define TEST_TEMPLATES_SUITE_H

#include "support/support.h"

TCase *fields_case(void);
TCase *grouping_case(void);
TCase *learner_case(void);
TCase *stream_case(void);

/* Adds `count` lines made from the recipe. In it, # is a new number, @ a new made-up name, ^ the
 * last name again, and {a|b} each of its choices in turn. */
void add_lines(pac_examples *examples, size_t count, const char *recipe);

pac_examples *no_lines(void);

/* "?" for a line that is unknown. */
const char *label_of(const pac_model *model, const char *line);

void expect_all_match(const pac_model *model, const pac_examples *examples);

#endif
