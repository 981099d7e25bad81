/* A model whose output bits are each a list of pieces. */
#ifndef PACI_MODEL_WIDTH2_MODEL_H
#define PACI_MODEL_WIDTH2_MODEL_H

#include "base/dictionary.h"
#include "model/model.h"
#include "program/pieces.h"

/* A way to read a row as a program's input. */
typedef struct paci_reading {
    paci_layout layout;
    paci_order order;
} paci_reading;

typedef struct paci_width2_rule {
    paci_reading reading;
    pac_pieces *pieces; /* its stages are the layout's positions, whatever the order */
    size_t held_out, held_out_errors; /* if the reading was a guess */
    bool unsupported;                 /* random labels would have fitted too */
    paci_dictionary seen; /* unless it is empty, the only packed inputs with an answer */
} paci_width2_rule;

typedef struct paci_width2 {
    paci_width2_rule *rules;
    size_t count, capacity;
    uint64_t term_bits; /* that all the pieces take */
} paci_width2;

/* With no rules yet. */
pac_status paci_width2_model_new(pac_context *ctx, const pac_shape *shape, pac_model **model);

/* The new rule is all zeros. */
pac_status paci_width2_add_rule(pac_context *ctx, paci_width2 *body, paci_width2_rule **rule);

/* Counts so many more pieces like these against the limit on a model's size. */
pac_status paci_width2_count_pieces(pac_context *ctx, paci_width2 *body, const pac_pieces *like,
                                    size_t count);

pac_status paci_width2_add_seen(pac_context *ctx, paci_width2_rule *rule, const uint64_t *input,
                                size_t bits);

/* The number of operands must divide the number of inputs. */
static inline paci_layout paci_operand_layout(size_t inputs, size_t operands, bool interleaved)
{
    return (paci_layout){inputs / operands, (size_t)1 << operands, interleaved && operands > 1};
}

typedef struct paci_reading_name {
    char text[64];
} paci_reading_name;

/* Such as "file order" or "2 operands in reverse order". */
paci_reading_name paci_name_reading(paci_reading reading);

#endif
