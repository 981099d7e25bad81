#include "column_survey.h"

enum {
    MANY_BITS = 16
};

unsigned cli_field_radix(const cli_field *field)
{
    switch (field->notation) {
    case PAC_NOTATION_BINARY:
        return 2;
    case PAC_NOTATION_BARE_HEX:
    case PAC_NOTATION_BYTES:
        return 16;
    default:
        return 10;
    }
}

cli_quotation cli_column_name(const cli_table *table, size_t column)
{
    if (table->header.count)
        return cli_quote_bytes(table->header.cells[column].bytes,
                               table->header.cells[column].length);
    cli_quotation number;
    snprintf(number.text, sizeof number.text, "%zu", column + 1);
    return number;
}

pac_status cli_refuse_cell(cli_table *table, size_t column, const char *reason)
{
    const cli_cell cell = table->row.cells[column];
    return CLI_BAD_ROW(table, "%s in column %s %s", cli_quote_bytes(cell.bytes, cell.length).text,
                       cli_column_name(table, column).text, reason);
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static void note_digits(cli_survey *survey, size_t digits)
{
    survey->bare++;
    survey->most_digits = larger(survey->most_digits, digits);
    if (!survey->fewest_digits || digits < survey->fewest_digits)
        survey->fewest_digits = digits;
}

void cli_survey_bits(cli_survey *survey, size_t count)
{
    if (count) {
        note_digits(survey, 1);
        survey->bare += count - 1;
    }
}

pac_status cli_survey_cell(cli_table *table, size_t column, const cli_field *field,
                           cli_number_value *number, cli_survey *survey)
{
    const cli_cell cell = table->row.cells[column];
    const bool output = field->role == PAC_ROLE_OUTPUT;
    if (field->role == PAC_ROLE_IGNORED || (output && cli_cell_is_missing(cell)))
        return PAC_OK;
    /* So long a run of 0s and 1s is no decimal number. */
    const bool string =
        !field->notation_given && cell.length > 64 && cli_cell_is_made_of(cell, "01");
    if (string) {
        survey->long_line = survey->long_line ? survey->long_line : table->row.line;
        survey->bits = larger(survey->bits, 4 * cell.length);
        note_digits(survey, cell.length);
        return PAC_OK;
    }
    const char *fault = cli_cell_number(cell, cli_field_radix(field), number);
    if (fault)
        return cli_refuse_cell(table, column, fault);
    survey->bits = larger(survey->bits, number->bits);
    if (number->padded && number->radix != 10)
        survey->bits = larger(survey->bits, number->digits * (number->radix == 16 ? 4 : 1));
    if (number->prefixed && !survey->prefixed_line) {
        survey->prefixed_line = table->row.line;
        survey->prefixed_radix = number->radix;
    } else if (!number->prefixed) {
        note_digits(survey, number->digits);
        survey->padded |= number->padded;
        if (!number->binary_digits && !survey->others++)
            survey->other_line = table->row.line;
        if (number->digits > 1 && !survey->long_line)
            survey->long_line = table->row.line;
    }
    return PAC_OK;
}

/* One wrong digit must not turn a column of bits into decimal numbers. */
static bool has_mistyped_bits(const cli_survey *survey)
{
    const bool strings =
        survey->padded || (survey->fewest_digits == survey->most_digits && survey->most_digits > 2);
    if (strings)
        return survey->others && survey->others <= survey->bare / 2;
    return survey->others == 1 && survey->bare > MANY_BITS;
}

pac_status cli_survey_settle(cli_table *table, size_t column, const cli_survey *survey,
                             cli_field *field)
{
    field->width = field->role == PAC_ROLE_IGNORED ? 0 : larger(survey->bits, 1);
    if (field->notation_given || field->role == PAC_ROLE_IGNORED)
        return PAC_OK;
    table->row.line = survey->long_line;
    if (survey->prefixed_line && survey->long_line)
        return CLI_BAD_ROW(table,
                           "a number in column %s has no prefix, unlike that on line %zu; say "
                           "what it is with --hex or --decimal",
                           cli_column_name(table, column).text, survey->prefixed_line);
    if (survey->prefixed_line) {
        field->notation = survey->prefixed_radix == 16 ? PAC_NOTATION_HEX : PAC_NOTATION_BINARY;
    } else if (has_mistyped_bits(survey)) {
        table->row.line = survey->other_line;
        return CLI_BAD_ROW(table,
                           "column %s has a digit other than 0 and 1 here, unlike most rows; if "
                           "that is no mistake, name the column with --decimal",
                           cli_column_name(table, column).text);
    } else if (survey->others) {
        field->notation = PAC_NOTATION_DECIMAL;
    } else if (survey->fewest_digits == survey->most_digits) {
        field->notation = PAC_NOTATION_BITS;
        field->width = larger(survey->most_digits, 1);
    } else {
        return CLI_BAD_ROW(table,
                           "column %s has only the digits 0 and 1, from %zu to %zu of them; if "
                           "that is no mistake, say what it is with --binary or --decimal",
                           cli_column_name(table, column).text, survey->fewest_digits,
                           survey->most_digits);
    }
    return PAC_OK;
}
