#include "commands.h"

const cli_command cli_test = {.name = "test", .summary = "Not built yet"};
