/* The body of a model of patterns, and how learners build one. */
#ifndef PACI_MODEL_PATTERN_MODEL_H
#define PACI_MODEL_PATTERN_MODEL_H

#include <paclearn/pattern_model.h>

#include "base/dictionary.h"
#include "model/model.h"
#include "pattern/match.h"

typedef struct paci_rule {
    pac_pattern pattern;
    size_t label;        /* its number in the model's labels */
    uint64_t lines;      /* the training lines that it answered for */
    pac_strings example; /* none, or one line that it matches */
    pac_strings *values; /* NULL, or for each variable a few distinct values, for sampling */
    size_t observed;
} paci_rule;

/* A training line that looks mislabelled. */
typedef struct paci_suspect {
    uint64_t example;     /* its place among the examples, from 0 */
    size_t given, likely; /* numbers in the model's labels */
    uint64_t twin;        /* the same line with the likely label, from 1; or 0 if there is none */
} paci_suspect;

/* All zeros is an empty one. Rules keep their order, which settles the last tie in a match. */
typedef struct paci_pattern_model {
    paci_rule *rules;
    size_t rule_count, rule_capacity;
    paci_dictionary labels;
    paci_suspect *suspects;
    size_t suspect_capacity;
    pac_strings suspect_lines;
    uint64_t negatives; /* the negative examples that a union learned from */
    pac_match match;    /* only while it is being built */
    pac_pattern_set *set;
} paci_pattern_model;

/* Appends a copy of the pattern. A union's label is "1". */
pac_status paci_pattern_model_add(pac_context *ctx, paci_pattern_model *body,
                                  const pac_pattern *pattern, paci_text label, uint64_t lines);

/* Offers a line that the rule matches, as its example and for its values; counts nothing. Cheap
 * enough to call for every training line. */
pac_status paci_pattern_model_observe(pac_context *ctx, paci_pattern_model *body, size_t rule,
                                      paci_text line);

/* Keeps one more value of a variable. */
pac_status paci_rule_add_value(pac_context *ctx, paci_rule *rule, size_t variable, paci_text value);

/* Appends a rule of another model, with its label, count, example and values. */
pac_status paci_pattern_model_add_from(pac_context *ctx, paci_pattern_model *body,
                                       const paci_pattern_model *other, size_t rule);

/* Its twin starts as 0, and may be set afterwards. */
pac_status paci_pattern_model_add_suspect(pac_context *ctx, paci_pattern_model *body,
                                          uint64_t example, paci_text line, paci_text given,
                                          paci_text likely);

/* Names the variables, and compiles the model. Leaves `body` empty, even on failure. */
pac_status paci_pattern_model_finish(pac_context *ctx, paci_pattern_model *body,
                                     pac_examples_kind kind, pac_model **model);

void paci_pattern_model_release(paci_pattern_model *body);

/* NULL for a model of bits. */
const paci_pattern_model *paci_pattern_model_of(const pac_model *model);

static inline paci_text paci_rule_label(const paci_pattern_model *body, size_t rule)
{
    return paci_strings_at(&body->labels.keys, body->rules[rule].label);
}

/* The model's side of pac_model_sample(). */
pac_status paci_pattern_model_sample(pac_context *ctx, const pac_model *model, size_t count,
                                     pac_random *random, pac_examples **examples);

#endif
