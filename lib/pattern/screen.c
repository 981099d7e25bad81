#include "pattern/screen.h"

enum {
    SAMPLED_LINES = 8
};

paci_signature paci_signature_of(const pac_pattern *pattern)
{
    paci_signature signature = {{0}};
    for (size_t i = 0; i <= pattern->slot_count; i++) {
        const paci_text run = paci_pattern_run(pattern, i);
        const size_t length = paci_min(run.length, PACI_LONGEST_SCREENED);
        for (size_t at = 0; at + PACI_SIGNED_GRAM <= length; at++)
            paci_set_bit(signature.words, paci_signature_bit(run.bytes + at));
    }
    return signature;
}

bool paci_screen_pays(paci_group group, const paci_signature *signatures)
{
    size_t passed = 0;
    for (size_t i = 0; i < SAMPLED_LINES; i++) {
        const size_t sample = (2 * i + 1) * group.count / SAMPLED_LINES / 2;
        paci_signature line = signatures[group.members[sample].rank];
        for (size_t j = 0; j < PACI_COUNT(line.words); j++)
            line.words[j] |= UINT64_C(0x0101010101010101) << i; /* as its values would */
        for (size_t j = 0; j < group.count; j++)
            passed += paci_signature_covers(line, signatures[group.members[j].rank]);
    }
    return passed <= SAMPLED_LINES * (2 + group.count / 16);
}
