#include "table.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    SAMPLE_SIZE = 1 << 16,
    SAMPLE_LINES = 64,
    MAX_TITLE_ROWS = 20
};

static int is_blank(unsigned char byte)
{
    return byte == ' ' || byte == '\t';
}

static int is_nothing(unsigned char byte)
{
    (void)byte;
    return 0;
}

static int is_newline(unsigned char byte)
{
    return byte == '\n';
}

cli_cell cli_cell_of(const char *string)
{
    return (cli_cell){string, strlen(string)};
}

cli_cell cli_cell_trim(cli_cell cell)
{
    for (; cell.length && is_blank((unsigned char)cell.bytes[0]); cell.length--)
        cell.bytes++;
    while (cell.length && is_blank((unsigned char)cell.bytes[cell.length - 1]))
        cell.length--;
    return cell;
}

bool cli_cell_equals(cli_cell a, cli_cell b)
{
    return a.length == b.length && (!a.length || !memcmp(a.bytes, b.bytes, a.length));
}

static int compare_names(cli_cell a, cli_cell b)
{
    a = cli_cell_trim(a);
    b = cli_cell_trim(b);
    if (a.length != b.length)
        return a.length < b.length ? -1 : 1;
    return a.length ? strncasecmp(a.bytes, b.bytes, a.length) : 0;
}

bool cli_cell_is(cli_cell cell, cli_cell name)
{
    return !compare_names(cell, name);
}

/* A spreadsheet's #N/A or #DIV/0! is a bad cell, whose row must not vanish. */
static bool is_comment(cli_cell line, cli_cells kind)
{
    if (kind != CLI_CELLS_VALUES || !line.length)
        return false;
    if (line.bytes[0] != '#')
        return line.length > 1 && !memcmp(line.bytes, "//", 2);
    size_t at = 1;
    while (at < line.length && line.bytes[at] >= 'A' && line.bytes[at] <= 'Z')
        at++;
    const int after = at > 1 && at < line.length ? line.bytes[at] : 0;
    return after != '/' && after != '!' && after != '?';
}

/* How often `separator` stands outside quotes in the line that starts at *at, which moves on. */
static size_t count_separators(cli_cell sample, size_t *at, char separator)
{
    size_t count = 0;
    bool quoted = false;
    char before = separator;
    for (; *at < sample.length && (quoted || sample.bytes[*at] != '\n'); ++*at) {
        const char byte = sample.bytes[*at];
        if (byte == '"' && (quoted || (before && strchr("\t;,\"", before))))
            quoted = !quoted;
        count += byte == separator && !quoted;
        before = byte;
    }
    ++*at;
    return count;
}

/* The most lines of the sample that `separator` cuts into the same number of cells. */
static size_t agreeing_lines(cli_cell sample, cli_cells kind, char separator)
{
    size_t counts[SAMPLE_LINES];
    size_t lines = 0;
    size_t most = 0;
    for (size_t at = 0; at < sample.length && lines < SAMPLE_LINES;) {
        const bool comment = is_comment((cli_cell){sample.bytes + at, sample.length - at}, kind);
        counts[lines] = count_separators(sample, &at, separator);
        lines += !comment;
    }
    for (size_t i = 0; i < lines; i++) {
        size_t agreeing = 0;
        for (size_t j = 0; j < lines && counts[i]; j++)
            agreeing += counts[j] == counts[i];
        most = agreeing > most ? agreeing : most;
    }
    /* A stray comma in a title does not make a table. */
    return most > 1 || lines < 3 ? most : 0;
}

static pac_status choose_separator(cli_table *table)
{
    pac_context *ctx = table->call->ctx;
    cli_cell sample = {0};
    CLI_TRY(pac_source_peek(ctx, table->source, SAMPLE_SIZE, &sample.bytes, &sample.length));
    sample.length = sample.length < SAMPLE_SIZE ? sample.length : SAMPLE_SIZE;
    /* Excel's own way to name it. */
    if (sample.length > 5 && !strncasecmp(sample.bytes, "sep=", 4) &&
        (sample.bytes[5] == '\r' || sample.bytes[5] == '\n')) {
        table->separator = sample.bytes[4];
        return pac_source_line(ctx, table->source, &sample.bytes, &sample.length);
    }
    table->separator = table->kind == CLI_CELLS_VALUES ? ' ' : ',';
    size_t best = 0;
    for (const char *separator = "\t;,"; *separator; separator++) {
        const size_t lines = agreeing_lines(sample, table->kind, *separator);
        if (lines > best) {
            best = lines;
            table->separator = *separator;
        }
    }
    return PAC_OK;
}

pac_status cli_table_open(cli_call *call, pac_source *source, cli_cells kind, cli_table *table)
{
    *table = (cli_table){.call = call, .source = source, .kind = kind};
    CLI_TRY(choose_separator(table));
    csv_init(&table->parser, 0);
    csv_set_delim(&table->parser, (unsigned char)table->separator);
    /* By default libcsv trims blanks and ends a row at CR, and in text both are data. */
    if (kind == CLI_CELLS_TEXT) {
        csv_set_space_func(&table->parser, is_nothing);
        csv_set_term_func(&table->parser, is_newline);
    }
    /* libcsv grows its buffer by this much at a time. */
    csv_set_blk_size(&table->parser, SAMPLE_SIZE);
    return PAC_OK;
}

static void release_row(cli_row *row)
{
    free(row->cells);
    free(row->bytes);
    *row = (cli_row){0};
}

void cli_table_close(cli_table *table)
{
    csv_free(&table->parser);
    release_row(&table->row);
    release_row(&table->header);
    free((void *)table->by_name);
}

/* On failure the array stands as it was. */
static void *grow(cli_table *table, void *items, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity)
        return items;
    void *grown = realloc(items, 2 * needed * size);
    table->out_of_memory |= !grown;
    *capacity = grown ? 2 * needed : *capacity;
    return grown ? grown : items;
}

static void add_cell(void *bytes, size_t length, void *data)
{
    cli_table *table = data;
    cli_row *row = &table->row;
    if (!length && table->separator == ' ')
        return;
    row->cells = grow(table, row->cells, &row->cell_capacity, row->count + 1, sizeof *row->cells);
    row->bytes = grow(table, row->bytes, &row->byte_capacity, row->used + length + 1, 1);
    if (table->out_of_memory)
        return;
    if (length)
        memcpy(row->bytes + row->used, bytes, length);
    row->used += length;
    row->cells[row->count++].length = length;
}

static void end_row(int terminator, void *data)
{
    (void)terminator;
    ((cli_table *)data)->row_ended = true;
}

static bool has_quoted_cell(const cli_table *table, cli_cell line)
{
    const char *end = line.bytes + line.length;
    for (const char *at = line.bytes; (at = memchr(at, '"', (size_t)(end - at))); at++)
        if (at == line.bytes || at[-1] == table->separator)
            return true;
    return false;
}

/* A quoted cell may go on over several lines. */
static pac_status parse_row(cli_table *table, cli_cell line)
{
    /* A quote inside a plain cell is data, but a quoted cell that is not closed rightly would
     * swallow the cells after it. */
    csv_set_opts(&table->parser, CSV_REPALL_NL | (has_quoted_cell(table, line) ? CSV_STRICT : 0));
    for (size_t total = line.length; total <= PAC_MAX_LINE_LENGTH; total += line.length + 1) {
        table->row_ended = false;
        const bool parsed = csv_parse(&table->parser, line.bytes, line.length, add_cell, NULL,
                                      table) == line.length &&
                            csv_parse(&table->parser, "\n", 1, add_cell, end_row, table) == 1;
        if (table->out_of_memory || csv_error(&table->parser) == CSV_ENOMEM)
            return CLI_OUT_OF_MEMORY(table->call);
        if (!parsed)
            return CLI_BAD_ROW(table, "a double quote is out of place; in a quoted cell, write it "
                                      "twice");
        if (table->row_ended)
            return PAC_OK;
        const pac_status status =
            pac_source_line(table->call->ctx, table->source, &line.bytes, &line.length);
        if (status == PAC_NO)
            break;
        CLI_TRY(status);
    }
    return CLI_BAD_ROW(table, "a quoted cell is never closed");
}

/* Spreadsheets pad rows with empty cells. */
static pac_status fit_width(cli_table *table)
{
    cli_row *row = &table->row;
    const size_t wanted = table->width;
    while (row->count > wanted && !row->cells[row->count - 1].length)
        row->count--;
    if (row->count != wanted)
        return CLI_BAD_ROW(table, "the row has %zu cell%s, and the table has %zu columns",
                           row->count, row->count == 1 ? "" : "s", wanted);
    for (size_t i = 0; i < table->margin; i++)
        if (row->cells[i].length)
            return CLI_BAD_ROW(table, "column %zu has a value here, and is empty in the first row",
                               i + 1);
    return PAC_OK;
}

/* A "# remark" may follow values. One with separators or quotes might be cells, and stays. */
static cli_cell without_remark(const cli_table *table, cli_cell line)
{
    const char *mark = memchr(line.bytes, '#', line.length);
    const size_t length = mark ? (size_t)(mark - line.bytes) : 0;
    const bool values = table->width || (line.bytes[0] >= '0' && line.bytes[0] <= '9');
    if (!length || length + 1 == line.length || mark[1] != ' ' ||
        !is_blank((unsigned char)mark[-1]) || !values)
        return line;
    const bool cells =
        memchr(line.bytes, '"', length) ||
        (table->separator != ' ' && memchr(mark, table->separator, line.length - length));
    return cells ? line : (cli_cell){line.bytes, length};
}

pac_status cli_table_split(cli_table *table, cli_cell line)
{
    cli_row *row = &table->row;
    row->count = row->used = 0;
    row->line = pac_source_line_number(table->source);
    const cli_cell content = cli_cell_trim(line);
    if (!content.length || is_comment(content, table->kind))
        return PAC_OK;
    CLI_TRY(parse_row(table, table->kind == CLI_CELLS_VALUES ? without_remark(table, line) : line));
    if (!row->used)
        row->count = 0;
    const char *bytes = row->bytes;
    for (size_t i = 0; i < row->count; bytes += row->cells[i++].length)
        row->cells[i].bytes = bytes;
    return row->count && table->width ? fit_width(table) : PAC_OK;
}

pac_status cli_table_next(cli_table *table)
{
    do {
        cli_cell line = {0};
        CLI_TRY(pac_source_line(table->call->ctx, table->source, &line.bytes, &line.length));
        CLI_TRY(cli_table_split(table, line));
    } while (!table->row.count);
    return PAC_OK;
}

static int by_name_and_place(const void *first, const void *second)
{
    const cli_cell *a = *(const cli_cell *const *)first;
    const cli_cell *b = *(const cli_cell *const *)second;
    const int order = compare_names(*a, *b);
    return order ? order : (a > b) - (a < b);
}

pac_status cli_table_keep_header(cli_table *table)
{
    const size_t count = table->row.count;
    const cli_cell **sorted = calloc(count, sizeof(const cli_cell *));
    if (!sorted)
        return CLI_OUT_OF_MEMORY(table->call);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &table->row.cells[i];
    qsort((void *)sorted, count, sizeof(const cli_cell *), by_name_and_place);
    free((void *)table->by_name);
    table->by_name = sorted;
    table->name_count = table->width = count;
    release_row(&table->header);
    table->header = table->row;
    table->row = (cli_row){.line = table->header.line};
    return PAC_OK;
}

/* As cli_table_find(), among the columns from `first` on. */
static size_t find_from(const cli_table *table, cli_cell name, size_t first)
{
    size_t at = 0;
    for (size_t end = table->name_count; at < end;) {
        const size_t middle = at + (end - at) / 2;
        if (compare_names(*table->by_name[middle], name) < 0)
            at = middle + 1;
        else
            end = middle;
    }
    size_t found = table->header.count;
    for (; at < table->name_count && cli_cell_is(*table->by_name[at], name); at++) {
        const size_t column = (size_t)(table->by_name[at] - table->header.cells);
        if (column < first || column >= table->header.count)
            continue;
        if (cli_cell_equals(*table->by_name[at], name))
            return column;
        found = column < found ? column : found;
    }
    return found;
}

size_t cli_table_find(const cli_table *table, cli_cell name)
{
    return find_from(table, name, 0);
}

static bool has_cell(const cli_row *row, cli_cell name)
{
    for (size_t i = 0; i < row->count; i++)
        if (cli_cell_is(row->cells[i], name))
            return true;
    return false;
}

/* 0 if the name is not a number. */
static size_t column_number(cli_cell name)
{
    size_t number = 0;
    for (size_t i = 0; i < name.length; i++) {
        if (name.bytes[i] < '0' || name.bytes[i] > '9' || number > PAC_MAX_LINE_LENGTH)
            return 0;
        number = 10 * number + (size_t)(name.bytes[i] - '0');
    }
    return number;
}

pac_status cli_table_find_header(cli_table *table, const char *name)
{
    const cli_cell wanted = cli_cell_of(name);
    const size_t number = column_number(wanted);
    pac_status status = PAC_OK;
    for (size_t i = 0; i <= MAX_TITLE_ROWS && (status = cli_table_next(table)) == PAC_OK; i++) {
        const cli_row *row = &table->row;
        if (number ? number <= row->count : has_cell(row, wanted))
            return cli_table_keep_header(table);
    }
    if (status != PAC_OK && status != PAC_NO)
        return status;
    return CLI_FAIL(table->call, PAC_ERR_INPUT, "%s: no header has a column %s",
                    pac_source_name(table->source), cli_quote(name).text);
}

pac_status cli_table_column(cli_table *table, cli_cell name, size_t *column)
{
    const cli_row *header = &table->header;
    const size_t count = header->count ? header->count : table->row.count;
    const size_t number = column_number(name);
    *column = cli_table_find(table, name);
    if (*column < header->count) {
        const size_t rival = find_from(table, name, *column + 1);
        if (rival < count && cli_cell_equals(header->cells[rival], name) ==
                                 cli_cell_equals(header->cells[*column], name))
            return CLI_BAD_ROW(table, "two columns are called %s; give a number instead",
                               cli_quote_bytes(name.bytes, name.length).text);
        return PAC_OK;
    }
    if (!number || number > count)
        return CLI_BAD_ROW(table, "there is no column %s; give a name or a number from 1 to %zu",
                           cli_quote_bytes(name.bytes, name.length).text, count);
    *column = number - 1;
    return PAC_OK;
}
