/* Decides whether what differs between templates at one place is a value or part of the event. */
#ifndef PACI_TEMPLATES_EVIDENCE_H
#define PACI_TEMPLATES_EVIDENCE_H

#include "templates/filler.h"

/* What the templates have in common. */
typedef struct paci_setting {
    size_t words;     /* the words that they share */
    size_t own_words; /* those that are not in the header */
    size_t rivals;    /* templates that share as much, but go on with a message of their own */
} paci_setting;

/* The first filler is the seed's. On yes, `flags` are those of the value that they make. */
bool paci_fillers_are_values(const paci_vocabulary *vocabulary, const paci_filler *fillers,
                             size_t count, const paci_setting *setting, uint16_t *flags);

#endif
