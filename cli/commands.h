/* The commands, each defined in the file of its name. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli.h"

extern const cli_command cli_learn_patterns, cli_learn_templates, cli_learn_linear;
extern const cli_command cli_learn_width2, cli_predict, cli_test, cli_show, cli_sample, cli_match;
extern const cli_command cli_gf2_rank, cli_gf2_kernel, cli_gf2_solve, cli_bound;

#endif
