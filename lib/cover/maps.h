/* The symbol maps that a learner considers. */
#ifndef PACI_COVER_MAPS_H
#define PACI_COVER_MAPS_H

#include "pattern/symbol_map.h"

/* All zeros is none. They are numbered from 1, and number 0 is the identity. */
typedef struct paci_maps {
    pac_symbol_map *const *list;
    size_t count;
} paci_maps;

static inline const pac_symbol_map *paci_maps_at(paci_maps maps, size_t number)
{
    return number ? maps.list[number - 1] : NULL;
}

/* Whether the text starts with the value under the map. */
static inline bool paci_starts_with_image(paci_text text, paci_text value,
                                          const pac_symbol_map *map)
{
    if (value.length > text.length)
        return false;
    for (size_t i = 0; i < value.length; i++)
        if (text.bytes[i] != paci_map_byte(map, value.bytes[i]))
            return false;
    return true;
}

#endif
