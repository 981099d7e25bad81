/**
 * @file
 * @brief Learning patterns from labelled lines.
 *
 * The source is Kearns and Pitt, "A Polynomial-time Algorithm for Learning k-variable Pattern
 * Languages from Examples", 1989.
 */
#ifndef PACLEARN_COVER_H
#define PACLEARN_COVER_H

#include <paclearn/base.h>
#include <paclearn/pattern.h>

PAC_BEGIN_DECLS

/**
 * @brief Greedy partial set cover: choose few sets that hold a given weight of the elements.
 *
 * Each step takes the set that adds most weight, counting no more than is still wanted, and the
 * first such set on a tie. If some c sets reach the goal, this takes at most c (1 + ln goal). The
 * time is at most that of one pass over the members for each set taken, and usually near one pass.
 *
 * @param ctx          The context.
 * @param elements     The number of elements, which are numbered from 0.
 * @param weights      One for each element, or NULL for all 1. Their sum must fit in 64 bits.
 * @param sets         The number of sets.
 * @param starts       @p sets + 1 places: set i is members[starts[i]] to members[starts[i+1] - 1].
 * @param members      The elements of each set, in increasing order.
 * @param goal         The weight to cover.
 * @param chosen       Receives the sets' numbers in the order taken; has room for @p sets of them.
 * @param chosen_count Receives how many were taken.
 * @retval PAC_NO All the sets together fall short of @p goal.
 */
PAC_API pac_status pac_set_cover_partial(pac_context *ctx, size_t elements, const uint64_t *weights,
                                         size_t sets, const size_t *starts, const size_t *members,
                                         uint64_t goal, size_t *chosen, size_t *chosen_count);

/**
 * @brief GREEDY (Figure 1): guess the pattern that made a line from the values of its variables.
 *
 * It reads the line from the left. Where a value starts, or a value under one of the maps, it puts
 * that value's variable, and elsewhere a constant. The shortest value wins, then the first, then
 * the one under no map or the earliest. Empty values are passed over: in the paper they stop all
 * progress. The pattern always matches the line, but need not be the one that made it. Each byte
 * of the line costs at most the values' total length, for each map and once more.
 *
 * @param ctx       The context.
 * @param text      The line.
 * @param length    Its length.
 * @param values    One for each variable. The variable of value i is named x followed by i + 1.
 * @param maps      The symbol maps to consider; may be NULL if there are none.
 * @param map_count How many there are, at most #PAC_MAX_PATTERN_MAPS.
 * @param pattern   Receives the pattern.
 * @retval PAC_ERR_LIMIT The line is longer than #PAC_MAX_PATTERN_LENGTH.
 */
PAC_API pac_status pac_pattern_greedy(pac_context *ctx, const char *text, size_t length,
                                      const pac_strings *values, pac_symbol_map *const *maps,
                                      size_t map_count, pac_pattern **pattern);

PAC_END_DECLS

#endif
