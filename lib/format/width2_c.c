/* A width-2 model as C. */
#include "format/shape_file.h"
#include "format/width2_views.h"

enum {
    TERMS_IN_A_LINE = 8
};

/* Characters rather than strings, whose length C limits. */
static void write_seen_test(const paci_width2_rule *rule, size_t inputs, FILE *stream)
{
    const size_t count = rule->seen.keys.count;
    fputs("    static const unsigned char seen[][WIDTH2_RULE_INPUTS] = {\n", stream);
    for (size_t i = 0; i < count; i++) {
        fputs("        {", stream);
        paci_write_seen(stream, rule, i, inputs, ",");
        fputs("},\n", stream);
    }
    fprintf(stream,
            "    };\n"
            "    long row = 0;\n"
            "    while (row < %zu && memcmp(x, seen[row], WIDTH2_RULE_INPUTS))\n"
            "        row++;\n"
            "    if (row == %zu)\n"
            "        return -1;\n",
            count, count);
}

/* In statements of a few terms, since compilers limit the depth of an expression. */
static void write_answer(const paci_spelling *spelling, const pac_pieces *pieces, size_t piece,
                         int indent)
{
    FILE *stream = spelling->stream;
    const uint64_t *terms = paci_row(pieces->terms, piece);
    const size_t features = pieces->terms->columns;
    const bool long_sum = paci_row_weight(terms, paci_words(features)) > TERMS_IN_A_LINE;
    fprintf(stream, "%*s%s %d", indent, "", long_sum ? "int sum =" : "return",
            pieces->items[piece].constant);
    size_t written = 0;
    for (size_t term = 0; (term = paci_next_bit(terms, term, features)) < features; term++) {
        if (long_sum && written++ % TERMS_IN_A_LINE == 0)
            fprintf(stream, ";\n%*ssum ^= ", indent, "");
        else
            fputs(" ^ ", stream);
        const bool product = paci_popcount(term % (pieces->symbols - 1) + 1) > 1;
        fputs(product ? "(" : "", stream);
        paci_spell_term(spelling, term);
        fputs(product ? ")" : "", stream);
    }
    fputs(";\n", stream);
    if (long_sum)
        fprintf(stream, "%*sreturn sum;\n", indent, "");
}

static void write_rule(const pac_model *model, size_t output, const paci_width2_rule *rule,
                       FILE *stream)
{
    const pac_pieces *pieces = rule->pieces;
    const paci_spelling spelling = {
        .stream = stream,
        .layout = rule->reading.layout,
        .before = "x[",
        .after = "]",
        .equals = " == ",
        .both = " && ",
    };
    /* Escaping these keeps a name from ending its comment or forming a trigraph. */
    fprintf(stream, "/* %s */\nstatic int width2_output%zu(const unsigned char *x)\n{\n",
            paci_name_bit(&model->shape, PAC_ROLE_OUTPUT, output, "*/?").text, output);
    if (rule->seen.keys.count)
        write_seen_test(rule, model->shape.inputs, stream);
    for (size_t i = 0; i + 1 < pieces->count; i++) {
        fputs("    if (", stream);
        paci_spell_test(&spelling, &pieces->items[i]);
        fputs(") {\n", stream);
        write_answer(&spelling, pieces, i, 8);
        fputs("    }\n", stream);
    }
    if (pieces->count == 1 && paci_next_term_stage(pieces, 0, 0) == pieces->length)
        fputs("    (void)x;\n", stream);
    write_answer(&spelling, pieces, pieces->count - 1, 4);
    fputs("}\n\n", stream);
}

void paci_width2_write_c(const pac_model *model, FILE *stream)
{
    static const char signature[] = "void width2_rule(const unsigned char *x, int *y)";
    const paci_width2 *body = model->body;
    fprintf(
        stream,
        "/* Branching programs learned by paclearn. x holds the input bits in file order, each\n"
        " * as a byte that is 0 or 1. y receives the output bits in file order, with -1 for a\n"
        " * bit that the examples leave open. */\n"
        "#include <string.h>\n\n"
        "#define WIDTH2_RULE_INPUTS %zu\n#define WIDTH2_RULE_OUTPUTS %zu\n\n%s;\n\n",
        model->shape.inputs, body->count, signature);
    for (size_t i = 0; i < body->count; i++)
        write_rule(model, i, &body->rules[i], stream);
    fprintf(stream, "%s\n{\n", signature);
    for (size_t i = 0; i < body->count; i++)
        fprintf(stream, "    y[%zu] = width2_output%zu(x);\n", i, i);
    fputs("}\n", stream);
}
