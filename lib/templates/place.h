/* What stands around a place where templates differ. */
#ifndef PACI_TEMPLATES_PLACE_H
#define PACI_TEMPLATES_PLACE_H

#include "templates/filler.h"

typedef struct paci_place {
    bool assigned;      /* after key= or "key": */
    bool enclosed;      /* in quotes or brackets */
    bool expects_value; /* after a colon, or next to a value as in a list */
    bool beside_words;  /* next to a value of several words */
    bool before_word;   /* a word comes next, and no value with words came just before */
    bool opens, closes; /* no word of the message comes before, or after */
} paci_place;

paci_place paci_place_of(paci_filler filler);

/* Whether the two marks open and close a quotation or a bracket. */
bool paci_marks_pair(char left, char right);

#endif
