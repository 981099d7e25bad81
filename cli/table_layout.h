/* Which columns of a table are inputs and outputs, and where their bits go. */
#ifndef CLI_TABLE_LAYOUT_H
#define CLI_TABLE_LAYOUT_H

#include "table.h"

typedef struct cli_field {
    pac_role role;
    pac_notation notation;
    bool notation_given; /* by an option */
    size_t first, width; /* among the bits of its role */
} cli_field;

/* Passes any title and header, and leaves the first row of values in table->row; PAC_NO if there is
 * none. `shape` is the model's, or NULL. */
pac_status cli_layout_start(cli_table *table, const pac_shape *shape);

/* These fill one field for each column of the table. Without a model the widths are left open. */
pac_status cli_layout_by_options(cli_table *table, cli_field *fields);
pac_status cli_layout_for_learning(cli_table *table, cli_field *fields);
pac_status cli_layout_for_model(cli_table *table, const pac_model *model, bool outputs,
                                cli_field *fields);

#endif
