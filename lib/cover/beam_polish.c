/* Hill climbing from a find of BEAM. A beam must commit to a prefix before the rest can vouch for
 * it, and so often ends an edit or two from the best pattern. */
#include "base/context.h"
#include "cover/beam_lines.h"

enum {
    LONGEST_POLISHED = 48,
    MAX_CLIMBS = 12,
    LOST = 20 * PACI_LOG2_ONE, /* so far behind, a neighbour is not scored on the other lines */
    NO_PARSE = INT32_MIN
};

/* A pattern, with what a search through its parses needs. */
typedef struct reader {
    const paci_beam_spelling *spelling;
    size_t constants, variables;
    size_t uses[PAC_MAX_COVER_VARIABLES];
    size_t
        firsts[PAC_MAX_COVER_VARIABLES + 1]; /* where each variable is first used; then the end */
    size_t starts[PAC_MAX_COVER_VARIABLES], lengths[PAC_MAX_COVER_VARIABLES];
    uint64_t work;
} reader;

typedef struct climb {
    const paci_beam *beam;
    paci_beam_spelling from;
    paci_beam_spelling *best;
    int64_t scores[PACI_BEAM_EXAMPLES]; /* those of `best`, on the first so many lines */
    paci_beam_symbol symbols[PACI_BYTE_VALUES + 4 * PAC_MAX_COVER_VARIABLES];
    size_t symbol_count, constant_count; /* the constants come first */
    size_t variables;
    uint64_t work;
} climb;

/* Numbers the variables by first use. False if one is first used under a map. */
static bool prepare(paci_beam_spelling *s, reader *r)
{
    uint8_t numbers[PAC_MAX_COVER_VARIABLES + 1] = {0}; /* from 1 */
    *r = (reader){.spelling = s};
    for (size_t i = 0; i < s->count; i++) {
        paci_beam_symbol *symbol = &s->symbols[i];
        r->constants += !symbol->is_variable;
        if (!symbol->is_variable)
            continue;
        if (!numbers[symbol->value]) {
            if (symbol->map || r->variables == PAC_MAX_COVER_VARIABLES)
                return false;
            r->firsts[r->variables] = i;
            numbers[symbol->value] = (uint8_t)++r->variables;
        }
        symbol->value = (uint8_t)(numbers[symbol->value] - 1);
        r->uses[symbol->value]++;
    }
    r->firsts[r->variables] = s->count;
    return true;
}

/* Reads the symbols from `first` up to `end`, none of which is a new variable. */
static bool read_known(reader *r, const paci_beam_line *line, size_t first, size_t end, size_t *at)
{
    for (size_t i = first; i < end; i++) {
        const paci_beam_symbol symbol = r->spelling->symbols[i];
        const size_t length = symbol.is_variable ? r->lengths[symbol.value] : 1;
        r->work += 4;
        if (symbol.is_variable
                ? !paci_beam_repeats(line, r->starts[symbol.value], length, *at, symbol.map)
                : (uint8_t)line->bytes[*at] != symbol.value)
            return false;
        *at += length;
    }
    return true;
}

/* All of the line is explained but the first use of each variable. */
static int32_t weight_of_parse(const paci_beam *beam, const reader *r, const paci_beam_line *line)
{
    int32_t weight = line->surprise[line->length];
    for (size_t i = 0; i < r->variables; i++)
        weight -= line->surprise[r->starts[i] + r->lengths[i]] - line->surprise[r->starts[i]] +
                  beam->lines->logs[beam->shape.value_length + 1];
    return weight;
}

/* The summed weight of the line's parses. `spare` holds the bytes left for each variable onwards,
 * so that no symbol is read past the end and the last variable has just one length. */
static int32_t weigh_line(const paci_beam *beam, reader *r, const paci_beam_line *line)
{
    size_t spare[PAC_MAX_COVER_VARIABLES + 1] = {line->length - r->constants};
    size_t at = 0;
    if (!r->variables || line->length < r->constants || !read_known(r, line, 0, r->firsts[0], &at))
        return NO_PARSE;
    int32_t total = NO_PARSE;
    r->starts[0] = at;
    r->lengths[0] = r->variables == 1 ? spare[0] / r->uses[0] : 0;
    for (size_t i = 0;; r->lengths[i]++) {
        if (r->lengths[i] > beam->shape.value_length || r->lengths[i] * r->uses[i] > spare[i]) {
            if (!i--)
                return total;
            continue;
        }
        const bool is_last = i + 1 == r->variables;
        spare[i + 1] = spare[i] - r->lengths[i] * r->uses[i];
        at = r->starts[i] + r->lengths[i];
        r->work += 4;
        if ((is_last && spare[i + 1]) ||
            !read_known(r, line, r->firsts[i] + 1, r->firsts[i + 1], &at))
            continue;
        if (is_last) {
            const int32_t weight = weight_of_parse(beam, r, line);
            total = total == NO_PARSE ? weight : paci_log_sum(beam->lines, total, weight);
        } else {
            r->starts[++i] = at;
            r->lengths[i] = (i + 1 == r->variables ? spare[i] / r->uses[i] : 0) - 1;
        }
    }
}

static void consider(climb *c, paci_beam_spelling *s)
{
    const paci_beam_lines *lines = c->beam->lines;
    reader r;
    if (!prepare(s, &r) || r.variables > c->beam->shape.variables)
        return;
    int64_t scores[PACI_BEAM_EXAMPLES];
    /* A symbol must earn its place. */
    s->score = -paci_beam_cost(lines, s->count);
    s->gain = 0;
    s->lines = 0;
    for (size_t i = 0; i < lines->count; i++) {
        const int32_t weight = weigh_line(c->beam, &r, &lines->lines[i]);
        s->score += lines->miss;
        if (weight != NO_PARSE) {
            s->score += paci_beam_credit(lines, weight + lines->ending);
            s->gain += weight + lines->ending;
            s->lines++;
        }
        scores[i] = s->score;
        if (s->score < c->scores[i] - LOST)
            break;
        if (i + 1 == lines->count && s->score > c->scores[i]) {
            memcpy(c->scores, scores, lines->count * sizeof *scores);
            paci_beam_spelling_copy(s, c->best);
        }
    }
    c->work += r.work + 64;
}

static void insert(paci_beam_spelling *s, size_t at, paci_beam_symbol symbol)
{
    memmove(s->symbols + at + 1, s->symbols + at, (s->count++ - at) * sizeof *s->symbols);
    s->symbols[at] = symbol;
}

static void erase(paci_beam_spelling *s, size_t at)
{
    memmove(s->symbols + at, s->symbols + at + 1, (--s->count - at) * sizeof *s->symbols);
}

/* Takes out the symbol at `old` and puts `symbol` in at `at`; SIZE_MAX does neither. */
static void try_edit(climb *c, size_t old, size_t at, paci_beam_symbol symbol)
{
    paci_beam_spelling s;
    paci_beam_spelling_copy(&c->from, &s);
    if (old != SIZE_MAX)
        erase(&s, old);
    if (at != SIZE_MAX)
        insert(&s, at, symbol);
    consider(c, &s);
}

static void try_single_edits(climb *c)
{
    const size_t count = c->from.count;
    for (size_t at = 0; at <= count; at++) {
        for (size_t i = 0; i < c->symbol_count; i++) {
            try_edit(c, SIZE_MAX, at, c->symbols[i]);
            if (at < count)
                try_edit(c, at, at, c->symbols[i]);
        }
        for (size_t to = 0; at < count && to < count; to++)
            try_edit(c, at, to == at ? SIZE_MAX : to, c->from.symbols[at]);
    }
}

/* Puts a constant before or after every use of a variable, which had swallowed it. */
static void try_drawing_out(climb *c, size_t variable, paci_beam_symbol constant, bool after)
{
    paci_beam_spelling s;
    paci_beam_spelling_copy(&c->from, &s);
    for (size_t at = s.count; at-- > 0;) {
        const paci_beam_symbol use = s.symbols[at];
        const char byte = paci_map_byte(paci_maps_at(c->beam->maps, use.map), (char)constant.value);
        if (use.is_variable && use.value == variable)
            insert(&s, at + after, (paci_beam_symbol){.value = (uint8_t)byte});
    }
    consider(c, &s);
}

/* A new variable with two uses, which no single edit leads to. */
static void try_new_pairs(climb *c)
{
    const paci_beam_symbol fresh = {true, .value = (uint8_t)c->variables};
    for (size_t second = 0; c->variables < c->beam->shape.variables && second <= c->from.count;
         second++) {
        for (size_t first = 0; first <= second; first++) {
            paci_beam_spelling s;
            paci_beam_spelling_copy(&c->from, &s);
            insert(&s, second, fresh);
            insert(&s, first, fresh);
            consider(c, &s);
        }
    }
}

static void list_symbols(climb *c)
{
    c->symbol_count = 0;
    for (size_t byte = 0; byte < PACI_BYTE_VALUES; byte++)
        if (c->beam->lines->occurs[byte])
            c->symbols[c->symbol_count++] = (paci_beam_symbol){.value = (uint8_t)byte};
    c->constant_count = c->symbol_count;
    c->variables = 0;
    for (size_t i = 0; i < c->from.count; i++)
        if (c->from.symbols[i].is_variable)
            c->variables = paci_max(c->variables, c->from.symbols[i].value + 1U);
    c->symbols[c->symbol_count++] = (paci_beam_symbol){true, .value = (uint8_t)c->variables};
    for (size_t map = 0; map <= c->beam->maps.count; map++)
        for (size_t i = 0; i < c->variables && c->symbol_count < PACI_COUNT(c->symbols); i++)
            c->symbols[c->symbol_count++] = (paci_beam_symbol){true, (uint8_t)i, (uint8_t)map};
}

pac_status paci_beam_polish(const paci_beam *beam, uint64_t deadline, paci_beam_spelling *spelling)
{
    climb c = {beam, .best = spelling};
    for (size_t i = 0; i < PACI_BEAM_EXAMPLES; i++)
        c.scores[i] = INT64_MIN / 2;
    paci_beam_spelling_copy(spelling, &c.from);
    if (spelling->count <= LONGEST_POLISHED)
        consider(&c, &c.from);
    for (size_t i = 0;
         i < MAX_CLIMBS && spelling->count <= LONGEST_POLISHED && beam->pruner->work < deadline;
         i++) {
        paci_beam_spelling_copy(spelling, &c.from);
        list_symbols(&c);
        try_single_edits(&c);
        try_new_pairs(&c);
        for (size_t variable = 0; variable < c.variables; variable++)
            for (size_t j = 0; j < 2 * c.constant_count; j++)
                try_drawing_out(&c, variable, c.symbols[j / 2], j % 2);
        PACI_TRY(paci_pruner_spend(beam->pruner, c.work));
        c.work = 0;
        if (spelling->score == c.from.score)
            break;
    }
    return PAC_OK;
}
