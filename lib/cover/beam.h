/* One round of BEAM: growing the patterns that best explain a few lines, a symbol at a time. */
#ifndef PACI_COVER_BEAM_H
#define PACI_COVER_BEAM_H

#include <paclearn/cover.h>

#include "cover/maps.h"
#include "cover/prune.h"

enum {
    PACI_BEAM_EXAMPLES = 32,
    PACI_BEAM_LONGEST_LINE = 1024,
    PACI_BEAM_LONGEST_VALUE = 255
};

typedef struct paci_beam_shape {
    size_t variables, value_length; /* the paper's k and s */
    size_t width;                   /* the prefixes kept for each number of variables */
    bool mixed;    /* whether a pattern is expected to explain few lines, or most */
    bool reversed; /* whether patterns grow from their ends */
} paci_beam_shape;

/* Scores are logarithms, in units of 1 / PACI_LOG2_ONE, of how much likelier the lines are under
 * the pattern than as independent bytes. */
typedef struct paci_beam_find {
    int64_t score; /* over all the lines, less a penalty for each miss and its own cost */
    int64_t gain;  /* over those that it matches */
    size_t lines;  /* that it matches with values no longer than s */
    size_t step;   /* its last symbol */
} paci_beam_find;

/* A constant byte, or a use of a variable under the map with that number. */
typedef struct paci_beam_symbol {
    bool is_variable;
    uint8_t value; /* the byte, or the variable */
    uint8_t map;
} paci_beam_symbol;

/* A whole pattern, in the order of the search. */
typedef struct paci_beam_spelling {
    int64_t score, gain;
    size_t lines;
    size_t count;
    paci_beam_symbol symbols[PACI_BEAM_LONGEST_LINE + PAC_MAX_COVER_VARIABLES];
} paci_beam_spelling;

static inline void paci_beam_spelling_copy(const paci_beam_spelling *from, paci_beam_spelling *to)
{
    memcpy(to, from, offsetof(paci_beam_spelling, symbols) + from->count * sizeof *from->symbols);
}

typedef struct paci_beam_step {
    size_t previous; /* step 0 is the empty prefix */
    paci_beam_symbol symbol;
} paci_beam_step;

/* Start with {.pruner, .maps}. It keeps its memory from one round to the next. */
typedef struct paci_beam {
    paci_pruner *pruner; /* counts the work */
    paci_maps maps;
    paci_beam_shape shape;

    paci_beam_find *finds; /* the whole patterns, best first */
    size_t find_count, find_capacity;
    paci_beam_step *steps;
    size_t step_count, step_capacity;
    int64_t best_prefix; /* the highest score that any prefix had */

    const struct paci_beam_lines *lines;
    struct paci_beam_memory *memory;
} paci_beam;

/* Takes 2 to PACI_BEAM_EXAMPLES lines of the corpus, none too long. Stops early, with what it has,
 * once the pruner's work reaches `deadline`. */
pac_status paci_beam_search(paci_beam *beam, const size_t *lines, size_t count,
                            paci_beam_shape shape, uint64_t deadline);

/* These three are about the last search. */
void paci_beam_spell(const paci_beam *beam, size_t find, paci_beam_spelling *spelling);

/* Edits the spelling for as long as that raises its score. */
pac_status paci_beam_polish(const paci_beam *beam, uint64_t deadline, paci_beam_spelling *spelling);

/* Replaces the contents of `pattern`. */
pac_status paci_beam_pattern(const paci_beam *beam, const paci_beam_spelling *spelling,
                             pac_pattern *pattern);

void paci_beam_release(paci_beam *beam);

#endif
