/* The layout of a list of examples. */
#ifndef PACI_MODEL_EXAMPLES_H
#define PACI_MODEL_EXAMPLES_H

#include <paclearn/examples.h>

#include "base/dictionary.h"
#include "model/shape.h"

struct pac_examples {
    pac_examples_kind kind;

    pac_shape shape;
    pac_matrix *inputs, *outputs;
    pac_matrix *known;    /* NULL while every example gives every output */
    size_t *line_numbers; /* NULL while every example goes by its place */
    size_t line_number_capacity;

    pac_strings lines;
    paci_dictionary labels;
    size_t *line_labels; /* for each line, the number of its label */
    size_t line_label_capacity;
};

#endif
