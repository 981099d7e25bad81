#include "commands.h"

const cli_command cli_predict = {.name = "predict", .summary = "Not built yet"};
