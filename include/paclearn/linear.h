/**
 * @file
 * @brief Learning XOR rules.
 *
 * An output bit is affine if it is the parity of the inputs under a mask, plus a constant. CRCs,
 * LFSR digests and many address hashes are so in every bit.
 */
#ifndef PACLEARN_LINEAR_H
#define PACLEARN_LINEAR_H

#include <paclearn/base.h>
#include <paclearn/model.h>

PAC_BEGIN_DECLS

/** Settings for the learners of XOR rules. */
typedef struct pac_linear_options pac_linear_options;

/** @brief Make the default settings. */
PAC_API pac_status pac_linear_options_new(pac_context *ctx, pac_linear_options **options);

/** @brief Release the settings. */
PAC_API void pac_linear_options_free(pac_linear_options *options);

/**
 * @brief Let each output be wrong in at most @p count examples; 0 asks for an exact fit.
 *
 * The default is 1% of the examples, plus three standard deviations of that count: 19 in 1,000.
 */
PAC_API pac_status pac_linear_options_set_wrong_rows(pac_context *ctx, pac_linear_options *options,
                                                     size_t count);

/**
 * @brief Learn a mask and a constant for each output bit that has them.
 *
 * If an output is affine and its examples are right, each prediction of it is either right or left
 * open, and it is open only if two affine rules that fit the examples differ there. One elimination
 * serves all k outputs, in O(m(n + k)r) for m examples of n inputs and rank r. Outputs that are
 * given in different examples take one each.
 *
 * For an output that does not fit, rules are tried that fit random sets of r examples (Prange's
 * information-set decoding), within the context's work limit. One with a few wrong examples is kept
 * only if shuffled labels would fit as well with a chance below 2^-32, or if repeats of its own
 * input outvote each wrong example. This search may miss a rule; the context's seed guides it.
 *
 * @param ctx      The context.
 * @param examples Bit examples.
 * @param options  The settings, or NULL for the defaults.
 * @param model    Receives the model, which leaves open each output that is not affine.
 * @retval PAC_OK At least one output is affine. See pac_model_linear_spare() for the evidence.
 * @retval PAC_NO None is, or there are no examples. The message names two that conflict, if any do.
 */
PAC_API pac_status pac_model_learn_linear(pac_context *ctx, const pac_examples *examples,
                                          const pac_linear_options *options, pac_model **model);

/**
 * @brief Learn the XOR rules that are the same within each group of inputs, such as a DRAM bank.
 *
 * The output bits of an example only name its group, and two groups may truly be one. The model's
 * outputs are a basis, with light masks, of all such rules that differ between some two groups. A
 * few stray members are found as pac_model_learn_linear() finds wrong examples. Takes O(mn) word
 * operations for m examples of n inputs.
 *
 * @retval PAC_NO        No rule tells any two groups apart.
 * @retval PAC_ERR_LIMIT There are more than 64 inputs.
 */
PAC_API pac_status pac_model_learn_linear_groups(pac_context *ctx, const pac_examples *examples,
                                                 const pac_linear_options *options,
                                                 pac_model **model);

/**
 * @brief The packed mask of an output, or NULL if it is not affine or the model is not linear.
 *
 * Where the examples leave a choice, the mask is 0 at each input that the ones before it settle.
 */
PAC_API const uint64_t *pac_model_linear_mask(const pac_model *model, size_t output);

/** @brief The constant of an output: 0 or 1, or -1 if it has no mask. */
PAC_API int pac_model_linear_constant(const pac_model *model, size_t output);

/**
 * @brief The rank of an output's examples, with the constant as one more input; 0 if it has none.
 *
 * The mask is the only one that fits if this is one more than the number of inputs.
 */
PAC_API size_t pac_model_linear_rank(const pac_model *model, size_t output);

/**
 * @brief The distinct inputs that bear out an output's rule beyond those that fixed it.
 *
 * Random labels fit exactly with a chance of 2 to the minus this. So 0 is no evidence at all.
 */
PAC_API size_t pac_model_linear_spare(const pac_model *model, size_t output);

/** @brief A packed row with 0 for each input that never varied in an output's examples, or NULL. */
PAC_API const uint64_t *pac_model_linear_varied(const pac_model *model, size_t output);

/**
 * @brief The examples that were found wrong, as pac_examples_line_number() numbers them.
 * @param model The model.
 * @param count Receives how many there are.
 */
PAC_API const size_t *pac_model_linear_wrong_lines(const pac_model *model, size_t *count);

PAC_END_DECLS

#endif
