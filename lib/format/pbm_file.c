/* Netpbm's bitmaps: P1 has a digit for each bit, and P4 eight bits in a byte, the first highest. */
#include "format/digits.h"
#include "format/lines.h"
#include "format/matrix_file.h"
#include "format/tokens.h"
#include "format/words.h"

static pac_status read_plain(pac_context *ctx, pac_source *source, pac_matrix **matrix)
{
    paci_tokens tokens = {.ctx = ctx, .source = source, .comment_mark = '#'};
    const pac_kernel kernel = pac_context_kernel(ctx);
    size_t columns = 0;
    size_t rows = 0;
    PACI_TRY(paci_token_size(&tokens, "the width", 0, SIZE_MAX, &columns));
    PACI_TRY(paci_token_size(&tokens, "the height", 0, SIZE_MAX, &rows));
    PACI_TRY(paci_blame_size(ctx, source, paci_matrix_new_unset(ctx, rows, columns, matrix)));
    for (size_t i = 0; i < rows && columns; i++) {
        paci_packer packer = {paci_row(*matrix, i), 0, columns};
        memset(packer.row, 0, paci_words(columns) * sizeof *packer.row);
        while (packer.used < columns) {
            const pac_status status = paci_tokens_fill(&tokens);
            if (status == PAC_NO)
                return PACI_BAD_TOKEN(&tokens, "the image is cut short, in row %zu of %zu", i + 1,
                                      rows);
            PACI_TRY(status);
            if (!paci_pack_digits(kernel, &packer, &tokens.line))
                return PACI_BAD_TOKEN(&tokens, "expected 0 or 1, found %s",
                                      paci_quote(tokens.line).text);
            tokens.line = paci_trim(tokens.line);
        }
    }
    return paci_tokens_end(&tokens);
}

static bool is_space(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* A comment counts as the end of its line, and the end of the file as a NUL. */
static pac_status read_header_byte(pac_context *ctx, pac_source *source, char *byte)
{
    for (bool comment = false;; comment = true) {
        size_t length = 0;
        PACI_TRY(pac_source_read(ctx, source, byte, 1, &length));
        if (!length)
            *byte = '\0';
        if (!length || (comment ? *byte == '\n' || *byte == '\r' : *byte != '#'))
            return PAC_OK;
    }
}

/* Also takes the one byte of white space after the number, and leaves it in `byte`. */
static pac_status read_side(pac_context *ctx, pac_source *source, size_t *side, char *byte)
{
    char digits[24];
    size_t count = 0;
    do {
        PACI_TRY(read_header_byte(ctx, source, byte));
        if (!is_space(*byte))
            digits[count++] = *byte;
    } while (count < sizeof digits && (!count || !is_space(*byte)));
    if (!paci_parse_size((paci_text){digits, count}, side))
        return PACI_BAD_INPUT(ctx, source,
                              "P4 must be followed by a width and a height within range");
    return PAC_OK;
}

/* Each row goes straight to its place, and is turned there while it is still in the cache. */
static pac_status read_raster(pac_context *ctx, pac_source *source, const pac_matrix *matrix)
{
    const pac_kernel kernel = pac_context_kernel(ctx);
    const size_t size = paci_divide_up(matrix->columns, 8);
    const size_t words = paci_row_words(matrix);
    for (size_t i = 0; i < matrix->rows && words; i++) {
        uint64_t *row = paci_row(matrix, i);
        size_t length = 0;
        row[words - 1] = 0;
        PACI_TRY(pac_source_read(ctx, source, (char *)row, size, &length));
        if (length < size)
            return PACI_BAD_INPUT(ctx, source, "the image is cut short, in row %zu of %zu", i + 1,
                                  matrix->rows);
        paci_pack_bytes(kernel, row, row, words);
        row[words - 1] &= paci_last_word_mask(matrix->columns);
    }
    return PAC_OK;
}

static pac_status read_raw(pac_context *ctx, pac_source *source, pac_matrix **matrix)
{
    size_t columns = 0;
    size_t rows = 0;
    char space = '\0';
    PACI_TRY(read_side(ctx, source, &columns, &space));
    PACI_TRY(read_side(ctx, source, &rows, &space));
    PACI_TRY(paci_blame_size(ctx, source, paci_matrix_new_unset(ctx, rows, columns, matrix)));
    PACI_TRY(read_raster(ctx, source, *matrix));
    paci_text rest;
    PACI_TRY(pac_source_peek(ctx, source, 2, &rest.bytes, &rest.length));
    /* After a header that ends with CRLF, the byte left over shows that every row is shifted. */
    if (rest.length && (space == '\r' || !paci_text_equal(rest, paci_text_of("\n"))))
        return PACI_BAD_INPUT(ctx, source, "bytes follow the image%s",
                              space == '\r' ? "; its header must not end with CRLF" : "");
    return PAC_OK;
}

pac_status paci_read_pbm(pac_context *ctx, pac_source *source, pac_matrix **matrix)
{
    char magic[2] = "";
    size_t length = 0;
    PACI_TRY(pac_source_read(ctx, source, magic, sizeof magic, &length));
    if (magic[0] != 'P' || (magic[1] != '1' && magic[1] != '4'))
        return PACI_BAD_INPUT(ctx, source, "a PBM starts with P1 or P4, not %s",
                              paci_quote((paci_text){magic, length}).text);
    return magic[1] == '1' ? read_plain(ctx, source, matrix) : read_raw(ctx, source, matrix);
}
