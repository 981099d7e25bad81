/* Making examples from a model's own answers. */
#ifndef PACI_MODEL_LABELLING_H
#define PACI_MODEL_LABELLING_H

#include <paclearn/model.h>

/* Examples in the model's shape, which lack the outputs that it leaves open. */
pac_status paci_label_bits(pac_context *ctx, const pac_model *model, const pac_matrix *inputs,
                           pac_examples **examples);

#endif
