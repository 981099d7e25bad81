/* GF(2) against M4RI. An argument picks the rows whose input or operation contains it, and a second
 * one narrows them further. */
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gf2_peer.h"

enum {
    MOST_IN_BATCH = 200,
    LARGE = 16384,
    LDPC_COLUMN_WEIGHT = 3
};

typedef enum filling {
    DENSE,
    HALF_RANK,
    LDPC
} filling;

typedef struct input {
    size_t rows, columns;
    filling fill;
    double avx2_target, avx512_target;
} input;

static const input inputs[] = {
    {64, 64, DENSE, 3, 3},         {128, 128, DENSE, 3, 3},       {256, 256, DENSE, 3, 3},
    {512, 512, DENSE, 3, 3},       {1024, 1024, DENSE, 3, 3},     {4096, 4096, DENSE, 2.5, 6},
    {8192, 8192, DENSE, 2.5, 6},   {16384, 16384, DENSE, 2.5, 6}, {32768, 32768, DENSE, 2.5, 6},
    {100, 100, DENSE, 2, 2},       {1000, 1000, DENSE, 2, 2},     {4099, 4099, DENSE, 2, 2},
    {32768, 1024, DENSE, 2, 2},    {1000000, 100, DENSE, 2, 2},   {1024, 32768, DENSE, 2, 2},
    {4096, 4096, HALF_RANK, 2, 2}, {324, 648, LDPC, 2, 2},        {8000, 16000, LDPC, 2, 2},
};

static const char *const names[OPERATIONS] = {"rank",   "echelon form", "reduced form", "solve",
                                              "kernel", "multiply",     "transpose",    "inverse"};

static pac_context *ctx;
static pac_random *rng;

static pac_matrix *random_matrix(size_t rows, size_t columns)
{
    pac_matrix *matrix = NULL;
    BENCH_OK(pac_matrix_new_random(ctx, rows, columns, rng, &matrix));
    return matrix;
}

/* Frees the right factor. */
static pac_matrix *times(const pac_matrix *left, pac_matrix *right)
{
    pac_matrix *product = NULL;
    BENCH_OK(pac_matrix_multiply(ctx, left, right, &product));
    pac_matrix_free(right);
    return product;
}

static pac_matrix *make_matrix(const input *shape)
{
    pac_matrix *matrix = NULL;
    if (shape->fill == DENSE)
        return random_matrix(shape->rows, shape->columns);
    if (shape->fill == HALF_RANK) {
        pac_matrix *left = random_matrix(shape->rows, shape->rows / 2);
        matrix = times(left, random_matrix(shape->rows / 2, shape->columns));
        pac_matrix_free(left);
        return matrix;
    }
    BENCH_OK(pac_matrix_new(ctx, shape->rows, shape->columns, &matrix));
    for (size_t i = 0; i < LDPC_COLUMN_WEIGHT * shape->columns; i++)
        BENCH_OK(pac_matrix_set(ctx, matrix, pac_random_below(rng, shape->rows),
                                i / LDPC_COLUMN_WEIGHT, true));
    return matrix;
}

static problem make_problem(operation what, const input *shape)
{
    problem made = {.a = make_matrix(shape)};
    while (what == INVERSE && pac_matrix_rank(ctx, made.a, &made.rank) == PAC_OK &&
           made.rank < shape->rows) {
        pac_matrix_free(made.a);
        made.a = make_matrix(shape);
    }
    if (what == MULTIPLY)
        made.b = random_matrix(shape->columns,
                               shape->rows < shape->columns ? shape->rows : shape->columns);
    if (what == SOLVE)
        made.b = times(made.a, random_matrix(shape->columns, 1));
    return made;
}

static pac_status run(operation what, const problem *given, pac_matrix **result, size_t *rank)
{
    switch (what) {
    case RANK:
        return pac_matrix_rank(ctx, given->a, rank);
    case ECHELON:
        return pac_matrix_echelon(ctx, *result, rank, NULL);
    case REDUCE:
        return pac_matrix_reduce(ctx, *result, rank, NULL);
    case SOLVE:
        return pac_matrix_solve(ctx, given->a, given->b, result, NULL, NULL);
    case KERNEL:
        return pac_matrix_kernel(ctx, given->a, result);
    case MULTIPLY:
        return pac_matrix_multiply(ctx, given->a, given->b, result);
    case TRANSPOSE:
        return pac_matrix_transpose(ctx, given->a, result);
    default:
        return pac_matrix_inverse(ctx, given->a, result);
    }
}

/* Frees the result. */
static void check(operation what, const problem *given, pac_matrix *result, size_t rank)
{
    if (what == SOLVE)
        result = times(given->a, result);
    if (what == KERNEL)
        rank = pac_matrix_columns(result) - pac_matrix_rows(result);
    const pac_matrix *wanted = what == SOLVE ? given->b : given->answer;
    BENCH_REQUIRE(wanted ? pac_matrix_equal(result, wanted) : rank == given->rank);
    pac_matrix_free(result);
}

static double own_time(operation what, const problem *batch, size_t count, size_t runs)
{
    double best = 0;
    for (size_t round = 0; round < runs; round++) {
        pac_matrix *results[MOST_IN_BATCH] = {NULL};
        size_t ranks[MOST_IN_BATCH] = {0};
        for (size_t i = 0; i < count && (what == ECHELON || what == REDUCE); i++)
            BENCH_OK(pac_matrix_copy(ctx, batch[i].a, &results[i]));
        const double start = bench_now();
        for (size_t i = 0; i < count; i++)
            BENCH_OK(run(what, &batch[i], &results[i], &ranks[i]));
        const double seconds = (bench_now() - start) / (double)count;
        best = !round || seconds < best ? seconds : best;
        for (size_t i = 0; i < count; i++)
            check(what, &batch[i], results[i], ranks[i]);
    }
    return best;
}

static double target_of(operation what, const input *shape, pac_kernel kernel)
{
    const bool plain = shape->avx2_target > 2;
    if (kernel != PAC_KERNEL_AVX2 && kernel != PAC_KERNEL_AVX512)
        return 0;
    if (what > MULTIPLY || (what == MULTIPLY && shape->rows < 256))
        return 2;
    if (what == MULTIPLY && plain)
        return kernel == PAC_KERNEL_AVX2 ? 2.5 : 6;
    return kernel == PAC_KERNEL_AVX2 ? shape->avx2_target : shape->avx512_target;
}

static void print_row(operation what, const input *shape, const char *label)
{
    const size_t bits = shape->rows * shape->columns;
    const size_t wanted = ((size_t)1 << 21) / bits;
    const size_t count = wanted < 2               ? 2 - (bits > 1 << 21)
                         : wanted < MOST_IN_BATCH ? wanted
                                                  : MOST_IN_BATCH;
    const size_t runs = bits > 1 << 27 ? 1 : bits > 1 << 24 ? 2 : bits > 1 << 21 ? 5 : 25;
    problem batch[MOST_IN_BATCH];
    for (size_t i = 0; i < count; i++)
        batch[i] = make_problem(what, shape);
    const double peer = peer_time(what, batch, count, runs);
    printf("| %s | %s | %.4g |", label, names[what], 1e3 * peer);
    for (pac_kernel kernel = PAC_KERNEL_PORTABLE; pac_kernel_name(kernel); kernel++) {
        if (pac_context_set_kernel(ctx, kernel) != PAC_OK)
            continue;
        const double ratio = peer / own_time(what, batch, count, runs);
        const double target = target_of(what, shape, kernel);
        printf(target > 0 ? " %.1f (%g)%s |" : " %.1f |", ratio, target,
               ratio < target ? " short" : "");
    }
    printf("\n");
    BENCH_OK(pac_context_set_kernel(ctx, PAC_KERNEL_AUTO));
    for (size_t i = 0; i < count; i++) {
        pac_matrix_free(batch[i].a);
        pac_matrix_free(batch[i].b);
        pac_matrix_free(batch[i].answer);
    }
}

static bool is_timed(operation what, const input *shape)
{
    const bool square = shape->rows == shape->columns && shape->fill == DENSE;
    const bool middling = shape->rows == 1024 || shape->rows == 4096;
    if (what == ECHELON || what == INVERSE)
        return square && middling;
    if (what == TRANSPOSE)
        return square && (middling || shape->rows == LARGE);
    return what != MULTIPLY || (shape->fill == DENSE && shape->rows >= 256);
}

static bool is_picked(const char *text, char *const *filters)
{
    for (; *filters; filters++)
        if (!strstr(text, *filters))
            return false;
    return true;
}

static void print_ratios(char *const *filters)
{
    bench_heading(ctx, "GF(2): times as fast as M4RI, and the target");
    char rule[64] = "|---|---|---|";
    printf("| input | operation | M4RI, ms |");
    for (pac_kernel kernel = PAC_KERNEL_PORTABLE; pac_kernel_name(kernel); kernel++) {
        if (pac_context_set_kernel(ctx, kernel) == PAC_OK) {
            printf(" %s |", pac_kernel_name(kernel));
            snprintf(rule + strlen(rule), sizeof rule - strlen(rule), "---|");
        }
    }
    printf("\n%s\n", rule);
    BENCH_OK(pac_context_set_kernel(ctx, PAC_KERNEL_AUTO));
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        static const char *const fillings[] = {"", ", half rank", ", LDPC"};
        char label[64];
        snprintf(label, sizeof label, "%zu x %zu%s", inputs[i].rows, inputs[i].columns,
                 fillings[inputs[i].fill]);
        for (operation what = RANK; what < OPERATIONS; what++) {
            char text[128];
            snprintf(text, sizeof text, "^%s: %s", label, names[what]);
            if (is_timed(what, &inputs[i]) && is_picked(text, filters))
                print_row(what, &inputs[i], label);
        }
    }
}

/* In a process of its own, before anything else has raised the peak. */
static void print_memory(void)
{
    const pid_t child = fork();
    if (child) {
        int status = 0;
        BENCH_REQUIRE(waitpid(child, &status, 0) == child && status == 0);
        return;
    }
    BENCH_OK(pac_matrix_reduce(ctx, random_matrix(LARGE, LARGE), NULL, NULL));
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("| peak memory of the process over the matrix's size | %.2f | 1.3 or less |\n",
           (double)usage.ru_maxrss * 1024 / (LARGE / 8.0 * LARGE));
    _exit(EXIT_SUCCESS);
}

static void print_threads_and_memory(void)
{
    bench_heading(ctx, "GF(2): reduced form in place at n = 16,384");
    printf("| measure | result | target |\n|---|---|---|\n");
    print_memory();
    problem given = {.a = random_matrix(LARGE, LARGE)};
    BENCH_OK(pac_matrix_rank(ctx, given.a, &given.rank));
    for (pac_kernel kernel = PAC_KERNEL_AVX2; pac_kernel_name(kernel); kernel++) {
        if (pac_context_set_kernel(ctx, kernel) != PAC_OK)
            continue;
        BENCH_OK(pac_context_set_threads(ctx, 2));
        const double together = own_time(REDUCE, &given, 1, 7);
        BENCH_OK(pac_context_set_threads(ctx, 1));
        const double alone = own_time(REDUCE, &given, 1, 7);
        printf("| two threads over one (%.0f ms), %s | %.2f | 1.7 |\n", 1e3 * alone,
               pac_kernel_name(kernel), alone / together);
    }
    pac_matrix_free(given.a);
}

int main(int argc, char **argv)
{
    (void)argc;
    BENCH_OK(pac_context_new(&ctx));
    BENCH_OK(pac_random_new(ctx, 1, &rng));
    if (is_picked("threads and memory", argv + 1))
        print_threads_and_memory();
    print_ratios(argv + 1);
    pac_random_free(rng);
    pac_context_free(ctx);
    return EXIT_SUCCESS;
}
