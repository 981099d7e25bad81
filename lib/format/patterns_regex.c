/* Patterns as PCRE2 expressions. They are plain ASCII, and match bytes, not UTF-8 characters. */
#include "base/context.h"
#include "format/patterns_views.h"
#include "pattern/set.h"

enum {
    LONGEST_GROUP_NAME = 32
};

static void write_literal(paci_text text, FILE *stream)
{
    for (size_t i = 0; i < text.length; i++) {
        const unsigned char byte = (unsigned char)text.bytes[i];
        if (byte < ' ' || byte > '~')
            fprintf(stream, "\\x%02x", byte);
        else
            fprintf(stream, "%s%c", strchr("\\^$.|?*+()[]{}", byte) ? "\\" : "", byte);
    }
}

static bool is_group_name(paci_text name)
{
    for (size_t i = 0; i < name.length; i++) {
        const char byte = name.bytes[i];
        if (!paci_is_letter(byte) && byte != '_' && !(i && paci_is_digit(byte)))
            return false;
    }
    return name.length && name.length <= LONGEST_GROUP_NAME;
}

/* Group i + 1 is variable i. Lazy groups find the same values as the matcher. */
static void write_expression(const pac_pattern *pattern, FILE *stream)
{
    const char *any = pattern->shortest_value ? ".+?" : ".*?";
    fputs("(?s)\\A", stream);
    for (size_t i = 0, seen = 0; i < pattern->slot_count; i++) {
        write_literal(paci_pattern_run(pattern, i), stream);
        const size_t variable = pattern->slots[i].variable;
        const paci_text name = paci_pattern_name(pattern, variable);
        if (variable < seen)
            fprintf(stream, "\\g{%zu}", variable + 1);
        else if (is_group_name(name))
            fprintf(stream, "(?<%s>%s)", name.bytes, any);
        else
            fprintf(stream, "(%s)", any);
        seen += variable == seen;
    }
    write_literal(paci_pattern_run(pattern, pattern->slot_count), stream);
    fputs("\\z", stream);
}

/* A comment ends at the first closing parenthesis, escaped or not. */
static void write_label(paci_text label, FILE *stream)
{
    fputs("(?#", stream);
    for (size_t i = 0; i < label.length; i++) {
        const unsigned char byte = (unsigned char)label.bytes[i];
        const bool plain = byte >= ' ' && byte <= '~' && byte != ')' && byte != '\\';
        fprintf(stream, plain ? "%c" : "\\x%02x", byte);
    }
    fputc(')', stream);
}

pac_status paci_patterns_show_regex(pac_context *ctx, const pac_model *model, FILE *stream)
{
    const paci_pattern_model *body = model->body;
    for (size_t i = 0; i < body->rule_count; i++)
        if (body->rules[i].pattern.map_count)
            return PACI_FAIL(ctx, PAC_ERR_UNSUPPORTED,
                             "pattern %zu has a symbol map, which a back-reference cannot follow",
                             i + 1);
    for (size_t rank = 0; rank < body->rule_count; rank++) {
        const size_t index = body->set->index_of_rank[rank];
        write_expression(&body->rules[index].pattern, stream);
        if (model->examples_kind != PAC_EXAMPLES_SIGNED)
            write_label(paci_rule_label(body, index), stream);
        fputc('\n', stream);
    }
    return PAC_OK;
}
