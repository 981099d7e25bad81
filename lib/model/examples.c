#include "model/examples.h"

#include "base/context.h"
#include "base/memory.h"
#include "gf2/matrix.h"

static pac_status new_examples(pac_context *ctx, pac_examples_kind kind, const pac_shape *shape,
                               pac_examples **examples)
{
    if (!examples)
        return PACI_NULL_ARGUMENT(ctx);
    pac_examples *made = paci_allocate_zeroed(ctx, 1, sizeof *made);
    if (!made)
        return PAC_ERR_NOMEM;
    made->kind = kind;
    pac_status status = paci_shape_copy(ctx, shape, &made->shape);
    if (status == PAC_OK && kind == PAC_EXAMPLES_BITS)
        status = pac_matrix_new(ctx, 0, shape->inputs, &made->inputs);
    if (status == PAC_OK && kind == PAC_EXAMPLES_BITS)
        status = pac_matrix_new(ctx, 0, shape->outputs, &made->outputs);
    if (status == PAC_OK)
        *examples = made;
    else
        pac_examples_free(made);
    return status;
}

pac_status pac_examples_new_bits(pac_context *ctx, size_t inputs, size_t outputs,
                                 pac_examples **examples)
{
    if (inputs > PAC_MAX_BITS || outputs > PAC_MAX_BITS)
        return PACI_FAIL(ctx, PAC_ERR_LIMIT, "an example is past the limit of %zu bits",
                         PAC_MAX_BITS);
    const pac_shape shape = {.inputs = inputs, .outputs = outputs};
    return new_examples(ctx, PAC_EXAMPLES_BITS, &shape, examples);
}

pac_status pac_examples_new_shaped(pac_context *ctx, const pac_shape *shape,
                                   pac_examples **examples)
{
    if (!shape)
        return PACI_NULL_ARGUMENT(ctx);
    return new_examples(ctx, PAC_EXAMPLES_BITS, shape, examples);
}

pac_status pac_examples_new_text(pac_context *ctx, pac_examples_kind kind, pac_examples **examples)
{
    if (kind != PAC_EXAMPLES_LABELLED && kind != PAC_EXAMPLES_SIGNED && kind != PAC_EXAMPLES_PLAIN)
        return PACI_FAIL(ctx, PAC_ERR_ARG, "%d is not a kind of text examples", (int)kind);
    return new_examples(ctx, kind, &(pac_shape){0}, examples);
}

pac_status pac_examples_new_like(pac_context *ctx, const pac_examples *other,
                                 pac_examples **examples)
{
    if (!other)
        return PACI_NULL_ARGUMENT(ctx);
    return new_examples(ctx, other->kind, &other->shape, examples);
}

void pac_examples_free(pac_examples *examples)
{
    if (!examples)
        return;
    paci_shape_release(&examples->shape);
    pac_matrix_free(examples->inputs);
    pac_matrix_free(examples->outputs);
    pac_matrix_free(examples->known);
    paci_free(examples->line_numbers);
    paci_strings_release(&examples->lines);
    paci_dictionary_release(&examples->labels);
    paci_free(examples->line_labels);
    paci_free(examples);
}

static void set_all(uint64_t *row, size_t bits)
{
    for (size_t i = 0; i < paci_words(bits); i++)
        row[i] = paci_low_bits(bits - 64 * i);
}

static bool lacks_some(const uint64_t *known, size_t bits)
{
    for (size_t i = 0; known && i < paci_words(bits); i++)
        if (~known[i] & paci_low_bits(bits - 64 * i))
            return true;
    return false;
}

static pac_status note_line(pac_context *ctx, pac_examples *examples, size_t line)
{
    const size_t index = pac_examples_count(examples);
    const bool first = !examples->line_numbers;
    if (first && (!line || line == index + 1))
        return PAC_OK;
    size_t *numbers = examples->line_numbers;
    if (index >= examples->line_number_capacity)
        numbers =
            paci_grow(ctx, numbers, &examples->line_number_capacity, index + 1, sizeof *numbers);
    if (!numbers)
        return PAC_ERR_NOMEM;
    for (size_t i = 0; first && i < index; i++)
        numbers[i] = i + 1;
    numbers[index] = line ? line : index + 1;
    examples->line_numbers = numbers;
    return PAC_OK;
}

/* For the example just added. */
static pac_status note_known(pac_context *ctx, pac_examples *examples, const uint64_t *known)
{
    const size_t index = examples->outputs->rows - 1;
    const size_t bits = examples->outputs->columns;
    if (examples->known) {
        PACI_TRY(pac_matrix_append_rows(ctx, examples->known, 1,
                                        known ? known : paci_row(examples->outputs, index), 0));
    } else {
        PACI_TRY(paci_matrix_new_unset(ctx, index + 1, bits, &examples->known));
        for (size_t i = 0; i < index; i++)
            set_all(paci_row(examples->known, i), bits);
        PACI_TRY(pac_matrix_set_rows(ctx, examples->known, index, 1, known, 0));
    }
    if (!known)
        set_all(paci_row(examples->known, index), bits);
    for (size_t i = 0; i < paci_words(bits); i++)
        paci_row(examples->outputs, index)[i] &= paci_row(examples->known, index)[i];
    return PAC_OK;
}

/* Readers come here for every line, so the usual case is kept short. */
static pac_status append_row(pac_context *ctx, pac_matrix *matrix, const uint64_t *row)
{
    const size_t words = paci_row_words(matrix);
    if (matrix->rows >= matrix->capacity || (words && !row))
        return pac_matrix_append_rows(ctx, matrix, 1, row, 0);
    uint64_t *added = paci_row(matrix, matrix->rows);
    if (words > 1)
        memcpy(added, row, (words - 1) * sizeof *row);
    if (words)
        added[words - 1] = row[words - 1] & paci_last_word_mask(matrix->columns);
    matrix->rows++;
    return PAC_OK;
}

pac_status pac_examples_add_row(pac_context *ctx, pac_examples *examples, const uint64_t *inputs,
                                const uint64_t *outputs, const uint64_t *known, size_t line)
{
    if (!examples || examples->kind != PAC_EXAMPLES_BITS)
        return PACI_FAIL(ctx, PAC_ERR_ARG, "the list is not one of bit examples");
    const size_t count = examples->inputs->rows;
    pac_status status = note_line(ctx, examples, line);
    if (status == PAC_OK)
        status = append_row(ctx, examples->inputs, inputs);
    if (status == PAC_OK)
        status = append_row(ctx, examples->outputs, outputs);
    if (status == PAC_OK && (examples->known || lacks_some(known, examples->shape.outputs)))
        status = note_known(ctx, examples, known);
    if (status != PAC_OK)
        examples->inputs->rows = examples->outputs->rows = count;
    return status;
}

pac_status pac_examples_add_bits(pac_context *ctx, pac_examples *examples, const uint64_t *inputs,
                                 const uint64_t *outputs)
{
    return pac_examples_add_row(ctx, examples, inputs, outputs, NULL, 0);
}

static bool suits(pac_examples_kind kind, paci_text label)
{
    if (kind == PAC_EXAMPLES_SIGNED)
        return label.length == 1 && (label.bytes[0] == '0' || label.bytes[0] == '1');
    return kind == PAC_EXAMPLES_LABELLED || (kind == PAC_EXAMPLES_PLAIN && !label.length);
}

static pac_status add_line(pac_context *ctx, pac_examples *examples, paci_text text, paci_text name,
                           size_t line)
{
    if (!suits(examples->kind, name))
        return PACI_FAIL(ctx, PAC_ERR_ARG, "a line labelled %s does not suit these examples",
                         paci_quote(name).text);
    const size_t index = examples->lines.count;
    size_t *numbers = paci_grow(ctx, examples->line_labels, &examples->line_label_capacity,
                                index + 1, sizeof *numbers);
    if (!numbers)
        return PAC_ERR_NOMEM;
    examples->line_labels = numbers;
    PACI_TRY(note_line(ctx, examples, line));
    PACI_TRY(pac_strings_add(ctx, &examples->lines, text.bytes, text.length));
    const pac_status status = paci_dictionary_add(ctx, &examples->labels, name, &numbers[index]);
    if (status != PAC_OK)
        examples->lines.count--;
    return status;
}

pac_status pac_examples_add_text(pac_context *ctx, pac_examples *examples, const char *text,
                                 size_t length, const char *label, size_t label_length)
{
    if (!examples || (!label && label_length))
        return PACI_NULL_ARGUMENT(ctx);
    return add_line(ctx, examples, (paci_text){text, length}, (paci_text){label, label_length}, 0);
}

pac_status pac_examples_add_from(pac_context *ctx, pac_examples *examples,
                                 const pac_examples *other, size_t index)
{
    if (!examples || index >= pac_examples_count(other))
        return PACI_FAIL(ctx, PAC_ERR_ARG, "there is no example %zu to copy", index);
    if (examples->kind != other->kind || examples->shape.inputs != other->shape.inputs ||
        examples->shape.outputs != other->shape.outputs)
        return PACI_FAIL(ctx, PAC_ERR_ARG, "the two lists of examples differ in kind or shape");
    if (other->kind == PAC_EXAMPLES_BITS)
        return pac_examples_add_row(
            ctx, examples, paci_row(other->inputs, index), paci_row(other->outputs, index),
            pac_matrix_row(other->known, index), pac_examples_line_number(other, index));
    const paci_text line = paci_strings_at(&other->lines, index);
    const paci_text label = paci_strings_at(&other->labels.keys, other->line_labels[index]);
    return add_line(ctx, examples, line, label, pac_examples_line_number(other, index));
}

pac_examples_kind pac_examples_get_kind(const pac_examples *examples)
{
    return examples ? examples->kind : PAC_EXAMPLES_BITS;
}

size_t pac_examples_count(const pac_examples *examples)
{
    if (!examples)
        return 0;
    return examples->kind == PAC_EXAMPLES_BITS ? examples->inputs->rows : examples->lines.count;
}

const pac_matrix *pac_examples_inputs(const pac_examples *examples)
{
    return examples ? examples->inputs : NULL;
}

const pac_matrix *pac_examples_outputs(const pac_examples *examples)
{
    return examples ? examples->outputs : NULL;
}

const pac_matrix *pac_examples_known(const pac_examples *examples)
{
    return examples ? examples->known : NULL;
}

const pac_shape *pac_examples_shape(const pac_examples *examples)
{
    return examples && examples->kind == PAC_EXAMPLES_BITS ? &examples->shape : NULL;
}

size_t pac_examples_line_number(const pac_examples *examples, size_t index)
{
    const bool noted = index < pac_examples_count(examples) && examples->line_numbers;
    return noted ? examples->line_numbers[index] : index + 1;
}

const char *pac_examples_text(const pac_examples *examples, size_t index, size_t *length)
{
    return pac_strings_get(examples ? &examples->lines : NULL, index, length);
}

const char *pac_examples_label(const pac_examples *examples, size_t index, size_t *length)
{
    if (!examples || index >= examples->lines.count)
        return pac_strings_get(NULL, 0, length);
    return pac_strings_get(&examples->labels.keys, examples->line_labels[index], length);
}
