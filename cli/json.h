/* JSON output. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include <jansson.h>

#include "cli.h"

/* A string if the bytes are UTF-8, and otherwise {"hex": "..."}, so that nothing is lost. */
json_t *cli_json_text(const char *bytes, size_t length);

/* Prints one line and releases the value. NULL counts as a failed allocation. */
pac_status cli_json_print(cli_call *call, json_t *value);

#endif
