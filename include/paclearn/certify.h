/**
 * @file
 * @brief Testing a model, and learning one with a guarantee.
 *
 * The guarantees assume that examples are independent draws from one distribution, and speak of the
 * error under that distribution. An answer of "unknown" is a mistake. So is a row of bits with any
 * output wrong or open, and a plain line that no template matches.
 */
#ifndef PACLEARN_CERTIFY_H
#define PACLEARN_CERTIFY_H

#include <paclearn/base.h>
#include <paclearn/examples.h>
#include <paclearn/model.h>
#include <paclearn/number.h>

PAC_BEGIN_DECLS

/**
 * How a model did on some examples, in all and in parts.
 *
 * The parts are the labels, in the order first met. For one output bit they are "0" and "1". For
 * several they are the bits, named by their places from "0". Templates have none.
 */
typedef struct pac_score pac_score;

/** In place of a part's number: all the examples. */
#define PAC_SCORE_TOTAL SIZE_MAX

/** What a score counts. */
typedef enum pac_figure {
    PAC_FIGURE_EXAMPLES = 0, /**< The examples. */
    PAC_FIGURE_MISTAKES = 1, /**< Those that got a wrong answer, or none. */
    PAC_FIGURE_UNKNOWN = 2,  /**< The mistakes in which nothing that the model said was wrong. */
    PAC_FIGURE_CLAIMED = 3   /**< For a label, the examples of other labels that were given it. */
} pac_figure;

/**
 * @brief Count a model's mistakes on @p examples, at the cost of predicting each.
 *
 * Outputs that an example does not give are not compared, and templates ignore labels.
 *
 * @retval PAC_ERR_ARG The examples are not of the model's kind or shape.
 * @retval PAC_GAVE_UP Matching some line reached the work limit.
 */
PAC_API pac_status pac_model_test(pac_context *ctx, const pac_model *model,
                                  const pac_examples *examples, pac_score **score);

/** @brief Release a score. */
PAC_API void pac_score_free(pac_score *score);

/** @brief The number of parts. */
PAC_API size_t pac_score_parts(const pac_score *score);

/** @brief The name of a part, as pac_strings_get() gives it. */
PAC_API const char *pac_score_part_name(const pac_score *score, size_t part, size_t *length);

/** @brief One figure of a part, or of #PAC_SCORE_TOTAL; 0 if there is no such part. */
PAC_API size_t pac_score_get(const pac_score *score, size_t part, pac_figure figure);

/**
 * @brief The exact upper bound on the true error, from @p mistakes on @p examples fresh examples.
 *
 * It is pac_bound_error_bound() as a fraction, and holds with probability at least 1 - @p delta.
 * It costs the same.
 */
PAC_API pac_status pac_error_rate_bound(pac_context *ctx, uint64_t mistakes, uint64_t examples,
                                        const pac_number *delta, pac_number **bound);

/** A supply of fresh examples, with a budget. It never supplies one draw twice. */
typedef struct pac_oracle pac_oracle;

/** Appends exactly @p count fresh examples. Any status but #PAC_OK ends the caller's work. */
typedef pac_status (*pac_oracle_fn)(pac_context *ctx, void *data, size_t count,
                                    pac_examples *examples);

/**
 * @brief Make an oracle that calls @p draw.
 *
 * @param ctx    The context.
 * @param like   A list, which may be empty, of the kind and shape that @p draw appends.
 * @param draw   The source of examples.
 * @param data   Passed to @p draw.
 * @param budget The most examples that it will ever be asked for, in all.
 * @param oracle Receives the oracle.
 */
PAC_API pac_status pac_oracle_new(pac_context *ctx, const pac_examples *like, pac_oracle_fn draw,
                                  void *data, size_t budget, pac_oracle **oracle);

/** @brief The same with two sources, each with that budget. The error is bounded on each. */
PAC_API pac_status pac_oracle_new_pair(pac_context *ctx, const pac_examples *like,
                                       pac_oracle_fn positive, pac_oracle_fn negative, void *data,
                                       size_t budget, pac_oracle **oracle);

/**
 * @brief Make an oracle that draws from a list without replacement, shuffled by the context's seed.
 *
 * The list is not copied, and must stay as it is while the oracle lasts. One of
 * #PAC_EXAMPLES_SIGNED makes a pair of sources. It takes a word for each example.
 */
PAC_API pac_status pac_oracle_new_list(pac_context *ctx, const pac_examples *examples,
                                       pac_oracle **oracle);

/** @brief Release an oracle. */
PAC_API void pac_oracle_free(pac_oracle *oracle);

/** The error bound that a test gave, and whether it is within the epsilon that was asked for. */
typedef struct pac_certificate pac_certificate;

/**
 * @brief Learn until a test on fresh examples shows that the error is at most @p epsilon.
 *
 * Round i learns from all the examples so far, at least 2^(i + 3) of them, and passes if it makes
 * at most 2i mistakes on pac_bound_round_test_size() more. When the budget has no room for another,
 * a last round spends what is left. For any learner, the chance of a certificate whose error bound
 * is below the true error is at most @p delta. Calling again after #PAC_NO adds that chance again.
 * From a budget of N it runs the learner at most log2(N / 16) + 2 times, and keeps all that it
 * draws.
 *
 * @param ctx     The context.
 * @param oracle  The examples. Those drawn are used up, even on failure.
 * @param epsilon The error to allow, strictly between 0 and 1.
 * @param delta   The chance of a false claim to allow, likewise.
 * @param learn   The learner. After #PAC_NO or #PAC_GAVE_UP it is tried again on more examples.
 * @param data    Passed to @p learn.
 * @param model   Receives the model that was tested last; see pac_model_certificate().
 * @retval PAC_OK      It is certified.
 * @retval PAC_NO      It is not. @p model is still set, with the bound that it reached, or to NULL
 *                     if the learner found none in the last round.
 * @retval PAC_GAVE_UP The learner gave up in the last round.
 */
PAC_API pac_status pac_certify(pac_context *ctx, pac_oracle *oracle, const pac_number *epsilon,
                               const pac_number *delta, pac_learn_fn learn, void *data,
                               pac_model **model);

/** Learns a hypothesis and keeps it in @p data in place of the last, or returns #PAC_NO. */
typedef pac_status (*pac_fit_fn)(pac_context *ctx, void *data, const pac_examples *examples);

/** Counts the examples that the hypothesis in @p data gets wrong, without learning from them. */
typedef pac_status (*pac_judge_fn)(pac_context *ctx, void *data, const pac_examples *examples,
                                   size_t *mistakes);

/**
 * @brief pac_certify() for a hypothesis of the caller's own, which is not a #pac_model.
 *
 * The certificate is for the hypothesis that the last call of @p fit left in @p data. It is set on
 * #PAC_OK and on #PAC_NO, as the model is there.
 */
PAC_API pac_status pac_certify_custom(pac_context *ctx, pac_oracle *oracle,
                                      const pac_number *epsilon, const pac_number *delta,
                                      pac_fit_fn fit, pac_judge_fn judge, void *data,
                                      pac_certificate **certificate);

/**
 * @brief Test a finished model once, and keep the outcome in it as its certificate.
 *
 * It costs a pac_model_test() and a pac_error_rate_bound().
 *
 * @param ctx      The context.
 * @param model    The model.
 * @param trained  The number of examples that it learned from, for the record.
 * @param held_out Examples that played no part in making or choosing the model.
 * @param epsilon  The error to allow.
 * @param delta    The chance of a false claim to allow.
 * @retval PAC_NO The error bound is above @p epsilon. The certificate is still kept.
 */
PAC_API pac_status pac_model_certify(pac_context *ctx, pac_model *model, size_t trained,
                                     const pac_examples *held_out, const pac_number *epsilon,
                                     const pac_number *delta);

/**
 * @brief How many of @p available examples to hold out for pac_model_certify().
 *
 * It is a fifth or more, and stops growing at about 1000 / epsilon, which SIZE_MAX asks for. It
 * costs two calls of pac_bound_test_size().
 */
PAC_API pac_status pac_certify_held_out(pac_context *ctx, size_t available,
                                        const pac_number *epsilon, const pac_number *delta,
                                        size_t *count);

/** @brief The model's certificate, or NULL if it never had one or its file has been edited. */
PAC_API const pac_certificate *pac_model_certificate(const pac_model *model);

/** @brief Release a certificate from pac_certify_custom(). */
PAC_API void pac_certificate_free(pac_certificate *certificate);

/** @brief Whether there is a certificate, and its error bound is at most its epsilon. */
PAC_API bool pac_certificate_holds(const pac_certificate *certificate);

/** @brief The error that was allowed. */
PAC_API const pac_number *pac_certificate_epsilon(const pac_certificate *certificate);

/** @brief The chance of a false claim that was allowed. */
PAC_API const pac_number *pac_certificate_delta(const pac_certificate *certificate);

/** Which of an oracle's sources is meant. */
typedef enum pac_side {
    PAC_SIDE_ALL = 0,      /**< The one source, or both of a pair. */
    PAC_SIDE_POSITIVE = 1, /**< The positives of a pair. */
    PAC_SIDE_NEGATIVE = 2  /**< The negatives of a pair. */
} pac_side;

/** @brief The bound on the true error, or the larger of two; NULL for a side not tested apart. */
PAC_API const pac_number *pac_certificate_error_bound(const pac_certificate *certificate,
                                                      pac_side side);

/** @brief The examples used, for learning and for every test. */
PAC_API size_t pac_certificate_examples(const pac_certificate *certificate, pac_side side);

/**
 * @brief Estimate the budget with which pac_certify() would succeed.
 *
 * This alone is a guess. It assumes that doubling the examples halves the error, which noise, or a
 * rule that the learner cannot express, makes false. It computes about 20 bounds for each doubling.
 *
 * @retval PAC_ERR_LIMIT No budget that a size_t can hold would do.
 */
PAC_API pac_status pac_certificate_estimate(pac_context *ctx, const pac_certificate *certificate,
                                            pac_side side, size_t *examples);

PAC_END_DECLS

#endif
