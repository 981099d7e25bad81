/* Replays the inputs that fuzzing started from, and those on which it found a fault. */
#include <glob.h>
#include <stdlib.h>

#include "fuzz/targets.h"

START_TEST(kept_inputs_pass)
{
    const fuzz_target *target = &fuzz_targets[_i];
    char pattern[4096];
    const char *root = getenv("SOURCE");
    snprintf(pattern, sizeof pattern, "%s/test/data/fuzz/%s/*", root ? root : ".", target->name);
    glob_t found;
    ck_assert_msg(!glob(pattern, 0, NULL, &found), "nothing matches %s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        static char bytes[1 << 16];
        FILE *file = fopen(found.gl_pathv[i], "rb");
        const size_t length = fread(bytes, 1, sizeof bytes, file);
        EXPECT(feof(file) && !fclose(file));
        fprintf(stderr, "%s\n", found.gl_pathv[i]);
        /* A block of its very size, so that the sanitizers see any read outside it. */
        char *input = memcpy(malloc(length ? length : 1), bytes, length);
        fuzz_run(target, (paci_text){input, length});
        free(input);
    }
    globfree(&found);
}
END_TEST

int main(void)
{
    int count = 0;
    while (fuzz_targets[count].name)
        count++;
    TCase *tests = test_case("replay");
    tcase_add_loop_test(tests, kept_inputs_pass, 0, count);
    return test_run("fuzz", (TCase *[]){tests, NULL});
}
