/* The bits and whole numbers in the cells of a table. */
#ifndef CLI_CELL_VALUE_H
#define CLI_CELL_VALUE_H

#include "table.h"

enum {
    CLI_MAX_NUMBER_BITS = 1 << 16
};

typedef struct cli_number_value {
    size_t bits;    /* without leading zeros */
    size_t digits;  /* as written */
    unsigned radix; /* as read */
    bool prefixed;  /* by 0x or 0b */
    bool padded;    /* with leading zeros */
    bool binary_digits;
    uint32_t limbs[CLI_MAX_NUMBER_BITS / 32 + 1]; /* lowest first */
} cli_number_value;

/* Reads a number in the radix that its prefix gives, or else in `radix`. True, yes and 1.0 are 1.
 * Returns NULL, or the end of a sentence that starts with the cell. */
const char *cli_cell_number(cli_cell cell, unsigned radix, cli_number_value *number);

/* For a number of at most 64 bits. */
static inline uint64_t cli_number_word(const cli_number_value *number)
{
    return (number->bits ? number->limbs[0] : 0) |
           (number->bits > 32 ? (uint64_t)number->limbs[1] << 32 : 0);
}

/* Empty, "?" or "-". */
bool cli_cell_is_missing(cli_cell cell);

/* Whether every byte is in `set`. */
bool cli_cell_is_made_of(cli_cell cell, const char *set);

/* Whether it is a value, or a mistyped one, rather than a name. A word that starts with a letter
 * needs `least_hex` hexadecimal digits. */
bool cli_cell_looks_like_value(cli_cell cell, size_t least_hex);

#endif
