/* The lines of one round of BEAM, and arithmetic on the logarithms of their likelihoods.
 *
 * All of it is in whole numbers, so that every platform ranks the prefixes alike. */
#ifndef PACI_COVER_BEAM_LINES_H
#define PACI_COVER_BEAM_LINES_H

#include "base/bits.h"
#include "base/logarithm.h"
#include "cover/beam.h"
#include "pattern/buffer.h"

enum {
    PACI_SUM_STEP = PACI_LOG2_ONE / 16,
    PACI_SUM_STEPS = 16 * 18 /* a term 18 bits below the other adds nothing */
};

typedef struct paci_beam_line {
    const char *bytes; /* then its image under each map, `stride` apart */
    size_t length, stride;
    int32_t surprise[PACI_BEAM_LONGEST_LINE + 1]; /* of each prefix, as independent bytes */
} paci_beam_line;

/* All zeros is a fresh one, and paci_free(bytes.bytes) releases one. */
typedef struct paci_beam_lines {
    paci_beam_line lines[PACI_BEAM_EXAMPLES];
    size_t count, longest;
    bool occurs[PACI_BYTE_VALUES];
    paci_buffer bytes;
    int32_t miss, hit; /* the chances that a line owes nothing to the pattern, or comes from it */
    int32_t ending;    /* the odds against a line's length, which a whole pattern explains too */
    int32_t symbol_cost;
    int32_t sums[PACI_SUM_STEPS + 1];          /* log2(1 + 2^-x) */
    int32_t logs[PACI_BEAM_LONGEST_VALUE + 2]; /* of the small numbers */
} paci_beam_lines;

pac_status paci_beam_lines_fill(const paci_beam *beam, const size_t *numbers, size_t count,
                                paci_beam_lines *lines);

/* The logarithm of the sum of two numbers, from theirs. */
static inline int32_t paci_log_sum(const paci_beam_lines *lines, int32_t a, int32_t b)
{
    const int32_t larger = a > b ? a : b;
    const uint32_t distance = (uint32_t)(2 * larger - a - b);
    return larger +
           lines->sums[paci_min((distance + PACI_SUM_STEP / 2) / PACI_SUM_STEP, PACI_SUM_STEPS)];
}

/* What a line with parses of this weight adds to a score, beyond a miss. */
static inline int32_t paci_beam_credit(const paci_beam_lines *lines, int32_t weight)
{
    return paci_log_sum(lines, lines->miss, lines->hit + weight) - lines->miss;
}

/* The bits that it takes to write a pattern. */
static inline int64_t paci_beam_cost(const paci_beam_lines *lines, size_t symbols)
{
    return (int64_t)symbols * lines->symbol_cost;
}

/* Whether the `length` bytes at `start` come again at `at`, under the map with that number. */
static inline bool paci_beam_repeats(const paci_beam_line *line, size_t start, size_t length,
                                     size_t at, size_t map)
{
    const char *value = line->bytes + map * line->stride + start;
    const uint64_t differences = paci_load_little(value) ^ paci_load_little(line->bytes + at);
    if (differences & paci_low_bits(8 * length) || at + length > line->length)
        return false;
    return length <= 8 || !memcmp(value, line->bytes + at, length);
}

#endif
