#include "line_input.h"

#include <string.h>

#include "input.h"
#include "options.h"
#include "table.h"

typedef enum line_format {
    AUTO,
    LINES,
    TSV,
    CSV,
    ABBADINGO
} line_format;

pac_status cli_blame_line(cli_call *call, pac_status status, const pac_source *source, size_t line)
{
    if (status == PAC_OK || status == PAC_NO)
        return status;
    return CLI_FAIL(call, status, "%s:%zu: %s", pac_source_name(source), line, cli_message(call));
}

/* Each of the readers ends with PAC_NO. */
static pac_status stream_plain(cli_call *call, pac_source *source, bool labelled, cli_line_fn take,
                               void *data)
{
    pac_status status = PAC_OK;
    while (status == PAC_OK) {
        const char *text = NULL;
        size_t length = 0;
        CLI_TRY(pac_source_line(call->ctx, source, &text, &length));
        const char *tab = labelled ? memchr(text, '\t', length) : NULL;
        if (!labelled)
            status = take(call, data, text, length);
        else if (tab)
            status = take(call, data, tab + 1, length - (size_t)(tab + 1 - text));
        else if (length)
            status = CLI_FAIL(call, PAC_ERR_INPUT, "expected LABEL<TAB>TEXT, but there is no tab");
    }
    return cli_blame_line(call, status, source, pac_source_line_number(source));
}

static pac_status stream_column(cli_call *call, pac_source *source, const char *name,
                                cli_line_fn take, void *data)
{
    cli_table table;
    CLI_TRY(cli_table_open(call, source, CLI_CELLS_TEXT, &table));
    size_t column = 0;
    pac_status status = cli_table_find_header(&table, name);
    if (status == PAC_OK)
        status = cli_table_column(&table, cli_cell_of(name), &column);
    while (status == PAC_OK && (status = cli_table_next(&table)) == PAC_OK) {
        const cli_cell text = table.row.cells[column];
        status =
            cli_blame_line(call, take(call, data, text.bytes, text.length), source, table.row.line);
    }
    cli_table_close(&table);
    return status;
}

static pac_status stream_abbadingo(cli_call *call, pac_source *source, cli_line_fn take, void *data)
{
    pac_examples *examples = NULL;
    pac_status status = pac_examples_read_strings(call->ctx, source, false, &examples);
    for (size_t i = 0; status == PAC_OK; i++) {
        size_t length = 0;
        const char *text = pac_examples_text(examples, i, &length);
        status = text ? take(call, data, text, length) : PAC_NO;
    }
    pac_examples_free(examples);
    return status;
}

pac_status cli_stream_lines(cli_call *call, const char *path, cli_line_fn take, void *data)
{
    static const char *const names[] = {
        [AUTO] = "auto", [LINES] = "lines",         [TSV] = "tsv",
        [CSV] = "csv",   [ABBADINGO] = "abbadingo", NULL,
    };
    const char *column = cli_value(call, "text");
    size_t format = AUTO;
    CLI_TRY(cli_choice(call, "format", names, &format));
    if (column && (format == LINES || format == ABBADINGO))
        return CLI_FAIL(call, PAC_ERR_ARG, "--text is only for a table");
    if (!column && (format == CSV || (format == AUTO && cli_has_extension(path, "csv"))))
        column = "text";
    cli_input input;
    CLI_TRY(cli_input_open(call, path, &input));
    pac_status status = PAC_OK;
    if (column)
        status = stream_column(call, input.source, column, take, data);
    else if (format == ABBADINGO)
        status = stream_abbadingo(call, input.source, take, data);
    else
        status = stream_plain(call, input.source, format == TSV, take, data);
    cli_input_close(&input);
    return status == PAC_NO ? PAC_OK : status;
}
