/* Finding an order of the stages in which a list of pieces is one pass over the input. */
#include "base/context.h"
#include "base/memory.h"
#include "program/pieces.h"

size_t paci_next_term_stage(const pac_pieces *pieces, size_t piece, size_t stage)
{
    return paci_next_bit(paci_row(pieces->terms, piece), paci_first_feature(pieces->symbols, stage),
                         pieces->terms->columns) /
           (pieces->symbols - 1);
}

static pac_status move_piece(pac_context *ctx, const pac_pieces *pieces, size_t index,
                             const size_t *to, pac_pieces *moved)
{
    paci_piece piece = pieces->items[index];
    if (piece.stage != PACI_NO_STAGE)
        piece.stage = to[piece.stage];
    uint64_t *moved_terms = NULL;
    PACI_TRY(paci_pieces_append(ctx, moved, piece, &moved_terms));
    const uint64_t *terms = paci_row(pieces->terms, index);
    const size_t features = pieces->terms->columns;
    const size_t per_stage = pieces->symbols - 1;
    for (size_t term = 0; (term = paci_next_bit(terms, term, features)) < features; term++)
        paci_set_bit(moved_terms, to[term / per_stage] * per_stage + term % per_stage);
    return PAC_OK;
}

pac_status paci_pieces_move(pac_context *ctx, const pac_pieces *pieces, const size_t *to,
                            size_t length, pac_pieces **moved)
{
    pac_pieces *made = NULL;
    pac_status status = paci_pieces_new(ctx, length, pieces->symbols, &made);
    for (size_t i = 0; i < pieces->count && status == PAC_OK; i++)
        status = move_piece(ctx, pieces, i, to, made);
    if (status == PAC_OK)
        *moved = made;
    else
        pac_pieces_free(made);
    return status;
}

/* Where each stage's terms and each piece's test go, among `length` new stages. */
typedef struct plan {
    size_t *terms_at, *test_at;
    size_t length;
} plan;

static bool plan_straight(const pac_pieces *pieces, bool reverse, plan *p)
{
    p->length = pieces->length;
    for (size_t stage = 0; stage < pieces->length; stage++)
        p->terms_at[stage] = reverse ? pieces->length - 1 - stage : stage;
    for (size_t i = 0; i + 1 < pieces->count; i++) {
        p->test_at[i] = p->terms_at[pieces->items[i].stage];
        if (i && p->test_at[i] > p->test_at[i - 1])
            return false;
        for (size_t stage = 0; (stage = paci_next_term_stage(pieces, i, stage)) < pieces->length;
             stage++)
            if (p->terms_at[stage] <= p->test_at[i])
                return false;
    }
    return true;
}

static void place_once(plan *p, size_t stage)
{
    if (p->terms_at[stage] == PACI_NO_STAGE)
        p->terms_at[stage] = p->length++;
}

/* Places stages from the end backwards: each piece's new terms, and then its test. */
static void plan_freely(const pac_pieces *pieces, plan *p)
{
    p->length = 0;
    for (size_t stage = 0; stage < pieces->length; stage++)
        p->terms_at[stage] = PACI_NO_STAGE;
    for (size_t i = 0; i < pieces->count; i++) {
        const size_t tested = pieces->items[i].stage;
        const size_t placed = p->length;
        bool adds_tested = false;
        for (size_t stage = 0; (stage = paci_next_term_stage(pieces, i, stage)) < pieces->length;
             stage++) {
            place_once(p, stage);
            adds_tested = adds_tested || stage == tested;
        }
        if (tested == PACI_NO_STAGE)
            break;
        const bool shares_test =
            i && tested == pieces->items[i - 1].stage && p->length == placed && !adds_tested;
        p->test_at[i] = shares_test ? p->length - 1 : p->length++;
        if (p->terms_at[tested] == PACI_NO_STAGE)
            p->terms_at[tested] = p->test_at[i];
    }
    for (size_t stage = pieces->length; stage--;)
        place_once(p, stage);
    for (size_t stage = 0; stage < pieces->length; stage++)
        p->terms_at[stage] = p->length - 1 - p->terms_at[stage];
    for (size_t i = 0; i + 1 < pieces->count; i++)
        p->test_at[i] = p->length - 1 - p->test_at[i];
}

pac_status paci_pieces_arrange(pac_context *ctx, const pac_pieces *pieces, paci_order wanted,
                               pac_pieces **ordered, size_t **order)
{
    const size_t most = pieces->length + pieces->count;
    size_t *places = paci_allocate_zeroed(ctx, most, sizeof *places);
    size_t *reads = paci_allocate(ctx, most, sizeof *reads);
    pac_status status = places && reads ? PAC_OK : PAC_ERR_NOMEM;
    if (status == PAC_OK) {
        plan p = {.terms_at = places, .test_at = places + pieces->length};
        if (wanted == PACI_ORDER_ANY || !plan_straight(pieces, wanted == PACI_ORDER_REVERSE, &p))
            plan_freely(pieces, &p);
        status = paci_pieces_move(ctx, pieces, p.terms_at, p.length, ordered);
        for (size_t stage = 0; stage < pieces->length; stage++)
            reads[p.terms_at[stage]] = stage;
        for (size_t i = 0; i + 1 < pieces->count && status == PAC_OK; i++) {
            (*ordered)->items[i].stage = p.test_at[i];
            reads[p.test_at[i]] = pieces->items[i].stage;
        }
    }
    paci_free(places);
    if (status == PAC_OK)
        *order = reads;
    else
        paci_free(reads);
    return status;
}
