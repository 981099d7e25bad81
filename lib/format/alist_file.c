/* alist: the sizes, the weights, the rows of each column, and then the columns of each row. */
#include "base/memory.h"
#include "format/matrix_file.h"
#include "format/tokens.h"

typedef struct alist {
    paci_tokens tokens;
    size_t columns, rows;
    size_t *weights; /* of the columns and then of the rows; grown as the file bears them out */
    size_t capacity;
    pac_matrix *matrix;
} alist;

static pac_status read_header(alist *file)
{
    paci_tokens *tokens = &file->tokens;
    size_t largest = 0;
    PACI_TRY(paci_token_size(tokens, "the number of columns", 0, SIZE_MAX, &file->columns));
    PACI_TRY(paci_token_size(tokens, "the number of rows", 0, SIZE_MAX, &file->rows));
    if (tokens->line.length)
        return PACI_BAD_TOKEN(tokens, "the first line of a binary alist has two numbers only");
    PACI_TRY(paci_blame_size(tokens->ctx, tokens->source,
                             paci_check_size(tokens->ctx, paci_max(file->rows, 1),
                                             file->columns / 8 + 1, "the matrix")));
    PACI_TRY(paci_token_size(tokens, "the largest column weight", 0, SIZE_MAX, &largest));
    return paci_token_size(tokens, "the largest row weight", 0, SIZE_MAX, &largest);
}

static pac_status read_weights(alist *file)
{
    for (size_t i = 0; i < file->columns || i - file->columns < file->rows; i++) {
        size_t *weights =
            paci_grow(file->tokens.ctx, file->weights, &file->capacity, i + 1, sizeof *weights);
        if (!weights)
            return PAC_ERR_NOMEM;
        file->weights = weights;
        const bool column = i < file->columns;
        PACI_TRY(paci_token_size(&file->tokens, column ? "a column's weight" : "a row's weight", 0,
                                 column ? file->rows : file->columns, &weights[i]));
    }
    return PAC_OK;
}

/* Indices start at 1, so a 0 can only be padding. */
static pac_status skip_padding(paci_tokens *tokens)
{
    for (;;) {
        PACI_TRY(paci_tokens_fill(tokens));
        const paci_text line = tokens->line;
        paci_text word;
        PACI_TRY(paci_token_word(tokens, "", &word));
        if (!paci_text_equal(word, paci_text_of("0"))) {
            tokens->line = line;
            return PAC_OK;
        }
    }
}

static pac_status read_index(paci_tokens *tokens, const char *what, size_t count, size_t *index)
{
    const pac_status status = skip_padding(tokens);
    if (status != PAC_NO)
        PACI_TRY(status);
    PACI_TRY(paci_token_size(tokens, what, 1, count, index));
    --*index;
    return PAC_OK;
}

static pac_status read_columns(alist *file)
{
    for (size_t column = 0; column < file->columns; column++) {
        for (size_t i = 0; i < file->weights[column]; i++) {
            size_t row = 0;
            PACI_TRY(read_index(&file->tokens, "a row's number", file->rows, &row));
            if (paci_bit(paci_row(file->matrix, row), column))
                return PACI_BAD_TOKEN(&file->tokens, "column %zu lists row %zu twice", column + 1,
                                      row + 1);
            paci_set_bit(paci_row(file->matrix, row), column);
        }
    }
    return PAC_OK;
}

/* The second half says the same again, and some writers leave it out. */
static pac_status check_rows(alist *file)
{
    const pac_status status = skip_padding(&file->tokens);
    if (status != PAC_NO)
        PACI_TRY(status);
    for (size_t row = 0; row < file->rows; row++) {
        const uint64_t *bits = paci_row(file->matrix, row);
        const size_t weight = file->weights[file->columns + row];
        size_t found = 0;
        for (size_t at = 0; (at = paci_next_bit(bits, at, file->columns)) < file->columns; at++)
            found++;
        if (found != weight)
            return PACI_BAD_TOKEN(&file->tokens, "row %zu has weight %zu, but %zu columns list it",
                                  row + 1, weight, found);
        for (size_t i = 0; i < weight && status == PAC_OK; i++) {
            size_t column = 0;
            PACI_TRY(read_index(&file->tokens, "a column's number", file->columns, &column));
            if (!paci_bit(bits, column))
                return PACI_BAD_TOKEN(&file->tokens,
                                      "row %zu lists column %zu, which does not list it", row + 1,
                                      column + 1);
        }
    }
    return PAC_OK;
}

static pac_status read_file(alist *file)
{
    paci_tokens *tokens = &file->tokens;
    PACI_TRY(read_header(file));
    PACI_TRY(read_weights(file));
    PACI_TRY(
        paci_blame_size(tokens->ctx, tokens->source,
                        pac_matrix_new(tokens->ctx, file->rows, file->columns, &file->matrix)));
    PACI_TRY(read_columns(file));
    PACI_TRY(check_rows(file));
    const pac_status status = skip_padding(tokens);
    return status == PAC_OK ? paci_tokens_end(tokens) : status == PAC_NO ? PAC_OK : status;
}

pac_status paci_read_alist(pac_context *ctx, pac_source *source, pac_matrix **matrix)
{
    alist file = {.tokens = {.ctx = ctx, .source = source, .comment_mark = '#'}};
    const pac_status status = read_file(&file);
    paci_free(file.weights);
    *matrix = file.matrix;
    return status;
}
