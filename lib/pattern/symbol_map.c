#include "pattern/symbol_map.h"

#include "base/context.h"
#include "base/memory.h"

static const struct {
    const char *name, *sides;
} named_maps[] = {
    {"complement", "01>10"},
    {"dna", "ACGTacgt>TGCAtgca"},
    {"swapcase", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz>"
                 "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"},
};

/* The sides have equal lengths, so the > between them is found by its place and needs no escape. */
static bool has_two_sides(paci_text sides)
{
    return sides.length % 2 && sides.bytes[sides.length / 2] == '>';
}

/* False unless the right side is a permutation of the left. */
static bool from_sides(paci_text sides, pac_symbol_map *map)
{
    const size_t count = sides.length / 2;
    const unsigned char *from = (const unsigned char *)sides.bytes;
    const unsigned char *to = from + count + 1;
    bool given[PACI_BYTE_VALUES] = {0};
    for (size_t byte = 0; byte < PACI_BYTE_VALUES; byte++)
        map->image[byte] = map->preimage[byte] = (unsigned char)byte;
    for (size_t i = 0; i < count; i++)
        given[from[i]] = true;
    for (size_t i = 0; i < count; i++) {
        if (!given[to[i]])
            return false;
        given[to[i]] = false;
        map->image[from[i]] = to[i];
        map->preimage[to[i]] = from[i];
    }
    return true;
}

pac_status paci_map_read(pac_context *ctx, paci_text text, const char *special, pac_symbol_map *map)
{
    char bytes[PACI_MAP_SPELLING_SIZE];
    paci_text sides = {bytes, 0};
    paci_text rest = text;
    while (rest.length && sides.length < sizeof bytes)
        if (!paci_unescape_next(&rest, special, &bytes[sides.length++]))
            return PACI_FAIL(ctx, PAC_ERR_INPUT, "the symbol map %s has a bad escape",
                             paci_quote(text).text);
    for (size_t i = 0; i < PACI_COUNT(named_maps); i++)
        if (paci_text_equal(text, paci_text_of(named_maps[i].name)))
            sides = paci_text_of(named_maps[i].sides);
    if (rest.length || !has_two_sides(sides))
        return PACI_FAIL(ctx, PAC_ERR_INPUT,
                         "%s is not a symbol map: give complement, dna, swapcase, or two sides of "
                         "equal length as in abc>bca",
                         paci_quote(text).text);
    if (!from_sides(sides, map))
        return PACI_FAIL(ctx, PAC_ERR_INPUT,
                         "the symbol map %s is not a bijection: its two sides must hold the same "
                         "bytes, once each",
                         paci_quote(text).text);
    return PAC_OK;
}

paci_text paci_map_spell(const pac_symbol_map *map, char room[PACI_MAP_SPELLING_SIZE])
{
    size_t count = 0;
    for (size_t byte = 0; byte < PACI_BYTE_VALUES; byte++)
        if (map->image[byte] != byte)
            room[count++] = (char)byte;
    room[count] = '>';
    for (size_t i = 0; i < count; i++)
        room[count + 1 + i] = paci_map_byte(map, room[i]);
    const paci_text sides = {room, count ? 2 * count + 1 : 0};
    for (size_t i = 0; i < PACI_COUNT(named_maps); i++)
        if (paci_text_equal(sides, paci_text_of(named_maps[i].sides)))
            return paci_text_of(named_maps[i].name);
    return sides;
}

bool paci_map_is_identity(const pac_symbol_map *map)
{
    for (size_t byte = 0; map && byte < PACI_BYTE_VALUES; byte++)
        if (map->image[byte] != byte)
            return false;
    return true;
}

pac_status pac_symbol_map_parse(pac_context *ctx, const char *text, size_t length,
                                pac_symbol_map **map)
{
    if ((!text && length) || !map)
        return PACI_NULL_ARGUMENT(ctx);
    pac_symbol_map read;
    PACI_TRY(paci_map_read(ctx, (paci_text){text, length}, "{}", &read));
    pac_symbol_map *made = paci_duplicate(ctx, &read, 1, sizeof read);
    if (!made)
        return PAC_ERR_NOMEM;
    *map = made;
    return PAC_OK;
}

void pac_symbol_map_free(pac_symbol_map *map)
{
    paci_free(map);
}
