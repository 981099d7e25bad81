#include "commands.h"

const cli_command cli_learn_linear = {.name = "learn linear", .summary = "Not built yet"};
