/* Addresses that are known only to belong together, as tools that time memory write them. */
#ifndef CLI_GROUP_INPUT_H
#define CLI_GROUP_INPUT_H

#include "cli.h"

/* Each operand is a file of one group's addresses. With --pairs-above, each row is instead two
 * addresses and a time, and is a group if the time is above that. The outputs number the groups,
 * and lines are counted on through the files. The caller frees the examples even on failure. */
pac_status cli_read_groups(cli_call *call, pac_examples **examples);

#endif
