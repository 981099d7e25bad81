/* The syntax of a PLA. */
#include "base/memory.h"
#include "format/bit_reader.h"
#include "format/lines.h"
#include "format/words.h"
#include "gf2/matrix.h"

/* Both are indexed by role. */
typedef struct pla_header {
    size_t counts[2];
    bool counted[2];
    pac_strings names[2];
} pla_header;

static bool is_one_of(paci_text word, const char *const *names)
{
    while (*names && !paci_word_is(word, *names))
        names++;
    return *names != NULL;
}

static pac_status read_type(pac_context *ctx, pac_bit_reader *reader, paci_text word)
{
    static const char *const types[] = {
        [PACI_PLA_ON] = "f",
        [PACI_PLA_ON | PACI_PLA_DONT_CARE] = "fd",
        [PACI_PLA_ON | PACI_PLA_OFF] = "fr",
        [PACI_PLA_ON | PACI_PLA_DONT_CARE | PACI_PLA_OFF] = "fdr",
        [PACI_PLA_OFF] = "r",
        [PACI_PLA_DONT_CARE | PACI_PLA_OFF] = "dr",
    };
    for (unsigned type = 0; type < PACI_COUNT(types); type++) {
        if (types[type] && paci_word_is(word, types[type])) {
            reader->pla.type = type;
            return PAC_OK;
        }
    }
    return PACI_BAD_LINE(ctx, reader, "the type must be f, fd, fr, fdr, r or dr, not %s",
                         paci_quote(word).text);
}

/* The keywords that may stand anywhere. The count of terms is only a hint: people cut files. */
static pac_status read_other_keyword(pac_context *ctx, pac_bit_reader *reader, paci_text key)
{
    static const char *const ends[] = {".e", ".end", NULL};
    static const char *const harmless[] = {".p", ".phase", ".pair", ".model", ".name", NULL};
    static const char *const heads[] = {".i", ".o", ".ilb", ".ob", ".olb", ".type", NULL};
    reader->pla.ended = is_one_of(key, ends);
    if (reader->pla.ended || is_one_of(key, harmless))
        return PAC_OK;
    return PACI_BAD_LINE(ctx, reader, "%s %s", paci_quote(key).text,
                         is_one_of(key, heads) ? "must come before the first term"
                                               : "is not a keyword of a two-valued PLA");
}

static pac_status read_keyword(pac_context *ctx, pac_bit_reader *reader, paci_text line,
                               pla_header *header)
{
    static const char *const namers[] = {".ilb", ".ob", ".olb", NULL};
    line = paci_before(line, '#');
    const paci_text key = paci_take_word(&line);
    const pac_role role =
        paci_word_is(key, ".i") || paci_word_is(key, ".ilb") ? PAC_ROLE_INPUT : PAC_ROLE_OUTPUT;
    if (paci_word_is(key, ".type"))
        return read_type(ctx, reader, line);
    if (is_one_of(key, namers)) {
        while (line.length) {
            const paci_text name = paci_take_word(&line);
            PACI_TRY(pac_strings_add(ctx, &header->names[role], name.bytes, name.length));
        }
        return PAC_OK;
    }
    if (!paci_word_is(key, ".i") && !paci_word_is(key, ".o"))
        return read_other_keyword(ctx, reader, key);
    size_t *count = &header->counts[role];
    const size_t least = role == PAC_ROLE_INPUT;
    header->counted[role] = true;
    if (!paci_parse_size(line, count) || *count < least || *count > PAC_MAX_BITS)
        return PACI_BAD_LINE(ctx, reader, "%s takes a number from %zu to %zu, not %s",
                             paci_quote(key).text, least, PAC_MAX_BITS, paci_quote(line).text);
    return PAC_OK;
}

static pac_status add_columns(pac_context *ctx, const pac_bit_reader *reader,
                              const pla_header *header, pac_role role, pac_shape *shape)
{
    const pac_strings *names = &header->names[role];
    const size_t count = header->counts[role];
    if (!names->count)
        return count ? pac_shape_add(ctx, shape, role, PAC_NOTATION_BITS, count, "", 0) : PAC_OK;
    if (names->count != count)
        return PACI_BAD_LINE(ctx, reader, "the header has %zu names for %zu %s", names->count,
                             count, role == PAC_ROLE_INPUT ? "inputs" : "outputs");
    for (size_t i = 0; i < count; i++) {
        const paci_text name = paci_strings_at(names, i);
        PACI_TRY(pac_shape_add(ctx, shape, role, PAC_NOTATION_BITS, 1, name.bytes, name.length));
    }
    return PAC_OK;
}

static pac_status read_header(pac_context *ctx, pac_bit_reader *reader, pla_header *header,
                              pac_shape *shape)
{
    paci_text line;
    pac_status status = PAC_OK;
    while (!reader->pla.ended && (status = paci_bit_reader_line(ctx, reader, &line)) == PAC_OK) {
        if (line.bytes[0] != '.') {
            reader->held = line;
            break;
        }
        PACI_TRY(read_keyword(ctx, reader, line, header));
    }
    if (status != PAC_OK && status != PAC_NO)
        return status;
    if (!header->counted[PAC_ROLE_INPUT] ||
        (!header->counted[PAC_ROLE_OUTPUT] && !reader->inputs_only))
        return PACI_BAD_LINE(ctx, reader, "a PLA needs \".i\" and \".o\" before its first term");
    if (header->names[PAC_ROLE_INPUT].count || header->names[PAC_ROLE_OUTPUT].count) {
        PACI_TRY(add_columns(ctx, reader, header, PAC_ROLE_INPUT, shape));
        return add_columns(ctx, reader, header, PAC_ROLE_OUTPUT, shape);
    }
    shape->inputs = header->counts[PAC_ROLE_INPUT];
    shape->outputs = header->counts[PAC_ROLE_OUTPUT];
    return PAC_OK;
}

static pac_status start(pac_context *ctx, pac_bit_reader *reader, pac_shape *shape)
{
    pla_header header = {0};
    const pac_status status = read_header(ctx, reader, &header, shape);
    paci_strings_release(&header.names[PAC_ROLE_INPUT]);
    paci_strings_release(&header.names[PAC_ROLE_OUTPUT]);
    const unsigned both = PACI_PLA_ON | PACI_PLA_OFF;
    reader->whole = !reader->inputs_only && (reader->pla.type & both) != both;
    reader->pla.outputs = shape->outputs;
    return status;
}

static size_t mark_words(const pac_bit_reader *reader)
{
    return paci_words(reader->shape.inputs) + 2 * paci_words(reader->batch->shape.outputs);
}

static pac_status set_mark(pac_context *ctx, pac_bit_reader *reader, size_t word, size_t bit)
{
    paci_pla *pla = &reader->pla;
    const size_t words = mark_words(reader);
    if (!pla->term_marks &&
        !(pla->term_marks = paci_allocate_zeroed(ctx, words, sizeof *pla->term_marks)))
        return PAC_ERR_NOMEM;
    if (!pla->marks)
        PACI_TRY(pac_matrix_new(ctx, pac_examples_count(reader->batch), 64 * words, &pla->marks));
    paci_set_bit(pla->term_marks + word, bit);
    return PAC_OK;
}

static bool is_spacing(char byte)
{
    return paci_is_blank(byte) || byte == '|';
}

static void skip_spacing(paci_text *line)
{
    while (line->length && is_spacing(line->bytes[0]))
        paci_skip(line, 1);
    if (line->length && line->bytes[0] == '#')
        line->length = 0;
}

/* Fills the row from the line. 2, 3 and 4 are espresso's other spellings of -, ~ and 1. */
static pac_status read_plane(pac_context *ctx, pac_bit_reader *reader, pac_role role,
                             paci_packer packer, paci_text *line)
{
    const bool output = role == PAC_ROLE_OUTPUT;
    const size_t dashes = output ? paci_words(reader->shape.inputs) : 0;
    while (packer.used < packer.capacity) {
        skip_spacing(line);
        if (paci_pack_digits(reader->kernel, &packer, line))
            continue;
        if (!line->length)
            return PACI_BAD_LINE(ctx, reader, "the term ends after %zu of its %zu %s", packer.used,
                                 packer.capacity, output ? "outputs" : "inputs");
        const char byte = line->bytes[0];
        if (byte == '-' || byte == '2')
            PACI_TRY(set_mark(ctx, reader, dashes, packer.used));
        else if (output && (byte == '~' || byte == '3'))
            PACI_TRY(set_mark(ctx, reader, dashes + paci_words(packer.capacity), packer.used));
        else if (!output || byte != '4')
            return PACI_BAD_LINE(ctx, reader, "%s %zu of the term is not 0, 1 or -: %s",
                                 output ? "output" : "input", packer.used + 1,
                                 paci_quote(*line).text);
        paci_pack_word(&packer, byte == '4', 1);
        paci_skip(line, 1);
    }
    return PAC_OK;
}

static size_t count_values(paci_text line)
{
    size_t count = 0;
    for (skip_spacing(&line); line.length; skip_spacing(&line), count++)
        paci_skip(&line, 1);
    return count;
}

static pac_status read_term(pac_context *ctx, pac_bit_reader *reader, paci_text line)
{
    const size_t inputs = reader->shape.inputs;
    const size_t outputs = reader->pla.outputs;
    const paci_text whole = line;
    PACI_TRY(
        read_plane(ctx, reader, PAC_ROLE_INPUT, (paci_packer){reader->inputs, 0, inputs}, &line));
    /* Blanks may stand anywhere or nowhere, but one alone in the wrong place is a mistake. */
    const bool parted = !line.length || is_spacing(line.bytes[0]);
    const size_t rest = parted && !reader->inputs_only ? outputs : count_values(line);
    if ((rest && rest != outputs) || (!parted && count_values(whole) + 1 == whole.length))
        return PACI_BAD_LINE(ctx, reader, "the term is not %zu inputs and then %zu outputs", inputs,
                             outputs);
    if (reader->inputs_only)
        return PAC_OK;
    PACI_TRY(read_plane(ctx, reader, PAC_ROLE_OUTPUT, (paci_packer){reader->outputs, 0, outputs},
                        &line));
    skip_spacing(&line);
    if (line.length)
        return PACI_BAD_LINE(ctx, reader, "the term has more than %zu inputs and %zu outputs",
                             inputs, outputs);
    return PAC_OK;
}

static pac_status read_line(pac_context *ctx, pac_bit_reader *reader, paci_text line)
{
    paci_pla *pla = &reader->pla;
    if (pla->ended)
        return PACI_BAD_LINE(ctx, reader, "%s comes after \".e\"", paci_quote(line).text);
    if (line.bytes[0] == '.')
        return read_other_keyword(ctx, reader, paci_take_word(&line));
    if (!paci_bit_reader_take_plain(reader, line, pla->outputs))
        PACI_TRY(read_term(ctx, reader, line));
    if (pla->marks) {
        PACI_TRY(pac_matrix_append_rows(ctx, pla->marks, 1, pla->term_marks, 0));
        memset(pla->term_marks, 0, mark_words(reader) * sizeof *pla->term_marks);
    }
    return paci_bit_reader_add(ctx, reader, false);
}

static pac_status finish(pac_context *ctx, pac_bit_reader *reader)
{
    paci_pla *pla = &reader->pla;
    const pac_status status = paci_pla_expand(ctx, reader->source, pla, &reader->batch);
    pac_matrix_free(pla->marks);
    pla->marks = NULL;
    /* The rows left out have now been given, and must not come again. */
    if (reader->whole)
        pla->type = PACI_PLA_ON | PACI_PLA_OFF;
    return status;
}

const paci_bit_syntax paci_pla_syntax = {"#", start, read_line, finish};
