#include "commands.h"

const cli_command cli_learn_width2 = {.name = "learn width2", .summary = "Not built yet"};
