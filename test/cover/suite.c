#include <stdarg.h>
#include <string.h>

#include "cases.h"

pac_strings *strings_of(const char *const *list)
{
    pac_strings *strings = NULL;
    EXPECT_OK(pac_strings_new(ctx, &strings));
    for (; *list; list++)
        EXPECT_OK(pac_strings_add(ctx, strings, *list, strlen(*list)));
    return strings;
}

void add_example(pac_examples *examples, const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    const size_t tab = strcspn(line, "\t");
    EXPECT_OK(
        pac_examples_add_text(ctx, examples, line + tab + 1, strlen(line + tab + 1), line, tab));
}

pac_examples *examples_of(pac_examples_kind kind, const char *const *lines)
{
    pac_examples *examples = NULL;
    EXPECT_OK(pac_examples_new_text(ctx, kind, &examples));
    for (; *lines; lines++)
        add_example(examples, "%s", *lines);
    return examples;
}

pac_model *learn_from(pac_examples *examples, const pac_cover_options *options)
{
    pac_model *model = NULL;
    EXPECT_OK(pac_model_learn_patterns(ctx, examples, options, &model));
    pac_examples_free(examples);
    return model;
}

const char *answer(const pac_model *model, const char *line)
{
    const char *label = "?";
    const pac_status status =
        pac_model_predict_text(ctx, model, line, strlen(line), NULL, &label, NULL);
    EXPECT(status == PAC_OK || status == PAC_NO);
    return label;
}

const char *random_word(const char *letters, size_t shortest, size_t longest)
{
    static char words[8][64];
    static size_t next;
    char *word = words[next++ % PACI_COUNT(words)];
    const size_t length = shortest + test_below(longest - shortest + 1);
    for (size_t i = 0; i < length; i++)
        word[i] = letters[test_below(strlen(letters))];
    word[length] = '\0';
    return word;
}

void expect_pattern(const pac_pattern *pattern, const char *wanted)
{
    pac_strings *texts = STRINGS(NULL);
    EXPECT_OK(pac_pattern_print(ctx, pattern, texts));
    ck_assert_str_eq(pac_strings_get(texts, 0, NULL), wanted);
    pac_strings_free(texts);
}

pac_symbol_map *map_named(const char *name)
{
    pac_symbol_map *map = NULL;
    EXPECT_OK(pac_symbol_map_parse(ctx, name, strlen(name), &map));
    return map;
}

int main(void)
{
    return test_run("cover",
                    (TCase *[]){set_cover_case(), alignment_case(), greedy_case(), cover_case(),
                                text_case(), strings_case(), faults_case(), NULL});
}
