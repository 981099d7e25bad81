#include "suite.h"

/* Inputs of a few bits are small numbers here, and a rule is one with its constant on top. */
static bool value_of(unsigned rule, unsigned input, size_t inputs)
{
    return __builtin_parity(rule & (input | 1U << inputs));
}

/* What the rules that fit an output say of an input: a bit for "some give 0" and for "some 1". */
static unsigned possible_values(const pac_examples *examples, size_t output, unsigned input)
{
    const pac_matrix *inputs = pac_examples_inputs(examples);
    unsigned values = 0;
    for (unsigned rule = 0; rule < 2U << inputs->columns; rule++) {
        bool fits = true;
        for (size_t i = 0; i < inputs->rows && fits; i++)
            fits = !pac_matrix_get(pac_examples_known(examples), i, output) ||
                   value_of(rule, (unsigned)*paci_row(inputs, i), inputs->columns) ==
                       pac_matrix_get(pac_examples_outputs(examples), i, output);
        values |= fits ? 1U << value_of(rule, input, inputs->columns) : 0;
    }
    return values;
}

static pac_examples *draw_small_examples(size_t inputs, bool gaps)
{
    pac_examples *examples = NULL;
    EXPECT_OK(pac_examples_new_bits(ctx, inputs, 3, &examples));
    const unsigned rules[] = {(unsigned)test_below(64), (unsigned)test_below(64)};
    for (size_t i = 1 + test_below(10); i > 0; i--) {
        const uint64_t input = test_below((size_t)1 << inputs);
        const uint64_t known = gaps ? test_below(8) : 7;
        uint64_t output = 4 * test_below(2);
        for (size_t j = 0; j < 2; j++)
            output |= (uint64_t)value_of(rules[j], (unsigned)input, inputs) << j;
        EXPECT_OK(pac_examples_add_row(ctx, examples, &input, &output, &known, 0));
    }
    return examples;
}

static void compare_with_all_rules(const pac_examples *examples, const pac_model *model)
{
    const size_t inputs = pac_model_inputs(model);
    pac_matrix *all = random_matrix((size_t)1 << inputs, inputs);
    for (size_t i = 0; i < all->rows; i++)
        *paci_row(all, i) = i;
    pac_matrix *outputs = NULL;
    pac_matrix *known = NULL;
    EXPECT_OK(pac_model_predict_bits(ctx, model, all, &outputs, &known));
    for (unsigned input = 0; input < all->rows; input++) {
        for (size_t j = 0; j < 3; j++) {
            const unsigned values = possible_values(examples, j, input);
            EXPECT(pac_matrix_get(known, input, j) == (values == 1 || values == 2));
            EXPECT(pac_matrix_get(outputs, input, j) == (values == 2));
        }
    }
    pac_matrix_free(all);
    pac_matrix_free(outputs);
    pac_matrix_free(known);
}

START_TEST(a_bit_is_open_exactly_when_the_fitting_rules_differ)
{
    for (size_t round = 0; round < test_rounds(600); round++) {
        pac_examples *examples = draw_small_examples(1 + test_below(5), round % 2);
        pac_model *model = NULL;
        if (pac_model_learn_linear(ctx, examples, NULL, &model) == PAC_OK) {
            pac_model *copy = round % 20 ? NULL : test_model_round_trip(model);
            compare_with_all_rules(examples, copy ? copy : model);
            pac_model_free(copy);
        } else {
            EXPECT(round % 2 && possible_values(examples, 0, 0) == 3);
        }
        pac_model_free(model);
        pac_examples_free(examples);
    }
}
END_TEST

START_TEST(rules_are_recovered_at_any_width_on_every_kernel)
{
    static const size_t widths[] = {1, 63, 64, 65, 128, 200, 520};
    for (size_t i = 0; i < PACI_COUNT(widths); i++) {
        pac_matrix *rule = random_matrix(1 + test_below(70), widths[i] + 1);
        pac_matrix *inputs = random_matrix(widths[i] + 60, widths[i]);
        pac_matrix *outputs = apply_rule(rule, inputs);
        pac_examples *examples = examples_from(inputs, outputs);
        for (pac_kernel kernel = PAC_KERNEL_AUTO; test_next_kernel(&kernel);) {
            pac_model *model = NULL;
            EXPECT_OK(pac_model_learn_linear(ctx, examples, NULL, &model));
            for (size_t j = 0; j < rule->rows; j++)
                EXPECT(has_rule(model, rule, j) &&
                       pac_model_linear_rank(model, j) == widths[i] + 1);
            EXPECT(pac_model_linear_spare(model, 0) == (widths[i] > 1 ? 59 : 0));
            EXPECT(!pac_model_linear_mask(model, rule->rows));
            pac_model_free(model);
        }
        pac_examples_free(examples);
        pac_matrix_free(rule);
        pac_matrix_free(inputs);
        pac_matrix_free(outputs);
    }
}
END_TEST

static uint64_t crc32_of(const uint64_t *message, size_t bits)
{
    uint32_t state = UINT32_MAX;
    for (size_t i = 0; i < bits; i++)
        state = state >> 1 ^ ((state ^ paci_bit(message, i)) & 1 ? 0xedb88320 : 0);
    return (uint32_t)~state;
}

START_TEST(crc32_is_exact_from_300_rows)
{
    EXPECT(crc32_of((uint64_t[]){0x3837363534333231, 0x39}, 72) == 0xcbf43926);
    pac_matrix *messages = random_matrix(1300, 256);
    pac_examples *examples = NULL;
    EXPECT_OK(pac_examples_new_bits(ctx, 256, 32, &examples));
    for (size_t i = 0; i < 300; i++)
        EXPECT_OK(pac_examples_add_bits(ctx, examples, paci_row(messages, i),
                                        &(uint64_t){crc32_of(paci_row(messages, i), 256)}));
    pac_model *model = NULL;
    pac_matrix *sums = NULL;
    EXPECT_OK(pac_model_learn_linear(ctx, examples, NULL, &model));
    EXPECT_OK(pac_model_predict_bits(ctx, model, messages, &sums, NULL));
    for (size_t i = 0; i < messages->rows; i++)
        EXPECT(*paci_row(sums, i) == crc32_of(paci_row(messages, i), 256));
    pac_matrix_free(sums);
    pac_model_free(model);
    pac_examples_free(examples);
    pac_matrix_free(messages);
}
END_TEST

static void expect_known(const pac_model *model, const pac_matrix *inputs, const pac_matrix *rule)
{
    pac_matrix *outputs = NULL;
    pac_matrix *wanted = apply_rule(rule, inputs);
    EXPECT_OK(pac_model_predict_bits(ctx, model, inputs, &outputs, NULL));
    EXPECT(pac_matrix_equal(outputs, wanted));
    pac_matrix_free(outputs);
    pac_matrix_free(wanted);
}

/* Few rows keep their span as directions, and more as relations. */
START_TEST(too_few_rows_settle_their_span_and_no_more)
{
    static const size_t counts[] = {12, 380};
    const size_t rows = counts[_i];
    pac_matrix *rule = random_matrix(3, 401);
    pac_matrix *inputs = random_matrix(rows, 400);
    for (size_t i = 0; i < rows; i++)
        paci_set_bit(paci_row(inputs, i), 77);
    pac_matrix *outputs = apply_rule(rule, inputs);
    pac_examples *examples = examples_from(inputs, outputs);
    pac_model *learned = NULL;
    EXPECT_OK(pac_model_learn_linear(ctx, examples, NULL, &learned));
    char *text = test_model_text(learned);
    EXPECT(strstr(text, _i ? "\nrelation" : "\ndirection"));
    pac_model *model = NULL;
    EXPECT_OK(test_model_parse(text, &model));
    EXPECT(!pac_model_linear_spare(model, 0) && !paci_bit(pac_model_linear_varied(model, 0), 77));
    pac_examples *drawn = NULL;
    size_t rank = 0;
    EXPECT_OK(pac_model_sample(ctx, model, rows + 50, rng, &drawn));
    EXPECT_OK(pac_matrix_rank(ctx, pac_examples_inputs(drawn), &rank));
    EXPECT(rank == rows && !pac_examples_known(drawn));
    expect_known(model, pac_examples_inputs(drawn), rule);
    for (size_t bit = 76; bit < 78; bit++) {
        pac_matrix *guess = NULL;
        const pac_matrix row = paci_view_rows(inputs, bit - 76, 1);
        paci_flip_bit(row.words, bit);
        EXPECT_STATUS(pac_model_predict_bits(ctx, model, &row, &guess, NULL), PAC_NO);
    }
    free(text);
    pac_examples_free(drawn);
    pac_examples_free(examples);
    pac_model_free(learned);
    pac_model_free(model);
    pac_matrix_free(rule);
    pac_matrix_free(inputs);
    pac_matrix_free(outputs);
}
END_TEST

START_TEST(repeated_rows_are_no_evidence)
{
    for (size_t width = 40; width < 200; width += 100) {
        pac_matrix *inputs = random_matrix(2000, width);
        pac_matrix *outputs = random_matrix(2000, 1);
        for (size_t i = 10; i < 2000; i++) {
            const size_t original = test_below(10);
            EXPECT_OK(pac_matrix_set_rows(ctx, inputs, i, 1, paci_row(inputs, original), 0));
            *paci_row(outputs, i) = *paci_row(outputs, original);
        }
        pac_examples *examples = examples_from(inputs, outputs);
        pac_model *model = NULL;
        EXPECT_OK(pac_model_learn_linear(ctx, examples, NULL, &model));
        char *summary = test_model_view(model, PAC_VIEW_SUMMARY);
        EXPECT(strstr(summary, "(10 distinct)") && strstr(summary, "no evidence"));
        free(summary);
        pac_model_free(model);
        pac_examples_free(examples);
        pac_matrix_free(inputs);
        pac_matrix_free(outputs);
    }
}
END_TEST

START_TEST(conflicting_lines_are_named)
{
    pac_examples *examples = examples_in("00 0\n01 1\n10 1\n11 0\n01 0\n");
    pac_model *model = NULL;
    EXPECT_STATUS(pac_model_learn_linear(ctx, examples, NULL, &model), PAC_NO);
    EXPECT_MESSAGE("lines 2 and 5 conflict");
    pac_examples_free(examples);
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    pac_examples *examples = NULL;
    pac_model *model = NULL;
    EXPECT_STATUS(pac_model_learn_linear(ctx, NULL, NULL, &model), PAC_ERR_ARG);
    EXPECT_OK(pac_examples_new_text(ctx, PAC_EXAMPLES_PLAIN, &examples));
    EXPECT_STATUS(pac_model_learn_linear(ctx, examples, NULL, &model), PAC_ERR_ARG);
    pac_examples_free(examples);
    EXPECT_OK(pac_examples_new_bits(ctx, 3, 1, &examples));
    EXPECT_STATUS(pac_model_learn_linear(ctx, examples, NULL, &model), PAC_NO);
    EXPECT(!model && !pac_model_linear_mask(NULL, 0) && pac_model_linear_constant(NULL, 0) < 0);
    pac_examples_free(examples);
    pac_shape *shape = NULL;
    EXPECT_OK(pac_shape_new(ctx, &shape));
    EXPECT_STATUS(pac_shape_add(ctx, shape, PAC_ROLE_INPUT, PAC_NOTATION_BYTES, 12, "", 0),
                  PAC_ERR_ARG);
    EXPECT_STATUS(pac_shape_add(ctx, shape, PAC_ROLE_INPUT, PAC_NOTATION_HEX, 0, "", 0),
                  PAC_ERR_ARG);
    EXPECT_STATUS(pac_shape_add(ctx, shape, PAC_ROLE_INPUT, PAC_NOTATION_HEX, SIZE_MAX, "", 0),
                  PAC_ERR_LIMIT);
    EXPECT(!pac_shape_columns(shape));
    pac_shape_free(shape);
}
END_TEST

TCase *learning_tests(void)
{
    TCase *tests = test_case("learning");
    tcase_add_test(tests, a_bit_is_open_exactly_when_the_fitting_rules_differ);
    tcase_add_test(tests, rules_are_recovered_at_any_width_on_every_kernel);
    tcase_add_test(tests, crc32_is_exact_from_300_rows);
    tcase_add_loop_test(tests, too_few_rows_settle_their_span_and_no_more, 0, 2);
    tcase_add_test(tests, repeated_rows_are_no_evidence);
    tcase_add_test(tests, conflicting_lines_are_named);
    tcase_add_test(tests, bad_arguments_are_refused);
    return tests;
}
