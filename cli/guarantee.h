/* The options --epsilon and --delta. */
#ifndef CLI_GUARANTEE_H
#define CLI_GUARANTEE_H

#include "cli.h"

typedef struct cli_guarantee {
    pac_number *epsilon; /* NULL if it was not given */
    pac_number *delta;
} cli_guarantee;

/* On failure there is nothing to release. */
pac_status cli_guarantee_read(cli_call *call, cli_guarantee *guarantee);
void cli_guarantee_release(cli_guarantee *guarantee);

typedef struct cli_decimal {
    char text[PAC_DECIMAL_SIZE];
} cli_decimal;

/* Rounded up, for a report: "%s", cli_rounded(number).text */
cli_decimal cli_rounded(const pac_number *number);

#endif
