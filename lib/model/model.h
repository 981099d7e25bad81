/* The frame around each kind of model. */
#ifndef PACI_MODEL_MODEL_H
#define PACI_MODEL_MODEL_H

#include <paclearn/certify.h>
#include <paclearn/model.h>

#include "model/shape.h"

/* Arguments have been checked when these are called. */
typedef struct paci_model_class {
    pac_model_kind kind;
    void (*free_body)(void *body);
    /* NULL for text. `outputs` comes as zeros and `known` as ones. */
    pac_status (*predict_bits)(pac_context *ctx, const pac_model *model, const pac_matrix *inputs,
                               pac_matrix *outputs, pac_matrix *known);
    /* Makes the list too. */
    pac_status (*sample)(pac_context *ctx, const pac_model *model, size_t count, pac_random *random,
                         pac_examples **examples);
} paci_model_class;

struct pac_model {
    const paci_model_class *type;
    pac_examples_kind examples_kind;
    pac_shape shape;
    void *body;
    pac_certificate *certificate;
    bool edited; /* its file had a certificate, for some other rule */
};

/* Takes over `body`, even on failure, and copies `shape`, which is NULL for text. */
pac_status paci_model_new(pac_context *ctx, const paci_model_class *type,
                          pac_examples_kind examples_kind, const pac_shape *shape, void *body,
                          pac_model **model);

/* Takes over the certificate. Whatever changes a model's rule must pass NULL. */
void paci_model_set_certificate(pac_model *model, pac_certificate *certificate);

#endif
