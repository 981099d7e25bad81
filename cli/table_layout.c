#include "table_layout.h"

#include <string.h>

#include "cell_value.h"
#include "options.h"

enum {
    MAX_ROWS_ABOVE = 20
};

static const struct {
    const char *option;
    pac_role role;
    pac_notation notation;
} column_options[] = {
    {"label", PAC_ROLE_OUTPUT, PAC_NOTATION_BITS},
    {"ignore", PAC_ROLE_IGNORED, PAC_NOTATION_BITS},
    {"hex", PAC_ROLE_INPUT, PAC_NOTATION_BARE_HEX},
    {"decimal", PAC_ROLE_INPUT, PAC_NOTATION_DECIMAL},
    {"binary", PAC_ROLE_INPUT, PAC_NOTATION_BINARY},
};

static cli_cell name_of(const pac_shape *shape, size_t column)
{
    cli_cell name = {0};
    name.bytes = pac_shape_name(shape, column, &name.length);
    return name;
}

static size_t find_named(const cli_table *table, const pac_shape *shape, size_t column)
{
    const cli_row *header = &table->header;
    const cli_cell name = name_of(shape, column);
    if (!name.length)
        return header->count;
    return column < header->count && cli_cell_is(header->cells[column], name)
               ? column
               : cli_row_find(header, name);
}

static bool has_input_name(const cli_table *table, const pac_shape *shape)
{
    for (size_t i = 0; i < pac_shape_columns(shape); i++)
        if (pac_shape_role(shape, i) == PAC_ROLE_INPUT &&
            find_named(table, shape, i) < table->header.count)
            return true;
    return false;
}

static size_t count_filled(const cli_row *row)
{
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count += row->cells[i].length > 0;
    return count;
}

/* pandas names columns 0, 1, 2 and so on. Above a row of bits, those are not values. */
static pac_status counts_columns(cli_table *table, bool *counts)
{
    const cli_row *row = &table->row;
    const size_t skipped = !row->cells[0].length;
    *counts = row->count >= skipped + 4;
    for (size_t i = skipped; i + 1 < row->count && *counts; i++) {
        char number[24];
        snprintf(number, sizeof number, "%zu", i - skipped);
        *counts = cli_cell_is(row->cells[i], cli_cell_of(number));
    }
    if (!*counts)
        return PAC_OK;
    cli_cell next = {0};
    const size_t length = 2 * (row->count - 1);
    CLI_TRY(pac_source_peek(table->call->ctx, table->source, length, &next.bytes, &next.length));
    next.length = next.length < length ? next.length : length;
    *counts = cli_cell_is_made_of(next, "01,;\t ");
    return PAC_OK;
}

static pac_status holds_names(cli_table *table, const pac_shape *shape, bool *names)
{
    const cli_row *row = &table->row;
    bool bare_hex = cli_has(table->call, "hex");
    for (size_t i = 0; i < pac_shape_columns(shape); i++)
        bare_hex |= pac_shape_notation(shape, i) == PAC_NOTATION_BARE_HEX;
    size_t values = 0;
    for (size_t i = 0; i < row->count; i++)
        values += cli_cell_looks_like_value(row->cells[i], bare_hex);
    *names = 2 * values < count_filled(row);
    /* Bare hexadecimal can pass for names, but a header seldom has as many values as that. */
    if (*names && values > 1 &&
        cli_cell_is_made_of((cli_cell){row->bytes, row->used}, "0123456789abcdefABCDEF"))
        *names = false;
    return *names || table->header.count ? PAC_OK : counts_columns(table, names);
}

static size_t without_padding(const cli_row *row)
{
    size_t count = row->count;
    while (count && !row->cells[count - 1].length)
        count--;
    return count;
}

pac_status cli_layout_start(cli_table *table, const pac_shape *shape)
{
    cli_row *header = &table->header;
    cli_row *row = &table->row;
    for (size_t above = 0;; above++) {
        bool names = false;
        CLI_TRY(cli_table_next(table));
        if (!has_input_name(table, shape))
            CLI_TRY(holds_names(table, shape, &names));
        if (!names)
            break;
        if (above == MAX_ROWS_ABOVE)
            return CLI_BAD_ROW(table, "no row so far holds bits or numbers");
        if (table->separator == ' ' || count_filled(row) >= count_filled(header))
            cli_table_keep_header(table);
        table->width = 0;
    }
    const size_t values = without_padding(row);
    header->count = without_padding(header);
    const bool title = table->separator == ' ' ? header->count != values
                                               : count_filled(header) == 1 && count_filled(row) > 1;
    header->count = title ? 0 : header->count;
    table->width = header->count ? header->count : values;
    if (values > table->width || row->count < table->width)
        return CLI_BAD_ROW(table, "the row has %zu cells, and the header has %zu", values,
                           table->width);
    row->count = table->width;
    return PAC_OK;
}

static pac_status apply_option(cli_table *table, size_t option, const char *list, cli_field *fields)
{
    /* A name may hold commas itself. */
    const bool whole = cli_row_find(&table->header, cli_cell_of(list)) < table->header.count;
    for (const char *at = list;; at++) {
        const cli_cell name = {at, whole ? strlen(at) : strcspn(at, ",")};
        size_t column = 0;
        CLI_TRY(cli_table_column(table, name, &column));
        if (column_options[option].role != PAC_ROLE_INPUT) {
            fields[column].role = column_options[option].role;
        } else {
            fields[column].notation = column_options[option].notation;
            fields[column].notation_given = true;
        }
        at += name.length;
        if (!*at)
            return PAC_OK;
    }
}

/* Every column that no option names is left an input, but for the unnamed index that pandas adds.
 */
pac_status cli_layout_by_options(cli_table *table, cli_field *fields)
{
    for (size_t i = 0; i < table->width; i++) {
        const bool unnamed = table->header.count && !table->header.cells[i].length;
        const bool empty = !table->header.count && !table->row.cells[i].length && !i;
        fields[i] = (cli_field){.role = unnamed || empty ? PAC_ROLE_IGNORED : PAC_ROLE_INPUT};
    }
    const cli_call *call = table->call;
    for (size_t i = 0; i < call->setting_count; i++)
        for (size_t j = 0; j < sizeof column_options / sizeof *column_options; j++)
            if (!strcmp(call->settings[i].option->name, column_options[j].option))
                CLI_TRY(apply_option(table, j, call->settings[i].value, fields));
    return PAC_OK;
}

pac_status cli_layout_for_learning(cli_table *table, cli_field *fields)
{
    CLI_TRY(cli_layout_by_options(table, fields));
    size_t inputs = 0;
    size_t last = 0;
    for (size_t i = 0; i < table->width; i++) {
        inputs += fields[i].role == PAC_ROLE_INPUT;
        last = fields[i].role == PAC_ROLE_INPUT ? i : last;
    }
    const bool labelled = cli_has(table->call, "label");
    if (inputs < (labelled ? 1 : 2))
        return CLI_BAD_ROW(table, "the table needs a column of inputs and one of labels; for "
                                  "packets, give --check-bytes");
    if (!labelled)
        fields[last].role = PAC_ROLE_OUTPUT;
    return PAC_OK;
}

/* Hands out a model's input or output bits to the table's columns, from the first on. */
typedef struct dealer {
    const pac_shape *shape;
    pac_role role;
    size_t dealt;
    size_t column, column_end; /* the next column of the shape, and where the one before it ends */
} dealer;

/* A number keeps its width. Plain bits may come one a cell or in strings, as the first row shows.
 */
static void deal(dealer *bits, cli_cell sample, cli_field *field)
{
    pac_notation notation = PAC_NOTATION_BITS;
    while (bits->column_end <= bits->dealt && bits->column < pac_shape_columns(bits->shape)) {
        if (pac_shape_role(bits->shape, bits->column) == bits->role) {
            notation = pac_shape_notation(bits->shape, bits->column);
            bits->column_end += pac_shape_width(bits->shape, bits->column);
        }
        bits->column++;
    }
    field->role = bits->role;
    field->first = bits->dealt;
    field->width = sample.length && cli_cell_is_made_of(sample, "01?") ? sample.length : 1;
    if (notation != PAC_NOTATION_BITS)
        field->width = bits->column_end - bits->dealt;
    if (!field->notation_given)
        field->notation = notation;
    bits->dealt += field->width;
}

static pac_status place_by_order(cli_table *table, const pac_model *model, bool outputs,
                                 cli_field *fields)
{
    const pac_shape *shape = pac_model_shape(model);
    const bool as_learned = table->width == pac_shape_columns(shape) &&
                            !cli_has(table->call, "label") && !cli_has(table->call, "ignore");
    dealer bits[] = {{.shape = shape, .role = PAC_ROLE_INPUT},
                     {.shape = shape, .role = PAC_ROLE_OUTPUT}};
    for (size_t i = 0; i < table->width; i++) {
        pac_role role = as_learned ? pac_shape_role(shape, i) : fields[i].role;
        if (role == PAC_ROLE_INPUT && bits[role].dealt >= pac_model_inputs(model))
            role = PAC_ROLE_OUTPUT;
        fields[i].role = role;
        if (role != PAC_ROLE_IGNORED)
            deal(&bits[role], table->row.cells[i], &fields[i]);
    }
    const size_t given = bits[PAC_ROLE_OUTPUT].dealt;
    if (bits[PAC_ROLE_INPUT].dealt != pac_model_inputs(model) ||
        (outputs ? given != pac_model_outputs(model) : given > pac_model_outputs(model)))
        return CLI_BAD_ROW(table,
                           "the table's %zu columns do not hold the model's %zu input and %zu "
                           "output bits",
                           table->width, pac_model_inputs(model), pac_model_outputs(model));
    return PAC_OK;
}

static pac_status place_by_name(cli_table *table, const pac_shape *shape, bool outputs,
                                cli_field *fields)
{
    dealer bits[] = {{.shape = shape, .role = PAC_ROLE_INPUT},
                     {.shape = shape, .role = PAC_ROLE_OUTPUT}};
    size_t labelled = 0;
    for (size_t i = 0; i < pac_shape_columns(shape); i++) {
        const pac_role role = pac_shape_role(shape, i);
        if (role == PAC_ROLE_IGNORED || (role == PAC_ROLE_OUTPUT && !outputs))
            continue;
        size_t at = find_named(table, shape, i);
        if (role == PAC_ROLE_OUTPUT && cli_has(table->call, "label")) {
            while (labelled < table->width && fields[labelled].role != PAC_ROLE_OUTPUT)
                labelled++;
            at = labelled++;
        }
        const cli_cell name = name_of(shape, i);
        if (at >= table->width || fields[at].width)
            return CLI_BAD_ROW(table, "the header lacks the model's column %s%s",
                               cli_quote_bytes(name.bytes, name.length).text,
                               role == PAC_ROLE_OUTPUT ? "; name it with --label" : "");
        deal(&bits[role], (cli_cell){0}, &fields[at]);
        fields[at].width = pac_shape_width(shape, i);
        bits[role].dealt = fields[at].first + fields[at].width;
    }
    for (size_t i = 0; i < table->width; i++)
        fields[i].role = fields[i].width ? fields[i].role : PAC_ROLE_IGNORED;
    return PAC_OK;
}

pac_status cli_layout_for_model(cli_table *table, const pac_model *model, bool outputs,
                                cli_field *fields)
{
    const pac_shape *shape = pac_model_shape(model);
    CLI_TRY(cli_layout_by_options(table, fields));
    if (has_input_name(table, shape))
        return place_by_name(table, shape, outputs, fields);
    CLI_TRY(place_by_order(table, model, outputs, fields));
    for (size_t i = 0; i < table->width && !outputs; i++)
        fields[i].role = fields[i].role == PAC_ROLE_INPUT ? PAC_ROLE_INPUT : PAC_ROLE_IGNORED;
    return PAC_OK;
}
