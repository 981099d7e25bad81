/* Learn-width-2 against Figure 3 on M4RI, through the C interface and the command. */
#include <stdlib.h>
#include <string.h>

#include "support.h"
#include "width2_peer.h"

enum {
    LONGEST_WHOLE_BASELINE = 1024,
    SAMPLED_STAGES = 16,
    MEMORY_ROWS = 100000
};

typedef struct workload {
    const char *name;
    bool early; /* one merge, at a sixteenth of the length, and not three at its quarters */
    size_t rows_per_stage;
    double ones; /* the probability of a 1 */
    const char *target;
} workload;

typedef struct data {
    pac_program *target;
    pac_matrix *inputs, *labels;
} data;

static pac_context *ctx;
static pac_random *rng;

static void add_merge(pac_program *program, size_t stage)
{
    const size_t to = (size_t)pac_random_below(rng, 2);
    for (size_t state = 0; state < 2; state++)
        BENCH_OK(pac_program_set_next(ctx, program, stage, 1, state, to));
}

static data make_data(const workload *load, size_t length, size_t rows)
{
    data d;
    BENCH_OK(pac_program_new_random(ctx, length, 2, 2, 0, rng, &d.target));
    for (size_t i = 1; i <= (load->early ? 1 : 3); i++)
        add_merge(d.target, load->early ? length / 16 : i * length / 4);
    double *weights = malloc(2 * length * sizeof *weights);
    BENCH_REQUIRE(weights != NULL);
    for (size_t i = 0; i < 2 * length; i++)
        weights[i] = i % 2 ? load->ones : 1 - load->ones;
    BENCH_OK(pac_program_sample(ctx, d.target, rows, load->ones == 0.5 ? NULL : weights, 0, rng,
                                &d.inputs, &d.labels));
    free(weights);
    return d;
}

static void free_data(data d)
{
    pac_program_free(d.target);
    pac_matrix_free(d.inputs);
    pac_matrix_free(d.labels);
}

static void write_pla(data d, const char *path)
{
    const size_t length = pac_matrix_columns(d.inputs);
    FILE *file = fopen(path, "w");
    char *line = malloc(length);
    BENCH_REQUIRE(file && line);
    fprintf(file, ".i %zu\n.o 1\n.type fr\n", length);
    for (size_t i = 0; i < pac_matrix_rows(d.inputs); i++) {
        const uint64_t *row = pac_matrix_row(d.inputs, i);
        for (size_t j = 0; j < length; j++)
            line[j] = (char)('0' + (row[j / 64] >> j % 64 & 1));
        fwrite(line, 1, length, file);
        fprintf(file, " %d\n", pac_matrix_get(d.labels, i, 0));
    }
    fputs(".e\n", file);
    BENCH_REQUIRE(!fclose(file));
    free(line);
}

static bench_cost time_command(data d, size_t runs)
{
    static const char *examples;
    static const char *saved;
    if (!examples) {
        examples = bench_scratch("examples.pla");
        saved = bench_scratch("width2.model");
    }
    write_pla(d, examples);
    const bench_cost cost = bench_command(
        runs, NULL, (const char *[]){"learn", "width2", examples, "-o", saved, "--quiet", NULL});
    BENCH_REQUIRE(cost.exit_status == 0);
    pac_model *model = NULL;
    pac_program *program = NULL;
    BENCH_OK(pac_model_load(ctx, saved, &model));
    BENCH_OK(pac_model_width2_program(ctx, model, 0, &program, NULL));
    BENCH_OK(pac_program_equivalent(ctx, program, d.target, NULL));
    pac_program_free(program);
    pac_model_free(model);
    return cost;
}

static double time_library(data d, size_t runs, pac_pieces **pieces)
{
    double best = 0;
    for (size_t run = 0; run < runs; run++) {
        pac_program *program = NULL;
        pac_pieces_free(*pieces);
        const double start = bench_now();
        BENCH_OK(pac_width2_learn(ctx, d.inputs, d.labels, 2, pieces, &program));
        const double seconds = bench_now() - start;
        best = !run || seconds < best ? seconds : best;
        BENCH_OK(pac_program_equivalent(ctx, program, d.target, NULL));
        pac_program_free(program);
    }
    return best;
}

static void compare(const workload *load, size_t length)
{
    const bool whole = length <= LONGEST_WHOLE_BASELINE;
    const size_t runs = whole ? 5 : 2;
    const data d = make_data(load, length, load->rows_per_stage * length);
    pac_pieces *pieces = NULL;
    const double library = time_library(d, runs, &pieces);
    const double peer =
        peer_figure3(d.inputs, d.labels, pieces, whole ? 1 : length / SAMPLED_STAGES);
    const double command = time_command(d, runs).seconds;
    printf("| %s | %zu | %zu | %s%.0f | %.1f | %.0f | %s | %.1f | %.0f |\n", load->name, length,
           pac_matrix_rows(d.inputs), whole ? "" : "~", 1e3 * peer, 1e3 * library, peer / library,
           load->target, 1e3 * command, peer / command);
    pac_pieces_free(pieces);
    free_data(d);
}

static void measure_memory(const workload *load)
{
    const data d = make_data(load, 4096, MEMORY_ROWS);
    pac_pieces *pieces = NULL;
    const double library = time_library(d, 1, &pieces);
    const bench_cost cost = time_command(d, 1);
    printf("\nWith %s, l = 4096 and %d rows, the command takes %.0f ms and %.0f MB (target: under "
           "300). The learner alone takes %.0f ms.\n",
           load->name, MEMORY_ROWS, 1e3 * cost.seconds, cost.peak_megabytes, 1e3 * library);
    pac_pieces_free(pieces);
    free_data(d);
}

int main(int argc, char **argv)
{
    static const workload loads[] = {
        {"three merges", false, 16, 0.5, "100"},
        {"one early merge", true, 8, 0.5, "20"},
        {"three merges, a tenth of the bits 1", false, 16, 0.1, ""},
    };
    BENCH_OK(pac_context_new(&ctx));
    BENCH_OK(pac_random_new(ctx, 1, &rng));
    bench_heading(ctx, "Learn-width-2");
    printf("| Program and inputs | l | Rows | Figure 3 on M4RI, ms | Library, ms | Ratio | Target "
           "| Command, ms | Ratio |\n|---|---|---|---|---|---|---|---|---|\n");
    /* An argument stops the table at that length. */
    const size_t longest = argc > 1 ? strtoul(argv[1], NULL, 10) : 4096;
    for (size_t length = 1024; length <= longest; length *= 4)
        for (size_t i = 0; i < sizeof loads / sizeof *loads; i++)
            compare(&loads[i], length);
    printf("\nA ~ marks an estimate from %d evenly spaced stages. The baseline uses the faster of "
           "M4RI's two eliminations, and reads no file; the command reads a PLA.\n",
           SAMPLED_STAGES);
    if (longest >= 4096)
        measure_memory(&loads[0]);
    pac_random_free(rng);
    pac_context_free(ctx);
    return 0;
}
