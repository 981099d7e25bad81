/* XOR rules and their evidence, in the terms of the user's own columns. */
#include "format/linear_views.h"
#include "format/shape_file.h"

enum {
    MOST_PLAIN_TERMS = 24, /* a longer XOR of unnamed bits is shown as a mask */
    SUMMARY_ITEMS = 32,
    SUMMARY_MASK_BITS = 512,
    AMPLE_SPARE = 20
};

typedef struct report {
    pac_context *ctx;
    const pac_shape *shape;
    const paci_linear *linear;
    size_t most_items; /* of any list */
    FILE *stream;
} report;

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

void paci_write_digits(FILE *stream, const uint64_t *row, size_t first, size_t count, size_t step)
{
    unsigned digit = 0;
    for (size_t i = 0; i < count; i++) {
        digit = digit << 1 | paci_bit(row, first + i);
        if ((count - 1 - i) % step == 0) {
            fputc("0123456789abcdef"[digit], stream);
            digit = 0;
        }
    }
}

static void write_name(const report *view, pac_role role, size_t bit)
{
    fputs(paci_name_bit(view->shape, role, bit, "").text, view->stream);
}

static void write_parity(const report *view, const uint64_t *mask, size_t at, paci_column column)
{
    FILE *stream = view->stream;
    const size_t end = column.first + column.width;
    fprintf(stream, "parity(%s &",
            column.width == view->shape->inputs && column.notation == PAC_NOTATION_BITS
                ? "x"
                : paci_name_column(view->shape, at, "").text);
    if (column.notation == PAC_NOTATION_BYTES) {
        for (size_t first = column.first; first < end; first += 8) {
            fputc(' ', stream);
            paci_write_digits(stream, mask, first, 8, 4);
        }
    } else if (column.notation == PAC_NOTATION_BITS) {
        fputs(column.width % 4 ? " " : " 0x", stream);
        paci_write_digits(stream, mask, column.first, column.width, column.width % 4 ? 1 : 4);
    } else {
        const size_t first = paci_next_bit(mask, column.first, view->shape->inputs);
        fputs(" 0x", stream);
        paci_write_digits(stream, mask, first, end - first, 4);
    }
    fputc(')', stream);
}

static size_t count_ones(const uint64_t *row, size_t first, size_t end)
{
    size_t count = 0;
    for (size_t i = first; i < end; i++)
        count += paci_bit(row, i);
    return count;
}

/* A column's share of the mask is one term if it is a number or is long, else a term for each bit.
 */
static void write_sum(const report *view, const uint64_t *mask, bool constant)
{
    const size_t inputs = view->shape->inputs;
    const size_t weight = paci_row_weight(mask, paci_words(inputs));
    const char *plus = "";
    const bool too_long = weight > view->most_items &&
                          (inputs > SUMMARY_MASK_BITS || view->shape->count > view->most_items);
    if (too_long)
        fprintf(view->stream, "an XOR of %zu inputs", weight);
    for (size_t bit = 0; !too_long && (bit = paci_next_bit(mask, bit, inputs)) < inputs;) {
        size_t at = 0;
        const paci_column column = paci_shape_find(view->shape, PAC_ROLE_INPUT, bit, &at);
        const size_t end = column.first + column.width;
        const size_t terms = count_ones(mask, bit, end);
        if (terms > (column.notation == PAC_NOTATION_BITS ? MOST_PLAIN_TERMS : 1)) {
            fputs(plus, view->stream);
            write_parity(view, mask, at, column);
            bit = end;
        }
        for (; (bit = paci_next_bit(mask, bit, inputs)) < end; bit++, plus = " ^ ") {
            fputs(plus, view->stream);
            write_name(view, PAC_ROLE_INPUT, bit);
        }
        plus = " ^ ";
    }
    if (constant || !weight)
        fprintf(view->stream, "%s%d", weight ? " ^ " : "", constant);
}

static void write_output(const report *view, size_t index)
{
    const paci_linear_output *output = &view->linear->outputs[index];
    FILE *stream = view->stream;
    fputs("  ", stream);
    write_name(view, PAC_ROLE_OUTPUT, index);
    if (output->affine) {
        fputs(" = ", stream);
        write_sum(view, paci_row(view->linear->masks, index), output->constant);
    } else {
        fputs(view->linear->sets[output->set].rows ? " is not affine" : " has no examples", stream);
    }
    if (output->conflict[0])
        fprintf(stream, "; lines %zu and %zu conflict", output->conflict[0], output->conflict[1]);
    if (output->wrong)
        fprintf(stream,
                output->affine ? "    (%zu wrong row%s)"
                               : "; the nearest rule needs %zu wrong row%s",
                output->wrong, plural(output->wrong));
    fputc('\n', stream);
}

static void write_evidence(const report *view, const paci_example_set *set, size_t spare,
                           bool repaired)
{
    FILE *stream = view->stream;
    const size_t inputs = view->shape->inputs;
    fprintf(stream, "%zu example%s", set->rows, plural(set->rows));
    if (set->distinct < set->rows)
        fprintf(stream, " (%zu distinct)", set->distinct);
    fprintf(stream, ", rank %zu of %zu", set->rank, inputs + 1);
    if (spare == SIZE_MAX)
        fputs(".\n", stream);
    else if (!spare)
        fputs(", no spare equations.\nThis fit is no evidence of a rule: any labels would fit. Add "
              "examples.\n",
              stream);
    else if (inputs < 32 && set->distinct == (size_t)1 << inputs)
        fprintf(stream, ", %zu spare equation%s. They hold every possible input.\n", spare,
                plural(spare));
    else if (repaired)
        fprintf(stream, ", at least %zu spare equation%s.\n", spare, plural(spare));
    else
        fprintf(stream, ", %zu spare equation%s: random labels would fit 1 time in 2^%zu.%s\n",
                spare, plural(spare), spare, spare < AMPLE_SPARE ? "\nThat is weak evidence." : "");
}

/* Bits `first` to `last` lie in one column, or are each a column. */
static void write_run(const report *view, size_t first, size_t last)
{
    size_t at = 0;
    const paci_column column = paci_shape_find(view->shape, PAC_ROLE_INPUT, first, &at);
    const size_t lowest = column.first + column.width - 1;
    const paci_bit_name name = paci_name_column(view->shape, at, "");
    if (column.notation == PAC_NOTATION_BYTES && (first - column.first) % 8 == 0 &&
        (lowest - last) % 8 == 0) {
        fprintf(view->stream, "%s[%zu]", name.text, (first - column.first) / 8);
        if (last - first > 8)
            fprintf(view->stream, " to %s[%zu]", name.text, (last - column.first) / 8);
    } else if (first < last && column.notation != PAC_NOTATION_BITS &&
               column.notation != PAC_NOTATION_BYTES) {
        fprintf(view->stream, "%s bits %zu to %zu", name.text, lowest - last, lowest - first);
    } else {
        write_name(view, PAC_ROLE_INPUT, first);
        if (first < last) {
            fputs(" to ", view->stream);
            write_name(view, PAC_ROLE_INPUT, last);
        }
    }
}

static void write_unvaried(const report *view, const uint64_t *varied)
{
    const size_t inputs = view->shape->inputs;
    size_t runs = 0;
    for (size_t bit = 0; bit < inputs; bit++) {
        if (paci_bit(varied, bit))
            continue;
        size_t at = 0;
        const paci_column column = paci_shape_find(view->shape, PAC_ROLE_INPUT, bit, &at);
        const size_t end =
            paci_min(paci_next_bit(varied, bit, inputs), column.first + column.width);
        fputs(runs ? ", " : "Never varied, so their part is undetermined: ", view->stream);
        if (runs++ == view->most_items) {
            fputs("and more", view->stream);
            break;
        }
        write_run(view, bit, end - 1);
        bit = end - 1;
    }
    if (runs)
        fputs(".\n", view->stream);
}

static pac_status write_relations(const report *view, const paci_example_set *set)
{
    const paci_affine_span *span = &set->span;
    const size_t words = paci_row_words(span->basis);
    const size_t rows = span->basis->rows;
    const size_t count = span->directions ? paci_row_weight(span->varied, words) - rows : rows;
    const bool listed = view->most_items == SIZE_MAX && !span->directions;
    if (!rows)
        return PAC_OK;
    fprintf(view->stream, "Other masks fit too, since every example obeyed %zu relation%s%s\n",
            count, plural(count), listed ? ":" : " among its inputs.");
    for (size_t i = 0; i < rows && listed; i++) {
        PACI_TRY(paci_pace_rows(view->ctx, view->shape, i, rows));
        fputs("  ", view->stream);
        write_sum(view, paci_row(span->basis, i), false);
        fprintf(view->stream, " = %d\n",
                paci_parity_under(span->origin, paci_row(span->basis, i), words));
    }
    return PAC_OK;
}

static pac_status write_set(const report *view, size_t number)
{
    const paci_example_set *set = &view->linear->sets[number];
    size_t members = 0;
    size_t spare = SIZE_MAX;
    bool repaired = false;
    for (size_t i = 0; i < view->shape->outputs; i++) {
        const paci_linear_output *output = &view->linear->outputs[i];
        if (output->set != number)
            continue;
        PACI_TRY(paci_pace_rows(view->ctx, view->shape, i, view->shape->outputs));
        if (members++ < view->most_items)
            write_output(view, i);
        spare = output->affine ? paci_min(spare, output->spare) : spare;
        repaired |= output->affine && output->wrong;
    }
    if (members > view->most_items)
        fprintf(view->stream, "  and %zu more\n", members - view->most_items);
    if (!set->rows)
        return PAC_OK;
    write_evidence(view, set, spare, repaired);
    write_unvaried(view, set->span.varied);
    return write_relations(view, set);
}

static void write_lines(const report *view, const char *what, const paci_line_list *list)
{
    /* Naming them is the point, so even a summary has room for many. */
    const size_t most = paci_max(view->most_items, 200);
    if (!list->count)
        return;
    fprintf(view->stream, "%s: line%s", what, plural(list->count));
    for (size_t i = 0; i < paci_min(list->count, most); i++)
        fprintf(view->stream, "%s %zu", i ? "," : "", list->lines[i]);
    if (list->count > most)
        fprintf(view->stream, " and %zu more", list->count - most);
    fputs(".\n", view->stream);
}

pac_status paci_linear_write_text(pac_context *ctx, const pac_model *model, bool summary,
                                  FILE *stream)
{
    const report view = {ctx, &model->shape, model->body, summary ? SUMMARY_ITEMS : SIZE_MAX,
                         stream};
    const size_t outputs = model->shape.outputs;
    const size_t affine = paci_linear_count_affine(view.linear);
    fprintf(stream, "%zu of %zu output bit%s %s affine in the %zu input bit%s:\n", affine, outputs,
            plural(outputs), affine == 1 ? "is" : "are", model->shape.inputs,
            plural(model->shape.inputs));
    bool partial = affine < outputs;
    for (size_t i = 0; i < view.linear->set_count; i++) {
        if (i < view.most_items)
            PACI_TRY(write_set(&view, i));
        partial |= view.linear->sets[i].rank <= model->shape.inputs;
    }
    write_lines(&view, "Wrong rows, which the others outvote", &view.linear->wrong);
    write_lines(&view, "Set aside, since too few rows tell which are wrong",
                &view.linear->doubtful);
    if (partial)
        fputs("A prediction has ? for each bit that the examples do not determine.\n", stream);
    return PAC_OK;
}
