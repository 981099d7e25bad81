/* Bijections of bytes: the paper's homomorphisms. */
#ifndef PACI_PATTERN_SYMBOL_MAP_H
#define PACI_PATTERN_SYMBOL_MAP_H

#include <paclearn/pattern.h>

#include "base/text.h"

enum {
    PACI_BYTE_VALUES = 256,
    PACI_MAP_SPELLING_SIZE = 2 * PACI_BYTE_VALUES + 1
};

struct pac_symbol_map {
    unsigned char image[PACI_BYTE_VALUES];
    unsigned char preimage[PACI_BYTE_VALUES];
};

/* A NULL map is the identity. */
static inline char paci_map_byte(const pac_symbol_map *map, char byte)
{
    return (char)(map ? map->image[(unsigned char)byte] : (unsigned char)byte);
}

static inline char paci_unmap_byte(const pac_symbol_map *map, char byte)
{
    return (char)(map ? map->preimage[(unsigned char)byte] : (unsigned char)byte);
}

bool paci_map_is_identity(const pac_symbol_map *map);

/* Reads a spelling in which the bytes of `special` may be escaped. */
pac_status paci_map_read(pac_context *ctx, paci_text text, const char *special,
                         pac_symbol_map *map);

/* The map's name, or its two sides in `room`, not yet escaped. Empty for the identity. */
paci_text paci_map_spell(const pac_symbol_map *map, char room[PACI_MAP_SPELLING_SIZE]);

#endif
