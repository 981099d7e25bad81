/* Finding the notation and the width of a column from all of its values. */
#ifndef CLI_COLUMN_SURVEY_H
#define CLI_COLUMN_SURVEY_H

#include "cell_value.h"
#include "table_layout.h"

/* Starts as zeros. Each line is the first with such a value. */
typedef struct cli_survey {
    size_t bits;
    size_t fewest_digits, most_digits; /* of the values with no prefix */
    size_t bare, others;               /* those values, and those with digits other than 0 and 1 */
    size_t other_line;
    bool padded;      /* with leading zeros, among those */
    size_t long_line; /* no prefix, and more than one digit */
    size_t prefixed_line;
    unsigned prefixed_radix;
} cli_survey;

/* The radix of the field's values that have no prefix. */
unsigned cli_field_radix(const cli_field *field);

/* Notes values of one digit, 0 or 1, which need no parsing. */
void cli_survey_bits(cli_survey *survey, size_t count);

/* These take the column's place, and `number` for scratch. */
pac_status cli_survey_cell(cli_table *table, size_t column, const cli_field *field,
                           cli_number_value *number, cli_survey *survey);
pac_status cli_survey_settle(cli_table *table, size_t column, const cli_survey *survey,
                             cli_field *field);

/* "column 3", or the column's name in quotes after "column". */
cli_quotation cli_column_name(const cli_table *table, size_t column);

/* Refuses a cell of the current row, for the reason that ends the sentence. */
pac_status cli_refuse_cell(cli_table *table, size_t column, const char *reason);

#endif
