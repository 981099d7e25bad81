#include "json.h"

#include <stdlib.h>
#include <unistd.h>

json_t *cli_json_text(const char *bytes, size_t length)
{
    json_t *string = json_stringn(length ? bytes : "", length);
    if (string || !length)
        return string;
    char *hex = malloc(2 * length + 1);
    if (!hex)
        return NULL;
    for (size_t i = 0; i < length; i++)
        snprintf(hex + 2 * i, 3, "%02x", (unsigned char)bytes[i]);
    json_t *object = json_pack("{s:s}", "hex", hex);
    free(hex);
    return object;
}

pac_status cli_json_print(cli_call *call, json_t *value)
{
    /* JSON escapes only the C0 controls by itself, and a terminal obeys the C1 ones too. */
    static size_t flags;
    if (!flags)
        flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) |
                (isatty(STDOUT_FILENO) ? JSON_ENSURE_ASCII : 0);
    char *text = value ? json_dumps(value, flags) : NULL;
    json_decref(value);
    if (!text)
        return CLI_OUT_OF_MEMORY(call);
    puts(text);
    free(text);
    return PAC_OK;
}
