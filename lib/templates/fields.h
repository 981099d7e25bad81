/* Cuts a line into fields: words, punctuation, and whole values such as paths and times. */
#ifndef PACI_TEMPLATES_FIELDS_H
#define PACI_TEMPLATES_FIELDS_H

#include "pattern/pattern.h"

/* Past either limit, the rest of a line is one value. */
enum {
    PACI_MAX_FIELDS = 255,
    PACI_MAX_FIELD_BYTES = 4096
};

typedef enum paci_field_kind {
    PACI_FIELD_VALUE,  /* a number, address, time or path; or what was found to vary */
    PACI_FIELD_NAME,   /* letters, then a digit: eth0, jk2_init */
    PACI_FIELD_DOTTED, /* no digit, but a dot, slash or at sign inside: example.org */
    PACI_FIELD_WORD,
    PACI_FIELD_MARK,
    PACI_FIELD_END /* empty, and last in each line, so that trailing blanks lead some field */
} paci_field_kind;

/* What has been seen of a field, over all the lines of its template. */
typedef enum paci_field_flag {
    PACI_VARIES = 1,        /* two different texts */
    PACI_MANY = 2,          /* three or more */
    PACI_EMPTY = 4,         /* no text at all */
    PACI_SPACED = 8,        /* blanks inside */
    PACI_PADDED = 16,       /* different blanks before it */
    PACI_IDENTIFIER = 32,   /* a name that is a value even if it never varies: job-7, example.org */
    PACI_TIME = 64,         /* it continues a date and time */
    PACI_TIED = 128,        /* it shares one variable with the field before */
    PACI_SOME_WORD = 256,   /* a plain word as its value */
    PACI_ANY_WORD = 512,    /* so many that any word may be one */
    PACI_ANY_PHRASE = 1024, /* and any phrase */
    PACI_CLOCK = 2048,      /* a time of day */
    PACI_CALENDAR = 4096    /* the name of a day or a month, or a comma or time zone in a date */
} paci_field_flag;

typedef struct paci_field {
    uint32_t symbol; /* equal for all values, for names with one stem, and for equal words */
    uint32_t second; /* a hash of its second text, if it varies */
    uint16_t start, end;
    uint16_t lead;  /* the blanks that always come before it */
    uint16_t stem;  /* the bytes that it always starts with */
    uint16_t flags; /* paci_field_flag */
    uint8_t kind;   /* paci_field_kind */
    uint8_t same;   /* if it varies, the first field that always equals it */
} paci_field;

enum {
    PACI_VALUE_SYMBOL = 0
};

static inline bool paci_field_is_wordy(const paci_field *field)
{
    return field->kind != PACI_FIELD_VALUE && field->kind <= PACI_FIELD_WORD;
}

static inline bool paci_field_looks_like_value(const paci_field *field)
{
    return field->kind <= PACI_FIELD_NAME || field->flags & PACI_IDENTIFIER;
}

static inline bool paci_is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

/* The words that a compound is made of: 3 for isLinkUp or is_link_up. */
size_t paci_word_parts(paci_text word);

/* Returns the number of fields, the end included. */
size_t paci_split_fields(paci_text line, paci_field fields[PACI_MAX_FIELDS]);

#endif
