/* The layout of an oracle. */
#ifndef PACI_MODEL_ORACLE_H
#define PACI_MODEL_ORACLE_H

#include "base/random.h"
#include "model/certificate.h"

typedef struct paci_supply {
    pac_side side;
    size_t budget; /* what is left of it */
    pac_oracle_fn draw;
    size_t *undrawn; /* without `draw`: the `budget` places in the list that are left */
} paci_supply;

struct pac_oracle {
    pac_examples *like;
    paci_supply sources[PACI_MOST_SOURCES];
    size_t count;
    void *data;

    const pac_examples *list;
    size_t *places;
    pac_random random;
};

/* Appends `count` examples, which the source's budget must allow. */
pac_status paci_oracle_draw(pac_context *ctx, pac_oracle *oracle, size_t source, size_t count,
                            pac_examples *examples);

#endif
