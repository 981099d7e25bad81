/* The library's own learners, certified on targets that are known. */
#include <stdlib.h>
#include <string.h>

#include "bound/shared.h"

enum {
    RUNS = 31,
    BUDGET = 20000,
    LENGTH = 64,
    MERGES = 3,
    PATTERN_SYMBOLS = 6,
    FRESH_LINES = 1000
};

typedef struct outcome {
    size_t examples;
    bool false_claim;
} outcome;

static pac_model *certify_with(pac_oracle *oracle, pac_learn_fn learn)
{
    pac_number *epsilon = number_of("0.1");
    pac_number *delta = number_of("0.05");
    pac_model *model = NULL;
    EXPECT_OK(pac_certify(ctx, oracle, epsilon, delta, learn, NULL, &model));
    pac_number_free(epsilon);
    pac_number_free(delta);
    pac_oracle_free(oracle);
    return model;
}

static void expect_median_below(size_t limit, outcome (*run)(bool variant), bool variant)
{
    size_t below = 0;
    size_t false_claims = 0;
    for (size_t i = 0; i < RUNS; i++) {
        const outcome result = run(variant);
        below += result.examples < limit;
        false_claims += result.false_claim;
    }
    ck_assert_uint_gt(below, RUNS / 2);
    /* At a rate of delta, more would come once in a thousand seeds. */
    ck_assert_uint_le(false_claims, 6);
}

static pac_status draw_rows(pac_context *context, void *program, size_t count,
                            pac_examples *examples)
{
    pac_matrix *inputs = NULL;
    pac_matrix *labels = NULL;
    EXPECT_OK(pac_program_sample(context, program, count, NULL, 0, rng, &inputs, &labels));
    for (size_t i = 0; i < count; i++)
        EXPECT_OK(pac_examples_add_bits(context, examples, pac_matrix_row(inputs, i),
                                        pac_matrix_row(labels, i)));
    pac_matrix_free(inputs);
    pac_matrix_free(labels);
    return PAC_OK;
}

static pac_status learn_width2(pac_context *context, void *data, const pac_examples *examples,
                               pac_model **model)
{
    return pac_model_learn_width2(context, examples, data, model);
}

/* Merges at random stages, or evenly spread, which leaves every piece many unknowns. */
static outcome certify_program(bool spread)
{
    pac_program *target = NULL;
    EXPECT_OK(pac_program_new_random(ctx, LENGTH, 2, 2, spread ? 0 : MERGES, rng, &target));
    for (size_t i = 1; spread && i <= MERGES; i++) {
        const size_t symbol = test_below(2);
        const size_t next = test_below(2);
        for (size_t state = 0; state < 2; state++)
            EXPECT_OK(
                pac_program_set_next(ctx, target, i * LENGTH / (MERGES + 1), symbol, state, next));
    }
    pac_examples *like = xor_examples(0, LENGTH, 1);
    pac_oracle *oracle = NULL;
    EXPECT_OK(pac_oracle_new(ctx, like, draw_rows, target, BUDGET, &oracle));
    pac_model *model = certify_with(oracle, learn_width2);
    pac_program *learned = NULL;
    pac_number *error = NULL;
    EXPECT_OK(pac_model_width2_program(ctx, model, 0, &learned, NULL));
    EXPECT_OK(pac_program_distance(ctx, target, learned, &error));
    const pac_certificate *certificate = pac_model_certificate(model);
    const outcome result = {
        pac_certificate_examples(certificate, PAC_SIDE_ALL),
        pac_number_compare(error, pac_certificate_error_bound(certificate, PAC_SIDE_ALL)) > 0};
    pac_number_free(error);
    pac_program_free(learned);
    pac_model_free(model);
    pac_examples_free(like);
    pac_program_free(target);
    return result;
}

START_TEST(programs_of_64_stages_take_under_1500_examples)
{
    expect_median_below(1500, certify_program, _i);
}
END_TEST

static pac_status learn_patterns(pac_context *context, void *data, const pac_examples *examples,
                                 pac_model **model)
{
    return pac_model_learn_patterns(context, examples, data, model);
}

static pac_status draw_lines(pac_sampler *sampler, const char *label, size_t count,
                             pac_examples *examples)
{
    pac_strings *lines = NULL;
    EXPECT_OK(pac_strings_new(ctx, &lines));
    for (size_t i = 0; i < count; i++) {
        EXPECT_OK(pac_sampler_draw(ctx, sampler, lines));
        size_t length = 0;
        const char *line = pac_strings_get(lines, i, &length);
        EXPECT_OK(pac_examples_add_text(ctx, examples, line, length, label, 1));
    }
    pac_strings_free(lines);
    return PAC_OK;
}

static pac_status draw_positives(pac_context *context, void *samplers, size_t count,
                                 pac_examples *examples)
{
    (void)context;
    return draw_lines(((pac_sampler **)samplers)[0], "1", count, examples);
}

static pac_status draw_negatives(pac_context *context, void *samplers, size_t count,
                                 pac_examples *examples)
{
    (void)context;
    return draw_lines(((pac_sampler **)samplers)[1], "0", count, examples);
}

/* Two variables, twice each, and some bits, in random order. */
static pac_pattern *random_pattern(size_t symbols)
{
    static const char *const parts[] = {"{x}", "{x}", "{y}", "{y}", "0", "1"};
    size_t order[2 * PATTERN_SYMBOLS];
    for (size_t i = 0; i < symbols; i++)
        order[i] = i < 4 ? i : 4 + test_below(2);
    paci_shuffle(rng, order, symbols, symbols);
    char text[64];
    size_t length = 0;
    for (size_t i = 0; i < symbols; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s", parts[order[i]]);
    pac_pattern *pattern = NULL;
    EXPECT_OK(pac_pattern_parse(ctx, text, length, 0, &pattern));
    return pattern;
}

/* The larger has twice the symbols, and values of up to 6 bits in place of 3. */
static outcome certify_pattern(bool larger)
{
    const size_t symbols = larger ? 2 * PATTERN_SYMBOLS : PATTERN_SYMBOLS;
    const size_t longest = symbols / 2;
    pac_pattern *target = random_pattern(symbols);
    pac_distribution *values = NULL;
    pac_distribution *lines = NULL;
    EXPECT_OK(pac_distribution_new_random(ctx, "01", 2, 1, longest, &values));
    EXPECT_OK(
        pac_distribution_new_random(ctx, "01", 2, symbols, symbols + 4 * longest - 4, &lines));
    pac_sampler *samplers[2] = {0};
    EXPECT_OK(pac_sampler_new_positive(ctx, target, (pac_distribution *[]){values, values}, 2,
                                       pac_random_bits(rng), &samplers[0]));
    EXPECT_OK(pac_sampler_new_negative(ctx, target, lines, pac_random_bits(rng), &samplers[1]));
    pac_examples *fresh = NULL;
    pac_oracle *oracle = NULL;
    EXPECT_OK(pac_examples_new_text(ctx, PAC_EXAMPLES_SIGNED, &fresh));
    EXPECT_OK(
        pac_oracle_new_pair(ctx, fresh, draw_positives, draw_negatives, samplers, BUDGET, &oracle));
    pac_model *model = certify_with(oracle, learn_patterns);
    EXPECT_OK(draw_positives(ctx, samplers, FRESH_LINES, fresh));
    EXPECT_OK(draw_negatives(ctx, samplers, FRESH_LINES, fresh));
    pac_score *score = NULL;
    EXPECT_OK(pac_model_test(ctx, model, fresh, &score));
    outcome result = {pac_certificate_examples(pac_model_certificate(model), PAC_SIDE_ALL), false};
    for (size_t side = 0; side < 2; side++) {
        result.false_claim |= pac_score_get(score, side, PAC_FIGURE_MISTAKES) > FRESH_LINES / 10;
        pac_sampler_free(samplers[side]);
    }
    pac_score_free(score);
    pac_model_free(model);
    pac_examples_free(fresh);
    pac_distribution_free(values);
    pac_distribution_free(lines);
    pac_pattern_free(target);
    return result;
}

START_TEST(two_variable_patterns_take_under_400_examples)
{
    expect_median_below(400, certify_pattern, _i);
}
END_TEST

TCase *planted_tests(void)
{
    TCase *tests = test_case("planted");
    tcase_add_loop_test(tests, programs_of_64_stages_take_under_1500_examples, 0, 2);
    tcase_add_loop_test(tests, two_variable_patterns_take_under_400_examples, 0, 2);
    return tests;
}
