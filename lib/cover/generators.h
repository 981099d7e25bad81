/* The generators of candidates. Each offers patterns to a pool, for the pool's label. */
#ifndef PACI_COVER_GENERATORS_H
#define PACI_COVER_GENERATORS_H

#include "cover/options.h"
#include "cover/pool.h"

typedef enum paci_align_style {
    PACI_ALIGN_SCOUT, /* only the well-supported patterns are wanted, and need no finish */
    PACI_ALIGN_NEAR,  /* merges lines that share most of their words */
    PACI_ALIGN_FAR    /* merges any that share a word, for one pattern that covers most */
} paci_align_style;

/* ALIGN, for text with delimiters. */
pac_status paci_generate_aligned(paci_pool *pool, paci_maps maps, paci_align_style style);

/* BEAM, for strings without. It leaves alone what the pool's larger candidates cover, and stops
 * after about `budget` steps. */
pac_status paci_generate_by_beam(paci_pool *pool, const pac_cover_options *options,
                                 uint64_t budget);

/* Step 3 of COVER. PAC_GAVE_UP, before it starts, if it would pass the work limit. */
pac_status paci_generate_all(paci_pool *pool, const pac_strings *seeds,
                             const pac_cover_options *options);

#endif
