/* predict and sample for models of text. */
#ifndef CLI_TEXT_OUTPUT_H
#define CLI_TEXT_OUTPUT_H

#include "cli.h"

/* Labels each line of the file at `path`. Reads the options json, text and format. */
pac_status cli_predict_text(cli_call *call, const pac_model *model, const char *path);

/* Prints `count` examples as learn reads them, drawn from `random`. Reads the option json. */
pac_status cli_sample_text(cli_call *call, const pac_model *model, size_t count,
                           pac_random *random);

#endif
