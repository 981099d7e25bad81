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
#include <paclearn/distribution.h>
#include <paclearn/model.h>
#include <paclearn/number.h>
#include <paclearn/pattern.h>

PAC_BEGIN_DECLS

/** Settings for the learners of patterns. NULL gives the defaults, which suit most uses. */
typedef struct pac_cover_options pac_cover_options;

/**
 * @brief Learn patterns from labelled lines, or from positives and negatives.
 *
 * From #PAC_EXAMPLES_SIGNED it makes a union that matches no negative, and every positive that is
 * not also a negative. From #PAC_EXAMPLES_LABELLED it makes a classifier that gives every line its
 * own label back, and identical lines the label that most of them have (on a tie, the first given).
 * A line that looks mislabelled is kept as an exception, and pac_model_suspect() lists it.
 *
 * This is COVER with generators that make real input feasible. They are heuristics, so the paper's
 * bound on the error does not carry over: test or certify the model on fresh examples. Time and
 * memory are about linear in the input. BEAM keeps to the work limit, and reaching it is no
 * failure.
 *
 * @param ctx      The context.
 * @param examples Labelled or signed lines.
 * @param options  May be NULL.
 * @param model    Receives the model.
 * @retval PAC_NO      There are no examples.
 * @retval PAC_GAVE_UP #PAC_GENERATOR_ENUMERATE would pass the work limit.
 */
PAC_API pac_status pac_model_learn_patterns(pac_context *ctx, const pac_examples *examples,
                                            const pac_cover_options *options, pac_model **model);

/** @brief Make options with the default settings. */
PAC_API pac_status pac_cover_options_new(pac_context *ctx, pac_cover_options **options);

/** @brief Release options. */
PAC_API void pac_cover_options_free(pac_cover_options *options);

/**
 * @brief Also look for variables that reappear under @p map or its inverse.
 * @retval PAC_ERR_LIMIT With their inverses there would be more than #PAC_MAX_PATTERN_MAPS.
 */
PAC_API pac_status pac_cover_options_add_map(pac_context *ctx, pac_cover_options *options,
                                             const pac_symbol_map *map);

/** Where pac_model_learn_patterns() gets its candidates. */
typedef enum pac_generator {
    PAC_GENERATOR_AUTO = 0,     /**< ALIGN, then BEAM for what that leaves unexplained. */
    PAC_GENERATOR_ALIGN = 1,    /**< Aligns the tokens of similar lines: for text. */
    PAC_GENERATOR_BEAM = 2,     /**< Grows likely patterns by symbols: for undelimited strings. */
    PAC_GENERATOR_ENUMERATE = 3 /**< The paper's, on ten lines of each label: for small k and s. */
} pac_generator;

/** @brief Choose the generator. The default is #PAC_GENERATOR_AUTO. */
PAC_API pac_status pac_cover_options_set_generator(pac_context *ctx, pac_cover_options *options,
                                                   pac_generator generator);

/** The most variables that BEAM and the enumeration search for. ALIGN has no such limit. */
#define PAC_MAX_COVER_VARIABLES 8

/**
 * @brief Set the paper's k and s: the most variables, and the longest value, to search for.
 *
 * They bound only the search: in a learned pattern a value may have any length. With 0, the
 * default, BEAM finds that bound for itself, and the enumeration takes k = 2 and s = 8.
 */
PAC_API pac_status pac_cover_options_set_bounds(pac_context *ctx, pac_cover_options *options,
                                                size_t variables, size_t value_length);

/**
 * @brief Set the paper's m1, m2 and mN: how many examples pac_model_cover_oracles() draws.
 *
 * With 0, the default, that size is the paper's own, which is far too large to draw.
 */
PAC_API pac_status pac_cover_options_set_sizes(pac_context *ctx, pac_cover_options *options,
                                               uint64_t seeds, uint64_t positives,
                                               uint64_t negatives);

/**
 * @brief COVER (Figure 2) from two oracles: draw examples, and run pac_pattern_cover() on them.
 *
 * With the paper's sizes, the union errs on at most epsilon of each sign with probability at least
 * 1 - delta, if the positives come from a pattern of k variables under a product distribution
 * (Theorem 10). Those sizes are refused at once, with the figure. With sizes from
 * pac_cover_options_set_sizes() that guarantee lapses: the union matches none of the negatives
 * drawn, and all but epsilon / 2 of the positives. pac_certify() gives a guarantee at such sizes.
 *
 * @param ctx           The context.
 * @param positives     The oracle of positive examples, such as pac_sampler_draw().
 * @param positive_data Passed to it.
 * @param negatives     The oracle of negative examples.
 * @param negative_data Passed to it.
 * @param length        The paper's n: the most symbols in the target.
 * @param alphabet      The number of different constants.
 * @param epsilon       Between 0 and 1.
 * @param delta         Between 0 and 1.
 * @param options       Gives k, s, the symbol maps and the sizes; may be NULL.
 * @param model         Receives the union.
 * @retval PAC_ERR_LIMIT A size is too large to draw. No oracle has been called.
 * @retval PAC_NO        The candidates cannot cover enough.
 * @retval PAC_GAVE_UP   The bindings would pass the work limit. An oracle's failure also passes on.
 */
PAC_API pac_status pac_model_cover_oracles(pac_context *ctx, pac_line_oracle_fn positives,
                                           void *positive_data, pac_line_oracle_fn negatives,
                                           void *negative_data, size_t length, size_t alphabet,
                                           const pac_number *epsilon, const pac_number *delta,
                                           const pac_cover_options *options, pac_model **model);

/**
 * @brief COVER (Figure 2), steps 2 to 5, on examples that have been drawn.
 *
 * It runs GREEDY on each seed under every binding of up to k variables to substrings of 1 to s
 * bytes, drops the candidates that match a negative, and covers the positives greedily with the
 * rest. For an error of epsilon, allow epsilon / 2 of the positives as @p misses: the figure's
 * epsilon / 4 is more than its proof supplies. A seed of n bytes has up to (n s)^k / k! bindings,
 * and each new candidate is matched against the examples.
 *
 * @param ctx       The context.
 * @param seeds     The m1 positives that candidates are made from.
 * @param positives The m2 positives to cover.
 * @param negatives The negatives, none of which the result matches.
 * @param misses    How many of @p positives may stay uncovered.
 * @param options   Gives k, s and the symbol maps; may be NULL.
 * @param set       Receives the patterns, in the order chosen.
 * @retval PAC_NO      The candidates cannot cover that many.
 * @retval PAC_GAVE_UP The bindings would pass the work limit, by default 4e9 steps. It says so at
 *                     once, with their number.
 */
PAC_API pac_status pac_pattern_cover(pac_context *ctx, const pac_strings *seeds,
                                     const pac_strings *positives, const pac_strings *negatives,
                                     size_t misses, const pac_cover_options *options,
                                     pac_pattern_set **set);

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
