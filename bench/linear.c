/* XOR rules against the same job done with M4RI, and what files add to the library's time. */
#include <inttypes.h>
#include <m4ri/m4ri.h>
#include <m4ri/mmc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support.h"

enum {
    RUNS = 5,
    PBM_SIDE = 16384
};

typedef struct workload {
    size_t rows, inputs, outputs;
} workload;

static pac_context *ctx;
static pac_random *rng;

/* The fastest of several runs of a statement, each after its own preparation. */
#define BEST_OF(seconds, runs, prepare, statement)                                                 \
    for (size_t run = ((seconds) = INFINITY, 0); run < (runs); run++) {                            \
        prepare;                                                                                   \
        const double start = bench_now();                                                          \
        statement;                                                                                 \
        (seconds) = fmin(seconds, bench_now() - start);                                            \
    }

static pac_examples *draw_examples(workload size, pac_matrix **rule)
{
    pac_matrix *inputs = NULL;
    pac_matrix *outputs = NULL;
    pac_examples *examples = NULL;
    BENCH_OK(pac_matrix_new_random(ctx, size.inputs, size.outputs, rng, rule));
    BENCH_OK(pac_matrix_new_random(ctx, size.rows, size.inputs, rng, &inputs));
    BENCH_OK(pac_matrix_multiply(ctx, inputs, *rule, &outputs));
    BENCH_OK(pac_examples_new_bits(ctx, size.inputs, size.outputs, &examples));
    for (size_t i = 0; i < size.rows; i++)
        BENCH_OK(pac_examples_add_bits(ctx, examples, pac_matrix_row(inputs, i),
                                       pac_matrix_row(outputs, i)));
    pac_matrix_free(inputs);
    pac_matrix_free(outputs);
    return examples;
}

static void copy_to_peer(mzd_t *to, const pac_matrix *from)
{
    for (rci_t i = 0; i < to->nrows; i++)
        memcpy(mzd_row(to, i), pac_matrix_row(from, (size_t)i),
               PAC_WORDS(pac_matrix_columns(from)) * sizeof(uint64_t));
}

static mzd_t *peer_of(const pac_matrix *matrix)
{
    mzd_t *copy = mzd_init((rci_t)pac_matrix_rows(matrix), (rci_t)pac_matrix_columns(matrix));
    copy_to_peer(copy, matrix);
    return copy;
}

/* The reduced form of [inputs, 1, outputs], by the better of M4RI's two methods. */
static double peer_learn(const pac_examples *examples, const pac_model *model, size_t runs)
{
    const pac_matrix *outputs = pac_examples_outputs(examples);
    const rci_t inputs = (rci_t)pac_model_inputs(model);
    const rci_t count = (rci_t)pac_model_outputs(model);
    mzd_t *system = mzd_init((rci_t)pac_examples_count(examples), inputs + 1 + count);
    copy_to_peer(system, pac_examples_inputs(examples));
    for (rci_t i = 0; i < system->nrows; i++) {
        mzd_write_bit(system, i, inputs, 1);
        mzd_xor_bits(system, i, inputs + 1, count, *pac_matrix_row(outputs, (size_t)i));
    }
    mzd_t *work = mzd_copy(NULL, system);
    double tables = 0;
    double factored = 0;
    BEST_OF(tables, runs, mzd_copy(work, system), mzd_echelonize_m4ri(work, 1, 0))
    BEST_OF(factored, runs, mzd_copy(work, system), mzd_echelonize_pluq(work, 1))
    for (rci_t j = 0; j < count; j++)
        for (rci_t i = 0; i < inputs; i++)
            BENCH_REQUIRE((uint64_t)mzd_read_bit(work, i, inputs + 1 + j) ==
                          (pac_model_linear_mask(model, (size_t)j)[i / 64] >> i % 64 & 1));
    mzd_free(work);
    mzd_free(system);
    return fmin(tables, factored);
}

static double peer_predict(const pac_examples *examples, const pac_matrix *rule, size_t runs)
{
    mzd_t *inputs = peer_of(pac_examples_inputs(examples));
    mzd_t *weights = peer_of(rule);
    mzd_t *wanted = peer_of(pac_examples_outputs(examples));
    mzd_t *outputs = mzd_init(wanted->nrows, wanted->ncols);
    double seconds = 0;
    BEST_OF(seconds, runs, (void)0, mzd_mul(outputs, inputs, weights, 0))
    BENCH_REQUIRE(mzd_equal(outputs, wanted));
    mzd_free(inputs);
    mzd_free(weights);
    mzd_free(wanted);
    mzd_free(outputs);
    return seconds;
}

static void write_bits(FILE *file, const pac_matrix *matrix, size_t row, char end)
{
    const uint64_t *bits = pac_matrix_row(matrix, row);
    for (size_t i = 0, count = pac_matrix_columns(matrix); i < count; i++)
        putc_unlocked('0' + (int)(bits[i / 64] >> i % 64 & 1), file);
    putc_unlocked(end, file);
}

static void write_pla(const char *path, const pac_examples *examples, workload size)
{
    FILE *file = fopen(path, "w");
    BENCH_REQUIRE(file != NULL);
    fprintf(file, ".i %zu\n.o %zu\n.type fr\n", size.inputs, size.outputs);
    for (size_t i = 0; i < size.rows; i++) {
        write_bits(file, pac_examples_inputs(examples), i, ' ');
        write_bits(file, pac_examples_outputs(examples), i, '\n');
    }
    BENCH_REQUIRE(!fclose(file));
}

/* What any program pays to get the bytes. */
static double time_bare_read(const char *path)
{
    static char buffer[1 << 17];
    FILE *file = fopen(path, "r");
    BENCH_REQUIRE(file != NULL);
    double seconds = 0;
    BEST_OF(seconds, RUNS, rewind(file), while (fread(buffer, 1, sizeof buffer, file)) continue)
    fclose(file);
    return seconds;
}

static bench_cost run(const char *const *arguments)
{
    const bench_cost cost = bench_command(RUNS, NULL, arguments);
    BENCH_REQUIRE(cost.exit_status == 0);
    return cost;
}

static void print_row(const char *job, workload size, double ours, double peer, bench_cost command,
                      double read)
{
    printf("| %s, %zu rows, %zu bits to %zu | %.3f | %.3f | %.1fx | 2x | %.1f | %.1f | %.0f |\n",
           job, size.rows, size.inputs, size.outputs, 1e3 * ours, 1e3 * peer, peer / ours,
           1e3 * command.seconds, 1e3 * read, command.peak_megabytes);
}

static void compare(workload size)
{
    const char *data = bench_scratch("examples.pla");
    const char *saved = bench_scratch("linear.model");
    const size_t runs = size.rows * size.inputs > 10000000 ? 2 : 30;
    pac_matrix *rule = NULL;
    pac_matrix *outputs = NULL;
    pac_model *model = NULL;
    pac_examples *examples = draw_examples(size, &rule);
    double learn = 0;
    double predict = 0;
    BEST_OF(learn, runs + 3, pac_model_free(model),
            BENCH_OK(pac_model_learn_linear(ctx, examples, NULL, &model)))
    BEST_OF(
        predict, runs + 3, pac_matrix_free(outputs),
        BENCH_OK(pac_model_predict_bits(ctx, model, pac_examples_inputs(examples), &outputs, NULL)))
    BENCH_REQUIRE(pac_matrix_equal(outputs, pac_examples_outputs(examples)));
    const double learn_peer = peer_learn(examples, model, runs);
    const double predict_peer = peer_predict(examples, rule, runs);
    write_pla(data, examples, size);
    pac_examples_free(examples);
    pac_matrix_free(rule);
    pac_matrix_free(outputs);
    pac_model_free(model);
    m4ri_mmc_cleanup(); /* its cache would count in the peak of the command */
    const double read = time_bare_read(data);
    print_row("learn", size, learn, learn_peer,
              run((const char *[]){"learn", "linear", data, "-q", "-o", saved, NULL}), read);
    print_row("predict", size, predict, predict_peer,
              run((const char *[]){"predict", saved, data, NULL}), read);
}

/* A million addresses with a hash of four bits, one in `wrong_every` of which is wrong. */
static void time_addresses(const char *what, const char *layout, uint64_t wrong_every)
{
    static const uint64_t masks[] = {0x5a3c96e1d780, 0x3b7d1a48c940, 0x6e21f5b30a00,
                                     0x19c4e7d25bc0};
    const char *data = bench_scratch("addresses");
    const char *saved = bench_scratch("linear.model");
    const bool packets = strchr(layout, ',') == NULL;
    FILE *file = fopen(data, "w");
    BENCH_REQUIRE(file != NULL);
    for (size_t i = 0; i < 1000000; i++) {
        const uint64_t address = pac_random_bits(rng) >> 23 << 6;
        uint64_t hash = wrong_every && !pac_random_below(rng, wrong_every);
        for (size_t j = 0; j < 4; j++)
            hash ^= (uint64_t)__builtin_parityll(address & masks[j]) << j;
        fprintf(file, layout, address, hash);
    }
    BENCH_REQUIRE(!fclose(file));
    const bench_cost learn = run((const char *[]){"learn", "linear", data, "-q", "-o", saved,
                                                  packets ? "--check-bytes=1" : NULL, NULL});
    const bench_cost predict = run((const char *[]){"predict", saved, data, NULL});
    printf("| %s | %.0f | %.0f | %.0f | %.0f |\n", what, 1e3 * learn.seconds, learn.peak_megabytes,
           1e3 * predict.seconds, predict.peak_megabytes);
}

static void write_pbm(const char *path, const pac_matrix *matrix)
{
    FILE *file = fopen(path, "w");
    BENCH_REQUIRE(file != NULL);
    fprintf(file, "P4\n%zu %d\n", pac_matrix_columns(matrix), PBM_SIDE);
    for (size_t i = 0; i < PBM_SIDE; i++) {
        const uint64_t *row = pac_matrix_row(matrix, i);
        for (size_t j = 0; j < pac_matrix_columns(matrix); j += 8) {
            int byte = 0;
            for (size_t bit = j; bit < j + 8; bit++)
                byte = byte << 1 | (int)(row[bit / 64] >> bit % 64 & 1);
            putc_unlocked(byte, file);
        }
    }
    BENCH_REQUIRE(!fclose(file));
}

typedef enum operation {
    RANK,
    KERNEL,
    SOLVE
} operation;

/* Returns the seconds, and the first line that the command should print. */
static double call_library(operation job, const pac_matrix *a, const pac_matrix *b, char *line)
{
    pac_matrix *result = NULL;
    size_t rank = 0;
    const double start = bench_now();
    BENCH_OK(job == RANK     ? pac_matrix_rank(ctx, a, &rank)
             : job == KERNEL ? pac_matrix_kernel(ctx, a, &result)
                             : pac_matrix_solve(ctx, a, b, &result, NULL, NULL));
    const double seconds = bench_now() - start;
    snprintf(line, PBM_SIDE, "%zu\n", rank);
    for (size_t i = 0; job != RANK && i < PBM_SIDE; i++)
        line[i] = (char)('0' + (job == KERNEL ? pac_matrix_get(result, 0, i)
                                              : pac_matrix_get(result, i, 0)));
    if (job != RANK)
        memcpy(line + PBM_SIDE, "\n", 2);
    pac_matrix_free(result);
    return seconds;
}

/* The two sides take turns, so that a slow spell of the machine falls on both. */
static void time_operation(operation job, const pac_matrix *a, const pac_matrix *b)
{
    static const char *const names[] = {"rank", "kernel", "solve"};
    static char wanted[PBM_SIDE + 2];
    static char printed[PBM_SIDE + 2];
    const char *answer = bench_scratch("answer");
    const char *arguments[] = {"gf2",
                               names[job],
                               bench_scratch("a.pbm"),
                               job == SOLVE ? "--rhs" : NULL,
                               bench_scratch("b.pbm"),
                               NULL};
    double library = INFINITY;
    double command = INFINITY;
    for (size_t i = 0; i < 2 * (size_t)RUNS; i++) {
        library = fmin(library, call_library(job, a, b, wanted));
        command = fmin(command, bench_command(1, answer, arguments).seconds);
    }
    FILE *file = fopen(answer, "r");
    BENCH_REQUIRE(file && fgets(printed, sizeof printed, file) && !strcmp(printed, wanted));
    fclose(file);
    printf("| %s | %.1f | %.1f | %+.0f%% | at most 15%% |\n", names[job], 1e3 * library,
           1e3 * command, 100 * (command / library - 1));
}

/* A repeated row gives the matrix a kernel. */
static void time_pbm(void)
{
    pac_matrix *a = NULL;
    pac_matrix *x = NULL;
    pac_matrix *b = NULL;
    BENCH_OK(pac_matrix_new_random(ctx, PBM_SIDE, PBM_SIDE, rng, &a));
    BENCH_OK(pac_matrix_set_rows(ctx, a, PBM_SIDE - 1, 1, pac_matrix_row(a, 0), 0));
    BENCH_OK(pac_matrix_new_random(ctx, PBM_SIDE, 1, rng, &x));
    BENCH_OK(pac_matrix_multiply(ctx, a, x, &b));
    write_pbm(bench_scratch("a.pbm"), a);
    write_pbm(bench_scratch("b.pbm"), b);
    for (operation job = RANK; job <= SOLVE; job++)
        time_operation(job, a, b);
    pac_matrix_free(a);
    pac_matrix_free(x);
    pac_matrix_free(b);
}

int main(void)
{
    BENCH_OK(pac_context_new(&ctx));
    BENCH_OK(pac_random_new(ctx, 1, &rng));
    bench_heading(ctx, "XOR rules");
    puts(
        "M4RI only eliminates or multiplies; it counts no repeats and checks no span. The command\n"
        "reads a PLA, and \"read\" is the time to take that file's bytes and do nothing.\n\n"
        "| Job | Library, ms | M4RI, ms | Ratio | Target | Command, ms | Read, ms | Peak, MB |\n"
        "|---|--:|--:|--:|--:|--:|--:|--:|");
    static const workload sizes[] = {
        {300, 256, 32}, {10000, 64, 1}, {1000000, 64, 8}, {20000, 1000, 16}, {100000, 4096, 32}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        compare(sizes[i]);
    puts("\n| A million rows, by the command | Learn, ms | Peak, MB | Predict, ms | Peak, MB |\n"
         "|---|--:|--:|--:|--:|");
    time_addresses("CSV of addresses", "0x%" PRIx64 ",%" PRIu64 "\n", 0);
    time_addresses("the same, 1% wrong", "0x%" PRIx64 ",%" PRIu64 "\n", 100);
    time_addresses("hex packets", "%012" PRIx64 " %02" PRIx64 "\n", 0);
    printf("\n| PBM, n = %d | Library, ms | Command, ms | Longer by | Target "
           "|\n|---|--:|--:|--:|--:|\n",
           PBM_SIDE);
    time_pbm();
    pac_random_free(rng);
    pac_context_free(ctx);
    return EXIT_SUCCESS;
}
