/* The exact search. */
#include <stdlib.h>

#include "twin.h"

static bool search_finds(labelled data, size_t symbols)
{
    pac_program *program = NULL;
    const pac_status status =
        pac_width2_search(ctx, data.inputs, data.labels, symbols, NULL, &program);
    EXPECT(status == PAC_OK || status == PAC_NO);
    if (program) {
        EXPECT(pac_program_width(program) == 2);
        expect_fit(program, data);
    }
    pac_program_free(program);
    return status == PAC_OK;
}

static bool check_sample(size_t length, const uint32_t *tables, size_t count, uint32_t table,
                         uint32_t chosen)
{
    bool exists = false;
    for (size_t i = 0; i < count && !exists; i++)
        exists = !((tables[i] ^ table) & chosen);
    const labelled data = rows_of_table(length, table, chosen);
    EXPECT(search_finds(data, 2) == exists);
    free_labelled(data);
    return exists;
}

START_TEST(it_agrees_with_brute_force_on_every_sample_of_3_inputs)
{
    size_t count = 0;
    uint32_t *tables = width2_tables(3, &count);
    for (uint32_t chosen = 0; chosen < 256; chosen++)
        for (uint32_t table = 0; table < 256; table++)
            if (!(table & ~chosen))
                check_sample(3, tables, count, table, chosen);
    free(tables);
}
END_TEST

START_TEST(it_agrees_with_brute_force_on_4_and_5_inputs)
{
    for (size_t length = 4; length <= 5; length++) {
        size_t count = 0;
        size_t verdicts[2] = {0};
        uint32_t *tables = width2_tables(length, &count);
        for (size_t round = 0; round < test_rounds(3000); round++) {
            uint32_t chosen = 0;
            for (size_t i = 8 + test_below(32); i--;)
                chosen |= UINT32_C(1) << test_below((size_t)1 << length);
            const uint32_t near_miss = tables[test_below(count)] ^ UINT32_C(1) << test_below(32);
            const uint32_t table = round % 2 ? near_miss : (uint32_t)pac_random_bits(rng);
            verdicts[check_sample(length, tables, count, table, chosen)]++;
        }
        EXPECT(verdicts[0] > 500 && verdicts[1] > 500);
        free(tables);
    }
}
END_TEST

/* Whether some program of 3 stages over 3 symbols fits. The first stage only picks a state. */
static bool some_ternary_program_fits(labelled data)
{
    for (size_t code = 0; code < 8 << 12; code++) {
        size_t row = 0;
        for (; row < pac_matrix_rows(data.inputs); row++) {
            const size_t input = (size_t)*pac_matrix_row(data.inputs, row);
            size_t state = code >> 12 >> (input & 3) & 1;
            state = code >> 6 >> (2 * (input >> 2 & 3) + state) & 1;
            state = code >> (2 * (input >> 4) + state) & 1;
            if (state != *pac_matrix_row(data.labels, row))
                break;
        }
        if (row == pac_matrix_rows(data.inputs))
            return true;
    }
    return false;
}

START_TEST(it_agrees_with_brute_force_on_3_symbols)
{
    size_t verdicts[2] = {0};
    for (size_t round = 0; round < test_rounds(200); round++) {
        pac_program *target = any_program(3, 3, 3);
        const labelled data = draw_uniform(target, 10 + test_below(30));
        const bool exists = some_ternary_program_fits(data);
        EXPECT(search_finds(data, 3) == exists);
        verdicts[exists]++;
        free_labelled(data);
        pac_program_free(target);
    }
    EXPECT(verdicts[0] > 20 && verdicts[1] > 20);
}
END_TEST

/* Frees the target. */
static bool recovers(pac_program *target)
{
    const labelled data = draw_uniform(target, 4 * pac_program_length(target));
    pac_program *program = NULL;
    EXPECT_OK(pac_width2_search(ctx, data.inputs, data.labels, 2, NULL, &program));
    const bool exact = pac_program_equivalent(ctx, program, target, NULL) == PAC_OK;
    free_labelled(data);
    pac_program_free(program);
    pac_program_free(target);
    return exact;
}

START_TEST(three_merges_are_recovered_from_4l_rows)
{
    for (size_t length = 128; length <= 512; length *= 2) {
        size_t exact = 0;
        for (size_t round = 0; round < test_rounds(20); round++)
            exact += recovers(three_merges(length));
        EXPECT(exact >= test_rounds(19));
    }
}
END_TEST

START_TEST(a_merge_with_too_few_rows_is_found_with_the_rest)
{
    /* The merge at 20 has about 128 rows, and 170 stages to explain. */
    static const size_t stages[] = {20, 190, 220};
    pac_program *target = NULL;
    EXPECT_OK(pac_program_new_random(ctx, 256, 2, 2, 0, rng, &target));
    for (size_t i = 0; i < 2 * PACI_COUNT(stages); i++)
        EXPECT_OK(pac_program_set_next(ctx, target, stages[i / 2], 1, i % 2, 0));
    EXPECT(recovers(target));
}
END_TEST

START_TEST(rare_merges_are_found_though_none_convinces)
{
    enum {
        LENGTH = 128
    };
    double weights[2 * LENGTH];
    pac_program *target = NULL;
    EXPECT_OK(pac_program_new_random(ctx, LENGTH, 2, 2, 0, rng, &target));
    for (size_t stage = 0; stage < LENGTH; stage++) {
        weights[2 * stage] = stage < LENGTH / 2 ? LENGTH / 2.0 : 1;
        weights[2 * stage + 1] = 1;
        const size_t to = test_below(2);
        for (size_t state = 0; state < 2 && stage < LENGTH / 2; state++)
            EXPECT_OK(pac_program_set_next(ctx, target, stage, 1, state, to));
    }
    labelled data;
    EXPECT_OK(
        pac_program_sample(ctx, target, 4 * LENGTH, weights, 0, rng, &data.inputs, &data.labels));
    EXPECT(search_finds(data, 2));
    free_labelled(data);
    pac_program_free(target);
}
END_TEST

START_TEST(a_few_merges_are_found_quickly_under_skewed_inputs)
{
    enum {
        LENGTH = 64
    };
    double weights[2 * LENGTH];
    for (size_t i = 0; i < PACI_COUNT(weights); i++)
        weights[i] = i % 2 ? 1 : 9;
    EXPECT_OK(pac_context_set_work_limit(ctx, 1 << 28));
    for (size_t round = 0; round < 60; round++) {
        pac_program *target = NULL;
        labelled data;
        EXPECT_OK(pac_program_new_random(ctx, LENGTH, 2, 2, 3, rng, &target));
        EXPECT_OK(
            pac_program_sample(ctx, target, 1000, weights, 0, rng, &data.inputs, &data.labels));
        EXPECT(search_finds(data, 2));
        free_labelled(data);
        pac_program_free(target);
    }
}
END_TEST

START_TEST(it_gives_up_at_the_work_limit_and_can_be_cancelled)
{
    /* Figure 3 fits these random labels, and there is far too much to search. */
    labelled data;
    EXPECT_OK(pac_matrix_new_random(ctx, 130, 100, rng, &data.inputs));
    EXPECT_OK(pac_matrix_new_random(ctx, 130, 1, rng, &data.labels));
    for (size_t reports = 1; reports < 20; reports += 3) {
        size_t left = reports;
        EXPECT_OK(pac_context_set_progress(ctx, cancel_at_zero, &left));
        EXPECT_STATUS(pac_width2_search(ctx, data.inputs, data.labels, 2, NULL, NULL),
                      PAC_CANCELLED);
        EXPECT(left == 0);
    }
    EXPECT_OK(pac_context_set_progress(ctx, NULL, NULL));
    for (uint64_t limit = 1; limit < 1 << 25; limit *= 64) {
        EXPECT_OK(pac_context_set_work_limit(ctx, limit));
        EXPECT_STATUS(pac_width2_search(ctx, data.inputs, data.labels, 2, NULL, NULL), PAC_GAVE_UP);
    }
    free_labelled(data);
}
END_TEST

TCase *search_tests(void)
{
    TCase *tests = test_case("search");
    tcase_add_test(tests, it_agrees_with_brute_force_on_every_sample_of_3_inputs);
    tcase_add_test(tests, it_agrees_with_brute_force_on_4_and_5_inputs);
    tcase_add_test(tests, it_agrees_with_brute_force_on_3_symbols);
    tcase_add_test(tests, three_merges_are_recovered_from_4l_rows);
    tcase_add_test(tests, a_merge_with_too_few_rows_is_found_with_the_rest);
    tcase_add_test(tests, rare_merges_are_found_though_none_convinces);
    tcase_add_test(tests, a_few_merges_are_found_quickly_under_skewed_inputs);
    tcase_add_test(tests, it_gives_up_at_the_work_limit_and_can_be_cancelled);
    return tests;
}
