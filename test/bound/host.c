/* The library as a guest in a program that uses GMP and MPFR itself. */
#include <mpfr.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "bound/shared.h"

enum {
    HOST_EMAX = 100,
    HOST_PRECISION = 7,
    THREADS = 4
};

static const char *const known[][2] = {
    {"occam_bits bits=1000000000000000 eps=1/100 delta=1/1000", "69314718055995222"},
    {"cover_seed_examples k=2 n=6 s=3 eps=1/10 delta=1/20",
     "33154336932757193278992470200366929484495242"},
    {"error_bound f=500 m=10000 delta=1/1000", "245205649"},
    {"width2_examples l=20000 eps=1/2 delta=1/2", NULL},
};

static bool computes_known_bounds(pac_context *context)
{
    bool right = true;
    for (size_t i = 0; i < PACI_COUNT(known) && right; i++) {
        pac_number *result = NULL;
        right = evaluate_line(context, known[i][0], &result) == PAC_OK &&
                (!known[i][1] || !strcmp(pac_number_text(result), known[i][1])) &&
                pac_number_to_double(result) < 1e44;
        pac_number_free(result);
    }
    return right;
}

static bool host_state_stands(void *data, const char *task, uint64_t done, uint64_t total)
{
    (void)task, (void)done, (void)total;
    ++*(size_t *)data;
    return mpfr_get_emin() == -HOST_EMAX && mpfr_get_emax() == HOST_EMAX &&
           mpfr_flags_save() == MPFR_FLAGS_NAN && mpfr_get_default_prec() == HOST_PRECISION &&
           mpfr_get_default_rounding_mode() == MPFR_RNDZ;
}

START_TEST(the_hosts_settings_neither_matter_nor_change)
{
    const mpfr_exp_t emin = mpfr_get_emin();
    const mpfr_exp_t emax = mpfr_get_emax();
    mpfr_set_emin(-HOST_EMAX);
    mpfr_set_emax(HOST_EMAX);
    mpfr_set_default_prec(HOST_PRECISION);
    mpfr_set_default_rounding_mode(MPFR_RNDZ);
    mpfr_flags_restore(MPFR_FLAGS_NAN, MPFR_FLAGS_ALL);
    size_t looks = 0;
    EXPECT_OK(pac_context_set_progress(ctx, host_state_stands, &looks));
    EXPECT(computes_known_bounds(ctx));
    EXPECT(looks > 0 && host_state_stands(&looks, "", 0, 0));
    mpfr_set_emin(emin);
    mpfr_set_emax(emax);
}
END_TEST

static atomic_size_t live_blocks, largest_block;

static void *reallocate(void *block, size_t old_size, size_t size)
{
    (void)old_size;
    live_blocks += !block;
    if (size > largest_block)
        largest_block = size;
    return realloc(block, size);
}

static void *allocate(size_t size)
{
    return reallocate(NULL, 0, size);
}

static void release(void *block, size_t size)
{
    (void)size;
    live_blocks--;
    free(block);
}

static void watch_gmp(void)
{
    mpfr_mp_memory_cleanup();
    mp_set_memory_functions(allocate, reallocate, release);
    live_blocks = 0;
    largest_block = 0;
}

static void *compute_in_thread(void *right)
{
    *(bool *)right = computes_known_bounds(NULL);
    return NULL;
}

START_TEST(threads_leave_nothing_behind)
{
    watch_gmp();
    pthread_t threads[THREADS];
    bool right[THREADS] = {false};
    for (size_t i = 0; i < THREADS; i++)
        EXPECT(!pthread_create(&threads[i], NULL, compute_in_thread, &right[i]));
    for (size_t i = 0; i < THREADS; i++)
        EXPECT(!pthread_join(threads[i], NULL) && right[i]);
    EXPECT(largest_block > 0 && live_blocks == 0);
}
END_TEST

START_TEST(huge_results_are_refused_before_gmp_builds_them)
{
    static const char *const lines[] = {
        "event_tree_leaves k=20 n=8 s=4 eps=0.1",
        "event_tree_leaves k=64 n=8 s=4 eps=0.1",
        "cover_negatives k=1e30 n=8 s=4 eps=0.1 delta=0.1",
        "cover_patterns k=16 n=8 s=4 sigma=2 eps=0.1 delta=0.1",
        "cover_positives k=21 n=8 s=4 sigma=2 eps=0.1 delta=0.1",
        "span_probability m=1025 n=1025",
        "span_probability m=18446744073709551616 n=1",
        "width2_functions l=349526",
        "width2_functions l=6148914691236517206",
        "width2_hypotheses l=2045",
        "width2_hypotheses l=1e30",
        "width2_examples l=1048577 eps=0.1 delta=0.1",
        "full_rank_draws l=1448",
        "test_size f=1 eps=1e-400 delta=0.1",
        "occam h=1e400000 eps=0.1 delta=0.1",
    };
    watch_gmp();
    for (size_t i = 0; i < PACI_COUNT(lines); i++) {
        pac_number *result = NULL;
        EXPECT_STATUS(evaluate_line(ctx, lines[i], &result), PAC_ERR_LIMIT);
        /* GMP's scratch blocks differ by platform; a result at the limit would take 128 KiB. */
        ck_assert_msg(!result && largest_block < 4096 && !live_blocks,
                      "%s: a block of %zu bytes, and %zu left", lines[i], (size_t)largest_block,
                      (size_t)live_blocks);
    }
}
END_TEST

TCase *host_tests(void)
{
    TCase *tests = test_case("host");
    tcase_add_test(tests, the_hosts_settings_neither_matter_nor_change);
    tcase_add_test(tests, threads_leave_nothing_behind);
    tcase_add_test(tests, huge_results_are_refused_before_gmp_builds_them);
    return tests;
}
