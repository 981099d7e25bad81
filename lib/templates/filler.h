/* What one template has at a place where it differs from others. */
#ifndef PACI_TEMPLATES_FILLER_H
#define PACI_TEMPLATES_FILLER_H

#include "templates/vocabulary.h"

/* Fields `from` up to `to`. */
typedef struct paci_filler {
    const paci_template *owner;
    size_t from, to;
} paci_filler;

/* From the most like a value to the least. */
typedef enum paci_filler_kind {
    PACI_FILLER_EMPTY,
    PACI_FILLER_VALUES, /* values and names, with their units and punctuation */
    PACI_FILLER_WORD,   /* one word, or punctuation alone */
    PACI_FILLER_PHRASE,
    PACI_FILLER_MESSAGE /* words with punctuation or values of their own */
} paci_filler_kind;

paci_filler_kind paci_filler_kind_of(const paci_vocabulary *vocabulary, paci_filler filler);

/* Whether they have the same symbols. */
bool paci_fillers_equal(paci_filler a, paci_filler b);

/* Names count as words here. */
bool paci_filler_has_words(paci_filler filler);

/* Whether the field is a short word after a number, as in "5 ms". */
bool paci_field_is_unit(const paci_template *owner, size_t index);

/* Whether the filler is a field joined to a value by a colon, as in 1.2:amd64, with or without the
 * colon. */
bool paci_filler_is_suffix(paci_filler filler);

/* Removes and returns the fields before the first blank. The filler must not be empty. */
paci_filler paci_filler_take_column(paci_filler *rest);

/* How many values stand side by side in each, set apart by blanks; 1 if they do not agree. */
size_t paci_fillers_columns(const paci_vocabulary *vocabulary, const paci_filler *fillers,
                            size_t count);

/* Where the value starts that some fillers are to become. */
typedef struct paci_margin {
    size_t fields; /* it takes in so many before them: a list's first items, or a suffix's value */
    size_t blanks; /* where it is empty, so many blanks come before it */
} paci_margin;

/* In the first filler's template, the value starts at field `floor` or later. */
paci_margin paci_fillers_margin(const paci_filler *fillers, size_t count, size_t floor);

#endif
