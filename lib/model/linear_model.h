/* The body of a model of XOR rules. */
#ifndef PACI_MODEL_LINEAR_MODEL_H
#define PACI_MODEL_LINEAR_MODEL_H

#include "model/affine_span.h"
#include "model/model.h"

/* The examples behind some of the outputs. There is one set unless examples lack outputs. */
typedef struct paci_example_set {
    size_t rows, distinct;
    size_t rank; /* with the constant */
    paci_affine_span span;
} paci_example_set;

typedef struct paci_linear_output {
    size_t set;
    bool affine, constant;
    size_t spare;
    size_t wrong; /* rows; if it is not affine, those that the nearest rule would need, or 0 */
    size_t conflict[2]; /* two lines with one input that differ in this output, or zeros */
} paci_linear_output;

typedef struct paci_line_list {
    size_t *lines;
    size_t count, capacity;
} paci_line_list;

typedef struct paci_linear {
    paci_example_set *sets;
    size_t set_count, set_capacity;
    paci_linear_output *outputs;
    size_t output_capacity;
    pac_matrix *masks; /* a row for each output; zeros if it is not affine */
    paci_line_list wrong;
    paci_line_list doubtful; /* they contradict each other, and no others decide between them */
} paci_linear;

/* Makes a model whose body, which is then its own, has no sets and no outputs yet. */
pac_status paci_linear_model_new(pac_context *ctx, const pac_shape *shape, pac_model **model);

/* Each appends one of zeros. Its place lasts until the next of its kind is added. */
pac_status paci_linear_add_set(pac_context *ctx, paci_linear *linear, paci_example_set **set);
pac_status paci_linear_add_output(pac_context *ctx, paci_linear *linear);

pac_status paci_line_list_add(pac_context *ctx, paci_line_list *list, size_t line);

size_t paci_linear_count_affine(const paci_linear *linear);

#endif
