/**
 * @file
 * @brief Learning templates from lines without labels, such as a log.
 *
 * The result is a model of patterns whose labels are T1, T2 and so on, the commonest first. The
 * learner merges lines that differ only in what looks like, or varies like, a value. It is a
 * heuristic with no settings. What it guarantees is that every line that it was given matches some
 * template, in whatever order the lines came, unless there are too many kinds of line to keep.
 */
#ifndef PACLEARN_TEMPLATES_H
#define PACLEARN_TEMPLATES_H

#include <paclearn/base.h>
#include <paclearn/examples.h>
#include <paclearn/model.h>

PAC_BEGIN_DECLS

/** The most templates that one learner adds. They and their examples also take at most 8 MiB. */
#define PAC_MAX_TEMPLATES 10000

/** Takes a stream of lines. Its memory grows with the templates, and not with the lines. */
typedef struct pac_template_learner pac_template_learner;

/**
 * @brief Make a learner.
 *
 * @param ctx     The context.
 * @param base    NULL, or a model of templates to extend. Its templates stay as they are, and each
 *                line that it labels keeps that label. The other lines give new templates.
 * @param learner Receives the learner.
 * @retval PAC_ERR_ARG @p base is another kind of model.
 */
PAC_API pac_status pac_template_learner_new(pac_context *ctx, const pac_model *base,
                                            pac_template_learner **learner);

/** @brief Release a learner. */
PAC_API void pac_template_learner_free(pac_template_learner *learner);

/**
 * @brief Add one line.
 *
 * A line of a common kind costs little more than predicting it. Now and then a call also merges the
 * templates, in time about linear in their number. After a failure the line has not been added and
 * the learner can go on, though some templates may have been merged.
 */
PAC_API pac_status pac_template_learner_add(pac_context *ctx, pac_template_learner *learner,
                                            const char *text, size_t length);

/**
 * @brief Make a model of the lines so far. More lines may be added afterwards.
 *
 * The models of two calls need not agree in their labels; to keep labels, extend the first model.
 * Takes time about linear in the number of templates, and fails as pac_template_learner_add() does.
 *
 * @retval PAC_NO The lines have no structure to find: over a quarter had to be left out.
 */
PAC_API pac_status pac_template_learner_model(pac_context *ctx, pac_template_learner *learner,
                                              pac_model **model);

/**
 * @brief The number of lines that the last model need not match, which is normally 0.
 *
 * Past #PAC_MAX_TEMPLATES, the templates with fewest lines are left out.
 */
PAC_API uint64_t pac_template_learner_left_out(const pac_template_learner *learner);

/**
 * @brief Learn templates from a list of lines, in one call, at the cost of adding each.
 *
 * Examples of #PAC_EXAMPLES_PLAIN give templates. Those of #PAC_EXAMPLES_SIGNED, which must all be
 * positive, give the union of the same patterns, which predicts "1" or "0".
 *
 * @param ctx      The context.
 * @param examples The lines.
 * @param base     NULL, or a model of templates to extend with plain lines.
 * @param model    Receives the model, which matches them all.
 * @retval PAC_NO      The lines have no structure to find.
 * @retval PAC_GAVE_UP They need more than #PAC_MAX_TEMPLATES templates.
 */
PAC_API pac_status pac_model_learn_templates(pac_context *ctx, const pac_examples *examples,
                                             const pac_model *base, pac_model **model);

PAC_END_DECLS

#endif
