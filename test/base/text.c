#include "base/dictionary.h"
#include "base/tests.h"

START_TEST(only_printable_utf8_is_left_unescaped)
{
    static const char *const cases[][2] = {
        {"plain \"x\" \\", "plain \\\"x\\\" \\\\"},
        {"\t\r\n\x1b[2J\x7f", "\\t\\r\\n\\x1b[2J\\x7f"},
        {"\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80", "\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80"},
        {"\xc2\x9b", "\\xc2\\x9b"},
        {"\xc0\xaf\xed\xa0\x80", "\\xc0\\xaf\\xed\\xa0\\x80"},
        {"\xf4\x90\x80\x80\xe2\x82", "\\xf4\\x90\\x80\\x80\\xe2\\x82"},
    };
    for (size_t i = 0; i < PACI_COUNT(cases); i++) {
        char escaped[64];
        paci_escape(paci_text_of(cases[i][0]), "\"", escaped, sizeof escaped);
        ck_assert_str_eq(escaped, cases[i][1]);
    }
}
END_TEST

START_TEST(any_bytes_survive_escaping)
{
    static const char likely[] = "\\\"xtn0\xc3\xa9\xe2\x80\xaf";
    for (size_t round = 0; round < test_rounds(3000); round++) {
        char bytes[12];
        const size_t length = test_below(sizeof bytes + 1);
        for (size_t i = 0; i < length; i++)
            bytes[i] = (char)(round % 2 ? (int)test_below(256) : likely[test_below(sizeof likely)]);
        char escaped[64];
        paci_escape((paci_text){bytes, length}, "\"", escaped, sizeof escaped);
        paci_text rest = paci_text_of(escaped);
        for (size_t i = 0; i < length; i++) {
            char byte = 0;
            EXPECT(rest.length && paci_unescape_next(&rest, "\"", &byte) && byte == bytes[i]);
        }
        EXPECT(!rest.length);
    }
}
END_TEST

START_TEST(bad_escapes_are_refused_and_long_text_is_cut)
{
    static const char *const bad[] = {"\\", "\\q", "\\x4", "\\x4g", "\\\""};
    for (size_t i = 0; i < PACI_COUNT(bad); i++) {
        paci_text text = paci_text_of(bad[i]);
        char byte = 0;
        EXPECT(!paci_unescape_next(&text, "{", &byte));
    }
    const char zeros[100] = {0};
    const paci_quotation quotation = paci_quote((paci_text){zeros, sizeof zeros});
    ck_assert_str_eq(quotation.text + strlen(quotation.text) - 8, "\\x00...\"");
}
END_TEST

START_TEST(a_list_can_add_its_own_strings)
{
    pac_strings *strings = NULL;
    EXPECT_OK(pac_strings_new(ctx, &strings));
    EXPECT_OK(pac_strings_add(ctx, strings, "a\0b", 3));
    for (size_t i = 0; i < 1000; i++)
        EXPECT_OK(pac_strings_add(ctx, strings, pac_strings_get(strings, i, NULL), 3));
    size_t length = 0;
    EXPECT(!memcmp(pac_strings_get(strings, 1000, &length), "a\0b", 4) && length == 3);
    EXPECT(!pac_strings_get(strings, 1001, &length) && !length);
    pac_strings_free(strings);
}
END_TEST

static pac_status number_keys(pac_context *failing, void *data)
{
    (void)data;
    paci_dictionary dictionary = {0};
    size_t numbers[300];
    memset(numbers, 0xff, sizeof numbers);
    pac_status status = PAC_OK;
    for (size_t round = 0, distinct = 0; round < 1000 && status == PAC_OK; round++) {
        const size_t key = round * round * 7 % 293;
        const paci_text text = {(const char *)&key, key ? sizeof key : 0};
        EXPECT(paci_dictionary_find(&dictionary, text) == numbers[key]);
        const size_t wanted = numbers[key] == PACI_ABSENT ? distinct++ : numbers[key];
        status = paci_dictionary_add(failing, &dictionary, text, &numbers[key]);
        EXPECT(status != PAC_OK || numbers[key] == wanted);
        EXPECT(paci_dictionary_find(&dictionary, text) == numbers[key]);
    }
    paci_dictionary_release(&dictionary);
    return status;
}

START_TEST(a_dictionary_numbers_keys_in_the_order_first_seen)
{
    test_each_allocation(number_keys, NULL);
}
END_TEST

TCase *text_tests(void)
{
    TCase *tests = test_case("text");
    tcase_add_test(tests, only_printable_utf8_is_left_unescaped);
    tcase_add_test(tests, any_bytes_survive_escaping);
    tcase_add_test(tests, bad_escapes_are_refused_and_long_text_is_cut);
    tcase_add_test(tests, a_list_can_add_its_own_strings);
    tcase_add_test(tests, a_dictionary_numbers_keys_in_the_order_first_seen);
    return tests;
}
