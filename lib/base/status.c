#include <paclearn/base.h>

const char *pac_status_string(pac_status status)
{
    switch (status) {
    case PAC_OK:
        return "success";
    case PAC_NO:
        return "no answer exists";
    case PAC_GAVE_UP:
        return "gave up at the work limit";
    case PAC_CANCELLED:
        return "cancelled";
    case PAC_ERR_ARG:
        return "invalid argument";
    case PAC_ERR_INPUT:
        return "malformed input";
    case PAC_ERR_LIMIT:
        return "past a size limit";
    case PAC_ERR_NOMEM:
        return "out of memory";
    case PAC_ERR_IO:
        return "input or output failed";
    case PAC_ERR_UNSUPPORTED:
        return "not supported";
    }
    return "unknown status";
}
