/* XOR rules as one C function: on integers if they fit in 64 bits, and otherwise on bytes. */
#include "base/context.h"
#include "format/linear_views.h"
#include "format/shape_file.h"

enum {
    BYTES_IN_A_LINE = 16
};

typedef struct generator {
    const pac_shape *shape;
    const paci_linear *linear;
    bool words;
    size_t input_bytes, output_bytes;
    FILE *stream;
} generator;

/* Escaping these keeps a name from ending its comment or forming a trigraph. */
static const char special[] = "*/?";

static const char word_start[] = "#include <stdint.h>\n\n"
                                 "static uint64_t parity(uint64_t bits)\n{\n"
                                 "    for (int shift = 32; shift; shift /= 2)\n"
                                 "        bits ^= bits >> shift;\n"
                                 "    return bits & 1;\n}\n\n"
                                 "uint64_t xor_rule(uint64_t input, uint64_t *known);\n\n"
                                 "uint64_t xor_rule(uint64_t input, uint64_t *known)\n{\n"
                                 "    uint64_t output = 0, settled = 0;\n";

static const char word_end[] =
    "    if (known)\n        *known = settled;\n    return output & settled;\n}\n";

static const char byte_start[] =
    "static int parity(const unsigned char *input, const unsigned char *mask)\n{\n"
    "    unsigned bits = 0;\n"
    "    for (long i = 0; i < XOR_RULE_INPUT_BYTES; i++)\n"
    "        bits ^= (unsigned)(input[i] & mask[i]);\n"
    "    return 0x6996 >> ((bits ^ bits >> 4) & 15) & 1;\n}\n\n"
    "static void put(unsigned char *output, unsigned char *known, long byte, int bit, int "
    "value)\n{\n"
    "    output[byte] = (unsigned char)(output[byte] | value << bit);\n"
    "    if (known)\n"
    "        known[byte] = (unsigned char)(known[byte] | 1 << bit);\n}\n\n"
    "void xor_rule(const unsigned char *input, unsigned char *output, unsigned char *known);\n\n"
    "void xor_rule(const unsigned char *input, unsigned char *output, unsigned char *known)\n{\n"
    "    for (long i = 0; i < XOR_RULE_OUTPUT_BYTES; i++) {\n"
    "        output[i] = 0;\n"
    "        if (known)\n"
    "            known[i] = 0;\n"
    "    }\n";

static void write_heading(const generator *code)
{
    const pac_shape *shape = code->shape;
    fprintf(
        code->stream,
        "/* XOR rules learned by paclearn, from %zu input bits to %zu output bits.\n"
        " * The input and the output are each one number, with its columns side by side in file\n"
        " * order, so that the last bit is the least significant.%s\n"
        " * Unless it is null, `known` receives a number like the output, with 0 for each bit\n"
        " * that the examples do not determine. Such a bit is 0 in the output. */\n",
        shape->inputs, shape->outputs, code->words ? "" : " Its highest byte comes first.");
    if (!code->words)
        fprintf(code->stream,
                "#define XOR_RULE_INPUT_BYTES %zu\n#define XOR_RULE_OUTPUT_BYTES %zu\n\n",
                code->input_bytes, code->output_bytes);
    fputs(code->words ? word_start : byte_start, code->stream);
}

static void write_word(const generator *code, const uint64_t *row)
{
    fputs("UINT64_C(0x", code->stream);
    paci_write_digits(code->stream, row, 0, code->shape->inputs, 4);
    fputs(code->shape->inputs ? ")" : "0)", code->stream);
}

static void write_array(const generator *code, const char *name, size_t number, const uint64_t *row)
{
    const size_t padding = 8 * code->input_bytes - code->shape->inputs;
    fprintf(code->stream, "    static const unsigned char %s%zu[] = {", name, number);
    for (size_t i = 0; i < code->input_bytes; i++) {
        fputs(i % BYTES_IN_A_LINE ? " 0x" : "\n        0x", code->stream);
        paci_write_digits(code->stream, row, i ? 8 * i - padding : 0, i ? 8 : 8 - padding, 4);
        fputc(',', code->stream);
    }
    fputs("\n    };\n", code->stream);
}

/* Bytes need the mask to have been written as an array with this name and number. */
static void write_parity(const generator *code, const char *name, size_t number,
                         const uint64_t *mask)
{
    if (code->words) {
        fputs("parity(input & ", code->stream);
        write_word(code, mask);
        fputc(')', code->stream);
    } else {
        fprintf(code->stream, "parity(input, %s%zu)", name, number);
    }
}

static void write_unvaried_test(const generator *code, const paci_affine_span *span, size_t set)
{
    FILE *stream = code->stream;
    const size_t inputs = code->shape->inputs;
    fprintf(stream, "    int inside%zu = 1; /* whether the examples speak for this input */\n",
            set);
    if (code->words) {
        /* This also turns away a number that is wider than any example. */
        fprintf(stream, "    inside%zu &= !((input ^ ", set);
        write_word(code, span->origin);
        fputs(") & ~", stream);
        write_word(code, span->varied);
        fputs(");\n", stream);
    } else if (paci_row_weight(span->varied, paci_words(inputs)) < 8 * code->input_bytes) {
        write_array(code, "origin", set, span->origin);
        write_array(code, "varied", set, span->varied);
        fprintf(stream,
                "    for (long i = 0; i < XOR_RULE_INPUT_BYTES; i++)\n"
                "        inside%zu &= !((input[i] ^ origin%zu[i]) & ~varied%zu[i]);\n",
                set, set, set);
    }
}

static pac_status write_span(pac_context *ctx, const generator *code, size_t set, size_t *numbered)
{
    const paci_affine_span *span = &code->linear->sets[set].span;
    pac_matrix *relations = NULL;
    PACI_TRY(paci_span_relations(ctx, span, &relations));
    write_unvaried_test(code, span, set);
    pac_status status = PAC_OK;
    for (size_t i = 0; i < relations->rows && status == PAC_OK; i++, ++*numbered) {
        const uint64_t *relation = paci_row(relations, i);
        if (!code->words)
            write_array(code, "relation", *numbered, relation);
        fprintf(code->stream, "    inside%zu &= ", set);
        write_parity(code, "relation", *numbered, relation);
        fprintf(code->stream, " == %d;\n",
                paci_parity_under(span->origin, relation, paci_row_words(relations)));
        status = paci_pace_rows(ctx, code->shape, i, relations->rows);
    }
    pac_matrix_free(relations);
    return status;
}

static void write_output(const generator *code, size_t index)
{
    FILE *stream = code->stream;
    const paci_linear_output *output = &code->linear->outputs[index];
    const uint64_t *mask = paci_row(code->linear->masks, index);
    const size_t place = code->shape->outputs - 1 - index;
    fprintf(stream, "    /* %s%s */\n",
            paci_name_bit(code->shape, PAC_ROLE_OUTPUT, index, special).text,
            output->affine ? "" : " has no rule");
    if (!output->affine)
        return;
    if (code->words) {
        fputs("    output |= (", stream);
        write_parity(code, "mask", index, mask);
        fprintf(stream, " ^ %d) << %zu;\n    settled |= (uint64_t)inside%zu << %zu;\n",
                output->constant, place, output->set, place);
    } else {
        write_array(code, "mask", index, mask);
        fprintf(stream, "    if (inside%zu)\n        put(output, known, %zu, %zu, ", output->set,
                code->output_bytes - 1 - place / 8, place % 8);
        write_parity(code, "mask", index, mask);
        fprintf(stream, " ^ %d);\n", output->constant);
    }
}

static bool has_rule(const generator *code, size_t set)
{
    for (size_t i = 0; i < code->shape->outputs; i++)
        if (code->linear->outputs[i].affine && code->linear->outputs[i].set == set)
            return true;
    return false;
}

pac_status paci_linear_write_c(pac_context *ctx, const pac_model *model, FILE *stream)
{
    const pac_shape *shape = &model->shape;
    if (!shape->inputs && shape->outputs > 64)
        return PACI_FAIL(ctx, PAC_ERR_UNSUPPORTED, "C has no arrays for an input of no bits");
    const generator code = {
        .shape = shape,
        .linear = model->body,
        .words = shape->inputs <= 64 && shape->outputs <= 64 &&
                 !paci_shape_has(shape, PAC_ROLE_INPUT, PAC_NOTATION_BYTES),
        .input_bytes = paci_divide_up(shape->inputs, 8),
        .output_bytes = paci_divide_up(shape->outputs, 8),
        .stream = stream,
    };
    write_heading(&code);
    for (size_t set = 0, relations = 0; set < code.linear->set_count; set++)
        if (has_rule(&code, set))
            PACI_TRY(write_span(ctx, &code, set, &relations));
    for (size_t i = 0; i < shape->outputs; i++) {
        PACI_TRY(paci_pace_rows(ctx, shape, i, shape->outputs));
        write_output(&code, i);
    }
    fputs(code.words ? word_end : "}\n", stream);
    return PAC_OK;
}
