/* Ways to show a model of XOR rules. */
#ifndef PACI_FORMAT_LINEAR_VIEWS_H
#define PACI_FORMAT_LINEAR_VIEWS_H

#include <stdio.h>

#include "model/linear_model.h"

/* A summary cuts long lists short. */
void paci_linear_write_text(const pac_model *model, bool summary, FILE *stream);

pac_status paci_linear_write_c(pac_context *ctx, const pac_model *model, FILE *stream);

/* `count` bits of a row from bit `first` on, which is the most significant. Each digit holds `step`
 * of them, 1 or 4, except that the first may hold fewer. */
void paci_write_digits(FILE *stream, const uint64_t *row, size_t first, size_t count, size_t step);

#endif
