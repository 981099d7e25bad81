/* Planted patterns: random targets, to be learned with no hints and tested on fresh lines.
 *
 * A target shuffles 8 constants with its variables, the first used twice and the others one to
 * three times. Values are uniform strings of 0 to 8 letters. Half of the negatives are random
 * strings as long as a positive, and half are one edit from a positive. */
#ifndef TEST_COVER_PLANTED_H
#define TEST_COVER_PLANTED_H

#include <paclearn/paclearn.h>

enum {
    PLANTED_MOST_PATTERNS = 3,
    PLANTED_TESTS = 1000 /* of each sign */
};

typedef struct planted_kind {
    size_t letters; /* 2 for bits, 4 for DNA, or 26 */
    size_t variables;
    size_t patterns; /* in the union */
    bool mapped;     /* whether one use of the first variable is under a map, which is given */
    size_t examples; /* of each sign */
} planted_kind;

typedef struct planted_outcome {
    size_t missed, accepted; /* of the positives and the negatives tested */
    double seconds;          /* to learn */
} planted_outcome;

pac_status planted_try(planted_kind kind, uint64_t seed, planted_outcome *outcome);

/* Within 1% on both signs. */
static inline bool planted_is_learned(planted_outcome outcome)
{
    return 100 * outcome.missed <= PLANTED_TESTS && 100 * outcome.accepted <= PLANTED_TESTS;
}

#endif
