/* The settings of the learners of XOR rules. */
#ifndef PACI_MODEL_LINEAR_OPTIONS_H
#define PACI_MODEL_LINEAR_OPTIONS_H

#include <paclearn/linear.h>

/* How many of so many rows may be wrong. The options may be NULL. */
size_t paci_most_wrong(const pac_linear_options *options, size_t rows);

#endif
