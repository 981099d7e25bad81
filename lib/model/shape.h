/* The columns of bit examples, which a model keeps from the examples that it learned from. */
#ifndef PACI_MODEL_SHAPE_H
#define PACI_MODEL_SHAPE_H

#include <paclearn/base.h>

/* All zeros is the shape of text. */
typedef struct paci_shape {
    size_t inputs, outputs;
} paci_shape;

pac_status paci_shape_copy(pac_context *ctx, const paci_shape *shape, paci_shape *copy);
void paci_shape_release(paci_shape *shape);

#endif
