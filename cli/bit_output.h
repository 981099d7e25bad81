/* Printing rows of bits. */
#ifndef CLI_BIT_OUTPUT_H
#define CLI_BIT_OUTPUT_H

#include "json.h"

/* Writes `count` characters and no NUL: 0, 1, or ? where `known`, unless it is NULL, has a 0. */
void cli_spell_bits(char *text, const uint64_t *bits, const uint64_t *known, size_t count);

/* One row a line. `known` may be NULL. */
pac_status cli_print_rows(cli_call *call, const pac_matrix *rows, const pac_matrix *known);

/* NULL if memory runs out. */
json_t *cli_json_bits(const uint64_t *bits, const uint64_t *known, size_t count);

/* Rewrites a column's 0s and 1s, which have room for three more characters, in its notation, and
 * returns the new length. A decimal number past 64 bits comes in hexadecimal, after 0x. */
size_t cli_spell_value(char *text, size_t count, pac_notation notation);

#endif
