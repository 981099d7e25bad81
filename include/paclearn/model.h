/**
 * @file
 * @brief One face for everything that a learner returns.
 */
#ifndef PACLEARN_MODEL_H
#define PACLEARN_MODEL_H

#include <paclearn/base.h>
#include <paclearn/examples.h>
#include <paclearn/gf2.h>

PAC_BEGIN_DECLS

/** A learned rule, with the evidence for it. */
typedef struct pac_model pac_model;

/** The form of a model's rule. */
typedef enum pac_model_kind {
    PAC_MODEL_PATTERNS = 0, /**< Patterns over lines of text. */
    PAC_MODEL_LINEAR = 1,   /**< Output bits that are XORs of input bits. */
    PAC_MODEL_WIDTH2 = 2    /**< Output bits learned as width-2 branching programs. */
} pac_model_kind;

/** A learner: makes a model from @p examples, or returns #PAC_NO if none fits. */
typedef pac_status (*pac_learn_fn)(pac_context *ctx, void *data, const pac_examples *examples,
                                   pac_model **model);

/** @brief Release a model. */
PAC_API void pac_model_free(pac_model *model);

/** @brief The form of the model's rule. */
PAC_API pac_model_kind pac_model_get_kind(const pac_model *model);

/** @brief The kind of examples that the model learned from and is tested on. */
PAC_API pac_examples_kind pac_model_examples_kind(const pac_model *model);

/** @brief The number of input bits, or 0 for a model of text. */
PAC_API size_t pac_model_inputs(const pac_model *model);

/** @brief The number of output bits, or 0 for a model of text. */
PAC_API size_t pac_model_outputs(const pac_model *model);

/**
 * @brief Predict the output bits for each row of @p inputs.
 *
 * A row takes time linear in the size of the model, at the speed of a matrix product.
 *
 * @param ctx     The context.
 * @param model   A model of bits.
 * @param inputs  One input a row.
 * @param outputs Receives one row of output bits for each input.
 * @param known   Receives a matrix of the same shape, with 0 where the examples left the bit open.
 *                Such a bit is 0 in @p outputs. If @p known is NULL, an open bit fails the call.
 * @retval PAC_NO @p known is NULL and some bit is open.
 */
PAC_API pac_status pac_model_predict_bits(pac_context *ctx, const pac_model *model,
                                          const pac_matrix *inputs, pac_matrix **outputs,
                                          pac_matrix **known);

/**
 * @brief pac_model_predict_bits() for one packed row, into packed rows that the caller has.
 *
 * For many rows, one matrix costs far less than a call for each.
 */
PAC_API pac_status pac_model_predict_row(pac_context *ctx, const pac_model *model,
                                         const uint64_t *inputs, uint64_t *outputs,
                                         uint64_t *known);

/** @brief Draw @p count examples with the model's labels, at about the cost of predicting them. */
PAC_API pac_status pac_model_sample(pac_context *ctx, const pac_model *model, size_t count,
                                    pac_random *random, pac_examples **examples);

PAC_END_DECLS

#endif
