#include "pattern/suite.h"

int main(void)
{
    return test_run("pattern", (TCase *[]){syntax_case(), match_case(), set_case(),
                                           distribution_case(), model_case(), NULL});
}
