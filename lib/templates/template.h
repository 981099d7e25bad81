/* A template under construction: the fields of one line, and what other lines showed of each.
 *
 * Its outline is the sequence of its fields' symbols. Every change here only makes its pattern more
 * general, so a line that it has taken can be forgotten. */
#ifndef PACI_TEMPLATES_TEMPLATE_H
#define PACI_TEMPLATES_TEMPLATE_H

#include "base/bits.h"
#include "templates/fields.h"

/* One block, for paci_free(), except where it only borrows a line for a moment. */
typedef struct paci_template {
    paci_text example;
    paci_field *fields;
    size_t field_count;
    size_t header;  /* how many of the first fields most lines share */
    unsigned tried; /* as a seed, it needs fillers of at least this kind to find a candidate */
    uint64_t lines;
    uint64_t widths;    /* the paci_line_width() bit of each line */
    uint64_t firsts[4]; /* the first byte of each line */
} paci_template;

static inline paci_text paci_field_text(const paci_template *owner, size_t index)
{
    const paci_field *field = &owner->fields[index];
    return (paci_text){owner->example.bytes + field->start, (size_t)(field->end - field->start)};
}

/* The blanks that always come before a field. */
static inline paci_text paci_field_lead(const paci_template *owner, size_t index)
{
    return (paci_text){owner->example.bytes + (index ? owner->fields[index - 1].end : 0),
                       owner->fields[index].lead};
}

/* The field's byte if it is a lone mark of punctuation, or else NUL. */
static inline char paci_field_mark(const paci_template *owner, size_t index)
{
    const paci_text text = paci_field_text(owner, index);
    if (owner->fields[index].kind != PACI_FIELD_MARK || text.length != 1)
        return '\0';
    return text.bytes[0];
}

/* One bit, chosen by how many separators the first few hundred bytes have. */
uint64_t paci_line_width(paci_text line);

/* Counts one more line, without looking at its fields. */
static inline void paci_template_count(paci_template *owner, paci_text line)
{
    owner->lines++;
    if (line.length)
        paci_set_bit(owner->firsts, (unsigned char)line.bytes[0]);
}

/* The template of one line, which borrows the line and `fields`. */
paci_template paci_template_of(paci_text line, paci_field fields[PACI_MAX_FIELDS]);

paci_template *paci_template_copy(pac_context *ctx, const paci_template *original);

/* The bytes that a copy takes. */
size_t paci_template_size(const paci_template *original);

/* Takes in the lines of another template with the same outline. */
void paci_template_absorb(paci_template *into, const paci_template *other);

/* Fields `from` up to `to`, perhaps none, that are to become one value. */
typedef struct paci_span {
    uint8_t from, to;
    uint16_t lead;  /* for an empty span: how many of the blanks there should come before it */
    uint16_t flags; /* for the value */
} paci_span;

/* The template with each span as a value. It borrows the example and `fields`. The spans are in
 * order, a field lies after each, and the result must have room. */
paci_template paci_template_widen(const paci_template *original, const paci_span *spans,
                                  size_t span_count, paci_field fields[PACI_MAX_FIELDS]);

#endif
