#define _DEFAULT_SOURCE /* NOLINT: for wait4() */
#include "support.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    PATH_SIZE = 512,
    MAX_FILES = 64,
    MAX_ARGUMENTS = 32
};

static char folder[PATH_SIZE];
static char files[MAX_FILES][2 * PATH_SIZE];
static size_t file_count;

void bench_require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "benchmark failed: %s\n", what);
    exit(EXIT_FAILURE);
}

double bench_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void bench_heading(const pac_context *ctx, const char *title)
{
    char line[PATH_SIZE];
    char cpu[PATH_SIZE] = "unknown CPU";
    FILE *info = fopen("/proc/cpuinfo", "r");
    while (info && fgets(line, sizeof line, info))
        if (sscanf(line, "model name : %511[^\n]", cpu) == 1)
            break;
    if (info)
        fclose(info);
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("\n## %s (%s, %s kernel)\n\n", title, cpu, pac_kernel_name(pac_context_kernel(ctx)));
}

static void remove_scratch(void)
{
    for (size_t i = 0; i < file_count; i++)
        unlink(files[i]);
    rmdir(folder);
}

const char *bench_scratch(const char *name)
{
    if (!*folder) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/paclearn-bench-XXXXXX", parent ? parent : "/tmp");
        BENCH_REQUIRE(mkdtemp(folder) && !atexit(remove_scratch));
    }
    for (size_t i = 0; i < file_count; i++)
        if (!strcmp(strrchr(files[i], '/') + 1, name))
            return files[i];
    BENCH_REQUIRE(file_count < MAX_FILES);
    snprintf(files[file_count], sizeof *files, "%s/%s", folder, name);
    return files[file_count++];
}

static bench_cost run_once(const char *output, char *const *arguments)
{
    /* A child's peak starts from its parent's size, so shed what is no longer in use. */
    malloc_trim(0);
    const int sink = open(output ? output : "/dev/null", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    BENCH_REQUIRE(sink >= 0);
    const double start = bench_now();
    const pid_t child = fork();
    if (!child) {
        dup2(sink, STDOUT_FILENO);
        execv(arguments[0], arguments);
        _exit(127);
    }
    int status = 0;
    struct rusage usage;
    BENCH_REQUIRE(child > 0 && wait4(child, &status, 0, &usage) == child);
    const double seconds = bench_now() - start;
    close(sink);
    BENCH_REQUIRE(WIFEXITED(status) && WEXITSTATUS(status) != 127);
    return (bench_cost){seconds, (double)usage.ru_maxrss * 1024 / 1e6, WEXITSTATUS(status)};
}

bench_cost bench_command(size_t runs, const char *output, const char *const *arguments)
{
    char *line[MAX_ARGUMENTS] = {getenv("PACLEARN")};
    bench_require(line[0] != NULL, "PACLEARN names the command, as it does under make bench");
    for (size_t i = 0; arguments[i] && i + 2 < MAX_ARGUMENTS; i++)
        line[i + 1] = (char *)arguments[i];
    bench_cost best = run_once(output, line);
    for (size_t i = 1; i < runs; i++) {
        const bench_cost cost = run_once(output, line);
        if (cost.seconds < best.seconds)
            best = cost;
    }
    return best;
}
