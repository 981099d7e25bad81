#include "commands.h"

const cli_command cli_sample = {.name = "sample", .summary = "Not built yet"};
