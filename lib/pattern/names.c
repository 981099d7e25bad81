/* Readable names for variables, from the words beside them. Names never affect a match. */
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

static bool says_nothing(const char *name)
{
    static const char fillers[] = " a an and are as at be been by does for has have in into is it "
                                  "its no not of on or that the this up was were with ";
    char spaced[NAME_SIZE + 2];
    snprintf(spaced, sizeof spaced, " %s ", name);
    return strstr(fillers, spaced);
}

/* The word that ends the run, before some punctuation. True if that marks it as a key. */
static bool word_before(paci_text run, char name[NAME_SIZE])
{
    size_t end = run.length;
    bool is_key = false;
    while (end && is_one_of(run.bytes[end - 1], " \t=:\"'([<#/_-")) {
        end--;
        is_key |= run.bytes[end] == '=' || run.bytes[end] == ':';
    }
    size_t start = end;
    while (start && is_word_byte(run.bytes[start - 1]))
        start--;
    spell_word((paci_text){run.bytes + start, end < run.length ? end - start : 0}, name);
    return is_key && name[0];
}

/* The word that starts the run after a space. True if it reads as a unit: "ms", "KB", "bytes". */
static bool unit_after(paci_text run, char name[NAME_SIZE])
{
    if (!run.length || run.bytes[0] != ' ')
        return false;
    size_t end = 1;
    while (end < run.length && is_word_byte(run.bytes[end]))
        end++;
    if (end < run.length && is_one_of(run.bytes[end], "=:"))
        return false;
    spell_word((paci_text){run.bytes + 1, end - 1}, name);
    const bool plural = end > 2 && run.bytes[end - 1] == 's' && run.bytes[end - 2] != 's';
    const bool size = end <= 4 && run.bytes[end - 1] == 'B';
    return name[0] && (plural || size) && !says_nothing(name);
}

static void suggest(const pac_pattern *pattern, size_t slot, char name[NAME_SIZE])
{
    char unit[NAME_SIZE];
    if (word_before(paci_pattern_run(pattern, slot), name))
        return;
    if (unit_after(paci_pattern_run(pattern, slot + 1), unit))
        memcpy(name, unit, strlen(unit) + 1);
    else if (!name[0] || !name[1] || says_nothing(name))
        snprintf(name, NAME_SIZE, "x%zu", (size_t)pattern->slots[slot].variable + 1);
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

static pac_status choose_names(pac_context *ctx, const pac_pattern *pattern, paci_dictionary *taken,
                               size_t *copies, pac_strings *names)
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
            suggest(pattern, slot, suggestion);
            PACI_TRY(take_name(ctx, taken, copies, suggestion));
            name = paci_text_of(suggestion);
        }
        PACI_TRY(pac_strings_add(ctx, names, name.bytes, name.length));
    }
    return PAC_OK;
}

pac_status paci_pattern_name_variables(pac_context *ctx, pac_pattern *pattern)
{
    size_t *copies = paci_allocate_zeroed(ctx, pattern->variable_count, sizeof *copies);
    if (!copies)
        return PAC_ERR_NOMEM;
    paci_dictionary taken = {0};
    pac_strings names = {0};
    const pac_status status = choose_names(ctx, pattern, &taken, copies, &names);
    paci_strings_release(status == PAC_OK ? &pattern->names : &names);
    if (status == PAC_OK)
        pattern->names = names;
    paci_dictionary_release(&taken);
    paci_free(copies);
    return status;
}
