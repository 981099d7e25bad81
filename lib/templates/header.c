#include "templates/header.h"

#include <stdlib.h>

#include "base/context.h"
#include "base/hash.h"
#include "base/memory.h"

enum {
    LONGEST_HEADER = 32,
    LEAST_MESSAGES = 3 /* a field is in the header once it varies before this many messages */
};

/* Templates that start with the same `length` fields. In a sorted table they lie together. */
typedef struct range {
    size_t first, end, length;
} range;

/* All that follows a field. */
typedef struct tail {
    uint64_t hash, lines;
} tail;

static int by_hash(const void *left, const void *right)
{
    const uint64_t a = ((const tail *)left)->hash;
    const uint64_t b = ((const tail *)right)->hash;
    return (a > b) - (a < b);
}

static uint64_t lines_in(const paci_template_table *table, size_t first, size_t end)
{
    uint64_t lines = 0;
    while (first < end)
        lines += table->templates[first++]->lines;
    return lines;
}

/* False unless the field could be a value, and a message follows it. */
static bool tail_after(const paci_template *owner, size_t index, tail *found)
{
    size_t words = 0;
    *found = (tail){.lines = owner->lines};
    for (size_t i = index + 1; i < owner->field_count; i++) {
        words += paci_field_is_wordy(&owner->fields[i]);
        found->hash = paci_hash("", 0, found->hash ^ owner->fields[i].symbol);
    }
    return owner->fields[index].kind <= PACI_FIELD_WORD && words;
}

/* Whether most lines have a message that is also seen after another text in the next field. */
static bool varies_on_its_own(const paci_template_table *table, range shared, uint64_t all_lines,
                              tail *tails)
{
    size_t count = 0;
    for (size_t t = shared.first; t < shared.end; t++)
        count += tail_after(table->templates[t], shared.length, &tails[count]);
    qsort(tails, count, sizeof *tails, by_hash);
    size_t messages = 0;
    uint64_t lines = 0;
    for (size_t i = 1; i < count; i++) {
        if (tails[i].hash != tails[i - 1].hash)
            continue;
        const bool is_new = i == 1 || tails[i].hash != tails[i - 2].hash;
        messages += is_new;
        lines += tails[i].lines + (is_new ? tails[i - 1].lines : 0);
    }
    return messages >= LEAST_MESSAGES && lines > all_lines / 2;
}

/* Whether the next field was found to vary before, and lines with new words there have come since.
 */
static bool has_newcomers(const paci_template_table *table, range shared, uint64_t all_lines)
{
    size_t messages = 0;
    uint64_t lines = 0;
    bool newcomer = false;
    for (size_t t = shared.first; t < shared.end; t++) {
        const paci_field *field = &table->templates[t]->fields[shared.length];
        if (field->flags & PACI_ANY_WORD)
            messages++, lines += table->templates[t]->lines;
        newcomer |= paci_field_is_wordy(field);
    }
    return newcomer && messages >= LEAST_MESSAGES && lines > all_lines / 2;
}

static pac_status make_value(pac_context *ctx, paci_template_table *table, range shared)
{
    const paci_span span = {(uint8_t)shared.length, (uint8_t)(shared.length + 1), 0, PACI_ANY_WORD};
    for (size_t t = shared.first; t < shared.end; t++)
        if (table->templates[t]->fields[shared.length].kind <= PACI_FIELD_WORD)
            PACI_TRY(paci_templates_widen(ctx, table, t, &span, 1));
    return PAC_OK;
}

static uint32_t next_symbol(const paci_template_table *table, size_t index, range shared)
{
    return table->templates[index]->fields[shared.length].symbol;
}

/* Narrows the range to those that share one more field, if most lines do. */
static bool lengthen(const paci_template_table *table, range *shared, uint64_t all_lines)
{
    for (size_t first = shared->first, end = first; first < shared->end; first = end) {
        while (end < shared->end &&
               next_symbol(table, end, *shared) == next_symbol(table, first, *shared))
            end++;
        if (end - first >= LEAST_MESSAGES && end - first > table->count / 2 &&
            lines_in(table, first, end) > all_lines / 2 &&
            table->templates[first]->fields[shared->length].kind != PACI_FIELD_END) {
            *shared = (range){first, end, shared->length + 1};
            return true;
        }
    }
    return false;
}

/* Whether most lines have a value in their second field. */
static bool value_comes_second(const paci_template_table *table, uint64_t all_lines)
{
    uint64_t lines = 0;
    for (size_t t = 0; t < table->count; t++) {
        const paci_template *owner = table->templates[t];
        if (owner->field_count > 1 && owner->fields[1].kind == PACI_FIELD_VALUE)
            lines += owner->lines;
    }
    return lines > all_lines - all_lines / 10;
}

/* A header has a value, such as a time, and ends with a value or with punctuation. Returns PAC_NO
 * once it is marked, or PAC_OK after making one more field a value. */
static pac_status scan_header(pac_context *ctx, paci_template_table *table, tail *tails)
{
    const uint64_t all_lines = lines_in(table, 0, table->count);
    for (size_t t = 0; t < table->count; t++)
        table->templates[t]->header = 0;
    range shared = {0, table->count, 0};
    for (bool has_value = false; shared.length < LONGEST_HEADER;) {
        const bool near_value =
            has_value || (!shared.length && value_comes_second(table, all_lines));
        if (near_value && (has_newcomers(table, shared, all_lines) ||
                           varies_on_its_own(table, shared, all_lines, tails)))
            return make_value(ctx, table, shared);
        if (!lengthen(table, &shared, all_lines))
            break;
        const paci_field *last = &table->templates[shared.first]->fields[shared.length - 1];
        has_value |= last->kind == PACI_FIELD_VALUE;
        for (size_t t = shared.first; t < shared.end && has_value && !paci_field_is_wordy(last);
             t++)
            table->templates[t]->header = shared.length;
    }
    return PAC_NO;
}

pac_status paci_templates_find_header(pac_context *ctx, paci_template_table *table)
{
    tail *tails = paci_allocate(ctx, table->count, sizeof *tails);
    pac_status status = tails ? PAC_OK : PAC_ERR_NOMEM;
    while (status == PAC_OK && (status = scan_header(ctx, table, tails)) == PAC_OK)
        paci_templates_sort(table);
    paci_free(tails);
    return status == PAC_NO ? PAC_OK : status;
}
