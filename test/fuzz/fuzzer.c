/* libFuzzer's entry points. PAC_FUZZ_TARGET names the target. */
#include <stdlib.h>

#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static const fuzz_target *target;
    if (!target) {
        const char *name = getenv("PAC_FUZZ_TARGET");
        for (target = fuzz_targets; target->name && name && strcmp(target->name, name) != 0;)
            target++;
        EXPECT(name && target->name);
        EXPECT_OK(pac_context_new(&ctx));
        EXPECT_OK(pac_random_new(ctx, 1, &rng));
    }
    fuzz_run(target, (paci_text){(const char *)bytes, length});
    return 0;
}
