#include "gf2/panel.h"

#include <stdalign.h>

#include "base/memory.h"

/* Up to 64 rows under elimination, in the form that the kernel's jordan() keeps. */
typedef struct basis {
    alignas(PACI_CACHE_LINE) uint64_t slots[64];
    uint64_t pivots[64];
    size_t places[64];
    uint8_t slot_of_column[64];
    uint64_t free_slots;
    uint64_t open;
} basis;

/* The rows that are not yet pivots. */
typedef struct scan {
    const uint64_t *column;
    size_t stride;
    const size_t *places;
    size_t first_row, next, end;
} scan;

/* The next row with a 1 in `columns`, or false. */
static inline bool next_row(scan *rows, uint64_t columns, size_t *place, uint64_t *word)
{
    while (rows->next < rows->end) {
        *place = rows->places ? rows->places[rows->next] : rows->next;
        rows->next++;
        if (*place >= rows->first_row && (*word = rows->column[*place * rows->stride]) & columns)
            return true;
    }
    return false;
}

static void eliminate_slots(const paci_gf2_kernel *kernel, basis *found, size_t first, size_t end)
{
    found->open = kernel->jordan(found->slots, first, end, found->open, found->pivots);
    for (size_t slot = first; slot < end; slot++) {
        if (found->pivots[slot]) {
            found->slot_of_column[paci_lowest_bit(found->pivots[slot])] = (uint8_t)slot;
            found->free_slots ^= UINT64_C(1) << slot;
        }
    }
}

static uint64_t reduce_word(const basis *found, uint64_t closed, uint64_t word)
{
    uint64_t reduced = word & ~closed;
    for (uint64_t bits = word & closed; bits; bits &= bits - 1)
        reduced ^= found->slots[found->slot_of_column[paci_lowest_bit(bits)]];
    return reduced;
}

static void find_basis(const paci_gf2_kernel *kernel, scan rows, uint64_t columns, basis *found)
{
    /* In a dense matrix, the first 64 rows hold all but one or two of the pivots. */
    size_t count = 0;
    while (count < 64 && next_row(&rows, columns, &found->places[count], &found->slots[count]))
        count++;
    memset(found->slots + count, 0, (64 - count) * sizeof *found->slots);
    found->open = columns;
    found->free_slots = UINT64_MAX;
    eliminate_slots(kernel, found, 0, count);
    size_t place = 0;
    uint64_t word = 0;
    while (found->open && next_row(&rows, columns, &place, &word)) {
        word = reduce_word(found, columns ^ found->open, word);
        if (word & found->open) {
            const size_t slot = paci_lowest_bit(found->free_slots);
            found->slots[slot] = word;
            found->places[slot] = place;
            eliminate_slots(kernel, found, slot, slot + 1);
        }
    }
}

void paci_panel_find(const paci_gf2_kernel *kernel, const pac_matrix *matrix, size_t first_row,
                     size_t word, uint64_t columns, paci_row_order *order, paci_panel *panel)
{
    scan rows = {matrix->words + word, matrix->stride, NULL, first_row, first_row, matrix->rows};
    if (order->origins) {
        while (order->earliest < matrix->rows && order->places[order->earliest] < first_row)
            order->earliest++;
        rows.places = order->places;
        rows.next = order->earliest;
    }
    basis found;
    find_basis(kernel, rows, columns, &found);
    panel->mask = columns ^ found.open;
    size_t rank = 0;
    for (uint64_t bits = panel->mask; bits; bits &= bits - 1, rank++) {
        const size_t slot = found.slot_of_column[paci_lowest_bit(bits)];
        panel->places[rank] = found.places[slot];
        panel->words[rank] = found.slots[slot];
    }
    panel->rank = rank;
}

void paci_panel_raise(const paci_gf2_kernel *kernel, const pac_matrix *matrix, size_t first_row,
                      paci_row_order *order, paci_panel *panel)
{
    const size_t words = paci_row_words(matrix);
    for (size_t i = 0; i < panel->rank; i++) {
        /* A row that stood where an earlier pivot went was sent to where that one came from. */
        const size_t target = first_row + i;
        size_t place = panel->places[i];
        while (place < target)
            place = panel->places[place - first_row];
        panel->places[i] = place;
        if (place == target)
            continue;
        kernel->swap_rows(paci_row(matrix, target), paci_row(matrix, place), words);
        if (order->origins) {
            const size_t raised = order->origins[place];
            order->origins[place] = order->origins[target];
            order->origins[target] = raised;
            order->places[order->origins[place]] = place;
            order->places[raised] = target;
        }
    }
}
