/* The templates found so far, one for each outline. All zeros is an empty table. */
#ifndef PACI_TEMPLATES_TABLE_H
#define PACI_TEMPLATES_TABLE_H

#include "base/dictionary.h"
#include "base/random.h"
#include "templates/template.h"

typedef struct paci_template_table {
    paci_template **templates;
    size_t count, capacity;
    size_t bytes;
    paci_dictionary outlines; /* numbered as the templates are, unless the table is stale */
    bool stale;
    paci_dictionary value_words; /* the symbols of words that were seen as values */
} paci_template_table;

void paci_templates_release(paci_template_table *table);

/* Makes a stale table fit for the two calls below. */
pac_status paci_templates_index(pac_context *ctx, paci_template_table *table);

/* The template with the same outline, or NULL. */
paci_template *paci_templates_find(const paci_template_table *table, const paci_template *wanted);

/* Adds a copy of a template with a new outline. */
pac_status paci_templates_add(pac_context *ctx, paci_template_table *table,
                              const paci_template *added);

/* Replaces a template with its paci_template_widen(), and leaves the table stale. */
pac_status paci_templates_widen(pac_context *ctx, paci_template_table *table, size_t index,
                                const paci_span *spans, size_t span_count);

/* Sorts by outline, which does not depend on the order of the lines, and joins equal outlines. */
void paci_templates_sort(paci_template_table *table);

/* Drops the templates with fewest lines until both limits hold. Returns the number of lines lost.
 */
uint64_t paci_templates_trim(paci_template_table *table, size_t most_templates, size_t most_bytes);

/* A hash of a symbol in its place. That of several fields is the sum, so one can be left out. */
static inline uint64_t paci_symbol_hash(uint32_t symbol, size_t index)
{
    pac_random mixer = paci_random_from((uint64_t)index << 32 | symbol);
    return pac_random_bits(&mixer);
}

/* The symbol as a key in a dictionary. */
static inline paci_text paci_symbol_key(const paci_field *field)
{
    return (paci_text){(const char *)&field->symbol, sizeof field->symbol};
}

#endif
