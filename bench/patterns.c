/* Finding each line's template and values, against Hyperscan and PCRE2. */
#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "patterns_peers.h"
#include "support.h"

enum {
    MILLION = 1000 * 1000,
    SHUFFLED_LINES = 20000, /* too many for the branch predictor to learn by heart */
    PASSES = 30,
    TEXT_SIZE = 1 << 16
};

static pac_context *ctx;
static pac_match *match;
static pac_random *random_stream;

static size_t below(size_t bound)
{
    return (size_t)pac_random_below(random_stream, bound);
}

static pac_strings *new_strings(void)
{
    pac_strings *strings = NULL;
    BENCH_OK(pac_strings_new(ctx, &strings));
    return strings;
}

static void add_string(pac_strings *strings, const char *text)
{
    BENCH_OK(pac_strings_add(ctx, strings, text, strlen(text)));
}

/* What follows the first tab of each line. */
static pac_strings *read_second_column(const char *path)
{
    pac_strings *strings = new_strings();
    pac_source *source = NULL;
    BENCH_OK(pac_source_open(ctx, path, &source));
    const char *line = NULL;
    for (size_t length = 0; pac_source_line(ctx, source, &line, &length) == PAC_OK;) {
        const char *tab = memchr(line, '\t', length);
        BENCH_REQUIRE(tab != NULL);
        BENCH_OK(pac_strings_add(ctx, strings, tab + 1, length - (size_t)(tab + 1 - line)));
    }
    pac_source_free(source);
    return strings;
}

static pac_pattern_set *compile(const pac_strings *templates)
{
    const size_t count = pac_strings_count(templates);
    pac_pattern **patterns = calloc(count, sizeof *patterns);
    BENCH_REQUIRE(patterns != NULL);
    for (size_t i = 0; i < count; i++) {
        const char *text = pac_strings_get(templates, i, NULL);
        BENCH_OK(pac_pattern_parse(ctx, text, strlen(text), PAC_PATTERN_DRAIN, &patterns[i]));
    }
    pac_pattern_set *set = NULL;
    BENCH_OK(pac_pattern_set_new(ctx, patterns, count, &set));
    for (size_t i = 0; i < count; i++)
        pac_pattern_free(patterns[i]);
    free(patterns);
    return set;
}

static size_t ask_set(void *set, const char *line, size_t length)
{
    return pac_pattern_set_match(ctx, set, line, length, match) == PAC_OK ? pac_match_index(match)
                                                                          : SIZE_MAX;
}

/* Nanoseconds a line: the best of a few passes, or one pass over fewer lines if it is slow. */
static double time_lines(ask_fn ask, void *matcher, const pac_strings *lines)
{
    const size_t count = pac_strings_count(lines);
    const char **texts = calloc(count, sizeof *texts);
    size_t *lengths = calloc(count, sizeof *lengths);
    BENCH_REQUIRE(texts && lengths);
    for (size_t i = 0; i < count; i++)
        texts[i] = pac_strings_get(lines, i, &lengths[i]);
    double best = INFINITY;
    const double deadline = bench_now() + 0.15;
    for (size_t pass = 0; pass < PASSES && bench_now() < deadline; pass++) {
        const double start = bench_now();
        size_t done = 0;
        while (done < count && (done % 1024 || !done || bench_now() < deadline)) {
            ask(matcher, texts[done], lengths[done]);
            done++;
        }
        if (done == count || !pass)
            best = fmin(best, (bench_now() - start) * 1e9 / (double)done);
    }
    free(texts);
    free(lengths);
    return best;
}

/* Nanoseconds a line to read a file and ask about each, as a command built on `ask` would. */
static double time_file(ask_fn ask, void *matcher, const char *path)
{
    double best = INFINITY;
    for (size_t pass = 0; pass < 3; pass++) {
        const double start = bench_now();
        pac_source *source = NULL;
        BENCH_OK(pac_source_open(ctx, path, &source));
        const char *line = NULL;
        for (size_t length = 0; pac_source_line(ctx, source, &line, &length) == PAC_OK;)
            ask(matcher, line, length);
        best = fmin(best, (bench_now() - start) * 1e9 / (double)pac_source_line_number(source));
        pac_source_free(source);
    }
    return best;
}

static void write_lines(const char *path, const pac_strings *lines, size_t count)
{
    FILE *file = fopen(path, "w");
    BENCH_REQUIRE(file != NULL);
    for (size_t i = 0; i < count; i++)
        fprintf(file, "%s\n", pac_strings_get(lines, i % pac_strings_count(lines), NULL));
    BENCH_REQUIRE(!fclose(file));
}

static void write_model(const char *path, const pac_pattern_set *set)
{
    FILE *file = fopen(path, "w");
    BENCH_REQUIRE(file != NULL);
    fputs("paclearn-model 1 patterns\nuse templates\n", file);
    pac_strings *texts = new_strings();
    for (size_t i = 0; i < pac_pattern_set_count(set); i++) {
        BENCH_OK(pac_pattern_print(ctx, pac_pattern_set_get(set, i), texts));
        fprintf(file, "pattern \"T%zu\" 1 \"", i);
        for (const char *at = pac_strings_get(texts, i, NULL); *at; at++)
            fprintf(file, "%s%c", *at == '"' ? "\\" : "", *at);
        fputs("\"\n", file);
    }
    fputs("end\n", file);
    BENCH_REQUIRE(!fclose(file));
    pac_strings_free(texts);
}

typedef struct commands {
    bench_cost match, predict;
} commands;

/* Leaves a million of the lines in the scratch file "lines". */
static commands time_commands(const pac_strings *templates, pac_pattern_set *set,
                              const pac_strings *lines)
{
    const char *patterns = bench_scratch("patterns");
    const char *model = bench_scratch("model");
    const char *log = bench_scratch("lines");
    const char *output = bench_scratch("output");
    write_lines(patterns, templates, pac_strings_count(templates));
    write_model(model, set);
    write_lines(log, lines, MILLION);
    const commands costs = {
        bench_command(3, output,
                      (const char *[]){"match", "-c", "--syntax=drain", "-f", patterns, log, NULL}),
        bench_command(3, NULL, (const char *[]){"predict", model, log, NULL}),
    };
    BENCH_REQUIRE(!costs.match.exit_status && !costs.predict.exit_status);
    size_t matched = 0;
    for (size_t i = 0; i < MILLION; i++) {
        size_t length = 0;
        const char *line = pac_strings_get(lines, i % pac_strings_count(lines), &length);
        matched += ask_set(set, line, length) != SIZE_MAX;
    }
    char printed[32];
    FILE *file = fopen(output, "r");
    BENCH_REQUIRE(file && fgets(printed, sizeof printed, file) && !fclose(file));
    BENCH_REQUIRE(strtoull(printed, NULL, 10) == matched);
    return costs;
}

/* A line that a peer gives up on is left out. */
static void compare_answers(const peer *its, void *matcher, pac_pattern_set *set,
                            const pac_strings *lines)
{
    for (size_t i = 0; i < pac_strings_count(lines); i++) {
        size_t length = 0;
        const char *line = pac_strings_get(lines, i, &length);
        const size_t answer = its->ask(matcher, line, length);
        if (answer == PEER_GAVE_UP)
            continue;
        BENCH_REQUIRE(answer == ask_set(set, line, length));
        for (size_t j = 0; its->value && j < pac_pattern_variables(pac_match_pattern(match)); j++) {
            size_t lengths[2];
            const size_t start = its->value(matcher, j, &lengths[0]);
            BENCH_REQUIRE(pac_match_value(match, j, &lengths[1]) == line + start &&
                          lengths[0] == lengths[1]);
        }
    }
}

enum {
    LIBRARY,
    MATCH,
    PREDICT,
    SHUFFLED,
    WAYS
};

static void time_system(const char *name, const pac_strings *templates, const pac_strings *lines,
                        double ratios[WAYS])
{
    pac_strings *shuffled = new_strings();
    for (size_t i = 0; i < SHUFFLED_LINES; i++)
        add_string(shuffled, pac_strings_get(lines, below(pac_strings_count(lines)), NULL));
    pac_pattern_set *set = compile(templates);
    const commands costs = time_commands(templates, set, lines);
    const double own = time_lines(ask_set, set, lines);
    printf("| %s | %zu | %.1f |", name, pac_strings_count(templates), own);
    void *matchers[PEER_COUNT];
    size_t best = 0;
    double times[PEER_COUNT];
    double best_shuffled = INFINITY;
    for (size_t i = 0; i < PEER_COUNT; i++) {
        times[i] = INFINITY;
        if ((matchers[i] = peers[i].compile(templates))) {
            compare_answers(&peers[i], matchers[i], set, lines);
            times[i] = time_lines(peers[i].ask, matchers[i], lines);
            best_shuffled = fmin(best_shuffled, time_lines(peers[i].ask, matchers[i], shuffled));
        }
        best = times[i] < times[best] ? i : best;
        printf(matchers[i] ? " %.0f |" : " refused |", times[i]);
    }
    const double from_file = time_file(peers[best].ask, matchers[best], bench_scratch("lines"));
    ratios[LIBRARY] = times[best] / own;
    ratios[MATCH] = from_file / (costs.match.seconds * 1e3);
    ratios[PREDICT] = from_file / (costs.predict.seconds * 1e3);
    ratios[SHUFFLED] = best_shuffled / time_lines(ask_set, set, shuffled);
    printf(" %.1f | %.1f | %.1f | %.1f | %.0f |\n", ratios[LIBRARY], ratios[SHUFFLED],
           ratios[MATCH], ratios[PREDICT], costs.predict.peak_megabytes);
    for (size_t i = 0; i < PEER_COUNT; i++)
        peers[i].release(matchers[i]);
    pac_pattern_set_free(set);
    pac_strings_free(shuffled);
}

static void time_loghub(void)
{
    char path[TEXT_SIZE];
    glob_t found;
    snprintf(path, sizeof path, "%s/loghub/*.templates", getenv("DATA") ? getenv("DATA") : "");
    if (glob(path, 0, NULL, &found)) {
        puts("Skipped the Loghub systems: their folder is absent.");
        return;
    }
    puts("Nanoseconds a line, and ratios to the best peer. Hyperscan gives no values. For the\n"
         "commands, on a million lines, the peer takes each from pac_source_line() and prints "
         "nothing.\n\n"
         "| System | Templates | pac_pattern_set | Hyperscan | PCRE2-JIT, one by one "
         "| PCRE2-JIT, alternation | Ratio (target 1.5) | Lines shuffled | match -c | predict "
         "| Peak MB |\n|---|---|---|---|---|---|---|---|---|---|---|");
    double means[WAYS] = {1, 1, 1, 1};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *stem = found.gl_pathv[i];
        pac_strings *templates = read_second_column(stem);
        *strrchr(stem, '.') = '\0';
        snprintf(path, sizeof path, "%s.tsv", stem);
        pac_strings *lines = read_second_column(path);
        double ratios[WAYS];
        time_system(strrchr(stem, '/') + 1, templates, lines, ratios);
        for (size_t way = 0; way < WAYS; way++)
            means[way] *= pow(ratios[way], 1 / (double)found.gl_pathc);
        pac_strings_free(templates);
        pac_strings_free(lines);
    }
    printf("| geometric mean (target 3) | | | | | | %.1f | %.1f | %.1f | %.1f | |\n",
           means[LIBRARY], means[SHUFFLED], means[MATCH], means[PREDICT]);
    globfree(&found);
}

typedef struct family {
    const char *name, *form;
    size_t vocabulary;
} family;

/* Three phrases from a vocabulary, with values between them. */
static void invent_template(const family *kind, char *text)
{
    char phrases[3][64] = {{0}};
    for (size_t i = 0; i < 3; i++) {
        for (size_t words = 1 + below(3), at = 0; words; words--) {
            uint64_t letters = (below(kind->vocabulary) + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 8;
            for (size_t left = 3 + letters % 6; left; left--)
                phrases[i][at++] = (char)('a' + (letters /= 26) % 26);
            phrases[i][at++] = words > 1 ? ' ' : '\0';
        }
    }
    snprintf(text, TEXT_SIZE, kind->form, phrases[0], phrases[1], phrases[2]);
}

static void invent_line(const char *shape, char *line)
{
    for (const char *mark; (mark = strstr(shape, "<*>")); shape = mark + 3)
        line += sprintf(line, "%.*s%zu", (int)(mark - shape), shape, below(MILLION));
    memcpy(line, shape, strlen(shape) + 1);
}

/* Every template is equally likely, which is the worst case for the caches. */
static void time_invented(const family *kind, size_t count, double times[2])
{
    char text[TEXT_SIZE];
    pac_strings *templates = new_strings();
    pac_strings *lines = new_strings();
    for (size_t i = 0; i < count; i++) {
        invent_template(kind, text);
        add_string(templates, text);
    }
    for (size_t i = 0; i < 5 * SHUFFLED_LINES; i++) {
        invent_line(pac_strings_get(templates, below(count), NULL), text);
        add_string(lines, text);
    }
    pac_pattern_set *set = compile(templates);
    times[LIBRARY] = time_lines(ask_set, set, lines);
    times[MATCH] = time_commands(templates, set, lines).match.seconds * 1e3;
    pac_pattern_set_free(set);
    pac_strings_free(templates);
    pac_strings_free(lines);
}

static void time_growth(void)
{
    static const family forms[] = {
        {"constant at the start", "%s <*> %s <*> %s <*>", 2000},
        {"a variable at each end", "<*> %s <*> %s <*> %s <*>", 2000},
        {"one header for all", "node-<*> service[<*>]: %s <*> %s <*> %s <*>", 2000},
        {"constant at the start, from only 50 words", "%s <*> %s <*> %s <*>", 50},
        {"a variable at each end, from only 50 words", "<*> %s <*> %s <*> %s <*>", 50},
    };
    puts("\n| Patterns, ns a line | 100 | 10,000 | Ratio (target at most 3) | match -c, 100 | "
         "10,000 "
         "| Ratio |\n|---|---|---|---|---|---|---|");
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        double few[2];
        double many[2];
        time_invented(&forms[i], 100, few);
        time_invented(&forms[i], 10000, many);
        printf("| %s |", forms[i].name);
        for (size_t way = LIBRARY; way <= MATCH; way++)
            printf(" %.0f | %.0f | %.1f |", few[way], many[way], many[way] / few[way]);
        putchar('\n');
    }
}

typedef struct hard_case {
    const char *pattern, *head, *body, *tail; /* the body is a format, and gets its number */
    size_t copies;
} hard_case;

static double time_refusal(const hard_case *hard, size_t copies)
{
    char *line = malloc(32 * (copies + 1));
    BENCH_REQUIRE(line != NULL);
    int length = sprintf(line, "%s", hard->head);
    for (size_t i = 0; i < copies; i++)
        length += sprintf(line + length, hard->body, i);
    length += sprintf(line + length, "%s", hard->tail);
    pac_pattern *pattern = NULL;
    BENCH_OK(pac_pattern_parse(ctx, hard->pattern, strlen(hard->pattern), PAC_PATTERN_NONEMPTY,
                               &pattern));
    const double start = bench_now();
    BENCH_REQUIRE(pac_pattern_match(ctx, pattern, line, (size_t)length, match) == PAC_NO);
    const double seconds = bench_now() - start;
    pac_pattern_free(pattern);
    free(line);
    return seconds * 1e3;
}

static void time_repeats(void)
{
    static const hard_case cases[] = {
        {"{a}{a}{b}{b}", "a", "a", "", 2000},
        {"{a}{b}{c}{a}{b}{c}", "a", "a", "", 500},
        {"{a}{b}{c}{d}{a}{b}{c}{d}", "a", "a", "", 200},
        {"{a}{b}{a}{c}{a}", "", "a", "b", 999},
        {"{a} {b} {c} {d} {e} {f} {g} {h} {a}", "", "w%zu ", "end", 39},
        {"GET {a} from {b} to {a}", "GET p", " from x to y", "", 4000},
    };
    puts("\n| Repeated variables, ms to say no | Line | Time (target 10) | 100 times as long |\n"
         "|---|---|---|---|");
    for (const hard_case *hard = cases; hard < cases + sizeof cases / sizeof *cases; hard++)
        printf("| `%s` | `%s`, %zu of `%s`, `%s` | %.3f | %.3f |\n", hard->pattern, hard->head,
               hard->copies, hard->body, hard->tail, time_refusal(hard, hard->copies),
               time_refusal(hard, 100 * hard->copies));
}

int main(void)
{
    BENCH_OK(pac_context_new(&ctx));
    BENCH_OK(pac_match_new(ctx, &match));
    BENCH_OK(pac_random_new(ctx, 1, &random_stream));
    bench_heading(ctx, "Matching");
    time_loghub();
    time_growth();
    time_repeats();
    pac_random_free(random_stream);
    pac_match_free(match);
    pac_context_free(ctx);
    return 0;
}
