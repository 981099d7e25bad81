#include "commands.h"

const cli_command cli_gf2_rank = {.name = "gf2 rank", .summary = "Not built yet"};

const cli_command cli_gf2_kernel = {.name = "gf2 kernel", .summary = "Not built yet"};

const cli_command cli_gf2_solve = {.name = "gf2 solve", .summary = "Not built yet"};
