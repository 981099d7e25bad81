#include "commands.h"

const cli_command cli_match = {.name = "match", .summary = "Not built yet"};
