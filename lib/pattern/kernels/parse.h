/* Finding runs and parsing a line, written once for all kernels.
 *
 * A kernel defines these before it includes this file:
 * - TARGET, its function attribute, and WIDTH, the bytes that it looks at in one step;
 * - places(text, at, byte), whose bit i says whether the text has that byte at `at + i`. `at` is
 *   within the text, nothing outside it is read, and the bits for places past its end are 0;
 * - equal(a, b, length). */
#ifndef PACI_PATTERN_KERNELS_PARSE_H
#define PACI_PATTERN_KERNELS_PARSE_H

#include "base/bits.h"
#include "pattern/scan.h"

/* Looks only where the first and the last byte are both right. */
TARGET PACI_INLINE size_t find_inline(paci_text text, size_t from, size_t to, paci_text wanted)
{
    if (from + wanted.length > to)
        return PACI_NOWHERE;
    if (!wanted.length)
        return from;
    const size_t gap = wanted.length - 1;
    size_t wasted = 0;
    for (size_t at = from; at + gap < to; at += WIDTH) {
        uint64_t hits =
            places(text, at, wanted.bytes[0]) & places(text, at + gap, wanted.bytes[gap]);
        for (; hits; hits &= hits - 1) {
            const size_t place = at + paci_lowest_bit(hits);
            if (place + gap >= to)
                return PACI_NOWHERE;
            if (equal(text.bytes + place, wanted.bytes, gap))
                return place;
            if ((wasted += gap) > 64 * (place - from + WIDTH))
                return paci_find_steadily(text, place, to, wanted);
        }
    }
    return PACI_NOWHERE;
}

/* What parsing needs of a pattern. */
typedef struct outline {
    const char *constants;
    const paci_slot *slots;
    size_t constant_count, slot_count, shortest_value;
} outline;

/* The leftmost place for each run leaves the most room for the rest, so nothing is tried twice. */
TARGET PACI_INLINE bool parse_outline(outline shape, paci_text text, paci_text *values)
{
    const char *constants = shape.constants;
    const size_t shortest = shape.shortest_value;
    if (!shape.slot_count)
        return text.length == shape.constant_count && equal(text.bytes, constants, text.length);
    if (text.length < shape.constant_count + shortest * shape.slot_count)
        return false;
    const paci_slot *slot = shape.slots;
    const paci_slot *last = slot + shape.slot_count - 1;
    const size_t tail = shape.constant_count - last->at;
    const size_t end = text.length - tail;
    size_t at = slot->at;
    if (!equal(text.bytes, constants, at) || !equal(text.bytes + end, constants + last->at, tail))
        return false;
    for (; slot < last; slot++) {
        const paci_text run = {constants + slot->at, slot[1].at - slot->at};
        const size_t found = find_inline(text, at + shortest, end - shortest, run);
        if (found == PACI_NOWHERE)
            return false;
        *values++ = (paci_text){text.bytes + at, found - at};
        at = found + run.length;
    }
    *values = (paci_text){text.bytes + at, end - at};
    return true;
}

TARGET static size_t find(paci_text text, size_t from, size_t to, paci_text wanted)
{
    return find_inline(text, from, to, wanted);
}

TARGET static bool parse(const pac_pattern *pattern, paci_text text, paci_text *values)
{
    const outline shape = {pattern->constants ? pattern->constants : "", pattern->slots,
                           pattern->constant_count, pattern->slot_count, pattern->shortest_value};
    return parse_outline(shape, text, values);
}

#endif
