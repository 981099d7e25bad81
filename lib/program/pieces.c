#include "program/pieces.h"

#include "base/context.h"
#include "base/memory.h"

pac_status paci_pieces_new(pac_context *ctx, size_t length, size_t symbols, pac_pieces **pieces)
{
    PACI_TRY(paci_check_size(ctx, length, symbols, "a row of features"));
    pac_pieces *made = paci_allocate(ctx, 1, sizeof *made);
    if (!made)
        return PAC_ERR_NOMEM;
    *made = (pac_pieces){.length = length, .symbols = symbols};
    const pac_status status =
        pac_matrix_new(ctx, 0, paci_first_feature(symbols, length), &made->terms);
    if (status == PAC_OK)
        *pieces = made;
    else
        pac_pieces_free(made);
    return status;
}

void pac_pieces_free(pac_pieces *pieces)
{
    if (!pieces)
        return;
    paci_free(pieces->items);
    pac_matrix_free(pieces->terms);
    paci_free(pieces);
}

pac_status paci_pieces_append(pac_context *ctx, pac_pieces *pieces, paci_piece piece,
                              uint64_t **terms)
{
    paci_piece *items =
        paci_grow(ctx, pieces->items, &pieces->capacity, pieces->count + 1, sizeof *items);
    if (!items)
        return PAC_ERR_NOMEM;
    pieces->items = items;
    PACI_TRY(paci_matrix_reserve(ctx, pieces->terms, pieces->count + 1));
    *terms = paci_row(pieces->terms, pieces->count);
    memset(*terms, 0, paci_row_words(pieces->terms) * sizeof **terms);
    items[pieces->count] = piece;
    pieces->terms->rows = ++pieces->count;
    return PAC_OK;
}

pac_status paci_pieces_close(pac_context *ctx, pac_pieces *pieces)
{
    uint64_t *terms = NULL;
    if (!pieces->count)
        PACI_TRY(paci_pieces_append(ctx, pieces, (paci_piece){0}, &terms));
    pieces->items[pieces->count - 1].stage = PACI_NO_STAGE;
    pieces->items[pieces->count - 1].symbol = 0;
    return PAC_OK;
}

pac_status paci_pieces_run(pac_context *ctx, const pac_pieces *pieces,
                           const paci_bit_sample *sample, uint64_t *values)
{
    const size_t words = paci_words(sample->rows);
    uint64_t *open = paci_allocate(ctx, 2 * words, sizeof *open);
    if (!open)
        return PAC_ERR_NOMEM;
    paci_fill_rows(open, sample->rows);
    memset(values, 0, words * sizeof *values);
    pac_status status = PAC_OK;
    for (size_t i = 0; i < pieces->count && status == PAC_OK; i++) {
        const paci_piece *piece = &pieces->items[i];
        uint64_t *chosen = piece->stage == PACI_NO_STAGE ? open : open + words;
        if (chosen != open &&
            !paci_bit_sample_select(sample, open, piece->stage, piece->symbol, chosen))
            continue;
        for (size_t j = 0; j < words && piece->constant; j++)
            values[j] |= chosen[j];
        paci_bit_sample_add(sample, chosen, paci_row(pieces->terms, i), values);
        paci_remove_rows(open, chosen, sample->rows);
        status = paci_progress(ctx, "predicting", i, pieces->count);
    }
    paci_free(open);
    return status;
}

size_t paci_choice_bits(size_t length, size_t symbols)
{
    return paci_bit_length((uint64_t)length * symbols);
}

size_t paci_convincing_spare(size_t length, size_t symbols)
{
    return paci_choice_bits(length, symbols) + 4;
}

size_t paci_pieces_doubtful_rows(const pac_pieces *pieces)
{
    size_t rows = 0;
    for (size_t i = 0; i < pieces->count; i++)
        if (pieces->items[i].spare < paci_convincing_spare(pieces->length, pieces->symbols))
            rows += pieces->items[i].rows;
    return rows;
}

size_t paci_pieces_needed_rows(const pac_pieces *pieces)
{
    size_t rows = 0;
    for (size_t i = 0; i < pieces->count; i++)
        rows += pieces->items[i].rows - pieces->items[i].spare;
    return rows;
}

size_t pac_pieces_count(const pac_pieces *pieces)
{
    return pieces ? pieces->count : 0;
}

static paci_piece piece_at(const pac_pieces *pieces, size_t piece)
{
    return piece < pac_pieces_count(pieces) ? pieces->items[piece]
                                            : (paci_piece){.stage = PACI_NO_STAGE};
}

size_t pac_pieces_stage(const pac_pieces *pieces, size_t piece)
{
    return piece_at(pieces, piece).stage;
}

size_t pac_pieces_symbol(const pac_pieces *pieces, size_t piece)
{
    return piece_at(pieces, piece).symbol;
}

bool pac_pieces_constant(const pac_pieces *pieces, size_t piece)
{
    return piece_at(pieces, piece).constant;
}

size_t pac_pieces_rows(const pac_pieces *pieces, size_t piece)
{
    return piece_at(pieces, piece).rows;
}

size_t pac_pieces_spare(const pac_pieces *pieces, size_t piece)
{
    return piece_at(pieces, piece).spare;
}

bool pac_pieces_adds(const pac_pieces *pieces, size_t piece, size_t stage, size_t symbol)
{
    if (piece >= pac_pieces_count(pieces) || stage >= pieces->length || symbol >= pieces->symbols)
        return false;
    const uint64_t *terms = paci_row(pieces->terms, piece);
    const size_t first = paci_first_feature(pieces->symbols, stage);
    bool sum = false;
    for (size_t t = symbol; t; t = (t - 1) & symbol)
        sum ^= paci_bit(terms, first + t - 1);
    return sum;
}
