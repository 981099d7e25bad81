/* What the tests of XOR rules and of bit files share. */
#ifndef TEST_LINEAR_SUITE_H
#define TEST_LINEAR_SUITE_H

#include <stdlib.h>
#include <string.h>

#include "gf2/matrix.h"
#include "support/support.h"

TCase *example_file_tests(void);
TCase *matrix_file_tests(void);
TCase *learning_tests(void);
TCase *wrong_row_tests(void);
TCase *fault_tests(void);
TCase *group_tests(void);
TCase *model_file_tests(void);

pac_source *source_of(const char *text);

/* Rows with / between them, and ? where `known`, which may be NULL, has a 0; for free(). */
char *spell_matrix(const pac_matrix *matrix, const pac_matrix *known);

pac_matrix *random_matrix(size_t rows, size_t columns);

/* The inputs with these outputs. */
pac_examples *examples_from(const pac_matrix *inputs, const pac_matrix *outputs);

pac_examples *examples_in(const char *text);

/* A rule has a row for each output: its mask, then its constant. Applied bit by bit. */
pac_matrix *apply_rule(const pac_matrix *rule, const pac_matrix *inputs);
bool has_rule(const pac_model *model, const pac_matrix *rule, size_t output);

#endif
