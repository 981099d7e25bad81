#include "templates/render.h"

#include <limits.h>

#include "base/context.h"
#include "base/memory.h"

/* How each field comes out. */
typedef struct layout {
    bool tied[PACI_MAX_FIELDS];       /* it is part of the variable before it */
    uint8_t repeats[PACI_MAX_FIELDS]; /* the field whose variable it uses, which may be itself */
    size_t variables[PACI_MAX_FIELDS];
    bool never_empty, padded;
} layout;

static bool is_variable(const paci_field *field)
{
    return field->kind == PACI_FIELD_VALUE || field->flags & (PACI_VARIES | PACI_IDENTIFIER);
}

bool paci_template_has_words(const paci_template *source, size_t from)
{
    for (size_t i = from; i < source->field_count; i++)
        if (paci_field_is_wordy(&source->fields[i]) && !is_variable(&source->fields[i]))
            return true;
    return false;
}

/* Values are matched shortest first, so one with blanks inside cannot be told from a variable that
 * comes next. Such a pair becomes one variable, and such a date stays in its parts. */
static bool is_tied(const paci_template *source, const layout *plan, size_t index)
{
    const paci_field *field = &source->fields[index];
    if (!index || !is_variable(field) || !is_variable(field - 1))
        return false;
    if (field->flags & PACI_TIED || !field->lead || field[-1].flags & PACI_SPACED)
        return true;
    if (!(field->flags & PACI_TIME))
        return plan->tied[index - 1] && field[-1].lead;
    while (field->flags & PACI_TIME)
        field++;
    return !is_variable(field);
}

/* Whether the field's variable takes exactly its text, with no blanks and no other field. */
static bool stands_alone(const paci_template *source, const layout *plan, size_t index)
{
    const paci_field *field = &source->fields[index];
    return field->flags & PACI_MANY && !(field->flags & PACI_PADDED) && !plan->tied[index] &&
           !plan->tied[index + 1] && (field[1].lead || !(field[1].flags & PACI_PADDED));
}

static void lay_out(const paci_template *source, layout *plan)
{
    *plan = (layout){.never_empty = true};
    for (size_t i = 0; i < source->field_count; i++) {
        const paci_field *field = &source->fields[i];
        plan->tied[i] = is_tied(source, plan, i);
        plan->padded |= field->flags & PACI_PADDED && !plan->tied[i];
        if (field->flags & PACI_EMPTY || (field->flags & PACI_PADDED && !is_variable(field)))
            plan->never_empty = false;
    }
    for (size_t i = 0; i < source->field_count; i++) {
        const size_t same = source->fields[i].same;
        size_t first = stands_alone(source, plan, i) ? same : i;
        while (first < i &&
               !(source->fields[first].same == same && stands_alone(source, plan, first)))
            first++;
        plan->repeats[i] = (uint8_t)first;
    }
}

/* What a value has always started with, short of any digit. */
static paci_text stem_of(const paci_template *source, size_t index)
{
    paci_text stem = paci_field_text(source, index);
    const size_t most = source->fields[index].flags & PACI_PADDED ? 0 : source->fields[index].stem;
    for (stem.length = 0; stem.length < most; stem.length++)
        if (paci_is_digit(stem.bytes[stem.length]))
            break;
    return stem;
}

/* Values keep their stems from field `stems_from` on. */
static pac_status spell(pac_context *ctx, const paci_template *source, layout *plan,
                        size_t stems_from, pac_pattern *pattern)
{
    for (size_t i = 0; i < source->field_count; i++) {
        const paci_field *field = &source->fields[i];
        if (plan->tied[i]) {
            plan->variables[i] = plan->variables[i - 1];
            continue;
        }
        PACI_TRY(paci_pattern_add_constants(ctx, pattern, paci_field_lead(source, i)));
        if (i >= stems_from && is_variable(field))
            PACI_TRY(paci_pattern_add_constants(ctx, pattern, stem_of(source, i)));
        const bool repeats = plan->repeats[i] < i && i < stems_from;
        plan->variables[i] = repeats ? plan->variables[plan->repeats[i]] : pattern->variable_count;
        const bool follows_variable = i && !field->lead && is_variable(field - 1);
        if (is_variable(field) || (field->flags & PACI_PADDED && !follows_variable))
            PACI_TRY(paci_pattern_add_variable(ctx, pattern, plan->variables[i], NULL));
        if (!is_variable(field))
            PACI_TRY(paci_pattern_add_constants(ctx, pattern, paci_field_text(source, i)));
    }
    return PAC_OK;
}

/* Whether the pattern starts with a value, and has only blanks between that and others. */
static bool is_bare(const paci_template *source, const pac_pattern *pattern)
{
    for (size_t i = 0; i < pattern->constant_count; i++)
        if (pattern->constants[i] != ' ' && pattern->constants[i] != '\t')
            return false;
    return pattern->slot_count && !pattern->slots[0].at && is_variable(source->fields) &&
           !(source->fields[0].flags & PACI_EMPTY);
}

/* One digit stands for all ten. */
static bool nth_first_byte(const paci_template *source, size_t index, char *byte)
{
    const uint64_t digits = paci_low_bits(10) << '0';
    uint64_t firsts[PACI_COUNT(source->firsts)];
    memcpy(firsts, source->firsts, sizeof firsts);
    firsts[0] |= firsts[0] & digits ? digits : 0;
    size_t at = paci_next_bit(firsts, 0, UCHAR_MAX + 1);
    while (index--)
        at = paci_next_bit(firsts, at + 1, UCHAR_MAX + 1);
    *byte = (char)at;
    return at <= UCHAR_MAX;
}

/* The model names the other variables from the words around them. */
static pac_status name_time(pac_context *ctx, const paci_template *source, const layout *plan,
                            pac_pattern *pattern)
{
    size_t at = 0;
    while (at < source->field_count && !(source->fields[at].flags & PACI_CLOCK))
        at++;
    if (at == source->field_count || !is_variable(&source->fields[at]))
        return PAC_OK;
    for (size_t i = 0; i < plan->variables[at]; i++)
        PACI_TRY(pac_strings_add(ctx, &pattern->names, "", 0));
    return pac_strings_add(ctx, &pattern->names, "time", strlen("time"));
}

pac_status paci_template_render(pac_context *ctx, const paci_template *source, bool among_others,
                                size_t index, pac_pattern *pattern)
{
    layout plan;
    lay_out(source, &plan);
    const bool held = among_others && !paci_template_has_words(source, source->header);
    paci_pattern_clear(pattern);
    PACI_TRY(spell(ctx, source, &plan, held ? source->header : SIZE_MAX, pattern));
    /* Otherwise an empty value would take the place of the one after the padding, as in "May  1".
     */
    pattern->shortest_value = plan.padded && plan.never_empty && !held;
    if (!held || !is_bare(source, pattern))
        return index ? PAC_NO : name_time(ctx, source, &plan, pattern);
    char first = 0;
    if (!nth_first_byte(source, index, &first))
        return PAC_NO;
    paci_pattern_clear(pattern);
    PACI_TRY(paci_pattern_add_constants(ctx, pattern, (paci_text){&first, 1}));
    for (size_t i = 0; i < source->field_count; i++)
        plan.repeats[i] = (uint8_t)i;
    return spell(ctx, source, &plan, SIZE_MAX, pattern);
}

pac_status paci_template_settle(pac_context *ctx, paci_template *source, pac_pattern *pattern,
                                uint64_t *closed)
{
    layout plan;
    lay_out(source, &plan);
    paci_pattern_clear(pattern);
    PACI_TRY(spell(ctx, source, &plan, SIZE_MAX, pattern));
    pattern->shortest_value = plan.never_empty;
    uint64_t open = 0;
    *closed = 0;
    for (size_t i = 0; i < source->field_count; i++) {
        paci_field *field = &source->fields[i];
        if (!is_variable(field))
            continue;
        field->flags |= PACI_VARIES | (plan.tied[i] ? PACI_TIED : 0);
        field->stem = 0;
        field->same = plan.repeats[i];
        const uint64_t bit = plan.variables[i] < 64 ? UINT64_C(1) << plan.variables[i] : 0;
        *(field->flags & (PACI_SOME_WORD | PACI_CALENDAR) ? &open : closed) |= bit;
    }
    *closed &= ~open;
    return PAC_OK;
}
