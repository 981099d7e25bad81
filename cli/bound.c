#include "commands.h"

const cli_command cli_bound = {.name = "bound", .summary = "Not built yet"};
