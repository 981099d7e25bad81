/* A cell is one field, or all that stands in square brackets. Column n is cell n of the templates
 * that have had the commonest sort of cell in every column before. */
#include "templates/header.h"

#include <stdlib.h>

#include "base/context.h"
#include "base/memory.h"
#include "templates/filler.h"

enum {
    MOST_COLUMNS = 20,
    LONGEST_CELL = 16,
    LEAST_MESSAGES = 3
};

typedef struct cell {
    size_t index;                 /* of its template */
    paci_filler text;             /* without any brackets */
    size_t next;                  /* the field after it */
    uint32_t sort;                /* a mark's symbol, or 0 for any word or value */
    uint64_t before, own, around; /* hashes of symbols */
    bool varies;
} cell;

typedef struct column {
    cell *cells;
    size_t count;
    uint64_t all_lines; /* in the table */
} column;

static uint64_t hash_of(const paci_template *owner, size_t from, size_t to)
{
    uint64_t hash = 0;
    for (size_t i = from; i < to; i++)
        hash += paci_symbol_hash(owner->fields[i].symbol, i - from);
    return hash;
}

static bool is_bracketed(const cell *one)
{
    return one->next > one->text.to;
}

static void step(cell *one)
{
    const paci_template *owner = one->text.owner;
    const size_t at = one->next;
    const paci_field *field = &owner->fields[at];
    one->sort = field->kind < PACI_FIELD_MARK ? 0 : field->symbol;
    one->text = (paci_filler){owner, at, at + 1};
    one->next = at + 1;
    if (paci_field_mark(owner, at) != '[')
        return;
    for (size_t end = at + 1, depth = 1; end < paci_min(owner->field_count, at + LONGEST_CELL);
         end++) {
        depth += paci_field_mark(owner, end) == '[';
        if (paci_field_mark(owner, end) == ']' && !--depth) {
            one->text = (paci_filler){owner, at + 1, end};
            one->next = end + 1;
            return;
        }
    }
}

/* Moves to the next column. False if it does not hold most lines. */
static bool advance(column *job)
{
    uint32_t sort = 0;
    uint64_t margin = 0; /* Boyer and Moore's vote, by lines */
    for (cell *one = job->cells; one < job->cells + job->count; one++) {
        step(one);
        const uint64_t lines = one->text.owner->lines;
        if (one->sort != sort && lines > margin)
            sort = one->sort, margin = lines - margin;
        else
            margin = one->sort == sort ? margin + lines : margin - lines;
    }
    size_t kept = 0;
    uint64_t lines = 0;
    for (const cell *one = job->cells; one < job->cells + job->count; one++) {
        if (one->sort == sort && one->next < one->text.owner->field_count) {
            job->cells[kept++] = *one;
            lines += one->text.owner->lines;
        }
    }
    job->count = kept;
    return lines > job->all_lines / 2;
}

/* Whether nearly all lines have a value in the cell, or else right after it. */
static bool has_values(const column *job, bool after)
{
    uint64_t lines = 0;
    for (const cell *one = job->cells; one < job->cells + job->count; one++) {
        const paci_field *field = &one->text.owner->fields[after ? one->next : one->text.from];
        field += after && field->kind == PACI_FIELD_MARK;
        lines += field->kind == PACI_FIELD_VALUE ? one->text.owner->lines : 0;
    }
    return lines > job->all_lines - job->all_lines / 10;
}

static int by_surroundings(const void *left, const void *right)
{
    const uint64_t a = ((const cell *)left)->around;
    const uint64_t b = ((const cell *)right)->around;
    return (a > b) - (a < b);
}

static bool is_free(const cell *one)
{
    return one->text.to == one->text.from + 1 &&
           one->text.owner->fields[one->text.from].flags & PACI_ANY_WORD;
}

/* Between a time and the name of a source, as the host in "10:00:07 web cron[12]:". */
static bool is_before_source(const cell *one)
{
    const paci_template *owner = one->text.owner;
    if (!one->text.from || !(owner->fields[one->text.from - 1].flags & PACI_CLOCK) ||
        one->next + 1 >= owner->field_count)
        return false;
    const char mark = paci_field_mark(owner, one->next + 1);
    return mark == ':' || mark == '[';
}

/* Marks the cells that vary while all around them stays, and says whether enough do. */
static bool find_variation(column *job)
{
    cell *const end = job->cells + job->count;
    for (cell *one = job->cells; one < end; one++) {
        const paci_template *owner = one->text.owner;
        one->before = hash_of(owner, 0, one->text.from);
        one->own = hash_of(owner, one->text.from, one->text.to) + 1;
        one->around = 3 * one->before + hash_of(owner, one->text.to, owner->field_count);
    }
    qsort(job->cells, job->count, sizeof *job->cells, by_surroundings);
    size_t messages = 0;
    uint64_t lines = 0;
    for (cell *one = job->cells; one < end; one++) {
        const bool repeats = one > job->cells && one[-1].around == one->around;
        const paci_filler rest = {one->text.owner, one->next, one->text.owner->field_count};
        one->varies = paci_filler_has_words(rest) &&
                      (repeats || is_free(one) || (one + 1 < end && one[1].around == one->around));
        if (one->varies && !repeats)
            messages += is_before_source(one) ? LEAST_MESSAGES : 1;
        lines += one->varies ? one->text.owner->lines : 0;
    }
    /* A bare word may be part of the message, so it needs more evidence. */
    return messages >= LEAST_MESSAGES && (job->cells->sort || lines > job->all_lines / 2);
}

static paci_text key_of(const uint64_t *hash)
{
    return (paci_text){(const char *)hash, sizeof *hash};
}

/* Frees also the cells that were seen with one text only, if it or what leads to it is familiar. */
static pac_status free_cells(pac_context *ctx, paci_template_table *table, const column *job,
                             paci_dictionary *familiar, bool *changed)
{
    const cell *const end = job->cells + job->count;
    size_t number = 0;
    for (const cell *one = job->cells; one < end; one++) {
        if (one->varies) {
            PACI_TRY(paci_dictionary_add(ctx, familiar, key_of(&one->before), &number));
            PACI_TRY(paci_dictionary_add(ctx, familiar, key_of(&one->own), &number));
        }
    }
    for (const cell *one = job->cells; one < end; one++) {
        const paci_span span = {(uint8_t)one->text.from, (uint8_t)one->text.to, 0, PACI_ANY_WORD};
        if (!paci_filler_has_words(one->text)) {
            if (is_bracketed(one) ||
                !paci_filler_has_words((paci_filler){one->text.owner, 0, one->text.from}))
                table->templates[one->index]->header = one->next;
        } else if (is_bracketed(one) ||
                   paci_dictionary_find(familiar, key_of(&one->before)) != PACI_ABSENT ||
                   paci_dictionary_find(familiar, key_of(&one->own)) != PACI_ABSENT) {
            PACI_TRY(paci_templates_widen(ctx, table, one->index, &span, 1));
            *changed = true;
        }
    }
    return PAC_OK;
}

/* Stops at the first change. A header is known by a value, such as a time, at or near its start. */
static pac_status scan(pac_context *ctx, paci_template_table *table, cell *cells, bool *changed)
{
    column job = {cells, table->count, 0};
    for (size_t t = 0; t < table->count; t++) {
        cells[t] = (cell){.index = t, .text = {.owner = table->templates[t]}};
        job.all_lines += table->templates[t]->lines;
        table->templates[t]->header = 0;
    }
    bool after_value = false;
    pac_status status = PAC_OK;
    for (size_t n = 0; n < MOST_COLUMNS && status == PAC_OK && !*changed && advance(&job); n++) {
        const bool is_mark =
            cells->sort &&
            paci_field_mark(cells->text.owner, cells->text.from - is_bracketed(cells)) != '[';
        if (!is_mark && (after_value || (!n && has_values(&job, true))) && find_variation(&job)) {
            paci_dictionary familiar = {0};
            status = free_cells(ctx, table, &job, &familiar, changed);
            paci_dictionary_release(&familiar);
        }
        after_value = after_value || (status == PAC_OK && !*changed && has_values(&job, false));
    }
    return status;
}

static uint64_t lines_in(const paci_template_table *table, size_t first, size_t end)
{
    uint64_t lines = 0;
    while (first < end)
        lines += table->templates[first++]->lines;
    return lines;
}

/* Templates that start alike lie together. Narrows `first` and `end` to those that also share field
 * `at`, if they are most of the table and hold most lines. */
static bool narrow(const paci_template_table *table, size_t at, size_t *first, size_t *end)
{
    const size_t middle = table->count / 2;
    const paci_field *field = &table->templates[middle]->fields[at];
    while (table->templates[*first]->fields[at].symbol != field->symbol)
        ++*first;
    while (table->templates[*end - 1]->fields[at].symbol != field->symbol)
        --*end;
    return *end - *first > paci_max(middle, LEAST_MESSAGES - 1) && field->kind != PACI_FIELD_END &&
           lines_in(table, *first, *end) > lines_in(table, 0, table->count) / 2;
}

/* What most templates start with is header too, from a value up to a value or a mark. */
static void mark_common_start(paci_template_table *table)
{
    bool has_value = false;
    for (size_t at = 0, first = 0, end = table->count; end && narrow(table, at, &first, &end);
         at++) {
        const paci_field *field = &table->templates[first]->fields[at];
        has_value |= field->kind == PACI_FIELD_VALUE;
        for (size_t t = first; t < end && has_value && !paci_field_is_wordy(field); t++)
            table->templates[t]->header = paci_max(table->templates[t]->header, at + 1);
    }
}

pac_status paci_templates_find_header(pac_context *ctx, paci_template_table *table)
{
    cell *cells = paci_allocate(ctx, table->count, sizeof *cells);
    pac_status status = cells ? PAC_OK : PAC_ERR_NOMEM;
    for (bool changed = true; changed && status == PAC_OK;) {
        changed = false;
        status = paci_progress(ctx, "finding the header", 0, 0);
        if (status == PAC_OK)
            status = scan(ctx, table, cells, &changed);
        if (changed)
            paci_templates_sort(table);
    }
    paci_free(cells);
    if (status == PAC_OK)
        mark_common_start(table);
    return status;
}
