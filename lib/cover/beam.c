/* A prefix of a pattern carries its parses: each way that it can read the start of each line, with
 * a weight. A constant or a repeat multiplies the weight by the odds against reading those bytes by
 * chance, and a new variable shares it among the lengths that its value may have. */
#include "cover/beam.h"

#include <stdlib.h>

#include "base/context.h"
#include "cover/beam_lines.h"

enum {
    MAX_PREFIX_PARSES = 1 << 18,
    MAX_LEVEL_PARSES = 1 << 21,
    HOPELESS = 8 * PACI_LOG2_ONE,   /* for each line, below the best whole pattern */
    NEGLIGIBLE = 24 * PACI_LOG2_ONE /* below a line's best parse */
};

/* The ways to go on: each byte, the end, a new variable, then each old one under each map. */
enum {
    MOVE_END = PACI_BYTE_VALUES,
    MOVE_NEW,
    MOVE_REPEAT,
    MAX_MOVES = MOVE_REPEAT + PAC_MAX_COVER_VARIABLES * (PAC_MAX_PATTERN_MAPS + 1)
};

typedef struct parse {
    int32_t weight;
    uint16_t at;
    uint16_t starts[PAC_MAX_COVER_VARIABLES];
    uint8_t lengths[PAC_MAX_COVER_VARIABLES];
} parse;

typedef struct prefix {
    size_t step, length, variables;
    uint32_t ends[PACI_BEAM_EXAMPLES + 1]; /* line i has the parses from ends[i] to ends[i + 1] */
} prefix;

/* The prefixes of one length. */
typedef struct level {
    prefix *prefixes;
    size_t count, capacity;
    parse *parses;
    size_t parse_count, parse_capacity;
} level;

/* What one move would make of one prefix. */
typedef struct tally {
    int64_t score, gain;
    size_t parses, lines;
    bool reads_bytes;
    int32_t weight; /* on the line in hand, */
    bool alive;     /* if there is any */
} tally;

typedef struct child {
    int64_t score;
    size_t parent, move, variables, parses;
} child;

typedef struct paci_beam_memory {
    paci_beam_lines lines;
    level levels[2];
    child *children;
    size_t child_count, child_capacity;
    tally tallies[MAX_MOVES];
    uint16_t alive[MAX_MOVES], seen[MAX_MOVES]; /* the moves on the line in hand, and on any */
    size_t alive_count, seen_count;
} memory;

static inline void count_move(memory *m, size_t move, int32_t weight, size_t parses)
{
    tally *t = &m->tallies[move];
    t->parses += parses;
    if (t->alive) {
        t->weight = paci_log_sum(&m->lines, t->weight, weight);
        return;
    }
    t->alive = true;
    t->weight = weight;
    m->alive[m->alive_count++] = (uint16_t)move;
}

static inline int32_t weight_after(const paci_beam_line *line, const parse *p, size_t length)
{
    return p->weight + line->surprise[p->at + length] - line->surprise[p->at];
}

static size_t lengths_for(const paci_beam *beam, const paci_beam_line *line, const parse *p)
{
    return 1 + paci_min(beam->shape.value_length, line->length - p->at);
}

static void count_moves(const paci_beam *beam, const paci_beam_line *line, const parse *p,
                        size_t variables)
{
    memory *m = beam->memory;
    if (p->at < line->length)
        count_move(m, (unsigned char)line->bytes[p->at], weight_after(line, p, 1), 1);
    else
        count_move(m, MOVE_END, p->weight, 1);
    if (variables < beam->shape.variables) {
        const size_t lengths = lengths_for(beam, line, p);
        const int32_t *logs = m->lines.logs;
        count_move(m, MOVE_NEW, p->weight + logs[lengths] - logs[beam->shape.value_length + 1],
                   lengths);
    }
    for (size_t variable = 0, move = MOVE_REPEAT; variable < variables; variable++) {
        const size_t length = p->lengths[variable];
        for (size_t map = 0; map <= beam->maps.count; map++, move++) {
            if (paci_beam_repeats(line, p->starts[variable], length, p->at, map)) {
                count_move(m, move, weight_after(line, p, length), 1);
                m->tallies[move].reads_bytes |= length > 0;
            }
        }
    }
}

static void close_line(memory *m)
{
    for (size_t i = 0; i < m->alive_count; i++) {
        tally *t = &m->tallies[m->alive[i]];
        const int32_t weight = t->weight + (m->alive[i] == MOVE_END ? m->lines.ending : 0);
        t->alive = false;
        t->gain += weight;
        t->score += paci_beam_credit(&m->lines, weight);
        if (!t->lines++)
            m->seen[m->seen_count++] = m->alive[i];
    }
    m->alive_count = 0;
}

static pac_status add_find(paci_beam *beam, paci_beam_find find)
{
    paci_beam_find *finds = paci_grow(beam->pruner->ctx, beam->finds, &beam->find_capacity,
                                      beam->find_count + 1, sizeof *finds);
    if (!finds)
        return PAC_ERR_NOMEM;
    beam->finds = finds;
    finds[beam->find_count++] = find;
    return PAC_OK;
}

/* Lists the children of a prefix with their scores, without making their parses. */
static pac_status list_children(paci_beam *beam, const level *from, size_t parent)
{
    memory *m = beam->memory;
    const prefix *it = &from->prefixes[parent];
    for (size_t i = 0; i < m->lines.count; i++) {
        for (size_t j = it->ends[i]; j < it->ends[i + 1]; j++)
            count_moves(beam, &m->lines.lines[i], &from->parses[j], it->variables);
        close_line(m);
    }
    child *children = paci_grow(beam->pruner->ctx, m->children, &m->child_capacity,
                                m->child_count + m->seen_count, sizeof *children);
    if (!children)
        return PAC_ERR_NOMEM;
    m->children = children;
    while (m->seen_count) {
        const size_t move = m->seen[--m->seen_count];
        const tally t = m->tallies[move];
        const int64_t score = t.score + (int64_t)m->lines.count * m->lines.miss;
        m->tallies[move] = (tally){0};
        if (t.lines < 2 || (move >= MOVE_REPEAT && !t.reads_bytes))
            continue;
        if (move == MOVE_END)
            PACI_TRY(add_find(beam, (paci_beam_find){score - paci_beam_cost(&m->lines, it->length),
                                                     t.gain, t.lines, it->step}));
        else if (t.parses <= MAX_PREFIX_PARSES)
            children[m->child_count++] =
                (child){score, parent, move, it->variables + (move == MOVE_NEW), t.parses};
    }
    const uint64_t parses = it->ends[m->lines.count] - it->ends[0] + m->lines.count;
    return paci_pruner_spend(beam->pruner,
                             4 * parses * (3 + it->variables * (1 + beam->maps.count)));
}

static paci_beam_symbol symbol_of(const paci_beam *beam, const child *c)
{
    if (c->move < MOVE_END)
        return (paci_beam_symbol){.value = (uint8_t)c->move};
    if (c->move == MOVE_NEW)
        return (paci_beam_symbol){true, .value = (uint8_t)(c->variables - 1)};
    const size_t repeat = c->move - MOVE_REPEAT;
    const size_t maps = 1 + beam->maps.count;
    return (paci_beam_symbol){true, (uint8_t)(repeat / maps), (uint8_t)(repeat % maps)};
}

static parse *split(const paci_beam *beam, const paci_beam_line *line, const parse *p,
                    size_t variable, parse *out)
{
    for (size_t length = 0; length < lengths_for(beam, line, p); length++, out++) {
        *out = *p;
        out->weight -= beam->memory->lines.logs[beam->shape.value_length + 1];
        out->starts[variable] = p->at;
        out->lengths[variable] = (uint8_t)length;
        out->at = (uint16_t)(p->at + length);
    }
    return out;
}

static parse *advance(const paci_beam_line *line, const parse *p, paci_beam_symbol symbol,
                      parse *out)
{
    const size_t length = symbol.is_variable ? p->lengths[symbol.value] : 1;
    if (symbol.is_variable
            ? !paci_beam_repeats(line, p->starts[symbol.value], length, p->at, symbol.map)
            : p->at == line->length || (uint8_t)line->bytes[p->at] != symbol.value)
        return out;
    *out = *p;
    out->weight = weight_after(line, p, length);
    out->at = (uint16_t)(p->at + length);
    return out + 1;
}

static parse *drop_negligible(parse *first, const parse *end)
{
    int32_t best = INT32_MIN;
    for (const parse *p = first; p < end; p++)
        best = p->weight > best ? p->weight : best;
    parse *out = first;
    for (const parse *p = first; p < end; p++)
        if (best - p->weight < NEGLIGIBLE)
            *out++ = *p;
    return out;
}

static pac_status make_room(paci_beam *beam, level *to, size_t parses)
{
    pac_context *ctx = beam->pruner->ctx;
    paci_beam_step *steps =
        paci_grow(ctx, beam->steps, &beam->step_capacity, beam->step_count + 1, sizeof *steps);
    beam->steps = steps ? steps : beam->steps;
    prefix *prefixes = paci_grow(ctx, to->prefixes, &to->capacity, to->count + 1, sizeof *prefixes);
    to->prefixes = prefixes ? prefixes : to->prefixes;
    parse *room =
        paci_grow(ctx, to->parses, &to->parse_capacity, to->parse_count + parses, sizeof *room);
    to->parses = room ? room : to->parses;
    return steps && prefixes && room ? PAC_OK : PAC_ERR_NOMEM;
}

static pac_status add_child(paci_beam *beam, const level *from, const child *c, level *to)
{
    const paci_beam_lines *lines = &beam->memory->lines;
    const prefix *parent = &from->prefixes[c->parent];
    const paci_beam_symbol symbol = symbol_of(beam, c);
    PACI_TRY(make_room(beam, to, c->parses));
    prefix *made = &to->prefixes[to->count++];
    *made =
        (prefix){beam->step_count, parent->length + 1, c->variables, {(uint32_t)to->parse_count}};
    beam->steps[beam->step_count++] = (paci_beam_step){parent->step, symbol};
    parse *out = to->parses + to->parse_count;
    for (size_t i = 0; i < lines->count; i++) {
        for (size_t j = parent->ends[i]; j < parent->ends[i + 1]; j++)
            out = c->move == MOVE_NEW
                      ? split(beam, &lines->lines[i], &from->parses[j], symbol.value, out)
                      : advance(&lines->lines[i], &from->parses[j], symbol, out);
        if (c->move >= MOVE_REPEAT)
            out = drop_negligible(to->parses + made->ends[i], out);
        made->ends[i + 1] = (uint32_t)(out - to->parses);
    }
    to->parse_count = (size_t)(out - to->parses);
    return paci_pruner_spend(
        beam->pruner, 4 * (uint64_t)(parent->ends[lines->count] - parent->ends[0] + c->parses));
}

static int compare_children(const void *left, const void *right)
{
    const child *a = left;
    const child *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    if (a->parent != b->parent)
        return a->parent < b->parent ? -1 : 1;
    return (a->move > b->move) - (a->move < b->move);
}

/* Keeps the best children for each number of variables, since a new one earns nothing at first. */
static pac_status descend(paci_beam *beam, const level *from, level *to, int64_t *best_whole)
{
    memory *m = beam->memory;
    size_t found = beam->find_count;
    m->child_count = to->count = to->parse_count = 0;
    for (size_t i = 0; i < from->count; i++)
        PACI_TRY(list_children(beam, from, i));
    for (; found < beam->find_count; found++)
        if (beam->finds[found].score > *best_whole)
            *best_whole = beam->finds[found].score;
    if (!m->child_count)
        return PAC_OK;
    qsort(m->children, m->child_count, sizeof *m->children, compare_children);
    if (m->children->score > beam->best_prefix)
        beam->best_prefix = m->children->score;
    if (*best_whole > 0 && m->children->score < *best_whole - (int64_t)m->lines.count * HOPELESS)
        return PAC_OK;
    size_t kept[PAC_MAX_COVER_VARIABLES + 1] = {0};
    for (const child *c = m->children; c < m->children + m->child_count; c++) {
        if (kept[c->variables] < beam->shape.width &&
            to->parse_count + c->parses <= MAX_LEVEL_PARSES) {
            kept[c->variables]++;
            PACI_TRY(add_child(beam, from, c, to));
        }
    }
    return paci_pruner_spend(beam->pruner, 64 * (uint64_t)m->child_count);
}

static pac_status plant_root(paci_beam *beam, level *root)
{
    const size_t count = beam->memory->lines.count;
    root->count = root->parse_count = beam->step_count = 0;
    PACI_TRY(make_room(beam, root, count));
    root->count = beam->step_count = 1;
    root->prefixes[0] = (prefix){0};
    for (size_t i = 0; i < count; i++) {
        root->parses[i] = (parse){0};
        root->prefixes[0].ends[i + 1] = (uint32_t)i + 1;
    }
    return PAC_OK;
}

static int compare_finds(const void *left, const void *right)
{
    const paci_beam_find *a = left;
    const paci_beam_find *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->step > b->step) - (a->step < b->step);
}

pac_status paci_beam_search(paci_beam *beam, const size_t *lines, size_t count,
                            paci_beam_shape shape, uint64_t deadline)
{
    if (!beam->memory)
        beam->memory = paci_allocate_zeroed(beam->pruner->ctx, 1, sizeof *beam->memory);
    memory *m = beam->memory;
    if (!m)
        return PAC_ERR_NOMEM;
    beam->shape = shape;
    beam->find_count = 0;
    beam->best_prefix = 0;
    PACI_TRY(paci_beam_lines_fill(beam, lines, count, &m->lines));
    beam->lines = &m->lines;
    PACI_TRY(plant_root(beam, &m->levels[0]));
    int64_t best_whole = 0;
    for (size_t depth = 0; depth <= m->lines.longest + shape.variables &&
                           m->levels[depth % 2].count && beam->pruner->work < deadline;
         depth++)
        PACI_TRY(descend(beam, &m->levels[depth % 2], &m->levels[1 - depth % 2], &best_whole));
    if (beam->find_count)
        qsort(beam->finds, beam->find_count, sizeof *beam->finds, compare_finds);
    return PAC_OK;
}

void paci_beam_release(paci_beam *beam)
{
    memory *m = beam->memory;
    if (m) {
        for (size_t i = 0; i < PACI_COUNT(m->levels); i++) {
            paci_free(m->levels[i].prefixes);
            paci_free(m->levels[i].parses);
        }
        paci_free(m->children);
        paci_free(m->lines.bytes.bytes);
    }
    paci_free(m);
    paci_free(beam->finds);
    paci_free(beam->steps);
}
