/* Readable names for variables, from the words beside them or the shape of their values. A wrong
 * name is worse than none, so only plain signs count. Names never affect a match. */
#include <stdio.h>

#include "base/context.h"
#include "base/dictionary.h"
#include "base/memory.h"
#include "pattern/pattern.h"

enum {
    LONGEST_WORD = 24, /* with a number after it, still a name that PCRE2 takes */
    NAME_SIZE = LONGEST_WORD + 24
};

static bool is_word_byte(char byte)
{
    return paci_is_letter(byte) || paci_is_digit(byte) || byte == '_';
}

static bool is_one_of(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

/* Copies the word in lower case, or leaves `name` empty if it would make a poor name. */
static void spell_word(paci_text word, char name[NAME_SIZE])
{
    name[0] = '\0';
    if (!word.length || word.length > LONGEST_WORD || !paci_is_letter(word.bytes[0]))
        return;
    for (size_t i = 0; i < word.length; i++)
        name[i] = (char)(paci_is_letter(word.bytes[i]) ? word.bytes[i] | 0x20 : word.bytes[i]);
    name[word.length] = '\0';
}

static bool is_listed(const char *name, const char *list)
{
    char spaced[NAME_SIZE + 2];
    snprintf(spaced, sizeof spaced, " %s ", name);
    return strstr(list, spaced);
}

/* The word that ends the run, if it is a key, as in "user=" or "blk_", or a noun that values often
 * follow. */
static bool word_before(paci_text run, char name[NAME_SIZE])
{
    static const char nouns[] =
        " account address block channel client code count device directory domain file group host "
        "id index interface job key length level line name node package page path pid port process "
        "request server service session size slot state table task thread type uid url user "
        "version ";
    size_t end = run.length;
    bool is_key = end && is_one_of(run.bytes[end - 1], "_#");
    while (end && is_one_of(run.bytes[end - 1], " \t=:\"'([<#/_-")) {
        end--;
        is_key |= run.bytes[end] == '=' || run.bytes[end] == ':';
    }
    size_t start = end;
    while (start && is_word_byte(run.bytes[start - 1]))
        start--;
    spell_word((paci_text){run.bytes + start, end < run.length ? end - start : 0}, name);
    return name[0] && (is_key || is_listed(name, nouns));
}

static bool unit_after(paci_text run, char name[NAME_SIZE])
{
    static const char units[] =
        " ns us ms sec seconds minutes hours days bits bytes kb mb gb times ";
    const size_t start = run.length && run.bytes[0] == ' ';
    size_t end = start;
    while (end < run.length && is_word_byte(run.bytes[end]))
        end++;
    spell_word((paci_text){run.bytes + start, end - start}, name);
    const bool is_key = end < run.length && is_one_of(run.bytes[end], "=:");
    return start && name[0] && !is_key && is_listed(name, units);
}

/* In a shape, 9 stands for one or more digits, and * for all the rest. */
static bool has_shape(paci_text value, const char *shape)
{
    size_t at = 0;
    for (; *shape && *shape != '*'; shape++) {
        if (at == value.length ||
            !(*shape == '9' ? paci_is_digit(value.bytes[at]) : value.bytes[at] == *shape))
            return false;
        at++;
        while (*shape == '9' && at < value.length && paci_is_digit(value.bytes[at]))
            at++;
    }
    return *shape || at == value.length;
}

static const char *kind_of(paci_text value)
{
    static const char *const kinds[][2] = {
        {"9", "number"},          {"-9", "number"},       {"9.9.9.9", "ip"},
        {"9.9.9.9:9", "address"}, {"9-9-9", "date"},      {"9/9/9", "date"},
        {"9:9:9", "time"},        {"9:9:9.9", "time"},    {"9:9:9,9", "time"},
        {"9-9-9T9:9*", "time"},   {"9-9-9 9:9*", "time"}, {"/*", "path"},
        {"http://*", "url"},      {"https://*", "url"},
    };
    for (size_t i = 0; i < PACI_COUNT(kinds); i++)
        if (has_shape(value, kinds[i][0]))
            return kinds[i][1];
    return "";
}

/* False within a word or beside another variable, where digits are symbols like any other. */
static bool stands_alone(const pac_pattern *pattern, size_t slot)
{
    const paci_text before = paci_pattern_run(pattern, slot);
    const paci_text after = paci_pattern_run(pattern, slot + 1);
    return (before.length ? !is_word_byte(before.bytes[before.length - 1]) : !slot) &&
           (after.length ? !is_word_byte(after.bytes[0]) : slot + 1 == pattern->slot_count);
}

static bool common_kind(const pac_strings *values, char name[NAME_SIZE])
{
    for (size_t i = 0; i < values->count; i++) {
        const char *kind = kind_of(paci_strings_at(values, i));
        if (!*kind || (i && strcmp(kind, name) != 0))
            return false;
        snprintf(name, NAME_SIZE, "%s", kind);
    }
    return values->count;
}

static void suggest(const pac_pattern *pattern, size_t slot, const pac_strings *values,
                    char name[NAME_SIZE])
{
    const size_t variable = pattern->slots[slot].variable;
    if (!word_before(paci_pattern_run(pattern, slot), name) &&
        !unit_after(paci_pattern_run(pattern, slot + 1), name) &&
        !(values && stands_alone(pattern, slot) && common_kind(&values[variable], name)))
        snprintf(name, NAME_SIZE, "x%zu", variable + 1);
}

/* `copies` counts, for each name taken, the numbers tried after it. */
static pac_status take_name(pac_context *ctx, paci_dictionary *taken, size_t *copies,
                            char name[NAME_SIZE])
{
    const size_t length = strlen(name);
    const size_t stem = paci_dictionary_find(taken, paci_text_of(name));
    while (paci_dictionary_find(taken, paci_text_of(name)) != PACI_ABSENT)
        snprintf(name + length, NAME_SIZE - length, "%s%zu",
                 paci_is_digit(name[length - 1]) ? "_" : "", ++copies[stem] + 1);
    size_t number = 0;
    return paci_dictionary_add(ctx, taken, paci_text_of(name), &number);
}

static pac_status choose_names(pac_context *ctx, const pac_pattern *pattern,
                               const pac_strings *values, paci_dictionary *taken, size_t *copies,
                               pac_strings *names)
{
    for (size_t i = 0, number = 0; i < pattern->names.count; i++)
        if (paci_pattern_name(pattern, i).length)
            PACI_TRY(paci_dictionary_add(ctx, taken, paci_pattern_name(pattern, i), &number));
    for (size_t slot = 0; slot < pattern->slot_count; slot++) {
        if (pattern->slots[slot].variable < names->count)
            continue;
        char suggestion[NAME_SIZE];
        paci_text name = paci_pattern_name(pattern, names->count);
        if (!name.length) {
            suggest(pattern, slot, values, suggestion);
            PACI_TRY(take_name(ctx, taken, copies, suggestion));
            name = paci_text_of(suggestion);
        }
        PACI_TRY(pac_strings_add(ctx, names, name.bytes, name.length));
    }
    return PAC_OK;
}

pac_status paci_pattern_name_by_values(pac_context *ctx, pac_pattern *pattern,
                                       const pac_strings *values)
{
    size_t *copies = paci_allocate_zeroed(ctx, pattern->variable_count, sizeof *copies);
    if (!copies)
        return PAC_ERR_NOMEM;
    paci_dictionary taken = {0};
    pac_strings names = {0};
    const pac_status status = choose_names(ctx, pattern, values, &taken, copies, &names);
    paci_strings_release(status == PAC_OK ? &pattern->names : &names);
    if (status == PAC_OK)
        pattern->names = names;
    paci_dictionary_release(&taken);
    paci_free(copies);
    return status;
}

pac_status paci_pattern_name_variables(pac_context *ctx, pac_pattern *pattern)
{
    return paci_pattern_name_by_values(ctx, pattern, NULL);
}
