#include "support/support.h"

START_TEST(version_agrees_with_the_header)
{
    char text[32];
    snprintf(text, sizeof text, "%d.%d.%d", PAC_VERSION_MAJOR, PAC_VERSION_MINOR,
             PAC_VERSION_PATCH);
    ck_assert_str_eq(pac_version_string(), text);
    ck_assert_uint_eq(pac_version_number(), PAC_VERSION);
}
END_TEST

int main(void)
{
    TCase *version = test_case("version");
    tcase_add_test(version, version_agrees_with_the_header);
    return test_run("base", (TCase *[]){version, NULL});
}
