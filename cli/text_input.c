#include "text_input.h"

#include <string.h>

#include "input.h"
#include "options.h"
#include "table.h"

const cli_option cli_text_options[] = {
    {"positive", 0, "FILE", "plain lines that belong; may be repeated"},
    {"negative", 0, "FILE", "plain lines that do not; may be repeated"},
    {"text", 0, "COLUMN", "the CSV column of the text (default: text)"},
    {0},
};

const cli_option cli_text_format_options[] = {
    {"label", 0, "COLUMN", "the CSV column of the label (default: label)"},
    {"format", 0, "NAME", "auto, tsv (LABEL<TAB>TEXT), csv or abbadingo"},
    {0},
};

enum {
    AUTO,
    TSV,
    CSV,
    ABBADINGO
};

enum {
    ABBADINGO_HEADER_SIZE = 64
};

static pac_status add(cli_call *call, pac_examples *examples, cli_cell text, cli_cell label)
{
    return pac_examples_add_text(call->ctx, examples, text.bytes, text.length, label.bytes,
                                 label.length);
}

static pac_status refuse_line(cli_call *call, const pac_source *source, const char *cause)
{
    return CLI_FAIL(call, PAC_ERR_INPUT, "%s:%zu: %s", pac_source_name(source),
                    pac_source_line_number(source), cause);
}

static bool are_named(cli_cell label, cli_cell text)
{
    return cli_cell_is(label, cli_cell_of("label")) && cli_cell_is(text, cli_cell_of("text"));
}

static pac_status add_labelled(cli_call *call, const pac_source *source, cli_cell line,
                               pac_examples *examples)
{
    const char *tab = memchr(line.bytes, '\t', line.length);
    if (!tab || tab == line.bytes) {
        if (!cli_cell_trim(line).length || line.bytes[0] == '#')
            return PAC_OK;
        return refuse_line(call, source,
                           tab ? "the label before the tab is empty"
                               : "expected LABEL<TAB>TEXT, but there is no tab; for CSV give "
                                 "--text and --label, and for plain lines --positive");
    }
    const cli_cell label = {line.bytes, (size_t)(tab - line.bytes)};
    const cli_cell text = {tab + 1, line.length - label.length - 1};
    const bool is_first = !pac_examples_count(examples);
    if (is_first && are_named(text, label))
        return refuse_line(call, source,
                           "the text comes before the label; give --text text --label label");
    return is_first && are_named(label, text) ? PAC_OK : add(call, examples, text, label);
}

/* Each line has the label `sign`, or for NULL brings its own. */
static pac_status read_lines(cli_call *call, pac_source *source, const char *sign,
                             pac_examples *examples)
{
    for (cli_cell line;;) {
        const pac_status status = pac_source_line(call->ctx, source, &line.bytes, &line.length);
        if (status != PAC_OK)
            return status == PAC_NO ? PAC_OK : status;
        CLI_TRY(sign ? add(call, examples, line, cli_cell_of(sign))
                     : add_labelled(call, source, line, examples));
    }
}

static const char *column_name(const cli_call *call, const char *option)
{
    return cli_has(call, option) ? cli_value(call, option) : option;
}

static bool is_number(const char *name)
{
    return *name && !name[strspn(name, "0123456789")];
}

static pac_status read_rows(cli_table *table, pac_examples *examples)
{
    const char *text_name = column_name(table->call, "text");
    const char *label_name = column_name(table->call, "label");
    /* With both columns given by number there is no header, so that no example is taken for one. */
    if (!is_number(text_name) || !is_number(label_name))
        CLI_TRY(cli_table_find_header(table, is_number(text_name) ? label_name : text_name));
    size_t text = SIZE_MAX;
    size_t label = SIZE_MAX;
    pac_status status = PAC_OK;
    while ((status = cli_table_next(table)) == PAC_OK) {
        if (text == SIZE_MAX) {
            CLI_TRY(cli_table_column(table, cli_cell_of(text_name), &text));
            CLI_TRY(cli_table_column(table, cli_cell_of(label_name), &label));
            table->width = table->width ? table->width : table->row.count;
        }
        if (text == label)
            return CLI_FAIL(table->call, PAC_ERR_ARG, "--text and --label are the same column");
        const cli_cell name = cli_cell_trim(table->row.cells[label]);
        if (!name.length)
            return CLI_BAD_ROW(table, "the label is empty");
        CLI_TRY(add(table->call, examples, table->row.cells[text], name));
    }
    return status == PAC_NO ? PAC_OK : status;
}

static pac_status read_table(cli_call *call, pac_source *source, pac_examples *examples)
{
    cli_table table;
    CLI_TRY(cli_table_open(call, source, CLI_CELLS_TEXT, &table));
    const pac_status status = read_rows(&table, examples);
    cli_table_close(&table);
    return status;
}

/* Two numbers with no tab between them cannot be a labelled line. */
static pac_status starts_as_abbadingo(cli_call *call, pac_source *source, bool *answer)
{
    cli_cell start;
    CLI_TRY(pac_source_peek(call->ctx, source, ABBADINGO_HEADER_SIZE, &start.bytes, &start.length));
    size_t numbers = 0;
    size_t at = 0;
    for (bool in_number = false; at < start.length; at++) {
        const bool is_digit = start.bytes[at] >= '0' && start.bytes[at] <= '9';
        if (!is_digit && start.bytes[at] != ' ')
            break;
        numbers += is_digit && !in_number;
        in_number = is_digit;
    }
    *answer =
        numbers == 2 && (at == start.length || start.bytes[at] == '\r' || start.bytes[at] == '\n');
    return PAC_OK;
}

static pac_status choose_format(cli_call *call, const cli_input *input, size_t *format)
{
    static const char *const names[] = {
        [AUTO] = "auto", [TSV] = "tsv", [CSV] = "csv", [ABBADINGO] = "abbadingo", NULL};
    const bool has_columns = cli_has(call, "text") || cli_has(call, "label");
    *format = AUTO;
    CLI_TRY(cli_choice(call, "format", names, format));
    if (has_columns && *format == ABBADINGO)
        return CLI_FAIL(call, PAC_ERR_ARG, "--text and --label are only for tables");
    if (has_columns || (*format == AUTO && cli_has_extension(input->path, "csv")))
        *format = CSV;
    bool is_abbadingo = false;
    if (*format == AUTO)
        CLI_TRY(starts_as_abbadingo(call, input->source, &is_abbadingo));
    *format = is_abbadingo ? ABBADINGO : *format;
    return PAC_OK;
}

static pac_status read_examples(cli_call *call, const cli_input *input, pac_examples **examples)
{
    size_t format = AUTO;
    CLI_TRY(choose_format(call, input, &format));
    if (format == ABBADINGO) {
        CLI_TRY(pac_examples_read_strings(call->ctx, input->source, true, examples));
    } else {
        CLI_TRY(pac_examples_new_text(call->ctx, PAC_EXAMPLES_LABELLED, examples));
        CLI_TRY(format == CSV ? read_table(call, input->source, *examples)
                              : read_lines(call, input->source, NULL, *examples));
    }
    if (!pac_examples_count(*examples))
        return CLI_FAIL(call, PAC_ERR_INPUT, "%s: there are no examples",
                        pac_source_name(input->source));
    return PAC_OK;
}

/* With a sign, the file's plain lines are added to *examples. */
static pac_status read_file(cli_call *call, const char *path, const char *sign,
                            pac_examples **examples)
{
    cli_input input;
    CLI_TRY(cli_input_open(call, path, &input));
    const pac_status status = sign ? read_lines(call, input.source, sign, *examples)
                                   : read_examples(call, &input, examples);
    cli_input_close(&input);
    return status;
}

static pac_status read_sign(cli_call *call, const char *option, const char *sign,
                            pac_examples **examples)
{
    for (size_t i = 0; i < call->setting_count; i++)
        if (!strcmp(call->settings[i].option->name, option))
            CLI_TRY(read_file(call, call->settings[i].value, sign, examples));
    return PAC_OK;
}

static pac_status read_signed(cli_call *call, const char *path, pac_examples **examples)
{
    if (path || cli_has(call, "text") || cli_has(call, "label") || cli_has(call, "format"))
        return CLI_FAIL(call, PAC_ERR_ARG,
                        "--positive and --negative take plain lines, and go with no other FILE, "
                        "--text, --label or --format");
    CLI_TRY(pac_examples_new_text(call->ctx, PAC_EXAMPLES_SIGNED, examples));
    CLI_TRY(read_sign(call, "positive", "1", examples));
    CLI_TRY(read_sign(call, "negative", "0", examples));
    if (!pac_examples_count(*examples))
        return CLI_FAIL(
            call, PAC_ERR_INPUT, "%s: there are no examples",
            cli_quote(cli_value(call, cli_has(call, "positive") ? "positive" : "negative")).text);
    return PAC_OK;
}

pac_status cli_read_text_examples(cli_call *call, const char *path, pac_examples **examples)
{
    pac_examples *read = NULL;
    const pac_status status = cli_has(call, "positive") || cli_has(call, "negative")
                                  ? read_signed(call, path, &read)
                                  : read_file(call, path ? path : "-", NULL, &read);
    if (status == PAC_OK)
        *examples = read;
    else
        pac_examples_free(read);
    return status;
}
