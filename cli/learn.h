/* What every `learn` command does once it has its examples. */
#ifndef CLI_LEARN_H
#define CLI_LEARN_H

#include "cli.h"

extern const cli_option cli_learn_options[];

/* Checks those options. Call it before reading any input. */
pac_status cli_learn_check(cli_call *call);

/* Saves the model where -o says, and reports on it. */
pac_status cli_learn_save(cli_call *call, const pac_model *model);

/* Learns, saves and reports. */
pac_status cli_learn(cli_call *call, const pac_examples *examples, pac_learn_fn learn, void *data);

#endif
