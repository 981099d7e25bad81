#include <stdlib.h>

#include "base/bits.h"
#include "base/tests.h"
#include "base/text.h"

/* Hands over a few bytes at a time, so that every boundary falls inside something. */
static const char *trickle(void *data, char *buffer, size_t capacity, size_t *length)
{
    paci_text *rest = data;
    *length = paci_min(paci_min(capacity, rest->length), 1 + test_below(3));
    memcpy(buffer, rest->bytes, *length);
    rest->bytes += *length;
    rest->length -= *length;
    return NULL;
}

static void expect_lines(const char *file, const char *joined, pac_status ending)
{
    for (size_t round = 0; round < 20; round++) {
        paci_text rest = paci_text_of(file);
        pac_source *source = NULL;
        EXPECT_OK(round ? pac_source_new(ctx, "in", trickle, &rest, &source)
                        : pac_source_new_memory(ctx, "in", rest.bytes, rest.length, &source));
        char got[64] = "";
        paci_text line;
        pac_status status = PAC_OK;
        while ((status = pac_source_line(ctx, source, &line.bytes, &line.length)) == PAC_OK)
            snprintf(got + strlen(got), 32, "%zu<%.*s>", pac_source_line_number(source),
                     (int)line.length, line.bytes);
        EXPECT_STATUS(status, ending);
        ck_assert_str_eq(got, joined);
        pac_source_free(source);
    }
}

START_TEST(lines_are_the_same_however_they_were_saved)
{
    expect_lines("a \n\nb\n", "1<a >2<>3<b>", PAC_NO);
    expect_lines("a \r\n\r\nb\r\n", "1<a >2<>3<b>", PAC_NO);
    expect_lines("\xef\xbb\xbf"
                 "a \n\r\nb",
                 "1<a >2<>3<b>", PAC_NO);
    expect_lines("a\rb\n", "1<a\rb>", PAC_NO);
    expect_lines("", "", PAC_NO);
    expect_lines("\xef\xbb\xbf", "", PAC_NO);
}
END_TEST

static void expect_same_in_batches(paci_text text, size_t capacity)
{
    pac_source *one = NULL;
    pac_source *many = NULL;
    EXPECT_OK(pac_source_new_memory(ctx, "in", text.bytes, text.length, &one));
    EXPECT_OK(pac_source_new_memory(ctx, "in", text.bytes, text.length, &many));
    const char **lines = calloc(capacity, sizeof *lines);
    size_t *lengths = calloc(capacity, sizeof *lengths);
    paci_text line;
    for (size_t count = 0;
         pac_source_lines(ctx, many, capacity, lines, lengths, &count) == PAC_OK;) {
        EXPECT(count && count <= capacity);
        for (size_t i = 0; i < count; i++) {
            EXPECT_OK(pac_source_line(ctx, one, &line.bytes, &line.length));
            EXPECT(line.bytes == lines[i] && line.length == lengths[i]);
        }
        EXPECT(pac_source_line_number(one) == pac_source_line_number(many));
    }
    EXPECT_STATUS(pac_source_line(ctx, one, &line.bytes, &line.length), PAC_NO);
    free(lines);
    free(lengths);
    pac_source_free(one);
    pac_source_free(many);
}

START_TEST(batches_hold_the_same_lines)
{
    for (size_t round = 0; round < test_rounds(200); round++) {
        const size_t length = 1 + test_below(1000);
        const size_t spacing = 1 + test_below(round % 2 ? 4 : 100);
        char *text = malloc(length);
        for (size_t i = 0; i < length; i++)
            text[i] = "\n\rx\x8a"[i && test_below(spacing) ? 1 + test_below(3) : 0];
        for (pac_kernel kernel = PAC_KERNEL_AUTO; test_next_kernel(&kernel);)
            expect_same_in_batches((paci_text){text, length}, 1 + test_below(40));
        free(text);
    }
}
END_TEST

START_TEST(other_encodings_and_line_ends_are_named)
{
    expect_lines("\xff\xfex", "", PAC_ERR_INPUT);
    EXPECT_MESSAGE("in: the file is UTF-16");
    expect_lines("a\rb\r", "", PAC_ERR_INPUT);
    EXPECT_MESSAGE("CR alone");
}
END_TEST

static const char *endless(void *data, char *buffer, size_t capacity, size_t *length)
{
    memset(buffer, 'x', *length = capacity);
    return data;
}

START_TEST(an_endless_line_and_a_failed_read_are_refused)
{
    pac_source *source = NULL;
    paci_text line;
    EXPECT_OK(pac_source_new(ctx, "in", endless, NULL, &source));
    EXPECT_STATUS(pac_source_line(ctx, source, &line.bytes, &line.length), PAC_ERR_LIMIT);
    EXPECT_MESSAGE("in:1: the line is longer");
    pac_source_free(source);
    EXPECT_OK(pac_source_new(ctx, "a\x1b", endless, "no luck", &source));
    EXPECT_STATUS(pac_source_line(ctx, source, &line.bytes, &line.length), PAC_ERR_IO);
    EXPECT_MESSAGE("a\\x1b: no luck");
    pac_source_free(source);
    EXPECT_STATUS(pac_source_open(ctx, "no/such/file", &source), PAC_ERR_IO);
    EXPECT_MESSAGE("no/such/file: No such file");
}
END_TEST

static pac_status mix_the_calls(pac_context *failing, void *data)
{
    (void)data;
    paci_text rest = paci_text_of("head\n0123456789");
    pac_source *source = NULL;
    paci_text text;
    char buffer[16];
    pac_status status = pac_source_new(failing, "in", trickle, &rest, &source);
    status = status ? status : pac_source_line(failing, source, &text.bytes, &text.length);
    status = status ? status : pac_source_peek(failing, source, 7, &text.bytes, &text.length);
    EXPECT(status || (text.length >= 7 && !memcmp(text.bytes, "0123456", 7)));
    status = status ? status : pac_source_read(failing, source, buffer, 16, &text.length);
    EXPECT(status || (text.length == 10 && !memcmp(buffer, "0123456789", 10)));
    pac_source_free(source);
    return status;
}

START_TEST(lines_and_bytes_can_be_mixed)
{
    test_each_allocation(mix_the_calls, NULL);
}
END_TEST

TCase *source_tests(void)
{
    TCase *tests = test_case("source");
    tcase_add_test(tests, lines_are_the_same_however_they_were_saved);
    tcase_add_test(tests, batches_hold_the_same_lines);
    tcase_add_test(tests, other_encodings_and_line_ends_are_named);
    tcase_add_test(tests, an_endless_line_and_a_failed_read_are_refused);
    tcase_add_test(tests, lines_and_bytes_can_be_mixed);
    return tests;
}
