/* The layout of a list of pieces. Inside the library a piece may have terms at any stage; a list is
 * "ordered" if they all follow the stage that it tests, and the stages tested never rise. */
#ifndef PACI_PROGRAM_PIECES_H
#define PACI_PROGRAM_PIECES_H

#include <paclearn/width2.h>

#include "program/sample.h"

#define PACI_NO_STAGE SIZE_MAX

typedef struct paci_piece {
    size_t stage, symbol; /* PACI_NO_STAGE and 0 for a piece that always applies */
    bool constant;
    size_t rows, spare;
} paci_piece;

struct pac_pieces {
    size_t length, symbols;
    paci_piece *items;
    size_t count, capacity;
    pac_matrix *terms; /* for each piece, the features that it adds */
};

pac_status paci_pieces_new(pac_context *ctx, size_t length, size_t symbols, pac_pieces **pieces);

/* The new piece has no terms; `terms` receives the row in which to mark them. */
pac_status paci_pieces_append(pac_context *ctx, pac_pieces *pieces, paci_piece piece,
                              uint64_t **terms);

/* Makes the last piece apply always, adding one if there is none. */
pac_status paci_pieces_close(pac_context *ctx, pac_pieces *pieces);

/* Sets `values`, a set of rows, to the rows of the sample on which the list gives 1. */
pac_status paci_pieces_run(pac_context *ctx, const pac_pieces *pieces,
                           const paci_bit_sample *sample, uint64_t *values);

/* The bits of chance that the choice of a stage and a symbol can use up. */
size_t paci_choice_bits(size_t length, size_t symbols);

/* The spare equations that make one piece among all those choices convincing. */
size_t paci_convincing_spare(size_t length, size_t symbols);

/* The rows of the pieces that have fewer. */
size_t paci_pieces_doubtful_rows(const pac_pieces *pieces);

/* The rows that were not spare: those that it takes to state the pieces. */
size_t paci_pieces_needed_rows(const pac_pieces *pieces);

/* The first stage from `stage` on at which a piece has a term, or the length. */
size_t paci_next_term_stage(const pac_pieces *pieces, size_t piece, size_t stage);

/* A copy with `length` stages, in which stage k has become stage to[k]. */
pac_status paci_pieces_move(pac_context *ctx, const pac_pieces *pieces, const size_t *to,
                            size_t length, pac_pieces **moved);

typedef enum paci_order {
    PACI_ORDER_FORWARD,
    PACI_ORDER_REVERSE,
    PACI_ORDER_ANY
} paci_order;

/* An ordered copy, whose stage k is stage order[k] of the list. Some stages may come more than
 * once. The order is the one wanted, if that will do. */
pac_status paci_pieces_arrange(pac_context *ctx, const pac_pieces *pieces, paci_order wanted,
                               pac_pieces **ordered, size_t **order);

/* The program of an ordered list. States 2i and 2i + 1 are a pair of tracks, shared by the pieces
 * that have begun and have the same terms from there on; the odd ones accept. */
pac_status paci_pieces_glue(pac_context *ctx, const pac_pieces *pieces, pac_program **program);
pac_status paci_pieces_width(pac_context *ctx, const pac_pieces *pieces, size_t *width);

#endif
