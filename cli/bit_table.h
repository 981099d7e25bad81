/* Bit examples from a table with a column for each bit or number. */
#ifndef CLI_BIT_TABLE_H
#define CLI_BIT_TABLE_H

#include "cli.h"

typedef struct cli_bit_table cli_bit_table;

/* `model` and `outputs` are as for pac_bit_reader_set_model(), but the model may be NULL. The
 * caller frees the table even on failure. PAC_NO if it has no rows. */
pac_status cli_bit_table_new(cli_call *call, pac_source *source, const pac_model *model,
                             bool outputs, cli_bit_table **table);
void cli_bit_table_free(cli_bit_table *table);

/* As pac_bit_reader_next(). Without a model, the widths depend on every row, so all are read. */
pac_status cli_bit_table_next(cli_bit_table *table, size_t wanted, pac_examples **examples);

/* NULL, or marks the rows of the last batch that had an input too wide for the model. Only a table
 * read without outputs lets them through. */
const bool *cli_bit_table_too_wide(const cli_bit_table *table);

#endif
