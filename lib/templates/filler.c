#include "templates/filler.h"

#include "base/bits.h"

enum {
    LONGEST_UNIT = 3,
    LONGEST_ITEM = 16 /* in fields */
};

bool paci_fillers_equal(paci_filler a, paci_filler b)
{
    if (a.to - a.from != b.to - b.from)
        return false;
    while (a.from < a.to && a.owner->fields[a.from].symbol == b.owner->fields[b.from].symbol)
        a.from++, b.from++;
    return a.from == a.to;
}

bool paci_filler_has_words(paci_filler filler)
{
    while (filler.from < filler.to && !paci_field_is_wordy(&filler.owner->fields[filler.from]))
        filler.from++;
    return filler.from < filler.to;
}

bool paci_field_is_unit(const paci_template *owner, size_t index)
{
    if (!index || owner->fields[index].kind != PACI_FIELD_WORD ||
        paci_field_text(owner, index).length > LONGEST_UNIT)
        return false;
    const paci_text number = paci_field_text(owner, index - 1);
    size_t points = 0;
    for (size_t i = 0; i < number.length; i++) {
        if (number.bytes[i] == '.' && i)
            points++;
        else if (!paci_is_digit(number.bytes[i]))
            return false;
    }
    return number.length && points <= 1;
}

/* A hexadecimal number may lack digits by chance. */
static bool could_be_hex(paci_text word)
{
    size_t at = 0;
    while (at < word.length && paci_hex_digit(word.bytes[at]) >= 0)
        at++;
    return at == word.length;
}

/* As "localhost:" in localhost:80, where other lines have an address and its port as one value. */
static bool is_host_before_port(paci_filler filler)
{
    const paci_field *fields = &filler.owner->fields[filler.from];
    return filler.to - filler.from == 2 && paci_field_is_wordy(fields) &&
           paci_field_mark(filler.owner, filler.from + 1) == ':' && !fields[1].lead &&
           fields[2].kind == PACI_FIELD_VALUE && !fields[2].lead;
}

static bool is_separator(char mark)
{
    return mark == ',' || mark == ';' || mark == '|';
}

/* The length of an item, if the filler only repeats the fields just before it; or else 0. The first
 * item of a list has no separator before it. */
static size_t list_period(paci_filler filler)
{
    const paci_field *fields = filler.owner->fields;
    const size_t length = filler.to - filler.from;
    const size_t first = filler.from + is_separator(paci_field_mark(filler.owner, filler.from));
    for (size_t period = 1; period <= paci_min(paci_min(first, length), LONGEST_ITEM); period++) {
        size_t at = first;
        bool has_value = false;
        for (; at < filler.to && fields[at].symbol == fields[at - period].symbol; at++)
            has_value |= fields[at].kind <= PACI_FIELD_NAME;
        if (at == filler.to && has_value && length % period == 0)
            return period;
    }
    return 0;
}

/* A unit whose number is in the filler too, or one of two, as "min" in 2 min 5 s. */
static bool is_part_of_quantity(paci_filler filler, size_t index)
{
    return paci_field_is_unit(filler.owner, index) &&
           (index > filler.from || paci_field_is_unit(filler.owner, filler.to));
}

typedef struct contents {
    size_t words, value_words, values, closed_values, marks;
    int depth; /* brackets opened and not closed */
    bool unbalanced;
    bool in_parts; /* it has a blank inside, or a key with its value */
} contents;

static contents contents_of(const paci_vocabulary *vocabulary, paci_filler filler)
{
    contents found = {0};
    for (size_t i = filler.from; i < filler.to; i++) {
        const paci_field *field = &filler.owner->fields[i];
        const char mark = paci_field_mark(filler.owner, i);
        found.in_parts |= (i > filler.from && field->lead) || mark == '=' || mark == ',' ||
                          (mark == ':' && field[1].kind == PACI_FIELD_VALUE);
        if (field->kind == PACI_FIELD_MARK) {
            found.marks += mark != ',';
            found.depth += (mark == '(' || mark == '[' || mark == '{') -
                           (mark == ')' || mark == ']' || mark == '}');
            found.unbalanced |= found.depth < 0;
        } else if (field->kind != PACI_FIELD_WORD) {
            found.values++;
            found.closed_values += !(field->flags & PACI_SOME_WORD);
        } else if (could_be_hex(paci_field_text(filler.owner, i)) &&
                   field->end - field->start > 1) {
            found.values++;
        } else if (!is_part_of_quantity(filler, i)) {
            found.words++;
            found.value_words += filler.to - filler.from > 1 &&
                                 paci_vocabulary_role(vocabulary, field) == PACI_WORD_VALUE;
        }
    }
    found.unbalanced |= found.depth != 0;
    return found;
}

paci_filler_kind paci_filler_kind_of(const paci_vocabulary *vocabulary, paci_filler filler)
{
    if (filler.from == filler.to)
        return PACI_FILLER_EMPTY;
    const contents found = contents_of(vocabulary, filler);
    if (found.values && list_period(filler))
        return PACI_FILLER_VALUES;
    if (found.unbalanced && found.words)
        return PACI_FILLER_MESSAGE;
    if ((found.values && (!found.words || !found.in_parts)) ||
        (found.words && found.words == found.value_words && !found.marks) ||
        is_host_before_port(filler))
        return PACI_FILLER_VALUES;
    if (!found.values && (found.words <= 1 || (found.marks == 1 && !found.in_parts)))
        return PACI_FILLER_WORD;
    return found.closed_values || found.marks ? PACI_FILLER_MESSAGE : PACI_FILLER_PHRASE;
}

bool paci_filler_is_suffix(paci_filler filler)
{
    const paci_template *owner = filler.owner;
    const size_t colon = filler.from - (filler.to - filler.from == 1);
    return colon + 2 == filler.to && colon && colon < filler.to &&
           paci_field_mark(owner, colon) == ':' && !owner->fields[colon].lead &&
           owner->fields[colon - 1].kind == PACI_FIELD_VALUE && !owner->fields[colon + 1].lead &&
           owner->fields[colon + 1].kind <= PACI_FIELD_WORD;
}

paci_filler paci_filler_take_column(paci_filler *rest)
{
    paci_filler column = {rest->owner, rest->from, rest->from + 1};
    while (column.to < rest->to && !rest->owner->fields[column.to].lead)
        column.to++;
    rest->from = column.to;
    return column;
}

/* 0 if some column is more than one word or value. */
static size_t count_columns(const paci_vocabulary *vocabulary, paci_filler filler)
{
    size_t count = 0;
    for (; filler.from < filler.to; count++) {
        const paci_filler column = paci_filler_take_column(&filler);
        const contents found = contents_of(vocabulary, column);
        if (found.in_parts || found.unbalanced || !(found.words + found.values))
            return 0;
    }
    return count;
}

size_t paci_fillers_columns(const paci_vocabulary *vocabulary, const paci_filler *fillers,
                            size_t count)
{
    const size_t columns = count_columns(vocabulary, fillers[0]);
    for (size_t i = 1; i < count && columns > 1; i++)
        if (count_columns(vocabulary, fillers[i]) != columns)
            return 1;
    return paci_max(columns, 1);
}

/* How many of the `room` fields before a filler are earlier items of the same list. */
static size_t items_before(paci_filler filler, size_t period, size_t room)
{
    const paci_field *fields = filler.owner->fields;
    size_t first = filler.from;
    while (filler.from - first < room && !(fields[first - 1].flags & PACI_TIME) &&
           fields[first - 1].symbol == fields[first - 1 + period].symbol)
        first--;
    first += first < filler.from && is_separator(paci_field_mark(filler.owner, first));
    return filler.from - first;
}

/* `optional`: other lines lack the filler. */
static size_t fields_continued(paci_filler filler, bool optional, size_t room)
{
    const paci_field *first = &filler.owner->fields[filler.from];
    if (paci_filler_is_suffix(filler)) {
        const size_t value_and_colon = 3 - (filler.to - filler.from);
        return value_and_colon <= room ? value_and_colon : 0;
    }
    if (!optional || !room)
        return 0;
    const size_t period = list_period(filler);
    if (period)
        return items_before(filler, period, room);
    return first->kind != PACI_FIELD_MARK && first[-1].flags & PACI_SOME_WORD;
}

paci_margin paci_fillers_margin(const paci_filler *fillers, size_t count, size_t floor)
{
    paci_filler longest = fillers[0];
    size_t blanks_if_empty = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        const paci_filler filler = fillers[i];
        if (filler.from == filler.to)
            blanks_if_empty = paci_min(blanks_if_empty, filler.owner->fields[filler.to].lead);
        else if (filler.to - filler.from > longest.to - longest.from)
            longest = filler;
    }
    /* An empty value leaves the blanks on both its sides. A missing item takes one side with it. */
    const paci_field *next = &longest.owner->fields[longest.to];
    const bool optional = blanks_if_empty <= next->lead;
    const bool joins_previous = optional && longest.from && next->kind != PACI_FIELD_VALUE &&
                                longest.owner->fields[longest.from - 1].kind == PACI_FIELD_VALUE;
    const size_t start = paci_max(floor, fillers[0].owner->header);
    return (paci_margin){
        .fields =
            fields_continued(longest, optional, fillers[0].from - paci_min(fillers[0].from, start)),
        .blanks = joins_previous ? 0 : longest.owner->fields[longest.from].lead,
    };
}
