#include <paclearn/version.h>

unsigned pac_version_number(void)
{
    return PAC_VERSION;
}

const char *pac_version_string(void)
{
    return PAC_VERSION_STRING;
}
