/* From labelled lines to a model of patterns that gives each of them its label back. */
#include "base/context.h"
#include "cover/classifier.h"
#include "model/examples.h"
#include "model/pattern_model.h"

#define NO_RULE SIZE_MAX

/* The learned patterns of all labels, and how they answer the training lines. */
typedef struct review {
    pac_context *ctx;
    const pac_examples *examples;
    const paci_corpus *corpus;
    size_t negative; /* the label of a union's negatives, or PACI_NO_LABEL */
    pac_pattern **patterns;
    size_t *labels;
    uint64_t *weights; /* of the lines that each pattern answers rightly */
    size_t count;
    size_t *answers; /* for each line, a pattern or NO_RULE */
    paci_pattern_model body;
} review;

static paci_text label_text(const review *r, size_t label)
{
    return paci_strings_at(&r->examples->labels.keys, label);
}

static bool is_answered_rightly(const review *r, size_t line)
{
    return r->answers[line] != NO_RULE && r->labels[r->answers[line]] == r->corpus->labels[line];
}

static pac_status gather_patterns(review *r, const paci_pool *pools)
{
    size_t total = 0;
    for (size_t label = 0; label < r->corpus->label_count; label++)
        total += pools[label].count;
    r->patterns = paci_allocate(r->ctx, total, sizeof *r->patterns);
    r->labels = paci_allocate(r->ctx, total, sizeof *r->labels);
    r->weights = paci_allocate_zeroed(r->ctx, total, sizeof *r->weights);
    r->answers = paci_allocate(r->ctx, r->corpus->lines.count, sizeof *r->answers);
    if (!r->patterns || !r->labels || !r->weights || !r->answers)
        return PAC_ERR_NOMEM;
    for (size_t label = 0; label < r->corpus->label_count; label++) {
        for (size_t i = 0; i < pools[label].count; i++) {
            r->patterns[r->count] = &pools[label].candidates[i].pattern;
            r->labels[r->count++] = label;
        }
    }
    return PAC_OK;
}

static pac_status answer_line(review *r, const pac_pattern_set *set, size_t line,
                              paci_pruner *pruner)
{
    const paci_text text = paci_corpus_line(r->corpus, line);
    const pac_status status = r->corpus->labels[line] == r->negative
                                  ? PAC_NO
                                  : paci_set_match(r->ctx, set, text, &pruner->match);
    if (status != PAC_OK && status != PAC_NO && status != PAC_GAVE_UP)
        return status;
    r->answers[line] = status == PAC_OK ? pruner->match.index : NO_RULE;
    if (is_answered_rightly(r, line))
        r->weights[r->answers[line]] += r->corpus->weights[line];
    return paci_pruner_spend(pruner, 1 + text.length);
}

static pac_status answer_lines(review *r, paci_pruner *pruner)
{
    pac_pattern_set *set = NULL;
    pac_status status = pac_pattern_set_new(r->ctx, r->patterns, r->count, &set);
    for (size_t line = 0; status == PAC_OK && line < r->corpus->lines.count; line++)
        status = answer_line(r, set, line, pruner);
    pac_pattern_set_free(set);
    return status;
}

/* Leaves out the patterns that answer no line rightly, which changes no right answer. */
static pac_status add_patterns(review *r)
{
    size_t *rules = paci_allocate(r->ctx, r->count, sizeof *rules);
    pac_status status = rules ? PAC_OK : PAC_ERR_NOMEM;
    for (size_t i = 0; status == PAC_OK && i < r->count; i++) {
        rules[i] = r->body.rule_count;
        if (r->weights[i])
            status = paci_pattern_model_add(r->ctx, &r->body, r->patterns[i],
                                            label_text(r, r->labels[i]), r->weights[i]);
    }
    for (size_t line = 0; status == PAC_OK && line < r->corpus->lines.count; line++)
        if (is_answered_rightly(r, line))
            status = paci_pattern_model_observe(r->ctx, &r->body, rules[r->answers[line]],
                                                paci_corpus_line(r->corpus, line));
    paci_free(rules);
    return status;
}

static pac_status add_constant(review *r, size_t line, pac_pattern *room)
{
    paci_pattern_clear(room);
    PACI_TRY(paci_pattern_add_constants(r->ctx, room, paci_corpus_line(r->corpus, line)));
    PACI_TRY(paci_pattern_model_add(r->ctx, &r->body, room, label_text(r, r->corpus->labels[line]),
                                    r->corpus->weights[line]));
    return paci_progress(r->ctx, "keeping single lines", line, r->corpus->lines.count);
}

/* A pattern without variables beats every other, so these lines get their own labels back. */
static pac_status add_constants(review *r)
{
    pac_pattern room = {0};
    pac_status status = PAC_OK;
    for (size_t line = 0; status == PAC_OK && line < r->corpus->lines.count; line++)
        if (r->corpus->labels[line] != r->negative && !is_answered_rightly(r, line))
            status = add_constant(r, line, &room);
    paci_pattern_release(&room);
    return status;
}

/* `firsts` holds, for each line, the first example that gave it its label, from 1. */
static pac_status add_suspect(review *r, size_t example, const size_t *firsts)
{
    const size_t line = r->corpus->line_of_example[example];
    const size_t given = r->examples->line_labels[example];
    const bool outvoted = given != r->corpus->labels[line];
    if (!outvoted && (r->answers[line] == NO_RULE || is_answered_rightly(r, line)))
        return PAC_OK;
    const size_t likely = outvoted ? r->corpus->labels[line] : r->labels[r->answers[line]];
    PACI_TRY(paci_pattern_model_add_suspect(
        r->ctx, &r->body, pac_examples_line_number(r->examples, example) - 1,
        paci_corpus_line(r->corpus, line), label_text(r, given), label_text(r, likely)));
    r->body.suspects[r->body.suspect_lines.count - 1].twin = outvoted ? firsts[line] : 0;
    return PAC_OK;
}

static pac_status add_suspects(review *r)
{
    const size_t count = r->examples->lines.count;
    size_t *firsts = paci_allocate_zeroed(r->ctx, r->corpus->lines.count, sizeof *firsts);
    if (!firsts)
        return PAC_ERR_NOMEM;
    for (size_t example = count; example-- > 0;) {
        const size_t line = r->corpus->line_of_example[example];
        if (r->examples->line_labels[example] == r->corpus->labels[line])
            firsts[line] = pac_examples_line_number(r->examples, example);
        r->body.negatives += r->examples->line_labels[example] == r->negative;
    }
    pac_status status = PAC_OK;
    for (size_t example = 0; status == PAC_OK && example < count; example++)
        status = add_suspect(r, example, firsts);
    paci_free(firsts);
    return status;
}

static size_t find_label(const pac_examples *examples, const char *name)
{
    const size_t label = paci_dictionary_find(&examples->labels, paci_text_of(name));
    return label == PACI_ABSENT ? PACI_NO_LABEL : label;
}

static pac_status learn(review *r, paci_corpus *corpus, paci_classifier *classifier,
                        pac_model **model)
{
    const pac_examples *examples = r->examples;
    const bool is_union = examples->kind == PAC_EXAMPLES_SIGNED;
    r->negative = is_union ? find_label(examples, "0") : PACI_NO_LABEL;
    const paci_labelled_lines given = {&examples->lines, examples->line_labels,
                                       examples->labels.keys.count, .veto = r->negative};
    PACI_TRY(paci_corpus_fill(r->ctx, &given, corpus));
    PACI_TRY(is_union ? paci_learn_union(classifier, find_label(examples, "1"))
                      : paci_learn_classifier(classifier));
    PACI_TRY(gather_patterns(r, classifier->pools));
    PACI_TRY(answer_lines(r, &classifier->pruner));
    PACI_TRY(add_patterns(r));
    PACI_TRY(add_constants(r));
    PACI_TRY(add_suspects(r));
    return paci_pattern_model_finish(r->ctx, &r->body, examples->kind, model);
}

pac_status pac_model_learn_patterns(pac_context *ctx, const pac_examples *examples,
                                    const pac_cover_options *options, pac_model **model)
{
    if (!examples || !model)
        return PACI_NULL_ARGUMENT(ctx);
    if (examples->kind != PAC_EXAMPLES_LABELLED && examples->kind != PAC_EXAMPLES_SIGNED)
        return PACI_FAIL(ctx, PAC_ERR_ARG, "patterns are learned from labelled or signed lines");
    if (!examples->lines.count)
        return PACI_FAIL(ctx, PAC_NO, "there are no examples to learn from");
    paci_corpus corpus = {0};
    paci_classifier classifier = {{.ctx = ctx, .corpus = &corpus},
                                  .options = paci_cover_settings(options)};
    review r = {ctx, examples, .corpus = &corpus};
    const pac_status status = learn(&r, &corpus, &classifier, model);
    paci_pattern_model_release(&r.body);
    paci_free(r.answers);
    paci_free(r.weights);
    paci_free(r.labels);
    paci_free(r.patterns);
    paci_classifier_release(&classifier);
    paci_corpus_release(&corpus);
    return status;
}
