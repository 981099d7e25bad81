/* Learning from delimited text. */
#include <stdlib.h>
#include <string.h>

#include "cases.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyz"

static const char *name(void)
{
    return random_word(LETTERS, 3, 8);
}

static void expect_only_pattern(pac_model *model, const char *wanted)
{
    ck_assert_uint_eq(pac_pattern_set_count(pac_model_patterns(model)), 1);
    expect_pattern(pac_pattern_set_get(pac_model_patterns(model), 0), wanted);
    pac_model_free(model);
}

START_TEST(generalises_values_and_knows_a_stranger)
{
    pac_model *model = learn_from(LABELLED("in\tAccepted key for ann from 10.0.0.1 port 22",
                                           "in\tAccepted key for bob from 10.0.0.7 port 2201",
                                           "out\tsession 17 closed after 3.5 s",
                                           "disk\tcannot write /var/log/a.log: only 12 KB left",
                                           "link\teth0: link is up"),
                                  NULL);
    ck_assert_str_eq(answer(model, "Accepted key for eve from fe80::1 port 9"), "in");
    ck_assert_str_eq(answer(model, "session 4096 closed after -1 s"), "out");
    ck_assert_str_eq(answer(model, "cannot write notes.txt: only 0.5 MB left"), "disk");
    ck_assert_str_eq(answer(model, "eth1: link is up"), "link");
    ck_assert_str_eq(answer(model, "eth1: link is down"), "?");
    ck_assert_str_eq(answer(model, "Refused key for ann from 10.0.0.1 port 22"), "?");
    pac_model_free(model);
}
END_TEST

START_TEST(a_number_that_tells_labels_apart_stays)
{
    pac_examples *examples = LABELLED(NULL);
    for (size_t i = 0; i < 200; i++)
        add_example(examples,
                    i % 10 ? "ok\tGET item %zu status 200" : "bad\tGET item %zu status 500", i);
    pac_model *model = learn_from(examples, NULL);
    ck_assert_str_eq(answer(model, "GET item 1000 status 200"), "ok");
    ck_assert_str_eq(answer(model, "GET item 1000 status 500"), "bad");
    ck_assert_str_eq(answer(model, "GET item 1000 status 404"), "?");
    EXPECT(!pac_model_suspect(model, 0, NULL, NULL));
    pac_model_free(model);
}
END_TEST

START_TEST(a_pattern_may_enclose_a_more_specific_one)
{
    pac_examples *examples = LABELLED(NULL);
    for (size_t i = 0; i < 20; i++) {
        add_example(examples, "known\tFailed password for %s from port %zu", name(), i);
        add_example(examples, "invalid\tFailed password for invalid user %s from port %zu", name(),
                    i);
    }
    pac_model *model = learn_from(examples, NULL);
    ck_assert_str_eq(answer(model, "Failed password for Zoe from port 99"), "known");
    ck_assert_str_eq(answer(model, "Failed password for invalid user Zoe from port 99"), "invalid");
    EXPECT(pac_pattern_set_count(pac_model_patterns(model)) == 2);
    pac_model_free(model);
}
END_TEST

START_TEST(finds_a_repeat_with_or_without_negatives_that_need_it)
{
    for (size_t needed = 0; needed < 2; needed++) {
        pac_examples *examples = SIGNED("0\tsomething else");
        for (size_t i = 0; i < 10; i++) {
            const char *path = name();
            add_example(examples, "1\tGET %s from %s to %s", path, name(), path);
            if (needed)
                add_example(examples, "0\tGET %s from %s to %s", name(), name(), name());
        }
        expect_only_pattern(learn_from(examples, NULL), "GET {x1} from {x2} to {x1}");
    }
}
END_TEST

START_TEST(finds_a_repeat_under_a_map)
{
    pac_cover_options *options = NULL;
    pac_symbol_map *map = map_named("swapcase");
    EXPECT_OK(pac_cover_options_new(ctx, &options));
    EXPECT_OK(pac_cover_options_add_map(ctx, options, map));
    expect_only_pattern(learn_from(SIGNED("1\tsay ann loudly as ANN", "1\tsay bob loudly as BOB",
                                          "1\tsay eve loudly as EVE", "0\tsay tom loudly as JIM"),
                                   options),
                        "say {x1} loudly as {x1|swapcase}");
    pac_symbol_map_free(map);
    pac_cover_options_free(options);
}
END_TEST

START_TEST(finds_a_repeat_inside_a_word)
{
    pac_examples *examples = SIGNED(NULL);
    for (size_t i = 0; i < 30; i++) {
        const char *half = name();
        add_example(examples, "1\ttoken is %s%s now", half, half);
        add_example(examples, "0\ttoken is %s%s now", name(), name());
    }
    pac_model *model = learn_from(examples, NULL);
    ck_assert_str_eq(answer(model, "token is ABCABC now"), "1");
    ck_assert_str_eq(answer(model, "token is ABCABD now"), "0");
    pac_model_free(model);
}
END_TEST

START_TEST(a_label_may_be_mostly_free_text)
{
    pac_examples *examples = LABELLED("stop\tshutting down");
    for (size_t i = 0; i < 10; i++)
        add_example(examples, "note\tNote: %s %s %s %s", name(), name(), name(), name());
    pac_model *model = learn_from(examples, NULL);
    ck_assert_str_eq(answer(model, "Note: anything"), "note");
    ck_assert_str_eq(answer(model, "anything"), "?");
    pac_model_free(model);
}
END_TEST

START_TEST(a_short_message_of_many_values_is_one_pattern)
{
    pac_examples *examples = LABELLED("other\tstartup");
    for (size_t i = 0; i < 40; i++)
        add_example(examples, "up\tupgrade %s:%s 1.%zu", name(), i % 4 ? "amd64" : "all", i);
    pac_model *model = learn_from(examples, NULL);
    ck_assert_str_eq(answer(model, "upgrade zlib:i386 2.0"), "up");
    pac_model_free(model);
}
END_TEST

START_TEST(messages_of_one_label_stay_apart)
{
    pac_examples *examples = LABELLED("other\tstartup");
    for (size_t i = 0; i < 300; i++)
        add_example(examples, i % 2 ? "io\tdisk read failed for %s" : "io\tdisk is nearly full: %s",
                    name());
    pac_model *model = learn_from(examples, NULL);
    ck_assert_str_eq(answer(model, "disk read failed for x"), "io");
    ck_assert_str_eq(answer(model, "disk was added as x"), "?");
    pac_model_free(model);
}
END_TEST

START_TEST(lines_of_numbers_do_not_swallow_other_labels)
{
    pac_examples *examples = LABELLED("stop\tthe node was stopped");
    for (size_t i = 0; i < 100; i++)
        add_example(examples, "fans\t%zu %zu %zu", test_below(9000), test_below(9000), i);
    pac_model *model = learn_from(examples, NULL);
    ck_assert_str_eq(answer(model, "a new message"), "?");
    EXPECT(!pac_model_suspect(model, 0, NULL, NULL));
    pac_model_free(model);
}
END_TEST

START_TEST(wrong_labels_become_listed_exceptions)
{
    static const char *const events[] = {"opened", "closed", "dropped", "moved"};
    pac_examples *examples = LABELLED(NULL);
    for (size_t i = 0; i < 400; i++)
        add_example(examples, "%s\tfile %zu was %s by %s", events[(i + (i % 51 == 50)) % 4], i,
                    events[i % 4], name());
    pac_model *model = NULL;
    EXPECT_OK(pac_model_learn_patterns(ctx, examples, NULL, &model));
    for (size_t i = 0; i < 400; i++)
        ck_assert_str_eq(answer(model, pac_examples_text(examples, i, NULL)),
                         pac_examples_label(examples, i, NULL));
    for (size_t i = 0; i < 400 / 51; i++) {
        uint64_t example = 0;
        EXPECT(pac_model_suspect(model, i, NULL, &example) && example == 51 * i + 50);
    }
    EXPECT(pac_pattern_set_count(pac_model_patterns(model)) == 4 + 400 / 51);
    ck_assert_str_eq(answer(model, "file 50 was dropped by Zoe"), "dropped");
    pac_model_free(model);
    pac_examples_free(examples);
}
END_TEST

START_TEST(identical_lines_go_by_majority_but_a_negative_wins)
{
    pac_model *model = learn_from(LABELLED("b\tx", "a\tx", "a\tx", "c\ty", "a\ty"), NULL);
    ck_assert_str_eq(answer(model, "x"), "a");
    ck_assert_str_eq(answer(model, "y"), "c");
    char *summary = test_model_view(model, PAC_VIEW_SUMMARY);
    EXPECT(strstr(summary, "conflicts with example 2") &&
           strstr(summary, "conflicts with example 4"));
    free(summary);
    pac_model_free(model);
    model = learn_from(SIGNED("1\tx", "1\tx", "0\tx", "1\ty"), NULL);
    ck_assert_str_eq(answer(model, "x"), "0");
    ck_assert_str_eq(answer(model, "y"), "1");
    EXPECT(pac_model_suspect(model, 1, NULL, NULL) && !pac_model_suspect(model, 2, NULL, NULL));
    pac_model_free(model);
}
END_TEST

START_TEST(training_lines_still_match_in_any_order)
{
    static const char *const lines[] = {"1\tjob7 begin", "1\tsync begin", "1\tsync end",
                                        "0\tjob7 end"};
    for (size_t round = 0; round < 60; round++) {
        size_t order[] = {0, 1, 2, 3};
        paci_shuffle(rng, order, 4, 4);
        pac_model *model = learn_from(
            SIGNED(lines[order[0]], lines[order[1]], lines[order[2]], lines[order[3]]), NULL);
        for (size_t i = 0; i < 4; i++)
            EXPECT(*answer(model, lines[i] + 2) == lines[i][0]);
        pac_model_free(model);
    }
}
END_TEST

START_TEST(placeholders_in_the_input_stay_text)
{
    pac_model *model = learn_from(SIGNED("1\tgot <*> and {a}", "0\tgot 1 and 2"), NULL);
    pac_model *loaded = test_model_round_trip(model);
    ck_assert_str_eq(answer(loaded, "got <*> and {a}"), "1");
    ck_assert_str_eq(answer(loaded, "got 1 and 2"), "0");
    pac_model_free(loaded);
    pac_model_free(model);
}
END_TEST

/* What the majority rule, or for a union the negatives' veto, gives example `index`. */
static char wanted_label(const pac_examples *examples, size_t index)
{
    size_t votes[3] = {0};
    size_t firsts[3] = {0};
    for (size_t i = pac_examples_count(examples); i-- > 0;) {
        if (!strcmp(pac_examples_text(examples, i, NULL),
                    pac_examples_text(examples, index, NULL))) {
            const size_t label = (size_t)(*pac_examples_label(examples, i, NULL) - '0');
            votes[label]++;
            firsts[label] = i;
        }
    }
    if (pac_examples_get_kind(examples) == PAC_EXAMPLES_SIGNED)
        return votes[0] ? '0' : '1';
    size_t best = 0;
    for (size_t label = 1; label < 3; label++)
        if (votes[label] > votes[best] ||
            (votes[label] == votes[best] && firsts[label] < firsts[best]))
            best = label;
    return (char)('0' + best);
}

START_TEST(every_line_gets_its_label_back_whatever_the_input)
{
    static const char *const alphabets[] = {"ab ", "a1 ./-", "01", "x9'\"=, \xff", "ab1 "};
    pac_cover_options *options = NULL;
    EXPECT_OK(pac_cover_options_new(ctx, &options));
    EXPECT_OK(pac_cover_options_set_bounds(ctx, options, 2, 3));
    EXPECT_OK(pac_context_set_work_limit(ctx, 2000000));
    for (size_t round = 0; round < test_rounds(160); round++) {
        pac_examples *examples = round % 2 ? SIGNED(NULL) : LABELLED(NULL);
        const char *letters = alphabets[test_below(PACI_COUNT(alphabets))];
        const size_t usual = 1 + test_below(10);
        for (size_t i = 1 + test_below(40); i > 0; i--)
            add_example(examples, "%zu\t%s", test_below(usual) ? 1 : test_below(3 - round % 2),
                        random_word(letters, 0, 9));
        EXPECT_OK(pac_cover_options_set_generator(ctx, options, (pac_generator)(round / 2 % 4)));
        pac_model *model = NULL;
        EXPECT_OK(pac_model_learn_patterns(ctx, examples, options, &model));
        for (size_t i = 0; i < pac_examples_count(examples); i++)
            EXPECT(*answer(model, pac_examples_text(examples, i, NULL)) ==
                   wanted_label(examples, i));
        pac_model_free(model);
        pac_examples_free(examples);
    }
    pac_cover_options_free(options);
}
END_TEST

TCase *text_case(void)
{
    TCase *tests = test_case("text");
    tcase_add_test(tests, generalises_values_and_knows_a_stranger);
    tcase_add_test(tests, a_number_that_tells_labels_apart_stays);
    tcase_add_test(tests, a_pattern_may_enclose_a_more_specific_one);
    tcase_add_test(tests, finds_a_repeat_with_or_without_negatives_that_need_it);
    tcase_add_test(tests, finds_a_repeat_under_a_map);
    tcase_add_test(tests, finds_a_repeat_inside_a_word);
    tcase_add_test(tests, a_label_may_be_mostly_free_text);
    tcase_add_test(tests, a_short_message_of_many_values_is_one_pattern);
    tcase_add_test(tests, messages_of_one_label_stay_apart);
    tcase_add_test(tests, lines_of_numbers_do_not_swallow_other_labels);
    tcase_add_test(tests, wrong_labels_become_listed_exceptions);
    tcase_add_test(tests, identical_lines_go_by_majority_but_a_negative_wins);
    tcase_add_test(tests, training_lines_still_match_in_any_order);
    tcase_add_test(tests, placeholders_in_the_input_stay_text);
    tcase_add_test(tests, every_line_gets_its_label_back_whatever_the_input);
    return tests;
}
