#include "planted.h"

#include <string.h>
#include <time.h>

enum {
    CONSTANTS = 8,
    LONGEST_VALUE = 8,
    MOST_VARIABLES = 8,
    MOST_SYMBOLS = CONSTANTS + 3 * MOST_VARIABLES,
    LINE_SIZE = MOST_SYMBOLS * LONGEST_VALUE + 2
};

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const pac_status try_status = (call);                                                      \
        if (try_status != PAC_OK)                                                                  \
            return try_status;                                                                     \
    } while (0)

typedef struct alphabet {
    const char *letters, *images, *map;
} alphabet;

typedef struct symbol {
    char constant; /* 0 for a variable */
    size_t variable;
    bool mapped;
} symbol;

typedef struct trial {
    planted_kind kind;
    alphabet alphabet;
    pac_random *random;
    symbol targets[PLANTED_MOST_PATTERNS][MOST_SYMBOLS];
    size_t lengths[PLANTED_MOST_PATTERNS];
    pac_pattern *patterns[PLANTED_MOST_PATTERNS];
    pac_symbol_map *map;
    pac_cover_options *options;
    pac_examples *examples;
    pac_model *model;
    pac_match *match;
} trial;

static alphabet alphabet_of(size_t letters)
{
    if (letters == 2)
        return (alphabet){"01", "10", "complement"};
    if (letters == 4)
        return (alphabet){"ACGT", "TGCA", "dna"};
    return (alphabet){"abcdefghijklmnopqrstuvwxyz", "bcdefghijklmnopqrstuvwxyza",
                      "abcdefghijklmnopqrstuvwxyz>bcdefghijklmnopqrstuvwxyza"};
}

static size_t below(const trial *t, size_t bound)
{
    return (size_t)pac_random_below(t->random, bound);
}

static char any_letter(const trial *t)
{
    return t->alphabet.letters[below(t, t->kind.letters)];
}

static pac_status plant(trial *t, size_t which)
{
    symbol *symbols = t->targets[which];
    size_t count = 0;
    while (count < CONSTANTS)
        symbols[count++] = (symbol){.constant = any_letter(t)};
    for (size_t variable = 0; variable < t->kind.variables; variable++)
        for (size_t uses = variable ? 1 + below(t, 3) : 2; uses; uses--)
            symbols[count++] = (symbol){0, variable, t->kind.mapped && !variable && uses == 1};
    t->lengths[which] = count;
    char text[MOST_SYMBOLS * 8 + 64];
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t other = i + below(t, count - i);
        const symbol s = symbols[other];
        symbols[other] = symbols[i];
        symbols[i] = s;
        if (s.constant)
            text[length++] = s.constant;
        else
            length +=
                (size_t)snprintf(text + length, sizeof text - length, "{x%zu%s%s}", s.variable,
                                 s.mapped ? "|" : "", s.mapped ? t->alphabet.map : "");
    }
    return pac_pattern_parse(NULL, text, length, 0, &t->patterns[which]);
}

static size_t draw_positive(const trial *t, char *line)
{
    size_t values[MOST_VARIABLES][LONGEST_VALUE];
    size_t lengths[MOST_VARIABLES];
    for (size_t variable = 0; variable < MOST_VARIABLES; variable++) {
        lengths[variable] = variable < t->kind.variables ? below(t, LONGEST_VALUE + 1) : 0;
        for (size_t i = 0; i < lengths[variable]; i++)
            values[variable][i] = below(t, t->kind.letters);
    }
    const size_t which = below(t, t->kind.patterns);
    size_t length = 0;
    for (const symbol *s = t->targets[which]; s < t->targets[which] + t->lengths[which]; s++) {
        if (s->constant)
            line[length++] = s->constant;
        for (size_t i = 0; !s->constant && i < lengths[s->variable]; i++)
            line[length++] =
                (s->mapped ? t->alphabet.images : t->alphabet.letters)[values[s->variable][i]];
    }
    return length;
}

static size_t edit(const trial *t, char *line, size_t length)
{
    const size_t how = below(t, 3);
    const size_t at = below(t, length + (how == 0));
    if (how == 2) {
        memmove(line + at, line + at + 1, length - at - 1);
        return length - 1;
    }
    if (how == 0)
        memmove(line + at + 1, line + at, length++ - at);
    line[at] = any_letter(t);
    return length;
}

static size_t draw_negative(const trial *t, bool near, char *line)
{
    for (;;) {
        size_t length = draw_positive(t, line);
        length = near ? edit(t, line, length) : length;
        for (size_t i = 0; !near && i < length; i++)
            line[i] = any_letter(t);
        size_t which = 0;
        while (which < t->kind.patterns &&
               pac_pattern_match(NULL, t->patterns[which], line, length, t->match) == PAC_NO)
            which++;
        if (which == t->kind.patterns)
            return length;
    }
}

/* Positives and negatives in turn. */
static size_t draw(const trial *t, size_t number, char *line)
{
    return number % 2 ? draw_negative(t, number % 4 == 1, line) : draw_positive(t, line);
}

static pac_status prepare(trial *t, uint64_t seed)
{
    TRY(pac_random_new(NULL, seed, &t->random));
    TRY(pac_match_new(NULL, &t->match));
    for (size_t which = 0; which < t->kind.patterns; which++)
        TRY(plant(t, which));
    if (t->kind.mapped) {
        TRY(pac_symbol_map_parse(NULL, t->alphabet.map, strlen(t->alphabet.map), &t->map));
        TRY(pac_cover_options_new(NULL, &t->options));
        TRY(pac_cover_options_add_map(NULL, t->options, t->map));
    }
    TRY(pac_examples_new_text(NULL, PAC_EXAMPLES_SIGNED, &t->examples));
    for (size_t i = 0; i < 2 * t->kind.examples; i++) {
        char line[LINE_SIZE];
        const size_t length = draw(t, i, line);
        TRY(pac_examples_add_text(NULL, t->examples, line, length, i % 2 ? "0" : "1", 1));
    }
    return PAC_OK;
}

static pac_status learn_and_test(trial *t, planted_outcome *outcome)
{
    const clock_t start = clock();
    TRY(pac_model_learn_patterns(NULL, t->examples, t->options, &t->model));
    *outcome = (planted_outcome){.seconds = (double)(clock() - start) / CLOCKS_PER_SEC};
    for (size_t i = 0; i < 2 * PLANTED_TESTS; i++) {
        char line[LINE_SIZE];
        const size_t length = draw(t, i, line);
        const char *label = NULL;
        TRY(pac_model_predict_text(NULL, t->model, line, length, t->match, &label, NULL));
        outcome->missed += i % 2 == 0 && *label == '0';
        outcome->accepted += i % 2 == 1 && *label == '1';
    }
    return PAC_OK;
}

pac_status planted_try(planted_kind kind, uint64_t seed, planted_outcome *outcome)
{
    trial t = {kind, .alphabet = alphabet_of(kind.letters)};
    pac_status status = prepare(&t, seed);
    if (status == PAC_OK)
        status = learn_and_test(&t, outcome);
    pac_match_free(t.match);
    pac_model_free(t.model);
    pac_examples_free(t.examples);
    pac_cover_options_free(t.options);
    pac_symbol_map_free(t.map);
    for (size_t which = 0; which < kind.patterns; which++)
        pac_pattern_free(t.patterns[which]);
    pac_random_free(t.random);
    return status;
}
