#include "commands.h"

const cli_command cli_learn_patterns = {.name = "learn patterns", .summary = "Not built yet"};
