/**
 * @file
 * @brief Distributions of substitutions, and oracles of examples.
 */
#ifndef PACLEARN_DISTRIBUTION_H
#define PACLEARN_DISTRIBUTION_H

#include <paclearn/base.h>
#include <paclearn/pattern.h>

PAC_BEGIN_DECLS

/** A probability distribution over strings. */
typedef struct pac_distribution pac_distribution;

/**
 * @brief Make a distribution that gives string i a chance in proportion to @p weights[i].
 *
 * With NULL for @p weights, they are all equal.
 *
 * @retval PAC_ERR_ARG The weights add up to 0, or to more than 64 bits hold.
 */
PAC_API pac_status pac_distribution_new_weighted(pac_context *ctx, const pac_strings *strings,
                                                 const uint64_t *weights,
                                                 pac_distribution **distribution);

/**
 * @brief Make a distribution that draws a uniform length, then uniform bytes of @p alphabet.
 *
 * The length runs from @p shortest to @p longest. A byte given twice is twice as likely.
 *
 * @retval PAC_ERR_ARG   The alphabet or the range of lengths is empty.
 * @retval PAC_ERR_LIMIT @p longest is past #PAC_MAX_PATTERN_LENGTH.
 */
PAC_API pac_status pac_distribution_new_random(pac_context *ctx, const char *alphabet,
                                               size_t alphabet_length, size_t shortest,
                                               size_t longest, pac_distribution **distribution);

/**
 * @brief Make the distribution of the values that @p variable takes in the matching @p lines.
 * @retval PAC_NO      No line matches.
 * @retval PAC_GAVE_UP A match reached the work limit.
 */
PAC_API pac_status pac_distribution_new_seen(pac_context *ctx, const pac_pattern *pattern,
                                             size_t variable, const pac_strings *lines,
                                             pac_distribution **distribution);

/** @brief Release a distribution. */
PAC_API void pac_distribution_free(pac_distribution *distribution);

/** @brief Draw one string and append it to @p strings. A failed call may advance @p random. */
PAC_API pac_status pac_distribution_draw(pac_context *ctx, const pac_distribution *distribution,
                                         pac_random *random, pac_strings *strings);

/** An oracle of lines: draws one, independently of the others, and appends it to @p lines. */
typedef pac_status (*pac_line_oracle_fn)(pac_context *ctx, void *data, pac_strings *lines);

/** A seeded source of positive or negative examples of a pattern. */
typedef struct pac_sampler pac_sampler;

/**
 * @brief Make the oracle of positive examples under a product distribution.
 *
 * Each variable takes its value from its own distribution, independently of the others. If the
 * pattern forbids empty values, those are drawn again.
 *
 * @param ctx           The context.
 * @param pattern       The target.
 * @param distributions One for each variable, in order, or one for them all.
 * @param count         How many there are.
 * @param seed          The same seed gives the same lines.
 * @param sampler       Receives the sampler.
 */
PAC_API pac_status pac_sampler_new_positive(pac_context *ctx, const pac_pattern *pattern,
                                            pac_distribution *const *distributions, size_t count,
                                            uint64_t seed, pac_sampler **sampler);

/** @brief Make an oracle of negative examples: draws from @p lines that do not match. */
PAC_API pac_status pac_sampler_new_negative(pac_context *ctx, const pac_pattern *pattern,
                                            const pac_distribution *lines, uint64_t seed,
                                            pac_sampler **sampler);

/**
 * @brief Make an oracle of near misses: negative examples that are one edit from a positive one.
 *
 * The edit inserts, deletes or replaces a byte. New bytes are among those of the pattern and the
 * distributions. The arguments are those of pac_sampler_new_positive().
 */
PAC_API pac_status pac_sampler_new_near_miss(pac_context *ctx, const pac_pattern *pattern,
                                             pac_distribution *const *distributions, size_t count,
                                             uint64_t seed, pac_sampler **sampler);

/** @brief Release a sampler. */
PAC_API void pac_sampler_free(pac_sampler *sampler);

/**
 * @brief Draw one line from a #pac_sampler and append it to @p lines: a #pac_line_oracle_fn.
 * @retval PAC_GAVE_UP 100,000 tries gave no line of the kind wanted, as when the pattern matches
 *                     everything; or a match reached the work limit.
 */
PAC_API pac_status pac_sampler_draw(pac_context *ctx, void *sampler, pac_strings *lines);

PAC_END_DECLS

#endif
