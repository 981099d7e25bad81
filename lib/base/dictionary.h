/* Numbers distinct byte strings from 0, in the order first seen. All zeros is an empty one. */
#ifndef PACI_BASE_DICTIONARY_H
#define PACI_BASE_DICTIONARY_H

#include "base/string_list.h"

#define PACI_ABSENT SIZE_MAX

typedef struct paci_dictionary_slot {
    uint32_t hash;
    uint32_t entry; /* the key's number plus one, or 0 if the slot is free */
} paci_dictionary_slot;

typedef struct paci_dictionary {
    pac_strings keys;
    paci_dictionary_slot *slots;
    size_t slot_count; /* a power of two, at least twice the number of keys */
} paci_dictionary;

/* The key's number, or PACI_ABSENT. */
size_t paci_dictionary_find(const paci_dictionary *dictionary, paci_text key);

/* The key's number, after adding the key if it is new. */
pac_status paci_dictionary_add(pac_context *ctx, paci_dictionary *dictionary, paci_text key,
                               size_t *number);

void paci_dictionary_release(paci_dictionary *dictionary);

#endif
