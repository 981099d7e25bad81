#include "templates/table.h"

#include <stdlib.h>

#include "base/context.h"
#include "base/memory.h"

void paci_templates_release(paci_template_table *table)
{
    for (size_t i = 0; i < table->count; i++)
        paci_free(table->templates[i]);
    paci_free(table->templates);
    paci_dictionary_release(&table->outlines);
    paci_dictionary_release(&table->value_words);
    *table = (paci_template_table){0};
}

static paci_text outline_of(const paci_template *owner, uint32_t symbols[PACI_MAX_FIELDS])
{
    for (size_t i = 0; i < owner->field_count; i++)
        symbols[i] = owner->fields[i].symbol;
    return (paci_text){(const char *)symbols, owner->field_count * sizeof *symbols};
}

pac_status paci_templates_index(pac_context *ctx, paci_template_table *table)
{
    if (!table->stale)
        return PAC_OK;
    paci_templates_sort(table);
    paci_dictionary_release(&table->outlines);
    for (size_t i = 0, number = 0; i < table->count; i++) {
        uint32_t symbols[PACI_MAX_FIELDS];
        const paci_text outline = outline_of(table->templates[i], symbols);
        PACI_TRY(paci_dictionary_add(ctx, &table->outlines, outline, &number));
    }
    table->stale = false;
    return PAC_OK;
}

paci_template *paci_templates_find(const paci_template_table *table, const paci_template *wanted)
{
    uint32_t symbols[PACI_MAX_FIELDS];
    const size_t number = paci_dictionary_find(&table->outlines, outline_of(wanted, symbols));
    return number == PACI_ABSENT ? NULL : table->templates[number];
}

pac_status paci_templates_add(pac_context *ctx, paci_template_table *table,
                              const paci_template *added)
{
    uint32_t symbols[PACI_MAX_FIELDS];
    const paci_text outline = outline_of(added, symbols);
    size_t number = 0;
    paci_template **templates =
        paci_grow(ctx, table->templates, &table->capacity, table->count + 1, sizeof *templates);
    if (!templates)
        return PAC_ERR_NOMEM;
    table->templates = templates;
    paci_template *copy = paci_template_copy(ctx, added);
    const pac_status status =
        copy ? paci_dictionary_add(ctx, &table->outlines, outline, &number) : PAC_ERR_NOMEM;
    if (status != PAC_OK) {
        paci_free(copy);
        return status;
    }
    templates[table->count++] = copy;
    table->bytes += paci_template_size(copy);
    return PAC_OK;
}

static void drop(paci_template_table *table, paci_template *dropped)
{
    table->bytes -= paci_template_size(dropped);
    paci_free(dropped);
}

pac_status paci_templates_widen(pac_context *ctx, paci_template_table *table, size_t index,
                                const paci_span *spans, size_t span_count)
{
    paci_field fields[PACI_MAX_FIELDS];
    const paci_template widened =
        paci_template_widen(table->templates[index], spans, span_count, fields);
    paci_template *copy = paci_template_copy(ctx, &widened);
    if (!copy)
        return PAC_ERR_NOMEM;
    drop(table, table->templates[index]);
    table->templates[index] = copy;
    table->bytes += paci_template_size(copy);
    table->stale = true;
    return PAC_OK;
}

static int compare_outlines(const paci_template *a, const paci_template *b)
{
    for (size_t i = 0; i < a->field_count && i < b->field_count; i++)
        if (a->fields[i].symbol != b->fields[i].symbol)
            return a->fields[i].symbol < b->fields[i].symbol ? -1 : 1;
    return (a->field_count > b->field_count) - (a->field_count < b->field_count);
}

static int by_outline(const void *left, const void *right)
{
    const paci_template *a = *(paci_template *const *)left;
    const paci_template *b = *(paci_template *const *)right;
    const int order = compare_outlines(a, b);
    if (order)
        return order;
    /* No two templates share an example, so this settles which one is kept. */
    if (a->example.length != b->example.length)
        return a->example.length < b->example.length ? -1 : 1;
    return memcmp(a->example.bytes, b->example.bytes, a->example.length);
}

static int by_falling_lines(const void *left, const void *right)
{
    const paci_template *a = *(paci_template *const *)left;
    const paci_template *b = *(paci_template *const *)right;
    return a->lines != b->lines ? (a->lines > b->lines ? -1 : 1) : by_outline(left, right);
}

static void sort_by(paci_template_table *table, int (*compare)(const void *, const void *))
{
    if (table->count)
        qsort(table->templates, table->count, sizeof *table->templates, compare);
    table->stale = true;
}

void paci_templates_sort(paci_template_table *table)
{
    sort_by(table, by_outline);
    size_t kept = 0;
    for (size_t i = 0; i < table->count; i++) {
        paci_template *next = table->templates[i];
        if (kept && !compare_outlines(table->templates[kept - 1], next)) {
            paci_template_absorb(table->templates[kept - 1], next);
            table->templates[kept - 1]->tried = 0;
            drop(table, next);
        } else {
            table->templates[kept++] = next;
        }
    }
    table->count = kept;
}

uint64_t paci_templates_trim(paci_template_table *table, size_t most_templates, size_t most_bytes)
{
    uint64_t lost = 0;
    sort_by(table, by_falling_lines);
    while (table->count > most_templates || table->bytes > most_bytes) {
        lost += table->templates[--table->count]->lines;
        drop(table, table->templates[table->count]);
    }
    return lost;
}
