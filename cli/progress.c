#include "progress.h"

#include <inttypes.h>
#include <time.h>
#include <unistd.h>

enum {
    FIRST_DELAY_MS = 1000,
    REDRAW_DELAY_MS = 100,
    BAR_WIDTH = 30
};

static int64_t next_draw_ms;
static bool drawn;

static int64_t now_ms(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static bool draw(void *data, const char *task, uint64_t done, uint64_t total)
{
    (void)data;
    if (now_ms() < next_draw_ms)
        return true;
    next_draw_ms = now_ms() + REDRAW_DELAY_MS;
    drawn = true;
    if (!total || done > total) {
        fprintf(stderr, "\r%s: %" PRIu64 "\033[K", task, done);
        return true;
    }
    const double share = (double)done / (double)total;
    fprintf(stderr, "\r%s [%-*.*s] %3d%%\033[K", task, BAR_WIDTH, (int)(share * BAR_WIDTH),
            "##############################", (int)(share * 100));
    return true;
}

void cli_progress_start(const cli_call *call)
{
    next_draw_ms = now_ms() + FIRST_DELAY_MS;
    if (isatty(STDERR_FILENO))
        pac_context_set_progress(call->ctx, draw, NULL);
}

void cli_progress_clear(void)
{
    if (drawn)
        fputs("\r\033[K", stderr);
    drawn = false;
}

void cli_progress_yield(const cli_call *call)
{
    cli_progress_clear();
    if (isatty(STDOUT_FILENO))
        pac_context_set_progress(call->ctx, NULL, NULL);
}
