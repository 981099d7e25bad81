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

/* Starts an edge's attributes, up to the value of its label. Slanting edges cross in the middle, so
 * theirs go near the start. */
static void start_edge(const drawing *d, size_t from, size_t to)
{
    fputs("    ", d->stream);
    write_node(d, d->column, from);
    fputs(" -> ", d->stream);
    write_node(d, d->column + 1, to);
    const size_t tracks = paci_max(from, to) - paci_min(from, to);
    if (!tracks)
        fputs(" [weight=100, label=", d->stream);
    else
        fprintf(d->stream, " [labeldistance=%zu.2, labelangle=%s%zu, taillabel=", 2 * tracks,
                from < to ? "" : "-", 25 / tracks);
}

/* The track past the last carries the headings. Nodes that no input reaches are there unseen, to
 * keep each track straight. */
static void write_states(const drawing *d, bool last)
{
    const size_t width = d->program->width;
    for (size_t state = 0; state <= width; state++) {
        fputs("    ", d->stream);
        write_node(d, d->column, state);
        fprintf(d->stream, " [group=y%zu_%zu", d->output, state);
        if (state == width || !d->reached[state])
            fputs(", style=invis", d->stream);
        else if (last)
            fputs(state % 2 ? ", shape=doublecircle, label=1" : ", label=0", d->stream);
        else if (!d->column)
            fputs(", style=filled, fillcolor=black", d->stream);
        fputs("]\n", d->stream);
    }
    fputs("    {rank=same; ", d->stream);
    for (size_t state = 0; state <= width; state++) {
        fputs(state ? " -> " : "", d->stream);
        write_node(d, d->column, state);
    }
    fputs(" [style=invis]}\n", d->stream);
}

/* Starts the column's heading, up to the opening quote. */
static void start_column(const drawing *d)
{
    write_states(d, false);
    start_edge(d, d->program->width, d->program->width);
    fputs("\"", d->stream);
}

static void end_heading(const drawing *d, bool merges)
{
    fprintf(d->stream, "\", color=gray80, arrowhead=none, fontsize=12%s]\n",
            merges ? ", fontcolor=red3" : "");
}

static void write_unseen_edge(const drawing *d, size_t state)
{
    start_edge(d, state, state);
    fputs("\"\", style=invis]\n", d->stream);
}

static void end_column(drawing *d)
{
    memcpy(d->reached, d->next, d->program->width * sizeof *d->next);
    memset(d->next, 0, d->program->width * sizeof *d->next);
    d->column++;
}

/* One edge for all the symbols that lead to one state. Those that merge are red. */
static void write_moves(const drawing *d, size_t stage, size_t from, size_t to)
{
    bool some_merge = false;
    const char *separator = "<";
    start_edge(d, from, to);
    for (size_t symbol = 0; symbol < d->program->symbols; symbol++) {
        const uint32_t *moves = paci_moves(d->program, stage, symbol);
        if (moves[from] != to)
            continue;
        const bool merge = moves[0] == moves[1];
        fprintf(d->stream, "%s%s", separator, merge ? "<font color=\"red3\">" : "");
        for (size_t bit = 0; bit < paci_symbol_bits(d->program->symbols); bit++)
            fputc(symbol >> bit & 1 ? '1' : '0', d->stream);
        fputs(merge ? "</font>" : "", d->stream);
        some_merge = some_merge || merge;
        separator = ",";
    }
    fputs(some_merge ? ">, color=red3, penwidth=2]\n" : ">]\n", d->stream);
    d->next[to] = true;
}

static void write_moves_from(const drawing *d, size_t stage, size_t from)
{
    bool straight = false;
    for (size_t symbol = 0; symbol < d->program->symbols && d->reached[from]; symbol++) {
        const size_t to = paci_moves(d->program, stage, symbol)[from];
        size_t first = 0;
        while (paci_moves(d->program, stage, first)[from] != to)
            first++;
        if (first == symbol)
            write_moves(d, stage, from, to);
        straight = straight || to == from;
    }
    if (!straight)
        write_unseen_edge(d, from);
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
    end_heading(d, d->tests[stage]);
    for (size_t state = 0; state < d->program->width; state++)
        write_moves_from(d, stage, state);
    end_column(d);
}

static void write_run_from(const drawing *d, size_t first, size_t end, size_t from)
{
    size_t to = from;
    bool can_switch = false;
    for (size_t stage = first; stage < end; stage++) {
        const size_t passed = paci_moves(d->program, stage, 0)[to];
        for (size_t symbol = 1; symbol < d->program->symbols; symbol++)
            can_switch = can_switch || paci_moves(d->program, stage, symbol)[to] != passed;
        to = passed;
    }
    for (size_t odd = 0; odd <= can_switch && d->reached[from]; odd++) {
        start_edge(d, from, to ^ odd);
        fprintf(d->stream, "%s]\n", !can_switch ? "any" : odd ? "odd" : "even");
        d->next[to ^ odd] = true;
    }
    if (!d->reached[from] || to != from)
        write_unseen_edge(d, from);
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
    end_heading(d, false);
    for (size_t state = 0; state < d->program->width; state++)
        write_run_from(d, first, end, state);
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
    PACI_TRY(paci_pieces_arrange(ctx, rule->pieces, rule->reading.order, &d->pieces, &d->order));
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
          "  graph [rankdir=LR, splines=line, nodesep=0.45, ranksep=0.5, fontname=Helvetica, "
          "labeljust=l, "
          "color=gray80]\n"
          "  node [label=\"\", shape=circle, width=0.25, fixedsize=true, fontname=Helvetica, "
          "fontsize=11]\n"
          "  edge [arrowsize=0.6, fontname=Helvetica, fontsize=10]\n",
          stream);
    for (size_t i = 0; i < model->shape.outputs; i++)
        PACI_TRY(write_rule(ctx, model, i, stream));
    fputs("}\n", stream);
    return PAC_OK;
}
