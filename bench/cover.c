/* Learning patterns from labels: planted targets, and how the cost grows with the input.
 *
 * PAC_BENCH_SEED picks other targets, and PAC_BENCH_TARGETS how many there are of each kind. */
#include <stdlib.h>
#include <string.h>

#include "cover/planted.h"
#include "support.h"

enum {
    MOST_VARIABLES = 4,
    LABELS = 500,
    VOCABULARY = 300,
    MOST_PARTS = 12,
    FEW_LINES = 100000,
    MANY_LINES = 1000000,
    LINE_SIZE = 512
};

static size_t setting(const char *name, size_t otherwise)
{
    const char *text = getenv(name);
    return text ? (size_t)strtoul(text, NULL, 10) : otherwise;
}

static void time_planted(const char *name, planted_kind kind)
{
    const size_t targets = setting("PAC_BENCH_TARGETS", 10);
    const uint64_t seed = (uint64_t)setting("PAC_BENCH_SEED", 1) << 32;
    size_t total = 0;
    double slowest = 0;
    printf("| %s | %zu |", name, kind.letters);
    for (kind.variables = 1; kind.variables <= MOST_VARIABLES; kind.variables++) {
        size_t learned = 0;
        double seconds = 0;
        for (size_t i = 0; i < targets; i++) {
            planted_outcome outcome;
            BENCH_OK(planted_try(kind, seed + i, &outcome));
            learned += planted_is_learned(outcome);
            seconds += outcome.seconds / (double)targets;
        }
        printf(" %zu/%zu |", learned, targets);
        total += learned;
        slowest = seconds > slowest ? seconds : slowest;
    }
    printf(" %.1f%% | 97%% | %.3f | 1 |\n",
           100.0 * (double)total / (double)(MOST_VARIABLES * targets), slowest);
    fflush(stdout);
}

static void time_all_planted(void)
{
    static const size_t alphabets[] = {2, 4, 26};
    puts("| Targets | Letters | k = 1 | k = 2 | k = 3 | k = 4 | Within 1% | Target "
         "| Mean seconds, slowest k | Target |\n|---|---|---|---|---|---|---|---|---|---|");
    for (size_t i = 0; i < sizeof alphabets / sizeof *alphabets; i++) {
        time_planted("one pattern", (planted_kind){alphabets[i], 0, 1, false, 100});
        time_planted("a mapped variable", (planted_kind){alphabets[i], 0, 1, true, 100});
        time_planted("three patterns", (planted_kind){alphabets[i], 0, 3, false, 300});
    }
}

/* A log whose messages share a small vocabulary, and whose lines are nearly all distinct. */
typedef struct generator {
    pac_random *random;
    char words[VOCABULARY][12];
    size_t parts[LABELS][MOST_PARTS]; /* a word, or past the vocabulary a kind of value */
    size_t part_counts[LABELS];
} generator;

static unsigned below(const generator *g, size_t bound)
{
    return (unsigned)pac_random_below(g->random, bound);
}

static void invent_messages(generator *g)
{
    for (size_t word = 0; word < VOCABULARY; word++)
        for (size_t i = 3 + below(g, 7); i-- > 0;)
            g->words[word][i] = (char)('a' + below(g, 26));
    for (size_t label = 0; label < LABELS; label++) {
        g->part_counts[label] = 6 + below(g, MOST_PARTS - 5);
        for (size_t i = 0; i < g->part_counts[label]; i++)
            g->parts[label][i] =
                i == 2 || (i > 3 && below(g, 2)) ? VOCABULARY + below(g, 4) : below(g, VOCABULARY);
    }
}

static size_t write_part(const generator *g, size_t part, char *text, size_t room)
{
    const char *word = g->words[part < VOCABULARY ? part : below(g, VOCABULARY)];
    const unsigned number = below(g, 1 << 24);
    switch (part) {
    case VOCABULARY:
        return (size_t)snprintf(text, room, "%u ", number);
    case VOCABULARY + 1:
        return (size_t)snprintf(text, room, "10.%u.%u.%u ", number >> 16, number >> 8 & 255,
                                number & 255);
    case VOCABULARY + 2:
        return (size_t)snprintf(text, room, "/var/%s/%x.log ", word, number);
    case VOCABULARY + 3:
        return (size_t)snprintf(text, room, "user=%s ", word);
    default:
        return (size_t)snprintf(text, room, "%s ", word);
    }
}

/* Writes them to `path` too, unless it is NULL. */
static pac_examples *draw_log(const generator *g, size_t lines, size_t wrong_in_100,
                              const char *path)
{
    pac_examples *examples = NULL;
    BENCH_OK(pac_examples_new_text(NULL, PAC_EXAMPLES_LABELLED, &examples));
    FILE *file = path ? fopen(path, "w") : NULL;
    BENCH_REQUIRE(file || !path);
    for (size_t i = 0; i < lines; i++) {
        const unsigned event = below(g, LABELS);
        char label[16];
        char line[LINE_SIZE];
        size_t length = 0;
        for (size_t j = 0; j < g->part_counts[event]; j++)
            length += write_part(g, g->parts[event][j], line + length, sizeof line - length);
        snprintf(label, sizeof label, "E%u",
                 below(g, 100) < wrong_in_100 ? below(g, LABELS) : event);
        BENCH_OK(pac_examples_add_text(NULL, examples, line, length - 1, label, strlen(label)));
        if (file)
            fprintf(file, "%s\t%.*s\n", label, (int)length - 1, line);
    }
    BENCH_REQUIRE(!file || !fclose(file));
    return examples;
}

static double accuracy_of(const pac_model *model, const pac_examples *fresh)
{
    size_t right = 0;
    for (size_t i = 0; i < pac_examples_count(fresh); i++) {
        size_t length = 0;
        const char *line = pac_examples_text(fresh, i, &length);
        const char *label = NULL;
        right += pac_model_predict_text(NULL, model, line, length, NULL, &label, NULL) == PAC_OK &&
                 !strcmp(label, pac_examples_label(fresh, i, NULL));
    }
    return 100.0 * (double)right / (double)pac_examples_count(fresh);
}

typedef struct cost {
    double call, accuracy;
    bench_cost command;
} cost;

static cost time_log(const generator *g, size_t lines, size_t wrong_in_100)
{
    const char *path = bench_scratch("log.tsv");
    pac_examples *examples = draw_log(g, lines, wrong_in_100, path);
    pac_examples *fresh = draw_log(g, FEW_LINES, 0, NULL);
    cost c = {0};
    for (size_t run = 0; run < 2; run++) {
        pac_model *model = NULL;
        const double start = bench_now();
        BENCH_OK(pac_model_learn_patterns(NULL, examples, NULL, &model));
        const double seconds = bench_now() - start;
        c.call = run && c.call < seconds ? c.call : seconds;
        c.accuracy = accuracy_of(model, fresh);
        pac_model_free(model);
    }
    pac_examples_free(fresh);
    pac_examples_free(examples);
    c.command = bench_command(
        2, NULL,
        (const char *[]){"learn", "patterns", "-q", path, "-o", bench_scratch("model"), NULL});
    BENCH_REQUIRE(c.command.exit_status == 0);
    return c;
}

static void time_growth(void)
{
    static generator g;
    BENCH_OK(pac_random_new(NULL, setting("PAC_BENCH_SEED", 1), &g.random));
    invent_messages(&g);
    puts("\n| 500 labels | Through | 100,000 lines, s | 1,000,000 lines, s | Ratio | Target "
         "| Peak MB | Target | Fresh lines right |\n|---|---|---|---|---|---|---|---|---|");
    for (size_t wrong = 0; wrong <= 1; wrong++) {
        const cost few = time_log(&g, FEW_LINES, wrong);
        const cost many = time_log(&g, MANY_LINES, wrong);
        printf("| %zu%% wrong | C | %.2f | %.2f | %.1f | 12 | | | %.2f%% |\n", wrong, few.call,
               many.call, many.call / few.call, many.accuracy);
        printf("| %zu%% wrong | command | %.2f | %.2f | %.1f | 12 | %.0f | 1000 | |\n", wrong,
               few.command.seconds, many.command.seconds,
               many.command.seconds / few.command.seconds, many.command.peak_megabytes);
    }
    pac_random_free(g.random);
}

int main(void)
{
    bench_heading(NULL, "Learning patterns from labels");
    if (setting("PAC_BENCH_TARGETS", 1))
        time_all_planted();
    time_growth();
    return 0;
}
