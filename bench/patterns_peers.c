#include "patterns_peers.h"

#include <ctype.h>
#include <hs/hs.h>
#include <stdlib.h>
#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "support.h"

typedef struct entry {
    size_t index, constants, variables;
    char *expression;
    pcre2_code *code;
} entry;

typedef struct matcher {
    entry *entries; /* the most specific first */
    size_t count;
    pcre2_code *alternation;
    pcre2_match_data *data;
    hs_database_t *database;
    hs_scratch_t *scratch;
} matcher;

static void *allocate(size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    if (!block)
        abort();
    return block;
}

/* The last variable is greedy, which gives the same value sooner. */
static entry translate(const char *form, size_t index, bool captures)
{
    entry made = {.index = index, .expression = allocate(strlen(form) + 4, 4)};
    char *out = made.expression + sprintf(made.expression, "^");
    while (*form) {
        if (!strncmp(form, "<*>", 3)) {
            form += 3;
            out += sprintf(out, !captures ? ".*" : strstr(form, "<*>") ? "(.*?)" : "(.*)");
            made.variables++;
        } else {
            out += sprintf(out, "%s%c", ispunct((unsigned char)*form) ? "\\" : "", *form);
            form++;
            made.constants++;
        }
    }
    sprintf(out, "\\z");
    return made;
}

static int compare_entries(const void *left, const void *right)
{
    const entry *a = left;
    const entry *b = right;
    if (a->constants != b->constants)
        return a->constants > b->constants ? -1 : 1;
    if (a->variables != b->variables)
        return a->variables < b->variables ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static matcher *new_matcher(const pac_strings *templates, bool captures)
{
    matcher *m = allocate(1, sizeof *m);
    m->count = pac_strings_count(templates);
    m->entries = allocate(m->count, sizeof *m->entries);
    size_t most_variables = 0;
    for (size_t i = 0; i < m->count; i++) {
        m->entries[i] = translate(pac_strings_get(templates, i, NULL), i, captures);
        if (m->entries[i].variables > most_variables)
            most_variables = m->entries[i].variables;
    }
    qsort(m->entries, m->count, sizeof *m->entries, compare_entries);
    m->data = pcre2_match_data_create((uint32_t)most_variables + 1, NULL);
    return m;
}

static void release(void *data)
{
    matcher *m = data;
    if (!m)
        return;
    for (size_t i = 0; i < m->count; i++) {
        free(m->entries[i].expression);
        pcre2_code_free(m->entries[i].code);
    }
    free(m->entries);
    pcre2_code_free(m->alternation);
    pcre2_match_data_free(m->data);
    hs_free_scratch(m->scratch);
    hs_free_database(m->database);
    free(m);
}

static void *compile_hyperscan(const pac_strings *templates)
{
    matcher *m = new_matcher(templates, false);
    const char **expressions = allocate(m->count, sizeof *expressions);
    unsigned *flags = allocate(m->count, sizeof *flags);
    unsigned *ranks = allocate(m->count, sizeof *ranks);
    for (unsigned i = 0; i < m->count; i++) {
        expressions[i] = m->entries[i].expression;
        flags[i] = HS_FLAG_DOTALL | HS_FLAG_SINGLEMATCH | HS_FLAG_ALLOWEMPTY;
        ranks[i] = i;
    }
    hs_compile_error_t *error = NULL;
    BENCH_REQUIRE(hs_compile_multi(expressions, flags, ranks, (unsigned)m->count, HS_MODE_BLOCK,
                                   NULL, &m->database, &error) == HS_SUCCESS);
    BENCH_REQUIRE(hs_alloc_scratch(m->database, &m->scratch) == HS_SUCCESS);
    free(expressions);
    free(flags);
    free(ranks);
    return m;
}

static int keep_best(unsigned rank, unsigned long long from, unsigned long long to, unsigned flags,
                     void *data)
{
    (void)from, (void)to, (void)flags;
    size_t *best = data;
    *best = rank < *best ? rank : *best;
    return 0;
}

static size_t ask_hyperscan(void *data, const char *line, size_t length)
{
    const matcher *m = data;
    size_t best = SIZE_MAX;
    hs_scan(m->database, line, (unsigned)length, 0, m->scratch, keep_best, &best);
    return best == SIZE_MAX ? best : m->entries[best].index;
}

static pcre2_code *compile_expression(const char *expression)
{
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED,
                                     PCRE2_DOTALL | PCRE2_ANCHORED, &error, &offset, NULL);
    BENCH_REQUIRE(!code || !pcre2_jit_compile(code, PCRE2_JIT_COMPLETE));
    return code;
}

static void *compile_each(const pac_strings *templates)
{
    matcher *m = new_matcher(templates, true);
    for (size_t i = 0; i < m->count; i++)
        BENCH_REQUIRE((m->entries[i].code = compile_expression(m->entries[i].expression)) != NULL);
    return m;
}

static size_t ask_each(void *data, const char *line, size_t length)
{
    const matcher *m = data;
    for (const entry *at = m->entries; at < m->entries + m->count; at++) {
        const int result = pcre2_jit_match(at->code, (PCRE2_SPTR)line, length, 0, 0, m->data, NULL);
        if (result != PCRE2_ERROR_NOMATCH)
            return result > 0 ? at->index : PEER_GAVE_UP;
    }
    return SIZE_MAX;
}

/* Each branch numbers its groups from 1, and ends with a mark that spells its index. */
static void *compile_alternation(const pac_strings *templates)
{
    matcher *m = new_matcher(templates, true);
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    BENCH_REQUIRE(stream != NULL);
    for (size_t i = 0; i < m->count; i++)
        fprintf(stream, "%s%s(*:%zu)", i ? "|" : "(?|", m->entries[i].expression + 1,
                m->entries[i].index);
    fputc(')', stream);
    BENCH_REQUIRE(!fclose(stream));
    m->alternation = compile_expression(text);
    free(text);
    if (m->alternation)
        return m;
    release(m);
    return NULL;
}

static size_t ask_alternation(void *data, const char *line, size_t length)
{
    const matcher *m = data;
    const int result =
        pcre2_jit_match(m->alternation, (PCRE2_SPTR)line, length, 0, 0, m->data, NULL);
    if (result <= 0)
        return result == PCRE2_ERROR_NOMATCH ? SIZE_MAX : PEER_GAVE_UP;
    size_t index = 0;
    for (PCRE2_SPTR digit = pcre2_get_mark(m->data); *digit; digit++)
        index = 10 * index + (size_t)(*digit - '0');
    return index;
}

static size_t pcre2_value(void *data, size_t variable, size_t *length)
{
    const matcher *m = data;
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(m->data) + 2 * (variable + 1);
    *length = ends[1] - ends[0];
    return ends[0];
}

const peer peers[PEER_COUNT] = {
    {compile_hyperscan, ask_hyperscan, NULL, release},
    {compile_each, ask_each, pcre2_value, release},
    {compile_alternation, ask_alternation, pcre2_value, release},
};
