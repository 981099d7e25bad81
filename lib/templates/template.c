#include "templates/template.h"

#include "base/bits.h"
#include "base/hash.h"
#include "base/memory.h"

/* The compiler turns these into whatever vectors every CPU of the target has. */
typedef signed char block __attribute__((vector_size(16)));

/* -1 for each separator. */
static block separators_at(const char *bytes)
{
    block text;
    memcpy(&text, bytes, sizeof text);
    return (block)((text == ' ') | (text == '\t') | (text == ',') | (text == '='));
}

uint64_t paci_line_width(paci_text line)
{
    char padded[sizeof(block)] = {0};
    if (line.length < sizeof padded)
        line = (paci_text){memcpy(padded, line.bytes, line.length), sizeof padded};
    /* The last block overlaps the one before. No lane of the sum can reach 32. */
    const block places = {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};
    const size_t length = paci_min(line.length, 30 * sizeof(block));
    const size_t rest = length % sizeof(block);
    block counts =
        -(separators_at(line.bytes + length - sizeof(block)) & (block)(places < (signed char)rest));
    for (size_t at = 0; at < length - rest; at += sizeof(block))
        counts -= separators_at(line.bytes + at);
    uint64_t halves[2];
    memcpy(halves, &counts, sizeof halves);
    const uint64_t low_bytes = UINT64_MAX / 257;
    const uint64_t bytes = halves[0] + halves[1];
    const uint64_t pairs = (bytes & low_bytes) + (bytes >> 8 & low_bytes);
    return UINT64_C(1) << (pairs * (UINT64_MAX / UINT16_MAX) >> 48) % 64;
}

paci_template paci_template_of(paci_text line, paci_field fields[PACI_MAX_FIELDS])
{
    paci_template made = {
        .example = {line.bytes, paci_min(line.length, PACI_MAX_FIELD_BYTES)},
        .fields = fields,
        .field_count = paci_split_fields(line, fields),
        .widths = paci_line_width(line),
    };
    paci_template_count(&made, line);
    return made;
}

size_t paci_template_size(const paci_template *original)
{
    /* Not sizeof, which differs between platforms: limits on size must not. */
    enum {
        HEAD_SIZE = 104,
        FIELD_SIZE = 20
    };
    _Static_assert(sizeof(paci_template) <= HEAD_SIZE && sizeof(paci_field) <= FIELD_SIZE, "");
    return HEAD_SIZE + original->field_count * FIELD_SIZE + original->example.length;
}

paci_template *paci_template_copy(pac_context *ctx, const paci_template *original)
{
    paci_template *copy = paci_allocate(ctx, paci_template_size(original), 1);
    if (!copy)
        return NULL;
    *copy = *original;
    copy->fields = memcpy(copy + 1, original->fields, copy->field_count * sizeof *copy->fields);
    copy->example.bytes =
        memcpy(copy->fields + copy->field_count, original->example.bytes, copy->example.length);
    return copy;
}

static bool always_equal(const paci_template *owner, size_t i, size_t j)
{
    const paci_field *a = &owner->fields[i];
    const paci_field *b = &owner->fields[j];
    if ((a->flags | b->flags) & PACI_VARIES)
        return a->flags & b->flags & PACI_VARIES && a->same == b->same;
    return paci_text_equal(paci_field_text(owner, i), paci_field_text(owner, j));
}

static size_t first_equal_in_both(const paci_template *a, const paci_template *b, size_t index)
{
    size_t first = a->fields[index].flags & PACI_VARIES ? a->fields[index].same : 0;
    while (first < index && !(always_equal(a, first, index) && always_equal(b, first, index)))
        first++;
    return first;
}

static uint16_t common_start(paci_text a, paci_text b, size_t most)
{
    uint16_t length = 0;
    while (length < most && a.bytes[length] == b.bytes[length])
        length++;
    return length;
}

static uint32_t hash_of(paci_text text)
{
    return (uint32_t)paci_hash(text.bytes, text.length, 0);
}

/* Counts a field's different texts, as far as three. */
static void note_text(paci_field *field, uint32_t first, uint32_t hash)
{
    if (hash == first)
        return;
    if (field->flags & PACI_VARIES && hash != field->second)
        field->flags |= PACI_MANY;
    field->flags |= PACI_VARIES;
    field->second = hash;
}

static void absorb_field(paci_template *into, const paci_template *other, size_t index)
{
    paci_field *field = &into->fields[index];
    const paci_field *added = &other->fields[index];
    const paci_text own = paci_field_text(into, index);
    const paci_text text = paci_field_text(other, index);
    if (!(field->flags & PACI_MANY) &&
        (added->flags & PACI_VARIES || !paci_text_equal(own, text))) {
        note_text(field, hash_of(own), hash_of(text));
        if (added->flags & PACI_VARIES)
            note_text(field, hash_of(own), added->second);
        field->flags |= PACI_VARIES;
    }
    field->stem = common_start(own, text, paci_min(field->stem, added->stem));
    const paci_text own_lead = paci_field_lead(into, index);
    const paci_text lead = paci_field_lead(other, index);
    if (!paci_text_equal(own_lead, lead)) {
        field->flags |= PACI_PADDED;
        field->lead = common_start(own_lead, lead, paci_min(own_lead.length, lead.length));
    }
    const unsigned in_one = (unsigned)(field->flags ^ added->flags) & (PACI_TIME | PACI_CLOCK);
    field->flags = (uint16_t)((field->flags | added->flags) & ~in_one);
}

void paci_template_absorb(paci_template *into, const paci_template *other)
{
    /* From the right, since each field looks at those before it as they were. */
    for (size_t i = into->field_count; i-- > 0;) {
        const bool varies = (into->fields[i].flags | other->fields[i].flags) & PACI_VARIES ||
                            !paci_text_equal(paci_field_text(into, i), paci_field_text(other, i));
        const size_t same = varies ? first_equal_in_both(into, other, i) : i;
        absorb_field(into, other, i);
        into->fields[i].same = (uint8_t)same;
    }
    into->lines += other->lines;
    into->widths |= other->widths;
    for (size_t i = 0; i < PACI_COUNT(into->firsts); i++)
        into->firsts[i] |= other->firsts[i];
}

static paci_field empty_value(const paci_template *owner, const paci_span *span)
{
    const paci_field *next = &owner->fields[span->from];
    const uint16_t lead = (uint16_t)paci_min(span->lead, next->lead);
    const uint16_t at = (uint16_t)((span->from ? next[-1].end : 0) + lead);
    const uint16_t flags = PACI_EMPTY | (next->flags & PACI_TIED);
    return (paci_field){.start = at, .end = at, .lead = lead, .flags = flags};
}

static paci_field joined_value(const paci_template *owner, const paci_span *span)
{
    paci_field value = owner->fields[span->from];
    value.flags |= value.kind == PACI_FIELD_WORD ? PACI_SOME_WORD : 0;
    for (size_t i = span->from + 1U; i < span->to; i++) {
        const paci_field *part = &owner->fields[i];
        if (part->flags & (PACI_PADDED | PACI_TIED))
            value.flags |= PACI_VARIES | PACI_SPACED;
        if (!(value.flags & PACI_VARIES))
            value.stem = (uint16_t)(part->start + part->stem - value.start);
        value.flags |= (uint16_t)(part->flags & ~(PACI_PADDED | PACI_TIED | PACI_TIME));
        value.flags |= part->lead ? PACI_SPACED : 0;
        value.end = part->end;
    }
    return value;
}

paci_template paci_template_widen(const paci_template *original, const paci_span *spans,
                                  size_t span_count, paci_field fields[PACI_MAX_FIELDS])
{
    paci_template widened = *original;
    widened.fields = fields;
    widened.field_count = 0;
    widened.tried = 0;
    uint8_t new_first[PACI_MAX_FIELDS]; /* of each set of equal fields, by its old first */
    memset(new_first, UINT8_MAX, sizeof new_first);
    const paci_span *span = spans;
    for (size_t at = 0, lead_taken = 0; at < original->field_count;) {
        const uint8_t index = (uint8_t)widened.field_count++;
        paci_field *field = &fields[index];
        size_t taken = 1;
        if (span < spans + span_count && span->from == at) {
            taken = span->to - at;
            *field = taken ? joined_value(original, span) : empty_value(original, span);
            field->kind = PACI_FIELD_VALUE;
            field->symbol = PACI_VALUE_SYMBOL;
            field->flags |= span++->flags;
        } else {
            *field = original->fields[at];
            field->lead -= (uint16_t)lead_taken;
        }
        if (taken == 1 && new_first[field->same] == UINT8_MAX)
            new_first[field->same] = index;
        field->same = taken == 1 ? new_first[field->same] : index;
        lead_taken = taken ? 0 : field->lead;
        at += taken;
    }
    return widened;
}
