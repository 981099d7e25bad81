/* Seven products of half the size in place of eight, for very large factors. */
#ifndef PACI_GF2_STRASSEN_H
#define PACI_GF2_STRASSEN_H

#include "gf2/engine.h"

/* The spare words that a product of this size can put to use. */
size_t paci_strassen_words(const pac_context *ctx, size_t rows, size_t depth, size_t columns);

/* sum += a * b, where the sum overlaps neither factor. It halves for as long as that pays and the
 * engine's spare words suffice, unless other workers are at work and might want them too. */
void paci_strassen(paci_worker worker, const pac_matrix *sum, const pac_matrix *a,
                   const pac_matrix *b);

#endif
