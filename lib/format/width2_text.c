/* A width-2 model for a person: whole, or as the report of the learner. */
#include "base/context.h"
#include "base/memory.h"
#include "format/shape_file.h"
#include "format/width2_views.h"

enum {
    SUMMARY_RULES = 16,
    SUMMARY_RULES_IN_DETAIL = 3,
    SUMMARY_PIECES = 24,
    SUMMARY_TERMS = 4,
    TERMS_IN_A_LINE = 10,
    /* A rule is weak if over one row in this many is in a doubtful piece. */
    WEAK_SHARE = 20
};

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void write_answer(const paci_spelling *spelling, const pac_pieces *pieces, size_t piece,
                         bool whole)
{
    const uint64_t *terms = paci_row(pieces->terms, piece);
    const size_t features = pieces->terms->columns;
    const size_t count = paci_row_weight(terms, paci_words(features));
    const bool constant = pieces->items[piece].constant;
    if (constant || !count)
        fprintf(spelling->stream, "%d", constant);
    size_t written = 0;
    for (size_t term = 0; (term = paci_next_bit(terms, term, features)) < features; term++) {
        if (written && written % TERMS_IN_A_LINE == 0)
            fprintf(spelling->stream, "\n%20s", "");
        fputs(written || constant ? " ^ " : "", spelling->stream);
        if (!whole && written == SUMMARY_TERMS) {
            fprintf(spelling->stream, "%zu more", count - written);
            break;
        }
        paci_spell_term(spelling, term);
        written++;
    }
    fputc('\n', spelling->stream);
}

static void write_pieces(const paci_spelling *spelling, const pac_pieces *pieces, bool whole)
{
    FILE *stream = spelling->stream;
    const size_t shown = whole ? pieces->count : paci_min(pieces->count, SUMMARY_PIECES);
    fprintf(stream, "%8s%8s  the first piece that applies gives the answer\n", "rows", "spare");
    for (size_t i = 0; i < shown; i++) {
        const paci_piece *piece = &pieces->items[i];
        fprintf(stream, " %7zu %7zu  ", piece->rows, piece->spare);
        if (piece->stage == PACI_NO_STAGE) {
            fputs(i ? "otherwise" : "always", stream);
        } else {
            fputs("if ", stream);
            paci_spell_test(spelling, piece);
        }
        fputs(": ", stream);
        write_answer(spelling, pieces, i, whole);
    }
    if (shown < pieces->count)
        fprintf(stream, "%18s... and %zu more, which the whole view shows\n", "",
                pieces->count - shown);
}

static size_t count_rows(const pac_pieces *pieces)
{
    size_t rows = 0;
    for (size_t i = 0; i < pieces->count; i++)
        rows += pieces->items[i].rows;
    return rows;
}

static bool saw_every_input(const pac_pieces *pieces)
{
    const size_t inputs = pieces->length * paci_symbol_bits(pieces->symbols);
    return inputs < 64 && count_rows(pieces) == UINT64_C(1) << inputs;
}

/* Whether most rows were new equations, and still too few for the terms, as sparse inputs are. */
static bool leaves_terms_open(const pac_pieces *pieces)
{
    const size_t needed = paci_pieces_needed_rows(pieces);
    return needed > count_rows(pieces) / 2 && needed <= pieces->terms->columns;
}

static bool is_weak(const paci_width2_rule *rule, size_t width)
{
    const pac_pieces *pieces = rule->pieces;
    /* These have a plainer verdict already. */
    if (rule->unsupported || rule->held_out || saw_every_input(pieces))
        return false;
    /* At width 2 the pieces share their terms, so the last can bear out those of the others. */
    const bool borne_out = width == 2 && pieces->items[pieces->count - 1].spare >=
                                             paci_convincing_spare(pieces->length, pieces->symbols);
    return leaves_terms_open(pieces) ||
           (!borne_out && paci_pieces_doubtful_rows(pieces) > count_rows(pieces) / WEAK_SHARE);
}

static void write_evidence(const paci_width2_rule *rule, FILE *stream)
{
    const pac_pieces *pieces = rule->pieces;
    const size_t rows = count_rows(pieces);
    if (rule->held_out)
        fprintf(stream, "  The layout is a guess, which was wrong on %zu of %zu held-out rows.\n",
                rule->held_out_errors, rule->held_out);
    if (rule->unsupported)
        fprintf(stream,
                "  NO EVIDENCE: random labels on these %zu row%s would fit as well. Give more "
                "rows.\n%s",
                rows, plural(rows),
                rule->seen.keys.count ? "  The answer for any other input is \"?\".\n" : "");
    else if (saw_every_input(pieces))
        fprintf(stream, "  The %zu rows are all the inputs that there are.\n", rows);
    else
        fprintf(stream,
                "  Of %zu distinct rows, %zu are in pieces with under %zu spare equations, which "
                "may be chance.\n",
                rows, paci_pieces_doubtful_rows(pieces),
                paci_convincing_spare(pieces->length, pieces->symbols));
}

/* Of the program that a rule's pieces form. */
typedef struct outline {
    size_t width, length;
} outline;

static pac_status find_outline(pac_context *ctx, const paci_width2_rule *rule, outline *found)
{
    pac_pieces *ordered = NULL;
    size_t *order = NULL;
    PACI_TRY(paci_pieces_arrange(ctx, rule->pieces, rule->reading.order, &ordered, &order));
    const pac_status status = paci_pieces_width(ctx, ordered, &found->width);
    found->length = ordered->length;
    pac_pieces_free(ordered);
    paci_free(order);
    return status;
}

static void write_heading(const char *name, const paci_width2_rule *rule, outline program,
                          FILE *stream)
{
    const pac_pieces *pieces = rule->pieces;
    fprintf(stream, "%s: %zu piece%s, forming a program of width %zu that reads %s%s%s\n", name,
            pieces->count, plural(pieces->count), program.width,
            pieces->symbols == 2 ? "the inputs in " : "", paci_name_reading(rule->reading).text,
            program.length > pieces->length ? ", some twice" : "");
}

pac_status paci_width2_write_text(pac_context *ctx, const pac_model *model, bool whole,
                                  FILE *stream)
{
    const paci_width2 *body = model->body;
    fprintf(stream, "Branching program%s from %zu input bit%s to %zu output bit%s\n",
            plural(body->count), model->shape.inputs, plural(model->shape.inputs), body->count,
            plural(body->count));
    for (size_t i = 0; i < body->count; i++) {
        const paci_width2_rule *rule = &body->rules[i];
        const paci_spelling spelling = {
            .stream = stream,
            .layout = rule->reading.layout,
            .names = &model->shape,
            .write_name = fputs,
            .equals = "=",
            .both = " and ",
        };
        const bool in_detail = whole || body->count <= SUMMARY_RULES_IN_DETAIL;
        outline program = {0};
        PACI_TRY(find_outline(ctx, rule, &program));
        const bool weak = is_weak(rule, program.width);
        if (!whole && i >= SUMMARY_RULES && !rule->unsupported && !weak)
            continue;
        write_heading(paci_name_bit(&model->shape, PAC_ROLE_OUTPUT, i, "").text, rule, program,
                      stream);
        write_evidence(rule, stream);
        if (weak)
            fputs("  WEAK: it fits every row, but they leave much open, so many answers on new "
                  "inputs\n"
                  "  may be guesses. Give more rows, or test it on fresh ones.\n",
                  stream);
        if (in_detail)
            write_pieces(&spelling, rule->pieces, whole);
    }
    if (!whole && body->count > SUMMARY_RULES_IN_DETAIL)
        fputs("The whole view shows every output, with the rows behind each piece.\n", stream);
    return PAC_OK;
}
