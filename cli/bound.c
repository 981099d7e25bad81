#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "guarantee.h"
#include "json.h"
#include "options.h"
#include "progress.h"

static pac_status describe(cli_call *call, size_t index)
{
    if (cli_has(call, "json"))
        return cli_json_print(call, json_pack("{s:s, s:s, s:s}", "name", pac_bound_name(index),
                                              "keys", pac_bound_keys(index), "summary",
                                              pac_bound_summary(index)));
    printf("%s %s\n  %s\n", pac_bound_name(index), pac_bound_keys(index), pac_bound_summary(index));
    return PAC_OK;
}

static pac_status list(cli_call *call)
{
    if (!cli_has(call, "json"))
        puts("Each guarantee holds for independent examples, with probability at least 1 - delta.\n"
             "Give each key a value, as in: paclearn bound occam h=1024 eps=0.1 delta=1/20\n");
    for (size_t i = 0; pac_bound_name(i); i++)
        CLI_TRY(describe(call, i));
    return PAC_OK;
}

/* The result as a person would say it: error_bound's is a numerator. */
static pac_status round_result(cli_call *call, const pac_number *result, cli_decimal *rounded)
{
    *rounded = cli_rounded(result);
    if (strcmp(call->operands[0], "error_bound") != 0)
        return PAC_OK;
    uint64_t numerator = 0;
    pac_number *rate = NULL;
    CLI_TRY(pac_number_to_uint64(call->ctx, result, &numerator));
    CLI_TRY(pac_number_new_ratio(call->ctx, numerator, PAC_ERROR_GRID, &rate));
    *rounded = cli_rounded(rate);
    pac_number_free(rate);
    return PAC_OK;
}

static pac_status print_result(cli_call *call, const pac_number *result)
{
    const char *exact = pac_number_text(result);
    cli_decimal rounded;
    CLI_TRY(round_result(call, result, &rounded));
    cli_progress_clear();
    if (cli_has(call, "json"))
        return cli_json_print(call, json_pack("{s:s, s:s, s:s}", "name", call->operands[0], "value",
                                              exact, "at_most", rounded.text));
    puts(exact);
    if (strcmp(exact, rounded.text) != 0 && !cli_has(call, "quiet") && isatty(STDOUT_FILENO))
        fprintf(stderr, "That stands for at most %s.\n", rounded.text);
    return PAC_OK;
}

static pac_status run(cli_call *call)
{
    if (!call->operand_count)
        return list(call);
    pac_number *result = NULL;
    CLI_TRY(pac_bound_evaluate(call->ctx, call->operands[0],
                               (const char *const *)call->operands + 1, call->operand_count - 1,
                               &result));
    const pac_status status = print_result(call, result);
    pac_number_free(result);
    return status;
}

const cli_command cli_bound = {
    .name = "bound",
    .usage = "[NAME KEY=VALUE ...]",
    .summary = "Compute a sample size or an error bound, exactly",
    .details = "With no name, list the bounds and their keys. Values such as 12, 0.05, 1/20 and\n"
               "5e-2 are read exactly. The result is an integer, or p/q in lowest terms.\n",
    .example = "paclearn bound test_size f=0 eps=0.01 delta=0.05",
    .most_operands = SIZE_MAX,
    .options = {cli_json_options},
    .run = run,
};
