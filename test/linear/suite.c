#include "suite.h"

pac_source *source_of(const char *text)
{
    pac_source *source = NULL;
    EXPECT_OK(pac_source_new_memory(ctx, "file", text, strlen(text), &source));
    return source;
}

char *spell_matrix(const pac_matrix *matrix, const pac_matrix *known)
{
    char *text = calloc(matrix->rows * (matrix->columns + 1) + 1, 1);
    char *next = text;
    for (size_t i = 0; i < matrix->rows; i++) {
        if (i)
            *next++ = '/';
        for (size_t j = 0; j < matrix->columns; j++)
            *next++ = "01?"[pac_matrix_get(known, i, j) ? pac_matrix_get(matrix, i, j) : 2];
    }
    return text;
}

pac_matrix *random_matrix(size_t rows, size_t columns)
{
    pac_matrix *matrix = NULL;
    EXPECT_OK(pac_matrix_new_random(ctx, rows, columns, rng, &matrix));
    return matrix;
}

pac_examples *examples_from(const pac_matrix *inputs, const pac_matrix *outputs)
{
    pac_examples *examples = NULL;
    EXPECT_OK(pac_examples_new_bits(ctx, inputs->columns, outputs->columns, &examples));
    for (size_t i = 0; i < inputs->rows; i++)
        EXPECT_OK(pac_examples_add_bits(ctx, examples, paci_row(inputs, i), paci_row(outputs, i)));
    return examples;
}

pac_examples *examples_in(const char *text)
{
    pac_source *source = source_of(text);
    pac_examples *examples = NULL;
    EXPECT_OK(pac_examples_read_bits(ctx, source, PAC_BITS_AUTO, &examples));
    pac_source_free(source);
    return examples;
}

pac_matrix *apply_rule(const pac_matrix *rule, const pac_matrix *inputs)
{
    pac_matrix *outputs = NULL;
    EXPECT_OK(pac_matrix_new(ctx, inputs->rows, rule->rows, &outputs));
    for (size_t i = 0; i < inputs->rows; i++) {
        for (size_t j = 0; j < rule->rows; j++) {
            bool sum = paci_bit(paci_row(rule, j), inputs->columns);
            for (size_t k = 0; k < inputs->columns; k++)
                sum ^= paci_bit(paci_row(rule, j), k) && paci_bit(paci_row(inputs, i), k);
            if (sum)
                paci_set_bit(paci_row(outputs, i), j);
        }
    }
    return outputs;
}

bool has_rule(const pac_model *model, const pac_matrix *rule, size_t output)
{
    const size_t inputs = pac_model_inputs(model);
    const uint64_t *mask = pac_model_linear_mask(model, output);
    for (size_t i = 0; mask && i < inputs; i++)
        if (paci_bit(mask, i) != paci_bit(paci_row(rule, output), i))
            return false;
    return pac_model_linear_constant(model, output) == pac_matrix_get(rule, output, inputs);
}

int main(void)
{
    return test_run("linear", (TCase *[]){example_file_tests(), matrix_file_tests(),
                                          learning_tests(), wrong_row_tests(), group_tests(),
                                          model_file_tests(), fault_tests(), NULL});
}
