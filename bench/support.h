/* What the benchmarks share. They are ratios to a peer in one run, and never tests. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <paclearn/paclearn.h>

/* Ends the benchmark if the call failed, or if two answers differ. */
#define BENCH_OK(call)           bench_require((call) == PAC_OK, #call)
#define BENCH_REQUIRE(condition) bench_require(condition, #condition)

void bench_require(bool holds, const char *what);

/* Seconds on a clock that only goes forward. */
double bench_now(void);

/* Prints the title, the CPU and the kernel in use under ctx. */
void bench_heading(const pac_context *ctx, const char *title);

/* A path in a folder that is removed at exit. The string lasts until then. */
const char *bench_scratch(const char *name);

typedef struct bench_cost {
    double seconds;
    double peak_megabytes;
    int exit_status;
} bench_cost;

/* Runs `paclearn` with the arguments, up to a NULL, and its standard output in the file `output`,
 * or discarded for NULL. Gives the fastest of `runs` runs. */
bench_cost bench_command(size_t runs, const char *output, const char *const *arguments);

#endif
