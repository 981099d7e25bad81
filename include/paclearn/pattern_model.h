/**
 * @file
 * @brief Models made of patterns.
 *
 * pac_model_examples_kind() tells three uses apart. A model of #PAC_EXAMPLES_LABELLED is a
 * classifier. One of #PAC_EXAMPLES_SIGNED is a union, whose patterns all have the label "1". One of
 * #PAC_EXAMPLES_PLAIN holds templates, each with a label that the learner gave it.
 */
#ifndef PACLEARN_PATTERN_MODEL_H
#define PACLEARN_PATTERN_MODEL_H

#include <paclearn/base.h>
#include <paclearn/model.h>
#include <paclearn/pattern.h>

PAC_BEGIN_DECLS

/**
 * @brief Label a line by the most specific pattern that matches it.
 *
 * A union answers "0" when none does. Where templates have been extended, the earlier ones answer
 * first. Costs what pac_pattern_set_match() does.
 *
 * @param ctx          The context.
 * @param model        A model of patterns.
 * @param text         The line.
 * @param length       Its length.
 * @param match        Receives the pattern and its values. With NULL, the call may allocate.
 * @param label        Receives the label, which a NUL follows.
 * @param label_length Receives its length, unless it is NULL.
 * @retval PAC_NO      The line is unknown: no pattern of a classifier or of templates matches.
 * @retval PAC_GAVE_UP The work limit came first.
 */
PAC_API pac_status pac_model_predict_text(pac_context *ctx, const pac_model *model,
                                          const char *text, size_t length, pac_match *match,
                                          const char **label, size_t *label_length);

/** @brief The model's patterns, or NULL for a model of bits. */
PAC_API const pac_pattern_set *pac_model_patterns(const pac_model *model);

/** @brief The label of pattern @p index, as pac_strings_get() gives it; NULL past the end. */
PAC_API const char *pac_model_pattern_label(const pac_model *model, size_t index, size_t *length);

/** @brief The number of training lines that pattern @p index answered for; 0 past the end. */
PAC_API uint64_t pac_model_pattern_lines(const pac_model *model, size_t index);

/**
 * @brief Training line @p index among those that look mislabelled, or NULL past the last.
 *
 * @param model    The model.
 * @param index    From 0.
 * @param length   Receives the line's length, unless it is NULL.
 * @param example  Receives its place among the training examples, from 0, unless it is NULL.
 */
PAC_API const char *pac_model_suspect(const pac_model *model, size_t index, size_t *length,
                                      uint64_t *example);

PAC_END_DECLS

#endif
