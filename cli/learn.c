#include "learn.h"

#include <string.h>

#include "options.h"
#include "progress.h"

const cli_option cli_learn_options[] = {
    {"output", 'o', "MODEL", "save the model here, or print it for -"},
    {0},
};

pac_status cli_learn_check(cli_call *call)
{
    if (!cli_has(call, "output"))
        return CLI_FAIL(call, PAC_ERR_ARG, "say where to save the model with -o MODEL");
    return PAC_OK;
}

pac_status cli_learn_save(cli_call *call, const pac_model *model)
{
    const char *path = cli_value(call, "output");
    cli_progress_clear();
    CLI_TRY(strcmp(path, "-") ? pac_model_save(call->ctx, model, path)
                              : pac_model_write(call->ctx, model, stdout));
    return cli_has(call, "quiet") ? PAC_OK
                                  : pac_model_show(call->ctx, model, PAC_VIEW_SUMMARY, stderr);
}

pac_status cli_learn(cli_call *call, const pac_examples *examples, pac_learn_fn learn, void *data)
{
    pac_model *model = NULL;
    CLI_TRY(learn(call->ctx, data, examples, &model));
    const pac_status status = cli_learn_save(call, model);
    pac_model_free(model);
    return status;
}
