/* A twin of the matrix arithmetic that is too simple to be wrong, and inputs that lean on edges. */
#ifndef TEST_GF2_NAIVE_H
#define TEST_GF2_NAIVE_H

#include <stdlib.h>

#include "gf2/matrix.h"
#include "support/support.h"

/* A size up to `most`, often next to a multiple of 64. */
size_t edgy_size(size_t most);

/* Dense, sparse, of low rank, or with columns or rows that are zero or repeat. */
pac_matrix *edgy_matrix(size_t rows, size_t columns);

pac_matrix *random_matrix(size_t rows, size_t columns);

/* From rows of 0s and 1s, separated by "/". */
pac_matrix *parse_matrix(const char *text);

pac_matrix *naive_product(const pac_matrix *a, const pac_matrix *b);
pac_matrix *naive_transpose(const pac_matrix *matrix);

/* The reduced form, with pivots in the first `pivot_columns` columns. */
pac_matrix *naive_reduce(const pac_matrix *matrix, size_t pivot_columns, size_t *rank);
size_t naive_rank(const pac_matrix *matrix);
pac_matrix *naive_kernel(const pac_matrix *matrix);

/* Frees both. */
void expect_equal(pac_matrix *got, pac_matrix *wanted);

TCase *matrix_tests(void);
TCase *product_tests(void);
TCase *elimination_tests(void);
TCase *solve_tests(void);
TCase *system_tests(void);

#endif
