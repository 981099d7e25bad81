/**
 * @file
 * @brief Examples for a learner: lines of text or rows of bits, with their labels.
 */
#ifndef PACLEARN_EXAMPLES_H
#define PACLEARN_EXAMPLES_H

#include <paclearn/base.h>
#include <paclearn/gf2.h>

PAC_BEGIN_DECLS

/** A list of examples of one kind. */
typedef struct pac_examples pac_examples;

/** What each example holds. */
typedef enum pac_examples_kind {
    PAC_EXAMPLES_BITS = 0,     /**< A row of input bits and a row of output bits. */
    PAC_EXAMPLES_LABELLED = 1, /**< A line and its label. */
    PAC_EXAMPLES_SIGNED = 2,   /**< A line labelled "1" if it is positive and "0" if negative. */
    PAC_EXAMPLES_PLAIN = 3     /**< A line alone; its label is empty. */
} pac_examples_kind;

/** @brief Make an empty list of examples with @p inputs input bits and @p outputs output bits. */
PAC_API pac_status pac_examples_new_bits(pac_context *ctx, size_t inputs, size_t outputs,
                                         pac_examples **examples);

/** @brief Make an empty list of lines, of any kind but #PAC_EXAMPLES_BITS. */
PAC_API pac_status pac_examples_new_text(pac_context *ctx, pac_examples_kind kind,
                                         pac_examples **examples);

/** @brief Make an empty list of the same kind and shape as @p other. */
PAC_API pac_status pac_examples_new_like(pac_context *ctx, const pac_examples *other,
                                         pac_examples **examples);

/** @brief Release a list of examples. */
PAC_API void pac_examples_free(pac_examples *examples);

/** @brief Append one example, given as two packed rows. */
PAC_API pac_status pac_examples_add_bits(pac_context *ctx, pac_examples *examples,
                                         const uint64_t *inputs, const uint64_t *outputs);

/** @brief Append one line with its label, which must suit the list's kind. */
PAC_API pac_status pac_examples_add_text(pac_context *ctx, pac_examples *examples, const char *text,
                                         size_t length, const char *label, size_t label_length);

/** @brief Append example @p index of @p other, another list of the same kind and shape. */
PAC_API pac_status pac_examples_add_from(pac_context *ctx, pac_examples *examples,
                                         const pac_examples *other, size_t index);

/** @brief The kind of the examples. */
PAC_API pac_examples_kind pac_examples_get_kind(const pac_examples *examples);

/** @brief The number of examples. */
PAC_API size_t pac_examples_count(const pac_examples *examples);

/** @brief The input bits, one example a row, or NULL for lines. */
PAC_API const pac_matrix *pac_examples_inputs(const pac_examples *examples);

/** @brief The output bits, one example a row, or NULL for lines. */
PAC_API const pac_matrix *pac_examples_outputs(const pac_examples *examples);

/** @brief The line of example @p index, as pac_strings_get() gives it, or NULL if there is none. */
PAC_API const char *pac_examples_text(const pac_examples *examples, size_t index, size_t *length);

/** @brief The label of line @p index, as pac_strings_get() gives it, or NULL if there is none. */
PAC_API const char *pac_examples_label(const pac_examples *examples, size_t index, size_t *length);

PAC_END_DECLS

#endif
