/* A width-2 model as a Graphviz drawing: tracks run from left to right, through one column for each
 * stage that does anything. A long run of stages that only switch is one column. */
#include "base/context.h"
#include "base/memory.h"
#include "format/shape_file.h"
#include "format/width2_views.h"

enum {
    MOST_SINGLE_STAGES = 4,
    NAMES_IN_A_RUN = 3
};

typedef struct drawing {
    FILE *stream;
    paci_spelling spelling;
    size_t output;
    pac_pieces *pieces; /* ordered */
    size_t *order;
    pac_program *program;
    bool *switches, *tests; /* for each stage: whether a piece has a term there, or its test */
    bool *reached, *next;   /* for each state, before and after the column */
    size_t column;
} drawing;

/* In a label, Graphviz reads backslashes as escapes and ampersands as entities. */
static int write_label(const char *text, FILE *stream)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fputc('\\', stream);
        fputc(*text, stream);
        fputs(*text == '&' ? "amp;" : "", stream);
    }
    return 0;
}

static void write_node(const drawing *d, size_t column, size_t state)
{
    fprintf(d->stream, "y%zu_%zu_%zu", d->output, column, state);
}

/* Starts an edge's attributes, up to the opening quote of its label. */
static void start_edge(const drawing *d, size_t from, size_t to, bool merge)
{
    fputs("    ", d->stream);
    write_node(d, d->column, from);
    fputs(" -> ", d->stream);
    write_node(d, d->column + 1, to);
    fprintf(d->stream, " [%slabel=\"", merge ? "color=red3, fontcolor=red3, penwidth=2, " : "");
    d->next[to] = true;
}

/* Nodes that no input reaches are there unseen, to keep each track straight. */
static void write_states(const drawing *d, bool last)
{
    const size_t width = d->program->width;
    fputs("    {rank=same; ", d->stream);
    for (size_t state = width; state--;) {
        write_node(d, d->column, state);
        fprintf(d->stream, " [group=y%zu_%zu, ", d->output, state);
        if (!d->reached[state])
            fputs("style=invis]; ", d->stream);
        else if (last)
            fprintf(d->stream, "shape=%s, label=%zu]; ", state % 2 ? "doublecircle" : "circle",
                    state % 2);
        else
            fprintf(d->stream, "label=\"\"%s]; ",
                    d->column ? "" : ", style=filled, fillcolor=black");
    }
    fprintf(d->stream, "y%zu_%zu_top [style=invis, group=y%zu]; y%zu_%zu_top", d->output, d->column,
            d->output, d->output, d->column);
    for (size_t state = width; state--;) {
        fputs(" -> ", d->stream);
        write_node(d, d->column, state);
    }
    fputs(" [style=invis]}\n", d->stream);
}

/* Starts the column's heading, up to the opening quote. */
static void start_column(const drawing *d)
{
    write_states(d, false);
    for (size_t state = 0; state < d->program->width; state++) {
        fputs("    ", d->stream);
        write_node(d, d->column, state);
        fputs(" -> ", d->stream);
        write_node(d, d->column + 1, state);
        fputs(" [style=invis, weight=100]\n", d->stream);
    }
    fprintf(d->stream,
            "    y%zu_%zu_top -> y%zu_%zu_top [color=gray80, arrowhead=none, weight=100, "
            "fontsize=12, label=\"",
            d->output, d->column, d->output, d->column + 1);
}

static void end_column(drawing *d)
{
    memcpy(d->reached, d->next, d->program->width * sizeof *d->next);
    memset(d->next, 0, d->program->width * sizeof *d->next);
    d->column++;
}

static bool merges(const drawing *d, size_t stage, size_t symbol)
{
    const uint32_t *moves = paci_moves(d->program, stage, symbol);
    return moves[0] == moves[1];
}

/* One edge for all the symbols from `first` on that act as it does, unless an earlier one does. */
static void write_moves(const drawing *d, size_t stage, size_t state, size_t first)
{
    const size_t to = paci_moves(d->program, stage, first)[state];
    const bool merge = merges(d, stage, first);
    for (size_t symbol = 0; symbol < d->program->symbols; symbol++) {
        if (paci_moves(d->program, stage, symbol)[state] != to || merges(d, stage, symbol) != merge)
            continue;
        if (symbol < first)
            return;
        if (symbol == first)
            start_edge(d, state, to, merge);
        else
            fputc(',', d->stream);
        for (size_t bit = 0; bit < paci_symbol_bits(d->program->symbols); bit++)
            fputc(symbol >> bit & 1 ? '1' : '0', d->stream);
    }
    fputs("\"]\n", d->stream);
}

static void write_stage_name(const drawing *d, size_t stage)
{
    for (size_t bit = 0; bit < paci_symbol_bits(d->program->symbols); bit++) {
        fputs(bit ? ", " : "", d->stream);
        paci_spell_input(&d->spelling, d->order[stage], bit);
    }
}

static void write_stage(drawing *d, size_t stage)
{
    start_column(d);
    write_stage_name(d, stage);
    fprintf(d->stream, "\"%s]\n", d->tests[stage] ? ", fontcolor=red3" : "");
    for (size_t state = 0; state < d->program->width; state++)
        for (size_t symbol = 0; symbol < d->program->symbols && d->reached[state]; symbol++)
            write_moves(d, stage, state, symbol);
    end_column(d);
}

static void write_run(drawing *d, size_t first, size_t end, size_t count)
{
    start_column(d);
    fprintf(d->stream, "XOR of %zu stages:", count);
    for (size_t stage = first, named = 0; stage < end; stage++) {
        if (!d->switches[stage] || (++named >= NAMES_IN_A_RUN && named < count))
            continue;
        fputs(named == count ? "\\n...\\n" : "\\n", d->stream);
        write_stage_name(d, stage);
    }
    fputs("\"]\n", d->stream);
    for (size_t state = 0; state < d->program->width; state++) {
        size_t to = state;
        bool can_switch = false;
        for (size_t stage = first; stage < end && d->reached[state]; stage++) {
            const size_t passed = paci_moves(d->program, stage, 0)[to];
            for (size_t symbol = 1; symbol < d->program->symbols; symbol++)
                can_switch = can_switch || paci_moves(d->program, stage, symbol)[to] != passed;
            to = passed;
        }
        for (size_t odd = 0; odd <= can_switch && d->reached[state]; odd++) {
            start_edge(d, state, to ^ odd, false);
            fprintf(d->stream, "%s\"]\n", !can_switch ? "any" : odd ? "odd" : "even");
        }
    }
    end_column(d);
}

static void write_columns(drawing *d)
{
    const size_t length = d->program->length;
    d->reached[d->program->start] = true;
    for (size_t first = 0, end = 0; first <= length; first = ++end) {
        size_t count = 0;
        for (; end < length && !d->tests[end]; end++)
            count += d->switches[end];
        if (count > MOST_SINGLE_STAGES)
            write_run(d, first, end, count);
        for (size_t stage = first; stage < end && count <= MOST_SINGLE_STAGES; stage++)
            if (d->switches[stage])
                write_stage(d, stage);
        if (end < length)
            write_stage(d, end);
    }
    write_states(d, true);
}

static pac_status prepare(pac_context *ctx, const paci_width2_rule *rule, drawing *d)
{
    PACI_TRY(paci_pieces_arrange(ctx, rule->pieces, &d->pieces, &d->order));
    PACI_TRY(paci_pieces_glue(ctx, d->pieces, &d->program));
    const size_t length = d->program->length;
    if (!(d->switches = paci_allocate_zeroed(ctx, length + d->program->width, 2 * sizeof(bool))))
        return PAC_ERR_NOMEM;
    d->tests = d->switches + length;
    d->reached = d->tests + length;
    d->next = d->reached + d->program->width;
    for (size_t i = 0; i < d->pieces->count; i++) {
        for (size_t stage = 0; (stage = paci_next_term_stage(d->pieces, i, stage)) < length;
             stage++)
            d->switches[stage] = true;
        if (i + 1 < d->pieces->count)
            d->tests[d->pieces->items[i].stage] = true;
    }
    return PAC_OK;
}

static pac_status write_rule(pac_context *ctx, const pac_model *model, size_t output, FILE *stream)
{
    const paci_width2_rule *rule = &((const paci_width2 *)model->body)->rules[output];
    drawing d = {
        .stream = stream,
        .spelling = {.stream = stream,
                     .layout = rule->reading.layout,
                     .names = &model->shape,
                     .write_name = write_label},
        .output = output,
    };
    const pac_status status = prepare(ctx, rule, &d);
    if (status == PAC_OK) {
        fprintf(stream, "  subgraph cluster_y%zu {\n    label=\"", output);
        write_label(paci_name_bit(&model->shape, PAC_ROLE_OUTPUT, output, "").text, stream);
        fprintf(stream, ": %s%s. Merges are red; idle stages are left out.\"\n",
                paci_name_reading(rule->reading).text, rule->unsupported ? ", NO EVIDENCE" : "");
        write_columns(&d);
        fputs("  }\n", stream);
    }
    pac_pieces_free(d.pieces);
    pac_program_free(d.program);
    paci_free(d.order);
    paci_free(d.switches);
    return status;
}

pac_status paci_width2_write_dot(pac_context *ctx, const pac_model *model, FILE *stream)
{
    fputs("digraph program {\n"
          "  graph [rankdir=LR, nodesep=0.5, ranksep=0.3, fontname=Helvetica, labeljust=l, "
          "color=gray80]\n"
          "  node [shape=circle, width=0.25, fixedsize=true, fontname=Helvetica, fontsize=11]\n"
          "  edge [arrowsize=0.6, fontname=Helvetica, fontsize=10]\n",
          stream);
    for (size_t i = 0; i < model->shape.outputs; i++)
        PACI_TRY(write_rule(ctx, model, i, stream));
    fputs("}\n", stream);
    return PAC_OK;
}
