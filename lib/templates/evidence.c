#include "templates/evidence.h"

#include "base/memory.h"
#include "templates/neighbours.h"
#include "templates/place.h"

/* Each different filler earns points, by how seldom two events differ in such a thing alone. So
 * four unknown words are enough, or two names, or a value and anything. docs/templates.md tells how
 * the numbers were chosen. */
enum {
    PROSE_POINTS = 2,   /* a word of the program's own: used in other messages, or in capitals */
    WORD_POINTS = 5,    /* a word that nothing is known about */
    MARKED_POINTS = 8,  /* in quotes or brackets, or with dots */
    LIKELY_POINTS = 10, /* after key=, or a unit */
    NAME_POINTS = 15,   /* with digits, a host or file, or a value elsewhere */
    VALUE_POINTS = 18,
    ENOUGH = 20,

    FIRM_CONTEXT = 2, /* with fewer words in common, more points are needed */
    FREE_TEXTS = 10   /* so many phrases, each seen about once, are free text */
};

typedef struct share {
    size_t fillers;
    uint64_t lines;
} share;

/* The different fillers of one place, summed up. */
typedef struct tally {
    share all, empty;
    share texts;   /* words and phrases */
    share phrases; /* values that are known to take any phrase */
    size_t points, fields;
    size_t prose, titles, units, suffixes, word_lists; /* how many fillers are such */
    unsigned kinds;                                    /* a bit for each paci_filler_kind */
    unsigned flags;                                    /* of the fillers that are one field */
    bool has_value, has_words, bracketed, punctuated;
    bool left_blanks; /* the empty filler has the blanks of both its sides */
} tally;

static void count_in(share *part, paci_filler filler)
{
    part->fillers++;
    part->lines += filler.owner->lines;
}

static bool has_kind(const tally *sum, paci_filler_kind kind)
{
    return sum->kinds >> kind & 1;
}

static bool has_phrases(const tally *sum)
{
    return has_kind(sum, PACI_FILLER_PHRASE) || has_kind(sum, PACI_FILLER_MESSAGE);
}

static bool is_in_capitals(paci_text word)
{
    for (size_t i = 0; i < word.length; i++)
        if (paci_is_lower(word.bytes[i]) || (unsigned char)word.bytes[i] >= 0x80)
            return false;
    return true;
}

/* As names are written: New York, Rio de Janeiro. */
static bool is_title(paci_filler filler)
{
    const size_t ends[] = {filler.from, filler.to - 1};
    for (size_t i = 0; i < PACI_COUNT(ends); i++) {
        const paci_text word = paci_field_text(filler.owner, ends[i]);
        if (is_in_capitals(word) || paci_is_lower(word.bytes[0]))
            return false;
    }
    return true;
}

static bool has_prose(const paci_vocabulary *vocabulary, paci_filler filler)
{
    for (size_t i = filler.from; i < filler.to; i++)
        if (filler.owner->fields[i].kind == PACI_FIELD_WORD &&
            paci_vocabulary_role(vocabulary, &filler.owner->fields[i]) == PACI_WORD_PROSE)
            return true;
    return false;
}

static size_t field_points(const paci_vocabulary *vocabulary, paci_filler filler,
                           const paci_place *place)
{
    const paci_field *field = &filler.owner->fields[filler.from];
    if (paci_field_looks_like_value(field))
        return field->kind == PACI_FIELD_VALUE ? VALUE_POINTS : NAME_POINTS;
    const bool capitals = is_in_capitals(paci_field_text(filler.owner, filler.from));
    const bool is_mark = field->kind == PACI_FIELD_MARK;
    const paci_word_role role =
        is_mark ? PACI_WORD_UNKNOWN : paci_vocabulary_role(vocabulary, field);
    if (role == PACI_WORD_VALUE && !capitals)
        return NAME_POINTS;
    if (place->assigned || paci_field_is_unit(filler.owner, filler.from))
        return LIKELY_POINTS;
    if (is_mark)
        return WORD_POINTS;
    if (place->enclosed || field->kind == PACI_FIELD_DOTTED)
        return MARKED_POINTS;
    return capitals || role == PACI_WORD_PROSE ? PROSE_POINTS : WORD_POINTS;
}

static void add_empty(paci_filler filler, const paci_place *place, tally *sum)
{
    const bool has_two_sides = filler.from && filler.to + 1 < filler.owner->field_count;
    sum->left_blanks = filler.owner->fields[filler.to].lead > has_two_sides;
    count_in(&sum->empty, filler);
    /* No message has empty quotes or brackets of its own. */
    sum->has_value |= place->enclosed;
    if (place->enclosed || place->assigned)
        sum->points += place->enclosed ? VALUE_POINTS : LIKELY_POINTS;
}

static void add_one_field(const paci_vocabulary *vocabulary, paci_filler filler,
                          const paci_place *place, tally *sum)
{
    const paci_field *field = &filler.owner->fields[filler.from];
    if (field->flags & PACI_ANY_PHRASE)
        count_in(&sum->phrases, filler);
    sum->flags |= field->flags;
    sum->has_value |= field->kind == PACI_FIELD_VALUE;
    sum->units += paci_field_is_unit(filler.owner, filler.from);
    sum->points += field_points(vocabulary, filler, place);
}

static bool holds_a_word(const paci_field *field)
{
    return field->kind == PACI_FIELD_WORD || field->flags & PACI_SOME_WORD;
}

static void add_several_fields(paci_filler filler, paci_filler_kind kind, tally *sum)
{
    const paci_field *fields = &filler.owner->fields[filler.from];
    sum->bracketed |= paci_marks_pair(paci_field_mark(filler.owner, filler.from),
                                      paci_field_mark(filler.owner, filler.to - 1));
    if (kind != PACI_FILLER_VALUES) {
        sum->points += WORD_POINTS;
        return;
    }
    sum->word_lists += holds_a_word(&fields[0]) && holds_a_word(&fields[1]);
    /* In name(5) the word may well be the event. */
    sum->points +=
        fields[0].kind == PACI_FIELD_WORD && !fields[1].lead ? MARKED_POINTS : NAME_POINTS;
}

static void add_filler(const paci_vocabulary *vocabulary, paci_filler filler,
                       const paci_place *place, tally *sum)
{
    const paci_filler_kind kind = paci_filler_kind_of(vocabulary, filler);
    count_in(&sum->all, filler);
    sum->kinds |= 1U << kind;
    sum->fields += filler.to - filler.from;
    if (kind == PACI_FILLER_EMPTY) {
        add_empty(filler, place, sum);
        return;
    }
    if (kind != PACI_FILLER_VALUES)
        count_in(&sum->texts, filler);
    if (is_title(filler))
        sum->titles++;
    else
        sum->prose += has_prose(vocabulary, filler);
    const char opening = paci_field_mark(filler.owner, filler.from);
    sum->punctuated |= opening && opening != ',';
    sum->suffixes += paci_filler_is_suffix(filler);
    sum->has_words |= paci_filler_has_words(filler);
    if (filler.to - filler.from == 1)
        add_one_field(vocabulary, filler, place, sum);
    else
        add_several_fields(filler, kind, sum);
}

/* The fewer words the templates share, the likelier it is that they differ in their event. */
static size_t doubt_from(size_t own_words)
{
    return own_words >= FIRM_CONTEXT ? 1 : own_words ? 2 : 4;
}

/* So it is at the first word of a message, but not among values. */
static size_t points_needed(const paci_setting *setting, const paci_place *place, const tally *sum)
{
    const size_t doubt = doubt_from(setting->own_words);
    if (sum->has_value && setting->own_words && place->expects_value && !place->opens)
        return ENOUGH;
    if (place->assigned || sum->has_value)
        return doubt * ENOUGH;
    return paci_max(doubt, place->opens ? 2 : 1) * ENOUGH;
}

/* Events come again; free text does not. */
static bool is_free_text(const tally *sum)
{
    const size_t least = sum->flags & PACI_ANY_WORD ? FREE_TEXTS / 2 : FREE_TEXTS;
    return sum->texts.fillers >= least &&
           sum->texts.lines <= sum->texts.fillers + sum->texts.fillers / 4;
}

static bool phrases_are_values(const paci_setting *setting, const paci_place *place,
                               const tally *sum)
{
    const size_t count = sum->all.fillers;
    /* All that follows a header is one value only if there are no events to tell apart. */
    if (!setting->own_words)
        return !setting->rivals && is_free_text(sum) &&
               2 * sum->texts.fillers > PACI_MAX_NEIGHBOURS;
    if (2 * sum->phrases.lines >= sum->all.lines)
        return true;
    if (2 * setting->rivals > count)
        return false;
    if (is_free_text(sum))
        return true;
    /* A structured log keeps its message in quotes too, as in msg="cannot open the file". */
    if (2 * sum->prose >= count)
        return false;
    if (place->enclosed && sum->has_value && !sum->prose)
        return true;
    if (place->enclosed || place->assigned || sum->titles >= count - count / 4)
        return count * WORD_POINTS >= points_needed(setting, place, sum);
    /* The template must say more than its value does, and the value must not read as a message. */
    return sum->fields <= count * setting->own_words && 4 * sum->prose < count &&
           count * PROSE_POINTS >= points_needed(setting, place, sum);
}

static bool may_be_missing(const paci_setting *setting, const paci_place *place, const tally *sum)
{
    if (place->assigned || place->enclosed || sum->left_blanks)
        return true;
    /* These words and the next may be one value, which is better found whole. */
    if (place->before_word &&
        (sum->texts.fillers || sum->word_lists || sum->flags & PACI_SOME_WORD))
        return false;
    /* A remark in brackets may be left out, but one that ends the line tells events apart. */
    if (sum->punctuated)
        return sum->bracketed && !place->closes && setting->own_words > FIRM_CONTEXT;
    return place->expects_value || !place->closes;
}

/* Whether words that other lines lack are more of the value next to them. */
static bool lengthen_a_value(const paci_place *place, const tally *sum)
{
    return sum->empty.fillers && place->beside_words &&
           (sum->points >= (sum->all.fillers - 1) * WORD_POINTS ||
            2 * sum->empty.lines > sum->all.lines);
}

static bool is_enough(const paci_setting *setting, const paci_place *place, const tally *sum)
{
    if (sum->suffixes + sum->empty.fillers == sum->all.fillers)
        return true;
    if ((has_kind(sum, PACI_FILLER_MESSAGE) && !place->enclosed) ||
        (sum->empty.fillers && !may_be_missing(setting, place, sum)))
        return false;
    if (has_phrases(sum))
        return phrases_are_values(setting, place, sum);
    if (has_kind(sum, PACI_FILLER_WORD))
        return sum->flags & PACI_ANY_WORD || sum->units == sum->all.fillers ||
               lengthen_a_value(place, sum) || sum->points >= points_needed(setting, place, sum);
    const bool names_may_be_events = sum->has_words && !setting->own_words;
    return sum->empty.fillers || sum->points >= (names_may_be_events ? doubt_from(0) : 1) * ENOUGH;
}

/* Only wide variation proves that any word, or any phrase, may stand here. */
static uint16_t flags_proven(const tally *sum)
{
    if (has_phrases(sum) || sum->word_lists * WORD_POINTS >= ENOUGH)
        return PACI_ANY_WORD | PACI_ANY_PHRASE;
    const bool many = sum->all.fillers * WORD_POINTS >= ENOUGH || sum->flags & PACI_ANY_WORD;
    return has_kind(sum, PACI_FILLER_WORD) && many ? PACI_ANY_WORD : 0;
}

static bool takes_any_words(paci_filler filler)
{
    while (filler.from < filler.to && filler.owner->fields[filler.from].flags & PACI_ANY_WORD)
        filler.from++;
    return filler.from == filler.to;
}

/* Words side by side are no phrase where some template already has a value for each. */
static bool fit_known_columns(const paci_vocabulary *vocabulary, const paci_filler *fillers,
                              size_t count)
{
    size_t at = 0;
    while (at < count && !takes_any_words(fillers[at]))
        at++;
    return at < count && paci_fillers_columns(vocabulary, fillers, count) > 1;
}

bool paci_fillers_are_values(const paci_vocabulary *vocabulary, const paci_filler *fillers,
                             size_t count, const paci_setting *setting, uint16_t *flags)
{
    *flags = PACI_ANY_WORD;
    if (fit_known_columns(vocabulary, fillers, count))
        return true;
    const paci_place place = paci_place_of(fillers[0]);
    tally sum = {0};
    for (size_t i = 0; i < count; i++) {
        size_t earlier = 0;
        while (!paci_fillers_equal(fillers[earlier], fillers[i]))
            earlier++;
        if (earlier == i)
            add_filler(vocabulary, fillers[i], &place, &sum);
    }
    *flags = flags_proven(&sum);
    return is_enough(setting, &place, &sum);
}
