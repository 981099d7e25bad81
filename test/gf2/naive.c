#include "gf2/naive.h"

size_t edgy_size(size_t most)
{
    const size_t size = test_below(test_below(4) ? most + 1 : 20);
    return paci_min(test_below(2) ? size : size / 64 * 64 + 63 + test_below(3), most);
}

static pac_matrix *zeros(size_t rows, size_t columns)
{
    pac_matrix *matrix = NULL;
    EXPECT_OK(pac_matrix_new(ctx, rows, columns, &matrix));
    return matrix;
}

pac_matrix *random_matrix(size_t rows, size_t columns)
{
    pac_matrix *matrix = NULL;
    EXPECT_OK(pac_matrix_new_random(ctx, rows, columns, rng, &matrix));
    return matrix;
}

static bool bit_at(const pac_matrix *matrix, size_t row, size_t column)
{
    return paci_bit(paci_row(matrix, row), column);
}

static void put(pac_matrix *matrix, size_t row, size_t column, bool bit)
{
    EXPECT_OK(pac_matrix_set(ctx, matrix, row, column, bit));
}

static void add_row(const pac_matrix *to, size_t row, const pac_matrix *from, size_t other)
{
    for (size_t i = 0; i < paci_row_words(to); i++)
        paci_row(to, row)[i] ^= paci_row(from, other)[i];
}

static void spoil_columns(pac_matrix *matrix)
{
    const size_t count = 1 + test_below(test_below(2) ? 3 : matrix->columns);
    for (size_t done = 0; done < count; done++) {
        const size_t column = test_below(matrix->columns);
        const size_t other = test_below(matrix->columns);
        const bool zero = test_below(2);
        for (size_t i = 0; i < matrix->rows; i++)
            put(matrix, i, column, !zero && bit_at(matrix, i, other));
    }
}

pac_matrix *edgy_matrix(size_t rows, size_t columns)
{
    const size_t kind = rows && columns ? test_below(6) : 0;
    if (kind == 1) {
        const size_t rank = edgy_size(paci_min(rows, columns));
        pac_matrix *left = random_matrix(rows, rank);
        pac_matrix *right = random_matrix(rank, columns);
        pac_matrix *product = naive_product(left, right);
        pac_matrix_free(left);
        pac_matrix_free(right);
        return product;
    }
    pac_matrix *matrix = kind == 2 ? zeros(rows, columns) : random_matrix(rows, columns);
    for (size_t i = kind == 2 ? test_below(2 * (rows + columns)) : 0; i > 0; i--)
        put(matrix, test_below(rows), test_below(columns), true);
    if (kind == 3 || kind == 4)
        spoil_columns(matrix);
    for (size_t i = kind == 4 ? test_below(rows) : 0; i > 0; i--)
        memmove(paci_row(matrix, i), paci_row(matrix, test_below(i)), 8 * paci_row_words(matrix));
    return matrix;
}

pac_matrix *parse_matrix(const char *text)
{
    const size_t columns = strcspn(text, "/");
    pac_matrix *matrix = zeros((strlen(text) + 1) / (columns + 1), columns);
    for (size_t i = 0; i < matrix->rows; i++)
        for (size_t j = 0; j < columns; j++)
            put(matrix, i, j, text[i * (columns + 1) + j] == '1');
    return matrix;
}

pac_matrix *naive_product(const pac_matrix *a, const pac_matrix *b)
{
    pac_matrix *product = zeros(a->rows, b->columns);
    for (size_t i = 0; i < a->rows; i++)
        for (size_t j = 0; j < a->columns; j++)
            if (bit_at(a, i, j))
                add_row(product, i, b, j);
    return product;
}

pac_matrix *naive_transpose(const pac_matrix *matrix)
{
    pac_matrix *transpose = zeros(matrix->columns, matrix->rows);
    for (size_t i = 0; i < matrix->rows; i++)
        for (size_t j = 0; j < matrix->columns; j++)
            if (bit_at(matrix, i, j))
                paci_set_bit(paci_row(transpose, j), i);
    return transpose;
}

pac_matrix *naive_reduce(const pac_matrix *matrix, size_t pivot_columns, size_t *rank)
{
    pac_matrix *form = NULL;
    EXPECT_OK(pac_matrix_copy(ctx, matrix, &form));
    *rank = 0;
    for (size_t column = 0; column < pivot_columns; column++) {
        size_t pivot = *rank;
        while (pivot < form->rows && !bit_at(form, pivot, column))
            pivot++;
        if (pivot == form->rows)
            continue;
        if (pivot != *rank)
            add_row(form, *rank, form, pivot);
        for (size_t i = 0; i < form->rows; i++)
            if (i != *rank && bit_at(form, i, column))
                add_row(form, i, form, *rank);
        ++*rank;
    }
    return form;
}

size_t naive_rank(const pac_matrix *matrix)
{
    size_t rank = 0;
    pac_matrix_free(naive_reduce(matrix, matrix->columns, &rank));
    return rank;
}

pac_matrix *naive_kernel(const pac_matrix *matrix)
{
    size_t rank = 0;
    pac_matrix *form = naive_reduce(matrix, matrix->columns, &rank);
    pac_matrix *kernel = zeros(matrix->columns - rank, matrix->columns);
    size_t *pivots = malloc((rank + 1) * sizeof *pivots);
    for (size_t column = 0, found = 0; column < matrix->columns; column++) {
        if (found < rank && bit_at(form, found, column)) {
            pivots[found++] = column;
            continue;
        }
        put(kernel, column - found, column, true);
        for (size_t i = 0; i < found; i++)
            if (bit_at(form, i, column))
                put(kernel, column - found, pivots[i], true);
    }
    free(pivots);
    pac_matrix_free(form);
    return kernel;
}

void expect_equal(pac_matrix *got, pac_matrix *wanted)
{
    if (!pac_matrix_equal(got, wanted))
        ck_abort_msg("a %zu x %zu result differs from the %zu x %zu one wanted on the %s kernel",
                     got->rows, got->columns, wanted->rows, wanted->columns,
                     pac_kernel_name(pac_context_kernel(ctx)));
    pac_matrix_free(got);
    pac_matrix_free(wanted);
}
