/* Parsing the command line, and reading what it set. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli.h"

/* Options of every command, which main() applies. */
extern const cli_option cli_common_options[];

/* --json alone, for the commands that have it. */
extern const cli_option cli_json_options[];

/* `arguments` starts with the command's last word. The caller frees call->settings. */
pac_status cli_parse(cli_call *call, int count, char **arguments);

void cli_print_help(const cli_command *command);

/* The last value given for an option, "" for a flag, or NULL if it was not given. */
const char *cli_value(const cli_call *call, const char *name);
bool cli_has(const cli_call *call, const char *name);

/* These leave the result as it is when the option was not given. */
pac_status cli_number(cli_call *call, const char *name, uint64_t least, uint64_t most,
                      uint64_t *number);
pac_status cli_size(cli_call *call, const char *name, size_t least, size_t most, size_t *size);

/* The place of the option's value in a list that ends with NULL. */
pac_status cli_choice(cli_call *call, const char *name, const char *const *choices, size_t *choice);

/* The operand, or "-" for standard input if there are not that many. */
const char *cli_operand(const cli_call *call, size_t index);

#endif
