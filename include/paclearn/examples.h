/**
 * @file
 * @brief Examples for a learner: lines of text or rows of bits, with their labels.
 */
#ifndef PACLEARN_EXAMPLES_H
#define PACLEARN_EXAMPLES_H

#include <paclearn/base.h>
#include <paclearn/gf2.h>

PAC_BEGIN_DECLS

/**
 * The columns of bit examples, in the order of their file. A model keeps those that it learned
 * from, to show its rule in their terms and to read later files in the same way.
 *
 * A row of input bits is the input columns side by side, and likewise for outputs. A number is laid
 * out as it is written: its most significant bit comes first.
 */
typedef struct pac_shape pac_shape;

/** What a column is for. */
typedef enum pac_role {
    PAC_ROLE_INPUT = 0,  /**< Its bits are inputs. */
    PAC_ROLE_OUTPUT = 1, /**< Its bits are outputs. */
    PAC_ROLE_IGNORED = 2 /**< It only takes up a place in the file. */
} pac_role;

/** How a column is written. */
typedef enum pac_notation {
    PAC_NOTATION_BITS = 0,     /**< One bit, or a string of them. */
    PAC_NOTATION_BINARY = 1,   /**< A whole number in binary. */
    PAC_NOTATION_DECIMAL = 2,  /**< A whole number in decimal. */
    PAC_NOTATION_HEX = 3,      /**< A whole number in hexadecimal, after 0x. */
    PAC_NOTATION_BARE_HEX = 4, /**< A whole number in hexadecimal, with or without 0x. */
    PAC_NOTATION_BYTES = 5     /**< Bytes of a packet; the width is a multiple of 8. */
} pac_notation;

/** The most input bits, and the most output bits, that a shape may have. */
#define PAC_MAX_BITS ((size_t)1 << 26)

/** @brief Make a shape with no columns. */
PAC_API pac_status pac_shape_new(pac_context *ctx, pac_shape **shape);

/** @brief Release a shape. */
PAC_API void pac_shape_free(pac_shape *shape);

/**
 * @brief Append a column of @p width bits. Its name may be empty.
 * @retval PAC_ERR_LIMIT The shape would have more than #PAC_MAX_BITS inputs or outputs.
 */
PAC_API pac_status pac_shape_add(pac_context *ctx, pac_shape *shape, pac_role role,
                                 pac_notation notation, size_t width, const char *name,
                                 size_t length);

/** @brief The number of columns, which is 0 for plain rows of bits. */
PAC_API size_t pac_shape_columns(const pac_shape *shape);

/** @brief The role of a column; #PAC_ROLE_IGNORED past the last. */
PAC_API pac_role pac_shape_role(const pac_shape *shape, size_t column);

/** @brief The notation of a column; #PAC_NOTATION_BITS past the last. */
PAC_API pac_notation pac_shape_notation(const pac_shape *shape, size_t column);

/** @brief The number of bits in a column; 0 past the last. */
PAC_API size_t pac_shape_width(const pac_shape *shape, size_t column);

/** @brief The name of a column, as pac_strings_get() gives it. */
PAC_API const char *pac_shape_name(const pac_shape *shape, size_t column, size_t *length);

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

/** @brief Make an empty list of bit examples with the columns of @p shape. */
PAC_API pac_status pac_examples_new_shaped(pac_context *ctx, const pac_shape *shape,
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

/**
 * @brief Append one example that may lack some outputs, and say where it came from.
 *
 * @param ctx      The context.
 * @param examples A list of bit examples.
 * @param inputs   A packed row.
 * @param outputs  A packed row.
 * @param known    A packed row with 0 for each output that the example does not give, or NULL if
 *                 it gives them all.
 * @param line     The number that reports call it by, or 0 for its place in the list, from 1.
 */
PAC_API pac_status pac_examples_add_row(pac_context *ctx, pac_examples *examples,
                                        const uint64_t *inputs, const uint64_t *outputs,
                                        const uint64_t *known, size_t line);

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

/**
 * @brief Which outputs each example gives, or NULL if all give them all.
 *
 * An output that is not given is 0 both here and in pac_examples_outputs().
 */
PAC_API const pac_matrix *pac_examples_known(const pac_examples *examples);

/** @brief The columns of bit examples, or NULL for lines. */
PAC_API const pac_shape *pac_examples_shape(const pac_examples *examples);

/** @brief The line that example @p index came from, or else its place in the list, from 1. */
PAC_API size_t pac_examples_line_number(const pac_examples *examples, size_t index);

/** @brief The line of example @p index, as pac_strings_get() gives it, or NULL if there is none. */
PAC_API const char *pac_examples_text(const pac_examples *examples, size_t index, size_t *length);

/** @brief The label of line @p index, as pac_strings_get() gives it, or NULL if there is none. */
PAC_API const char *pac_examples_label(const pac_examples *examples, size_t index, size_t *length);

PAC_END_DECLS

#endif
