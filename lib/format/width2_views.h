/* What the file and the views of a width-2 model share. */
#ifndef PACI_FORMAT_WIDTH2_VIEWS_H
#define PACI_FORMAT_WIDTH2_VIEWS_H

#include <stdio.h>

#include "model/width2_model.h"

/* How to spell the inputs of a rule. */
typedef struct paci_spelling {
    FILE *stream;
    paci_layout layout;
    const pac_shape *names; /* if not NULL, inputs go by their names */
    int (*write_name)(const char *name, FILE *stream);
    const char *before, *after; /* otherwise by their numbers, between these */
    const char *equals, *both;  /* in a test */
} paci_spelling;

void paci_spell_input(const paci_spelling *spelling, size_t position, size_t operand);

/* Such as "x3=1 and x7=0". */
void paci_spell_test(const paci_spelling *spelling, const paci_piece *piece);

/* Such as "x3" or "x3&x7". */
void paci_spell_term(const paci_spelling *spelling, size_t term);

/* One of the inputs that a rule has seen, as 0s and 1s in file order. */
void paci_write_seen(FILE *stream, const paci_width2_rule *rule, size_t index, size_t bits,
                     const char *separator);

pac_status paci_width2_write_text(pac_context *ctx, const pac_model *model, bool whole,
                                  FILE *stream);
pac_status paci_width2_write_dot(pac_context *ctx, const pac_model *model, FILE *stream);
void paci_width2_write_c(const pac_model *model, FILE *stream);

#endif
