/* Byte strings, and how they are escaped for a person to read. */
#ifndef PACI_BASE_TEXT_H
#define PACI_BASE_TEXT_H

#include <string.h>

#include <paclearn/base.h>

/* Borrowed bytes. */
typedef struct paci_text {
    const char *bytes;
    size_t length;
} paci_text;

static inline paci_text paci_text_of(const char *string)
{
    return (paci_text){string, strlen(string)};
}

static inline bool paci_text_equal(paci_text a, paci_text b)
{
    return a.length == b.length && (!a.length || !memcmp(a.bytes, b.bytes, a.length));
}

/* The value of a hexadecimal digit in either case, or -1. */
int paci_hex_digit(char digit);

/* The length of the printable UTF-8 character that starts the text, or 0 if it starts with a
 * control character, a direction override, or bytes that are not UTF-8. */
size_t paci_printable_length(paci_text text);

enum {
    PACI_ESCAPE_SIZE = 5
};

/* Takes one character, or one byte, from text that is not empty, and spells it in `spelling` with
 * a NUL after it. Backslashes, the bytes in `special` and all that is not printable are escaped. */
void paci_escape_next(paci_text *text, const char *special, char spelling[PACI_ESCAPE_SIZE]);

/* Takes one byte, or one escape, from text that is not empty. False for a malformed escape. */
bool paci_unescape_next(paci_text *text, const char *special, char *byte);

/* Escapes text into a string of `size` bytes, at least 4, ending with "..." if it does not fit. */
void paci_escape(paci_text text, const char *special, char *escaped, size_t size);

typedef struct paci_quotation {
    char text[72];
} paci_quotation;

/* Users' text in quotes, escaped and shortened for a message: "%s", paci_quote(word).text */
paci_quotation paci_quote(paci_text text);

#endif
