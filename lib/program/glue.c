/* The second phase of Figure 3: joining the pieces into one program. */
#include "base/context.h"
#include "base/memory.h"
#include "program/pieces.h"

/* Which pair of tracks each piece runs on, between two stages. Pairs are numbered from the last
 * piece up, so a stage at which no piece has a test or a term keeps the numbers. */
typedef struct sharing {
    size_t first; /* the pieces before this one have not begun */
    size_t pairs;
    size_t *pair_of;
    size_t *pair_after; /* the same, one stage later */
    size_t *renumbered; /* room for two entries a piece */
} sharing;

/* Parts the pieces that have a term from those that lack it. */
static void split(const pac_pieces *pieces, size_t term, sharing *s)
{
    memset(s->renumbered, 0, 2 * s->pairs * sizeof *s->renumbered);
    s->pairs = 0;
    for (size_t i = pieces->count; i-- > s->first;) {
        size_t *number =
            &s->renumbered[2 * s->pair_of[i] + paci_bit(paci_row(pieces->terms, i), term)];
        if (!*number)
            *number = ++s->pairs;
        s->pair_of[i] = *number - 1;
    }
}

static void fill_stage(const pac_pieces *pieces, const sharing *s, size_t first_begun, size_t stage,
                       const pac_program *program)
{
    for (size_t symbol = 0; symbol < pieces->symbols; symbol++) {
        uint32_t *moves = paci_moves(program, stage, symbol);
        for (size_t i = s->first; i < pieces->count; i++) {
            const size_t next = 2 * s->pair_after[i] + pac_pieces_adds(pieces, i, stage, symbol);
            moves[2 * s->pair_of[i]] = (uint32_t)next;
            moves[2 * s->pair_of[i] + 1] = (uint32_t)next ^ 1;
        }
    }
    /* Of two pieces with one test, the earlier is written last. */
    for (size_t i = s->first; i-- > first_begun;) {
        uint32_t *moves = paci_moves(program, stage, pieces->items[i].symbol);
        for (size_t state = 0; state < program->width; state++)
            moves[state] = (uint32_t)(2 * s->pair_after[i] + pieces->items[i].constant);
    }
}

/* Goes back from the last stage, filling in the program if there is one, and finds its width. */
static pac_status sweep(pac_context *ctx, const pac_pieces *pieces, const pac_program *program,
                        size_t *width)
{
    const size_t count = pieces->count;
    size_t *room = paci_allocate_zeroed(ctx, count, 4 * sizeof *room);
    if (!room)
        return PAC_ERR_NOMEM;
    pac_status status = PAC_OK;
    sharing s = {0, 1, room, room + count, room + 2 * count};
    *width = 2;
    for (size_t stage = pieces->length; status == PAC_OK && stage--;) {
        const size_t first_begun = s.first;
        while (pieces->items[s.first].stage == stage)
            s.first++;
        memcpy(s.pair_after, s.pair_of, count * sizeof *room);
        for (size_t t = 0; t + 1 < pieces->symbols; t++)
            split(pieces, paci_first_feature(pieces->symbols, stage) + t, &s);
        *width = paci_max(*width, 2 * s.pairs);
        if (program)
            fill_stage(pieces, &s, first_begun, stage, program);
        if (stage % 64 == 0)
            status = paci_progress(ctx, "gluing pieces", pieces->length - stage, pieces->length);
    }
    paci_free(room);
    return status;
}

pac_status paci_pieces_width(pac_context *ctx, const pac_pieces *pieces, size_t *width)
{
    return sweep(ctx, pieces, NULL, width);
}

pac_status paci_pieces_glue(pac_context *ctx, const pac_pieces *pieces, pac_program **program)
{
    pac_program *made = NULL;
    size_t width = 0;
    PACI_TRY(paci_pieces_width(ctx, pieces, &width));
    PACI_TRY(pac_program_new(ctx, pieces->length, width, pieces->symbols, &made));
    const pac_status status = sweep(ctx, pieces, made, &width);
    if (status != PAC_OK) {
        pac_program_free(made);
        return status;
    }
    made->start = pieces->items[pieces->count - 1].constant;
    for (size_t state = 0; state < width; state++)
        made->accepting[state] = state % 2;
    *program = made;
    return PAC_OK;
}
