#include "twin.h"

int main(void)
{
    return test_run("program", (TCase *[]){program_tests(), reduction_tests(), learner_tests(),
                                           search_tests(), model_tests(), file_tests(), NULL});
}
