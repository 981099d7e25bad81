#include <stdlib.h>

#include "suite.h"

START_TEST(prints_what_it_reads)
{
    static const char *const pairs[][2] = {
        {"", ""},
        {"GET {path} from {} to {path}", "GET {path} from {} to {path}"},
        {"\\{\\}\\\\\\t\\n\\r\\x00\\xFF\\x41", "\\{\\}\\\\\\t\\n\\r\\x00\\xffA"},
        {"caf\xc3\xa9 {gr\xc3\xb6.e-1_} \x1b", "caf\xc3\xa9 {gr\xc3\xb6.e-1_} \\x1b"},
        {"\xc3{}\xa9", "\\xc3{}\\xa9"},
        {"{x}{x|10>01}{|dna}{x|swapcase}", "{x}{x|complement}{|dna}{x|swapcase}"},
        {"{x|cab>abc}{x|ab>ab}", "{x|abc>bca}{x}"},
        {"{x|>\\}\\n>\\n>\\}}", "{x|\\n>\\}>\\}\\n>}"},
    };
    for (size_t i = 0; i < PACI_COUNT(pairs); i++) {
        pac_pattern *pattern = parsed(pairs[i][0], 0);
        expect_prints(pattern, pairs[i][1]);
        pac_pattern_free(pattern);
    }
}
END_TEST

START_TEST(any_pattern_survives_printing)
{
    const recipe how = {"a{}\\|\"\n\x01\xc3\xa9 <*>", 6, 5, 0, 40, 20};
    for (size_t round = 0; round < test_rounds(500); round++) {
        pac_pattern *pattern = random_pattern(&how);
        pac_strings texts = {0};
        EXPECT_OK(pac_pattern_print(ctx, pattern, &texts));
        pac_pattern *again =
            parsed(texts.bytes, pattern->shortest_value ? PAC_PATTERN_NONEMPTY : 0);
        EXPECT(paci_pattern_compare(pattern, again) == 0);
        EXPECT_OK(paci_pattern_add_constants(ctx, again, paci_text_of("a")));
        EXPECT(paci_pattern_compare(again, pattern) < 0);
        paci_strings_release(&texts);
        pac_pattern_free(again);
        pac_pattern_free(pattern);
    }
}
END_TEST

START_TEST(points_at_bad_syntax)
{
    static const char *const pairs[][2] = {
        {"id={num", "offset 3: this { is never closed"},
        {"{a{b}", "offset 0: this { is never closed"},
        {"{a\\", "offset 0: this { is never closed"},
        {"a}", "offset 1: this } closes nothing"},
        {"{\"key\": 1}", "offset 1: a name holds"},
        {"{a b}", "offset 2: a name holds"},
        {"C:\\Users", "offset 2: the escapes are"},
        {"ab\\", "offset 2: the escapes are"},
        {"\\x4", "offset 0: the escapes are"},
        {"{x|rot13}", "offset 3: \"rot13\" is not a symbol map"},
        {"{x|}", "is not a symbol map"},
        {"{x|\\q>a}", "bad escape"},
        {"{x|ab>bc}", "not a bijection"},
        {"{x|aab>aba}", "not a bijection"},
    };
    pac_pattern *pattern = NULL;
    for (size_t i = 0; i < PACI_COUNT(pairs); i++) {
        EXPECT_STATUS(pac_pattern_parse(ctx, pairs[i][0], strlen(pairs[i][0]), 0, &pattern),
                      PAC_ERR_INPUT);
        EXPECT_MESSAGE(pairs[i][1]);
        EXPECT_STATUS(pac_pattern_parse(NULL, pairs[i][0], strlen(pairs[i][0]), 0, &pattern),
                      PAC_ERR_INPUT);
    }
    EXPECT_STATUS(pac_pattern_parse(ctx, "", 0, 4, &pattern), PAC_ERR_ARG);
    EXPECT(!pattern);
}
END_TEST

START_TEST(refuses_too_many_maps)
{
    char text[20 * (PAC_MAX_PATTERN_MAPS + 2)];
    size_t length = 0;
    size_t last = 0;
    for (int i = 0; i <= PAC_MAX_PATTERN_MAPS; i++) {
        const int a = 'A' + i / 16;
        const int b = 'a' + i % 16;
        last = length;
        length += (size_t)sprintf(text + length, "{x|%c%c>%c%c}", a, b, b, a);
    }
    pac_pattern *pattern = NULL;
    EXPECT_STATUS(pac_pattern_parse(ctx, text, length, 0, &pattern), PAC_ERR_LIMIT);
    EXPECT_OK(pac_pattern_parse(ctx, text, last, 0, &pattern));
    pac_pattern_free(pattern);
}
END_TEST

START_TEST(drain_syntax_has_no_escapes)
{
    pac_pattern *pattern = parsed("<*><*> {a} C:\\x <<*>> <*", PAC_PATTERN_DRAIN);
    expect_prints(pattern, "{}{} \\{a\\} C:\\\\x <{}> <*");
    EXPECT(pac_pattern_variables(pattern) == 3);
    ck_assert_str_eq(pac_pattern_name(pattern, 2), "");
    EXPECT(!pac_pattern_name(pattern, 3));
    pac_pattern_free(pattern);
}
END_TEST

START_TEST(substitutes_and_binds)
{
    pac_pattern *pattern = parsed("{a}-{b}-{a|swapcase}-{c}{b|dna}", PAC_PATTERN_NONEMPTY);
    pac_strings *all = STRINGS("Hi{", "AC", "!");
    pac_strings *two = STRINGS("!", "Hi{");
    pac_strings *empty = STRINGS("");
    pac_strings lines = {0};
    EXPECT_OK(pac_pattern_substitute(ctx, pattern, all, &lines));
    ck_assert_str_eq(lines.bytes, "Hi{-AC-hI{-!TG");
    EXPECT_STATUS(pac_pattern_substitute(ctx, pattern, two, &lines), PAC_ERR_ARG);

    pac_pattern *part = NULL;
    EXPECT_STATUS(pac_pattern_bind(ctx, pattern, (size_t[]){0, 0}, two, &part), PAC_ERR_ARG);
    EXPECT_STATUS(pac_pattern_bind(ctx, pattern, (size_t[]){0, 3}, two, &part), PAC_ERR_ARG);
    EXPECT_STATUS(pac_pattern_bind(ctx, pattern, (size_t[]){0}, empty, &part), PAC_ERR_ARG);
    EXPECT_OK(pac_pattern_bind(ctx, pattern, (size_t[]){2, 0}, two, &part));
    expect_prints(part, "Hi\\{-{b}-hI\\{-!{b|dna}");
    EXPECT_OK(pac_pattern_match(ctx, part, lines.bytes, strlen(lines.bytes), NULL));
    EXPECT_STATUS(pac_pattern_match(ctx, part, "Hi{--hI{-!", 10, NULL), PAC_NO);
    pac_pattern_free(part);
    pac_pattern_free(pattern);
    paci_strings_release(&lines);
    pac_strings_free(all);
    pac_strings_free(two);
    pac_strings_free(empty);
}
END_TEST

START_TEST(names_variables_from_the_text)
{
    static const char *const pairs[][2] = {
        {"user={} Port: {} blk_{}", "user={user} Port: {port} blk_{blk}"},
        {"from {} port {} to {} port {}", "from {x1} port {port} to {x3} port {port2}"},
        {"took {} ms, {} bytes, {} KB", "took {ms} ms, {bytes} bytes, {kb} KB"},
        {"size={} bytes for {} is {}", "size={size} bytes for {x2} is {x3}"},
        {"{} status unpacked {} ms={}", "{x1} status unpacked {x2} ms={ms}"},
        {"ab{}01{}", "ab{x1}01{x2}"},
        {"id={} {id} {x3} {}", "id={id2} {id} {x3} {x4}"},
        {"{} {x1} 9={}", "{x1_2} {x1} 9={x3}"},
    };
    for (size_t i = 0; i < PACI_COUNT(pairs); i++) {
        pac_pattern *pattern = parsed(pairs[i][0], 0);
        EXPECT_OK(paci_pattern_name_variables(ctx, pattern));
        expect_prints(pattern, pairs[i][1]);
        pac_pattern_free(pattern);
    }
}
END_TEST

START_TEST(names_variables_from_their_values)
{
    static const char *const rows[][4] = {
        {"at {}", "2024-01-31", "1-2-3", "at {date}"},
        {"[{}]", "10:00:01", "9:05:01.250", "[{time}]"},
        {"from {}", "10.0.0.1", "1.2.3.4", "from {ip}"},
        {"from {}", "10.0.0.1", "1.2.3.4.example", "from {x1}"},
        {"{} read", "/", "/etc/hosts", "{path} read"},
        {"got {}", "-1", "20", "got {number}"},
        {"got {}", "20", "/", "got {x1}"},
        {"uid={}", "0", "1000", "uid={uid}"},
        {"01{}", "0", "10", "01{x1}"},
    };
    for (size_t i = 0; i < PACI_COUNT(rows); i++) {
        pac_pattern *pattern = parsed(rows[i][0], 0);
        pac_strings *values = STRINGS(rows[i][1], rows[i][2]);
        EXPECT_OK(paci_pattern_name_by_values(ctx, pattern, values));
        expect_prints(pattern, rows[i][3]);
        pac_strings_free(values);
        pac_pattern_free(pattern);
    }
}
END_TEST

static pac_status syntax_job(pac_context *failing, void *values)
{
    static const char text[] = "a\\t{x}{}{x|dna}b";
    pac_symbol_map *map = NULL;
    pac_pattern *made[4] = {0};
    pac_strings texts = {0};
    pac_status status = pac_pattern_parse(failing, text, strlen(text), 0, &made[0]);
    if (status == PAC_OK)
        status = pac_pattern_parse(failing, "a<*>b", 5, PAC_PATTERN_DRAIN, &made[1]);
    if (status == PAC_OK)
        status = pac_pattern_copy(failing, made[0], &made[2]);
    if (status == PAC_OK)
        status = pac_pattern_bind(failing, made[2], (size_t[]){0}, values, &made[3]);
    if (status == PAC_OK)
        status = pac_pattern_substitute(failing, made[3], values, &texts);
    if (status == PAC_OK)
        status = pac_symbol_map_parse(failing, "dna", 3, &map);
    if (status == PAC_OK)
        status = paci_pattern_add_variable(failing, made[1], 0, map);
    if (status == PAC_OK)
        status = pac_pattern_print(failing, made[1], &texts);
    for (size_t i = 0; i < PACI_COUNT(made); i++)
        pac_pattern_free(made[i]);
    pac_symbol_map_free(map);
    paci_strings_release(&texts);
    return status;
}

START_TEST(survives_failed_allocations)
{
    pac_strings *values = STRINGS("GATTACA");
    test_each_allocation(syntax_job, values);
    pac_strings_free(values);
}
END_TEST

TCase *syntax_case(void)
{
    TCase *tests = test_case("syntax");
    tcase_add_test(tests, prints_what_it_reads);
    tcase_add_test(tests, any_pattern_survives_printing);
    tcase_add_test(tests, points_at_bad_syntax);
    tcase_add_test(tests, refuses_too_many_maps);
    tcase_add_test(tests, drain_syntax_has_no_escapes);
    tcase_add_test(tests, substitutes_and_binds);
    tcase_add_test(tests, names_variables_from_the_text);
    tcase_add_test(tests, names_variables_from_their_values);
    tcase_add_test(tests, survives_failed_allocations);
    return tests;
}
