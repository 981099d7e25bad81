#include "suite.h"

#include <string.h>

static void make_name(char name[7])
{
    for (size_t i = 0; i < 6; i++)
        name[i] = (i % 2 ? "aeiou" : "gklmnprstvwz")[test_below(i % 2 ? 5 : 12)];
    name[6] = '\0';
}

/* Writes choice `turn` of the list at `recipe`, and returns its closing brace. */
static const char *write_choice(FILE *stream, const char *recipe, size_t turn)
{
    const char *end = strchr(recipe, '}');
    size_t count = 1;
    for (const char *at = recipe; at < end; at++)
        count += *at == '|';
    for (turn %= count; turn; turn--)
        recipe = strchr(recipe + 1, '|');
    fwrite(recipe + 1, 1, strcspn(recipe + 1, "|}"), stream);
    return end;
}

void add_lines(pac_examples *examples, size_t count, const char *recipe)
{
    for (size_t turn = 0; turn < count; turn++) {
        char line[512];
        char name[7] = "";
        FILE *stream = fmemopen(line, sizeof line, "w");
        EXPECT(stream);
        for (const char *at = recipe; *at; at++) {
            if (*at == '@')
                make_name(name);
            if (*at == '@' || *at == '^')
                fputs(name, stream);
            else if (*at == '#')
                fprintf(stream, "%zu", test_below(100000));
            else if (*at == '{')
                at = write_choice(stream, at, turn);
            else
                fputc(*at, stream);
        }
        const size_t length = (size_t)ftell(stream);
        fclose(stream);
        EXPECT_OK(pac_examples_add_text(ctx, examples, line, length, "", 0));
    }
}

pac_examples *no_lines(void)
{
    pac_examples *examples = NULL;
    EXPECT_OK(pac_examples_new_text(ctx, PAC_EXAMPLES_PLAIN, &examples));
    return examples;
}

const char *label_of(const pac_model *model, const char *line)
{
    const char *label = "?";
    const pac_status status =
        pac_model_predict_text(ctx, model, line, strlen(line), NULL, &label, NULL);
    EXPECT(status == PAC_OK || status == PAC_NO);
    return label;
}

void expect_all_match(const pac_model *model, const pac_examples *examples)
{
    pac_score *score = NULL;
    EXPECT_OK(pac_model_test(ctx, model, examples, &score));
    ck_assert_uint_eq(pac_score_get(score, PAC_SCORE_TOTAL, PAC_FIGURE_MISTAKES), 0);
    pac_score_free(score);
}

int main(void)
{
    return test_run("templates", (TCase *[]){fields_case(), grouping_case(), learner_case(),
                                             stream_case(), NULL});
}
