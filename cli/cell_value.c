#include "cell_value.h"

#include <stdlib.h>
#include <string.h>

enum {
    REAL_SIZE = 48,
    EXACT_DIGITS = 15 /* of a double */
};

static const char hex_digits[] = "0123456789abcdefABCDEF";
static const char not_a_number[] = "is not a bit or a whole number; --ignore leaves a column out";

bool cli_cell_is_made_of(cli_cell cell, const char *set)
{
    for (size_t i = 0; i < cell.length; i++)
        if (!cell.bytes[i] || !strchr(set, cell.bytes[i]))
            return false;
    return true;
}

bool cli_cell_is_missing(cli_cell cell)
{
    return !cell.length || (cell.length == 1 && (cell.bytes[0] == '?' || cell.bytes[0] == '-'));
}

/* 0 or 1, or -1 for any other word. */
static int truth_of(cli_cell cell)
{
    static const char *const words[] = {"false", "true", "no", "yes"};
    for (int i = 0; i < 4; i++)
        if (cli_cell_is(cell, cli_cell_of(words[i])))
            return i % 2;
    return -1;
}

/* Huge for any other byte. Branches would be mispredicted at every third hexadecimal digit. */
static unsigned digit_value(char byte)
{
    static const unsigned char one_more[256] = {
        ['0'] = 1, 2,  3,  4,  5,  6,          7,  8,  9,  10, ['A'] = 11,
        12,        13, 14, 15, 16, ['a'] = 11, 12, 13, 14, 15, 16,
    };
    return one_more[(unsigned char)byte] - 1U;
}

bool cli_cell_looks_like_value(cli_cell cell, size_t least_hex)
{
    if (!cell.length || memchr(cell.bytes, ' ', cell.length))
        return false;
    return digit_value(cell.bytes[0]) < 10 || cell.bytes[0] == '-' || cell.bytes[0] == '?' ||
           truth_of(cell) >= 0 ||
           (cell.length >= least_hex && cli_cell_is_made_of(cell, hex_digits));
}

static void measure(cli_number_value *number, size_t limbs)
{
    while (limbs && !number->limbs[limbs - 1])
        limbs--;
    number->bits = limbs ? 32 * limbs - (size_t)__builtin_clz(number->limbs[limbs - 1]) : 0;
}

/* The digits are valid, and no more than the limit. */
static void convert(cli_cell digits, cli_number_value *number)
{
    size_t limbs = 0;
    for (size_t at = 0; at < digits.length;) {
        uint64_t scale = 1;
        uint64_t carry = 0;
        for (; at < digits.length && scale <= UINT32_MAX / 16; at++, scale *= number->radix)
            carry = carry * number->radix + digit_value(digits.bytes[at]);
        for (size_t i = 0; i < limbs; i++, carry >>= 32)
            number->limbs[i] = (uint32_t)(carry += number->limbs[i] * scale);
        if (carry)
            number->limbs[limbs++] = (uint32_t)carry;
    }
    measure(number, limbs);
}

/* NumPy and spreadsheets write whole numbers as 15.0 and 1.500000000000000000e+01. */
static const char *read_real(cli_cell cell, cli_number_value *number)
{
    char text[REAL_SIZE] = "";
    if (cell.length >= sizeof text || !cli_cell_is_made_of(cell, "0123456789.eE+"))
        return not_a_number;
    memcpy(text, cell.bytes, cell.length);
    char *end = NULL;
    const double real = strtod(text, &end);
    if (*end || real > 1e300 || (real < 1e15 && real != (double)(uint64_t)real))
        return not_a_number;
    const char *point = strchr(text, '.');
    if (real > 0 && point && strlen(point) == 4 && !strpbrk(point, "eE"))
        return "may have a decimal point or a thousands separator; write it without";
    char whole[REAL_SIZE];
    const int length = snprintf(whole, sizeof whole, "%.0f", real);
    if (length > EXACT_DIGITS || (size_t)length + (point != NULL) > strcspn(text, "eE"))
        return "has been rounded; save the column as text or as whole numbers";
    number->digits = (size_t)length;
    number->binary_digits = real < 2;
    number->padded = false;
    convert(cli_cell_of(whole), number);
    return NULL;
}

static const char *read_other(cli_cell cell, cli_number_value *number)
{
    const int truth = truth_of(cell);
    if (truth >= 0) {
        number->digits = 1;
        number->binary_digits = true;
        number->limbs[0] = (uint32_t)truth;
        measure(number, 1);
        return NULL;
    }
    if (cli_cell_is_made_of(cell, hex_digits) && number->radix == 10)
        return "is not decimal; for hexadecimal without 0x, name the column with --hex, and for "
               "packets give --check-bytes";
    return number->radix == 10 ? read_real(cell, number) : not_a_number;
}

const char *cli_cell_number(cli_cell cell, unsigned radix, cli_number_value *number)
{
    const int mark = cell.length > 2 && cell.bytes[0] == '0' ? cell.bytes[1] | 0x20 : 0;
    number->prefixed = mark == 'x' || (mark == 'b' && radix != 16);
    number->radix = !number->prefixed ? radix : mark == 'x' ? 16 : 2;
    const size_t skipped = number->prefixed ? 2 : 0;
    const cli_cell digits = {cell.bytes + skipped, cell.length - skipped};
    if (!digits.length)
        return "is empty";
    unsigned highest = 0;
    uint64_t value = 0; /* right if it has not overflowed */
    const unsigned base = number->radix;
    for (size_t i = 0; i < digits.length; i++) {
        const unsigned digit = digit_value(digits.bytes[i]);
        highest = digit > highest ? digit : highest;
        value = value * base + digit;
    }
    number->digits = digits.length;
    number->padded = digits.length > 1 && digits.bytes[0] == '0';
    number->binary_digits = highest < 2;
    if (highest >= number->radix)
        return number->prefixed ? not_a_number : read_other(cell, number);
    if (digits.length > CLI_MAX_NUMBER_BITS / (number->radix == 2 ? 1 : 4))
        return "is past the limit of 16384 digits, or 65536 in binary";
    if (digits.length > 16) {
        convert(digits, number);
        return NULL;
    }
    number->limbs[0] = (uint32_t)value;
    number->limbs[1] = (uint32_t)(value >> 32);
    measure(number, 2);
    return NULL;
}
