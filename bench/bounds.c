/* Exact bounds against summing the binomial tail in MPFR, and against their time limits. */
#include <mpfr.h>
#include <stdlib.h>

#include "support.h"

enum {
    RUNS = 3,
    SUM_PRECISION = 127,
    BILLION = 1000000000,
    BILLION_LIMIT_MS = 50,
    SHARES = 16
};

static pac_context *ctx;

/* The best time of `paclearn bound` with these words, and of the same call in C. */
typedef struct timing {
    double library, command;
    uint64_t result; /* 0 if it is not a machine word */
} timing;

static timing time_bound(const char *const *words, bool command_too)
{
    size_t count = 0;
    while (words[2 + count])
        count++;
    timing best = {0};
    for (size_t run = 0; run < RUNS; run++) {
        pac_number *result = NULL;
        const double start = bench_now();
        BENCH_OK(pac_bound_evaluate(ctx, words[1], words + 2, count, &result));
        const double seconds = bench_now() - start;
        best.library = run && best.library < seconds ? best.library : seconds;
        pac_number_to_uint64(ctx, result, &best.result);
        pac_number_free(result);
    }
    if (command_too) {
        const bench_cost cost = bench_command(RUNS, NULL, words);
        BENCH_REQUIRE(cost.exit_status == 0);
        best.command = cost.seconds;
    }
    return best;
}

static timing time_error_bound(unsigned long f, unsigned long m, const char *delta,
                               bool command_too)
{
    char mistakes[32];
    char examples[32];
    snprintf(mistakes, sizeof mistakes, "f=%lu", f);
    snprintf(examples, sizeof examples, "m=%lu", m);
    return time_bound((const char *[]){"bound", "error_bound", mistakes, examples, delta, NULL},
                      command_too);
}

/* Rounded to nearest, so it does less than the library: it proves nothing. */
static bool summed_tail_is_small(unsigned long f, unsigned long m, uint64_t j)
{
    mpfr_t odds, term, sum;
    mpfr_inits2(SUM_PRECISION, odds, term, sum, (mpfr_ptr)NULL);
    mpfr_set_d(odds, (double)j / (double)PAC_ERROR_GRID, MPFR_RNDN);
    mpfr_ui_sub(term, 1, odds, MPFR_RNDN);
    mpfr_div(odds, odds, term, MPFR_RNDN);
    mpfr_pow_ui(term, term, m, MPFR_RNDN);
    mpfr_set(sum, term, MPFR_RNDN);
    for (unsigned long k = 1; k <= f; k++) {
        mpfr_mul(term, term, odds, MPFR_RNDN);
        mpfr_mul_ui(term, term, m - k + 1, MPFR_RNDN);
        mpfr_div_ui(term, term, k, MPFR_RNDN);
        mpfr_add(sum, sum, term, MPFR_RNDN);
    }
    mpfr_mul_ui(sum, sum, 20, MPFR_RNDN);
    const bool small = mpfr_cmp_ui(sum, 1) <= 0;
    mpfr_clears(odds, term, sum, (mpfr_ptr)NULL);
    return small;
}

static uint64_t summed_error_bound(unsigned long f, unsigned long m)
{
    uint64_t low = 1;
    uint64_t high = PAC_ERROR_GRID;
    while (low < high) {
        const uint64_t middle = (low + high) / 2;
        if (summed_tail_is_small(f, m, middle))
            high = middle;
        else
            low = middle + 1;
    }
    return high;
}

static void compare_with_summing(void)
{
    static const unsigned long cases[][2] = {{3, 100}, {64, 6400}, {500, 10000}, {100000, 1000000}};
    puts("| error_bound at delta 0.05 | C, ms | command, ms | MPFR sum, ms | ratio |\n"
         "|---|---|---|---|---|");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const timing ours = time_error_bound(cases[i][0], cases[i][1], "delta=0.05", true);
        double peer = 0;
        for (size_t run = 0; run < RUNS; run++) {
            const double start = bench_now();
            BENCH_REQUIRE(summed_error_bound(cases[i][0], cases[i][1]) == ours.result);
            const double seconds = bench_now() - start;
            peer = run && peer < seconds ? peer : seconds;
        }
        printf("| %lu mistakes in %lu | %.3f | %.2f | %.3f | %.1f |\n", cases[i][0], cases[i][1],
               1e3 * ours.library, 1e3 * ours.command, 1e3 * peer, peer / ours.library);
    }
}

/* Tries each power of ten and each sixteenth, as the mistakes and as the right answers. */
static void time_a_billion(const char *delta)
{
    unsigned long slowest = 0;
    double most = 0;
    for (unsigned long few = 0; few <= BILLION / 2;
         few += few < BILLION / SHARES / 10 ? 9 * few + 1 : BILLION / SHARES) {
        for (size_t mirrored = 0; mirrored < 2; mirrored++) {
            const unsigned long f = mirrored ? BILLION - few : few;
            const double seconds = time_error_bound(f, BILLION, delta, false).library;
            slowest = seconds > most ? f : slowest;
            most = seconds > most ? seconds : most;
        }
    }
    printf("| error_bound m=10^9 %s, slowest f | %.3f | %.2f | at most %d |\n", delta, 1e3 * most,
           1e3 * time_error_bound(slowest, BILLION, delta, true).command, BILLION_LIMIT_MS);
}

static void time_the_others(void)
{
    static const char *const calls[][9] = {
        {"bound", "occam", "h=1024", "eps=0.1", "delta=0.05"},
        {"bound", "test_size", "f=1000000", "eps=0.01", "delta=0.05"},
        {"bound", "width2_examples", "l=65536", "eps=0.1", "delta=0.05"},
        {"bound", "cover_positives", "k=2", "n=6", "s=3", "sigma=2", "eps=0.1", "delta=0.05"},
        {"bound", "cover_negatives", "k=13", "n=20", "s=8", "eps=0.1", "delta=0.05"},
    };
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        const timing ours = time_bound(calls[i], true);
        printf("| %s %s | %.3f | %.2f | |\n", calls[i][1], calls[i][2], 1e3 * ours.library,
               1e3 * ours.command);
    }
}

int main(void)
{
    BENCH_OK(pac_context_new(&ctx));
    bench_heading(ctx, "Bounds");
    compare_with_summing();
    puts("\n| Bound | C, ms | command, ms | target, ms |\n|---|---|---|---|");
    time_a_billion("delta=0.05");
    time_a_billion("delta=1e-9");
    time_a_billion("delta=0.5");
    time_the_others();
    pac_context_free(ctx);
    return EXIT_SUCCESS;
}
