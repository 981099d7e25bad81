#include "fuzz/targets.h"

#include <stdlib.h>
#include <unistd.h>

#include "../../cli/bit_input.h"
#include "../../cli/text_input.h"
#include "pattern/suite.h"

enum {
    SIZE_LIMIT = 1 << 18,
    WORK_LIMIT = 100000,
    MOST_BITS_TO_USE = 4096,
    MOST_ROWS_TO_LEARN = 200,
    MOST_NAIVE_BYTES = 14,
    MOST_NAIVE_VARIABLES = 6,
    MOST_PATTERNS = 16
};

/* Bad input is never the caller's mistake, nor a reason to run out of memory. */
static bool accepted(pac_status status)
{
    if (status == PAC_ERR_ARG || status == PAC_ERR_NOMEM || status == PAC_ERR_IO)
        EXPECT_OK(status);
    for (const char *byte = pac_context_message(ctx); *byte; byte++)
        EXPECT((unsigned char)*byte >= ' ');
    return status == PAC_OK;
}

static pac_source *source_of(paci_text input)
{
    pac_source *source = NULL;
    EXPECT_OK(pac_source_new_memory(ctx, "input", input.bytes, input.length, &source));
    return source;
}

static bool take_line(paci_text *input, paci_text *line)
{
    const char *end = input->length ? memchr(input->bytes, '\n', input->length) : NULL;
    *line = (paci_text){input->bytes, end ? (size_t)(end - input->bytes) : input->length};
    const size_t taken = line->length + (end != NULL);
    *input = (paci_text){input->bytes + taken, input->length - taken};
    return taken > 0;
}

/* It saves, loads to the same file, shows itself every way, and labels its own samples. */
static void use_model(pac_model *model)
{
    char *text = test_model_text(model);
    pac_model *copy = NULL;
    EXPECT_OK(test_model_parse(text, &copy));
    char *again = test_model_text(copy);
    EXPECT(!strcmp(text, again));
    FILE *nowhere = fopen("/dev/null", "w");
    const bool small = pac_model_inputs(model) + pac_model_outputs(model) <= MOST_BITS_TO_USE;
    for (pac_view view = PAC_VIEW_TEXT; view <= PAC_VIEW_REGEX && small; view++)
        accepted(pac_model_show(ctx, model, view, nowhere));
    fclose(nowhere);
    pac_examples *examples = NULL;
    pac_score *score = NULL;
    if (small && accepted(pac_model_sample(ctx, model, 3, rng, &examples)) &&
        accepted(pac_model_test(ctx, copy, examples, &score)))
        EXPECT(pac_score_get(score, PAC_SCORE_TOTAL, PAC_FIGURE_MISTAKES) ==
               pac_score_get(score, PAC_SCORE_TOTAL, PAC_FIGURE_UNKNOWN));
    pac_score_free(score);
    pac_examples_free(examples);
    pac_model_free(copy);
    pac_model_free(model);
    free(text);
    free(again);
}

static void read_model(paci_text input)
{
    pac_source *source = source_of(input);
    pac_model *model = NULL;
    if (accepted(pac_model_read(ctx, source, &model)))
        use_model(model);
    pac_source_free(source);
}

static void read_matrices(paci_text input)
{
    for (pac_matrix_format format = PAC_MATRIX_AUTO; format <= PAC_MATRIX_DIMACS_XORS; format++) {
        pac_source *sources[] = {source_of(input), source_of(input)};
        pac_matrix *made[3] = {NULL};
        size_t rank = 0;
        if (accepted(pac_matrix_read(ctx, sources[0], format, &made[0])))
            accepted(pac_matrix_rank(ctx, made[0], &rank));
        if (accepted(pac_matrix_read_equations(ctx, sources[1], format, &made[1], &made[2])))
            accepted(pac_matrix_solve(ctx, made[1], made[2], NULL, NULL, NULL));
        for (size_t i = 0; i < PACI_COUNT(made); i++)
            pac_matrix_free(made[i]);
        pac_source_free(sources[0]);
        pac_source_free(sources[1]);
    }
}

/* Frees the examples. */
static void learn_bits(pac_examples *examples)
{
    const size_t outputs = pac_matrix_columns(pac_examples_outputs(examples));
    const size_t bits = pac_matrix_columns(pac_examples_inputs(examples)) + outputs;
    pac_model *model = NULL;
    if (pac_examples_count(examples) <= MOST_ROWS_TO_LEARN && outputs && bits > outputs &&
        bits <= 40) {
        if (accepted(pac_model_learn_linear(ctx, examples, NULL, &model)))
            use_model(model);
        if (accepted(pac_model_learn_width2(ctx, examples, NULL, &model)))
            use_model(model);
    }
    pac_examples_free(examples);
}

static void read_examples(paci_text input)
{
    for (pac_bit_format format = PAC_BITS_AUTO; format <= PAC_BITS_PACKETS; format++) {
        pac_source *sources[] = {source_of(input), source_of(input)};
        pac_examples *examples = NULL;
        if (accepted(pac_examples_read_bits(ctx, sources[0], format, &examples)))
            learn_bits(examples);
        if (accepted(pac_examples_read_strings(ctx, sources[1], format % 2, &examples)))
            pac_examples_free(examples);
        pac_source_free(sources[0]);
        pac_source_free(sources[1]);
    }
}

static void read_tables(paci_text input)
{
    char path[64];
    snprintf(path, sizeof path, "fuzz-%ld.csv", (long)getpid());
    FILE *file = fopen(path, "w");
    EXPECT(file && fwrite(input.bytes, 1, input.length, file) == input.length && !fclose(file));
    cli_call call = {.ctx = ctx};
    pac_examples *examples = NULL;
    if (cli_read_bits(&call, path, NULL, &examples) == PAC_OK)
        learn_bits(examples);
    if (cli_read_text_examples(&call, path, &examples) == PAC_OK)
        pac_examples_free(examples);
    unlink(path);
}

static void parse_pattern(paci_text input, unsigned flags)
{
    pac_pattern *patterns[2] = {NULL};
    pac_strings *texts = STRINGS(NULL);
    for (size_t i = 0; i < 2; i++) {
        const pac_status status =
            pac_pattern_parse(ctx, input.bytes, input.length, i ? 0 : flags, &patterns[i]);
        if (!i && !accepted(status))
            break;
        EXPECT_OK(status);
        EXPECT_OK(pac_pattern_print(ctx, patterns[i], texts));
        input.bytes = pac_strings_get(texts, i, &input.length);
    }
    EXPECT(!patterns[1] || !strcmp(pac_strings_get(texts, 0, NULL), input.bytes));
    pac_pattern_free(patterns[0]);
    pac_pattern_free(patterns[1]);
    pac_strings_free(texts);
}

static void parse_syntax(paci_text input)
{
    parse_pattern(input, 0);
    parse_pattern(input, PAC_PATTERN_DRAIN);
    pac_symbol_map *map = NULL;
    accepted(pac_symbol_map_parse(ctx, input.bytes, input.length, &map));
    pac_symbol_map_free(map);
    char *text = strndup(input.bytes, input.length);
    pac_number *numbers[2] = {NULL};
    if (accepted(pac_number_parse(ctx, text, &numbers[0])) &&
        accepted(pac_number_parse(ctx, pac_number_text(numbers[0]), &numbers[1])))
        EXPECT(!pac_number_compare(numbers[0], numbers[1]));
    pac_number_free(numbers[0]);
    pac_number_free(numbers[1]);
    free(text);
}

static void compare_matchers(pac_pattern *const *patterns, size_t count, paci_text line)
{
    pac_pattern_set *set = NULL;
    pac_match *match = NULL;
    pac_strings *values = STRINGS(NULL);
    EXPECT_OK(pac_pattern_set_new(ctx, patterns, count, &set));
    EXPECT_OK(pac_match_new(ctx, &match));
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        const bool wanted = naive_match(patterns[i], line, values);
        EXPECT_STATUS(pac_pattern_match(ctx, patterns[i], line.bytes, line.length, match),
                      wanted ? PAC_OK : PAC_NO);
        if (wanted)
            expect_values(match, values);
        any |= wanted;
    }
    EXPECT_STATUS(pac_pattern_set_match(ctx, set, line.bytes, line.length, match),
                  any ? PAC_OK : PAC_NO);
    if (any) {
        EXPECT(naive_match(patterns[pac_match_index(match)], line, values));
        expect_values(match, values);
    }
    pac_strings_free(values);
    pac_match_free(match);
    pac_pattern_set_free(set);
}

/* The first line is the text, and the others are patterns. */
static void match_lines(paci_text input)
{
    paci_text line;
    take_line(&input, &line);
    /* The longer the line, the fewer variables brute force can bear. */
    const size_t most_variables = line.length <= MOST_NAIVE_BYTES ? MOST_NAIVE_VARIABLES : 2;
    pac_pattern *patterns[MOST_PATTERNS];
    size_t count = 0;
    for (paci_text text; count < MOST_PATTERNS && take_line(&input, &text);) {
        const unsigned flags = count % 3 == 2 ? PAC_PATTERN_NONEMPTY : 0;
        if (pac_pattern_parse(ctx, text.bytes, text.length, flags, &patterns[count]) != PAC_OK)
            continue;
        if (pac_pattern_variables(patterns[count]) <= most_variables)
            count++;
        else
            pac_pattern_free(patterns[count]);
    }
    EXPECT_OK(pac_context_set_work_limit(ctx, 0));
    for (pac_kernel kernel = PAC_KERNEL_AUTO; line.length <= 150 && test_next_kernel(&kernel);)
        compare_matchers(patterns, count, line);
    while (count)
        pac_pattern_free(patterns[--count]);
}

/* The first byte of a line is its label. Every line that is not contradicted gets its answer. */
static void learn_lines(paci_text input)
{
    pac_examples *plain = NULL;
    pac_examples *labelled = NULL;
    EXPECT_OK(pac_examples_new_text(ctx, PAC_EXAMPLES_PLAIN, &plain));
    EXPECT_OK(pac_examples_new_text(ctx, PAC_EXAMPLES_LABELLED, &labelled));
    for (paci_text line; take_line(&input, &line);) {
        EXPECT_OK(pac_examples_add_text(ctx, plain, line.bytes, line.length, NULL, 0));
        EXPECT_OK(pac_examples_add_text(ctx, labelled, line.bytes, line.length, line.bytes,
                                        line.length > 0));
    }
    for (size_t i = 0; i < 2; i++) {
        pac_model *model = NULL;
        pac_score *score = NULL;
        if (!accepted(i ? pac_model_learn_patterns(ctx, labelled, NULL, &model)
                        : pac_model_learn_templates(ctx, plain, NULL, &model)))
            continue;
        if (accepted(pac_model_test(ctx, model, i ? labelled : plain, &score)))
            EXPECT(!pac_score_get(score, PAC_SCORE_TOTAL, PAC_FIGURE_MISTAKES));
        pac_score_free(score);
        use_model(model);
    }
    pac_examples_free(plain);
    pac_examples_free(labelled);
}

const fuzz_target fuzz_targets[] = {
    {"model", read_model},       {"matrix", read_matrices},
    {"examples", read_examples}, {"table", read_tables},
    {"syntax", parse_syntax},    {"match", match_lines},
    {"lines", learn_lines},      {NULL, NULL},
};

void fuzz_run(const fuzz_target *target, paci_text input)
{
    *rng = paci_random_from(1);
    EXPECT_OK(pac_context_set_size_limit(ctx, SIZE_LIMIT));
    EXPECT_OK(pac_context_set_work_limit(ctx, WORK_LIMIT));
    target->run(input);
}
