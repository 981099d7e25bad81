#include "templates/place.h"

bool paci_marks_pair(char left, char right)
{
    static const char lefts[] = "([{<\"'`";
    static const char rights[] = ")]}>\"''";
    const char *found = left ? strchr(lefts, left) : NULL;
    return found && (right == rights[found - lefts] || (left == '`' && right == '`'));
}

/* In these three, the index may lie off either end. */

static char mark_at(const paci_template *owner, size_t index)
{
    if (index >= owner->field_count)
        return '\0';
    return paci_field_mark(owner, index);
}

static bool is_value_at(const paci_template *owner, size_t index)
{
    return index < owner->field_count && paci_field_looks_like_value(&owner->fields[index]);
}

static bool has_flags(const paci_template *owner, size_t index, unsigned flags)
{
    return index < owner->field_count && (owner->fields[index].flags & flags) == flags;
}

paci_place paci_place_of(paci_filler filler)
{
    const paci_template *owner = filler.owner;
    const size_t previous = filler.from - 1;
    const char before = mark_at(owner, previous);
    const char after = mark_at(owner, filler.to);
    const size_t sign = previous - (before == after && (before == '"' || before == '\''));
    const char before_key = mark_at(owner, sign - 4);
    const bool after_json_key = mark_at(owner, sign) == ':' && mark_at(owner, sign - 1) == '"' &&
                                (before_key == '{' || before_key == ',');
    const unsigned words = PACI_SPACED | PACI_SOME_WORD;
    return (paci_place){
        .assigned = mark_at(owner, sign) == '=' || after_json_key,
        .enclosed = paci_marks_pair(before, after),
        .expects_value = before == ':' || is_value_at(owner, previous - (before == ',')) ||
                         is_value_at(owner, filler.to + (after == ',')),
        .beside_words = has_flags(owner, previous, words) || has_flags(owner, filler.to, words),
        .before_word = owner->fields[filler.to].kind == PACI_FIELD_WORD &&
                       !has_flags(owner, previous, PACI_SOME_WORD),
        .opens = !paci_filler_has_words((paci_filler){owner, owner->header, filler.from}),
        .closes = !paci_filler_has_words((paci_filler){owner, filler.to, owner->field_count}),
    };
}
