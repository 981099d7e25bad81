#include "commands.h"

const cli_command cli_learn_templates = {.name = "learn templates", .summary = "Not built yet"};
