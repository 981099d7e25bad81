/* The layout of a pattern, and how learners build one.
 *
 * A pattern is run 0, slot 0, run 1, ..., slot n - 1, run n. A slot is one use of a variable, and a
 * run is a string of constants, which may be empty. */
#ifndef PACI_PATTERN_PATTERN_H
#define PACI_PATTERN_PATTERN_H

#include "base/string_list.h"
#include "pattern/symbol_map.h"

/* ASCII alone, whatever the locale. */
static inline bool paci_is_letter(char byte)
{
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

static inline bool paci_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

typedef struct paci_slot {
    uint32_t at; /* the number of constants before it */
    uint32_t variable;
    uint16_t map;      /* the map's place plus one, or 0 for none */
    uint8_t probes[2]; /* see paci_choose_probes(), for the run before it */
} paci_slot;

/* All zeros is the empty pattern. It can be matched at any point while it is being built. */
struct pac_pattern {
    char *constants;
    paci_slot *slots;
    size_t constant_count, slot_count, variable_count;
    uint32_t shortest_value; /* 0, or 1 if values must not be empty */
    uint32_t generation;     /* in a set, an earlier one answers first, however general it is */
    pac_symbol_map *maps;
    size_t map_count;
    pac_strings names; /* for the first so many variables; an empty name is none */
    size_t constant_capacity, slot_capacity, map_capacity;
};

/* Two places in a run, in order, at which to look first when searching for it. The outermost bytes
 * are too often spaces. */
static inline void paci_choose_probes(size_t length, uint8_t probes[2])
{
    const size_t reach = length < UINT8_MAX ? length : UINT8_MAX;
    probes[0] = reach > 2;
    probes[1] = (uint8_t)(reach - (reach > 0) - (reach > 3));
}

/* Run 0 to run slot_count. */
static inline paci_text paci_pattern_run(const pac_pattern *pattern, size_t run)
{
    const size_t start = run ? pattern->slots[run - 1].at : 0;
    const size_t end = run < pattern->slot_count ? pattern->slots[run].at : pattern->constant_count;
    return (paci_text){pattern->constants ? pattern->constants + start : "", end - start};
}

/* NULL if the slot has none. */
static inline const pac_symbol_map *paci_slot_map(const pac_pattern *pattern, size_t slot)
{
    return pattern->slots[slot].map ? &pattern->maps[pattern->slots[slot].map - 1] : NULL;
}

/* The length that no matching line is below. */
static inline size_t paci_pattern_shortest(const pac_pattern *pattern)
{
    return pattern->constant_count + pattern->shortest_value * pattern->slot_count;
}

/* Empties the pattern but keeps its memory, so that building the next allocates nothing. */
void paci_pattern_clear(pac_pattern *pattern);
void paci_pattern_release(pac_pattern *pattern);

pac_status paci_pattern_add_constants(pac_context *ctx, pac_pattern *pattern, paci_text constants);

/* Variables are numbered by first use, so `variable` is at most pattern->variable_count, which
 * makes a new one. `map` is copied, and may be NULL. */
pac_status paci_pattern_add_variable(pac_context *ctx, pac_pattern *pattern, size_t variable,
                                     const pac_symbol_map *map);

/* Copies into a value that holds nothing. On failure it still holds nothing. */
pac_status paci_pattern_copy(pac_context *ctx, const pac_pattern *pattern, pac_pattern *copy);

/* Moves a value into a new handle if `status` is PAC_OK, and otherwise releases it. */
pac_status paci_pattern_hand_over(pac_context *ctx, pac_status status, pac_pattern *built,
                                  pac_pattern **handle);

/* Empty if the variable has no name. */
paci_text paci_pattern_name(const pac_pattern *pattern, size_t variable);

/* Negative if `a` answers before `b` in a set, and 0 if only their places can settle it. */
int paci_pattern_compare_specificity(const pac_pattern *a, const pac_pattern *b);

/* A total order, the most specific first. 0 means equal but for names. */
int paci_pattern_compare(const pac_pattern *a, const pac_pattern *b);

/* Gives each variable without a name a distinct one: `user={user}` where the text suggests it, and
 * otherwise x1, x2 and so on by its number. */
pac_status paci_pattern_name_variables(pac_context *ctx, pac_pattern *pattern);

/* The same, with NULL or some values of each variable, whose shape may suggest `ip` or `date`. */
pac_status paci_pattern_name_by_values(pac_context *ctx, pac_pattern *pattern,
                                       const pac_strings *values);

#endif
