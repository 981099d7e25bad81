#include "guarantee.h"

#include "options.h"

enum {
    ROUNDED_DIGITS = 6
};

static pac_status read_probability(cli_call *call, const char *name, const char *otherwise,
                                   pac_number **number)
{
    const char *text = cli_has(call, name) ? cli_value(call, name) : otherwise;
    if (!text)
        return PAC_OK;
    const pac_status status = pac_number_parse(call->ctx, text, number);
    if (status != PAC_ERR_INPUT)
        CLI_TRY(status);
    if (status == PAC_OK && pac_number_to_double(*number) > 0 && pac_number_to_double(*number) < 1)
        return PAC_OK;
    return CLI_FAIL(call, PAC_ERR_ARG,
                    "--%s takes a number between 0 and 1, such as 0.05 or 1/20, not %s", name,
                    cli_quote(text).text);
}

pac_status cli_guarantee_read(cli_call *call, cli_guarantee *guarantee)
{
    *guarantee = (cli_guarantee){0};
    pac_status status = read_probability(call, "epsilon", NULL, &guarantee->epsilon);
    if (status == PAC_OK)
        status = read_probability(call, "delta", "0.05", &guarantee->delta);
    if (status != PAC_OK)
        cli_guarantee_release(guarantee);
    return status;
}

void cli_guarantee_release(cli_guarantee *guarantee)
{
    pac_number_free(guarantee->epsilon);
    pac_number_free(guarantee->delta);
}

cli_decimal cli_rounded(const pac_number *number)
{
    cli_decimal decimal = {""};
    pac_number_to_decimal(NULL, number, ROUNDED_DIGITS, decimal.text);
    return decimal;
}
