/* Guesses at which tokens of a draft are values, from their looks alone. */
#ifndef PACI_COVER_GUESS_H
#define PACI_COVER_GUESS_H

#include "cover/draft.h"

/* In the order that they are best tried. */
typedef enum paci_guess {
    PACI_GUESS_NUMBERS,
    PACI_GUESS_COMPANIONS, /* what goes with a value: its sign, unit, month or further parts */
    PACI_GUESS_NAMES,      /* a path or dotted name, part of which varies */
    PACI_GUESS_ORDINALS,   /* from here on they are weak, and a few lines can refute them */
    PACI_GUESS_PATHS,
    PACI_GUESS_QUOTATIONS,
    PACI_GUESS_COUNT
} paci_guess;

/* Makes variables of the places, from token *from on, that the guess picks: of at most `most` of
 * them. *from moves past the last, and is a place in the old draft. PAC_NO if there is none. */
pac_status paci_draft_guess(pac_context *ctx, const paci_draft *draft, paci_guess guess,
                            size_t most, size_t *from, paci_draft *guessed);

#endif
