/* Learning from strings without delimiters. */
#include <stdlib.h>
#include <string.h>

#include "cases.h"
#include "planted.h"

/* Fixed targets, since about one in a hundred is missed. bench/cover.c measures the rate. */
START_TEST(learns_planted_patterns)
{
    static const planted_kind kinds[] = {
        {2, 1, 1, false, 100},  {2, 4, 1, false, 100}, {4, 3, 1, false, 100},
        {26, 4, 1, false, 100}, {2, 2, 1, true, 100},  {4, 4, 1, true, 100},
        {26, 3, 1, true, 100},  {2, 2, 3, false, 300}, {4, 3, 3, false, 300},
        {26, 4, 3, false, 300},
    };
    for (size_t i = 0; i < PACI_COUNT(kinds); i++) {
        planted_outcome outcome;
        EXPECT_OK(planted_try(kinds[i], i, &outcome));
        ck_assert_msg(planted_is_learned(outcome), "kind %zu: %zu missed and %zu accepted", i,
                      outcome.missed, outcome.accepted);
    }
}
END_TEST

START_TEST(finds_long_values_by_itself)
{
    pac_examples *examples = SIGNED(NULL);
    for (size_t i = 0; i < 40; i++) {
        const char *value = random_word("ACGT", 20, 40);
        add_example(examples, "1\tAA%sTTT%s", value, value);
        add_example(examples, "0\tAA%sTTT%s", value, random_word("ACGT", 20, 40));
    }
    pac_model *model = learn_from(examples, NULL);
    EXPECT(pac_pattern_set_count(pac_model_patterns(model)) == 1);
    expect_pattern(pac_pattern_set_get(pac_model_patterns(model), 0), "AA{x1}TTT{x1}");
    pac_model_free(model);
}
END_TEST

START_TEST(classifies_strings_despite_a_wrong_label)
{
    pac_examples *examples = LABELLED("b\tGGACACTTACAC");
    for (size_t i = 0; i < 60; i++) {
        const char *x = random_word("ACGT", 1, 6);
        add_example(examples, "a\tGG%sTT%s", x, x);
        add_example(examples, "b\t%sCCC%s%sA", x, random_word("ACGT", 0, 6), x);
    }
    pac_model *model = learn_from(examples, NULL);
    ck_assert_str_eq(answer(model, "GGxyzTTxyz"), "a");
    ck_assert_str_eq(answer(model, "xyzCCCwxyzA"), "b");
    ck_assert_str_eq(answer(model, "GGACACTTACAC"), "b");
    ck_assert_str_eq(answer(model, "GGxyzTTxy"), "?");
    EXPECT(pac_model_suspect(model, 0, NULL, NULL));
    pac_model_free(model);
}
END_TEST

START_TEST(makes_no_pattern_of_random_strings)
{
    pac_examples *examples = SIGNED(NULL);
    for (size_t i = 0; i < 40; i++)
        add_example(examples, "%zu\t%s", i % 2, random_word("abcdefgh", 8, 20));
    pac_model *model = learn_from(examples, NULL);
    EXPECT(pac_pattern_set_count(pac_model_patterns(model)) == 20);
    for (size_t i = 0; i < 20; i++)
        EXPECT(!pac_pattern_variables(pac_pattern_set_get(pac_model_patterns(model), i)));
    pac_model_free(model);
}
END_TEST

START_TEST(the_model_is_the_same_on_every_kernel)
{
    pac_examples *examples = SIGNED(NULL);
    for (size_t i = 0; i < 50; i++) {
        const char *x = random_word("abcdefgh", 0, 6);
        add_example(examples, i % 2 ? "1\t%sab%s" : "1\tit took %s %s ms", x, x);
        add_example(examples, "0\t%s", random_word("abcdefgh", 0, 20));
    }
    char *first = NULL;
    for (pac_kernel kernel = PAC_KERNEL_AUTO; test_next_kernel(&kernel);) {
        pac_model *model = NULL;
        EXPECT_OK(pac_model_learn_patterns(ctx, examples, NULL, &model));
        char *text = test_model_text(model);
        first = first ? first : strdup(text);
        ck_assert_str_eq(text, first);
        free(text);
        pac_model_free(model);
    }
    free(first);
    pac_examples_free(examples);
}
END_TEST

TCase *strings_case(void)
{
    TCase *tests = test_case("strings");
    tcase_add_test(tests, learns_planted_patterns);
    tcase_add_test(tests, finds_long_values_by_itself);
    tcase_add_test(tests, classifies_strings_despite_a_wrong_label);
    tcase_add_test(tests, makes_no_pattern_of_random_strings);
    tcase_add_test(tests, the_model_is_the_same_on_every_kernel);
    return tests;
}
