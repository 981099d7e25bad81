/* A progress bar on standard error, for work that lasts over a second on a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "cli.h"

void cli_progress_start(const cli_call *call);

/* Erases the bar. Call it before printing anything. */
void cli_progress_clear(void);

/* For a command that prints as it goes: no bar if that is to the terminal too. */
void cli_progress_yield(const cli_call *call);

#endif
