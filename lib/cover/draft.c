#include "cover/draft.h"

#include "base/bits.h"
#include "base/context.h"
#include "base/hash.h"
#include "base/memory.h"

enum {
    LONGEST_ORDINAL = 2,
    GAP_COST = 3,
    MARK_REWARD = 2,
    LETTER_REWARD = 2,
    LETTERS_REWARDED = 8,
    VALUE_REWARD = 1
};

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool is_letter(char byte)
{
    const unsigned char code = (unsigned char)byte;
    return code >= 0x80 || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
}

bool paci_is_mark(char byte)
{
    return !is_letter(byte) && !is_digit(byte);
}

static bool is_hexadecimal(paci_text name)
{
    const bool prefixed = name.length > 2 && name.bytes[0] == '0' && (name.bytes[1] | 0x20) == 'x';
    for (size_t i = prefixed ? 2 : 0; i < name.length; i++)
        if (paci_hex_digit(name.bytes[i]) < 0)
            return false;
    return true;
}

/* The digits, or the letters, that start a name. */
static size_t stretch_length(paci_text name)
{
    size_t length = 1;
    while (length < name.length && is_digit(name.bytes[length]) == is_digit(name.bytes[0]))
        length++;
    return length;
}

/* Whether letters and digits alternate too often for a name that a person made. */
static bool looks_random(paci_text name)
{
    size_t changes = 0;
    size_t letters = !is_digit(name.bytes[0]);
    for (size_t i = 1; i < name.length; i++) {
        changes += is_digit(name.bytes[i]) != is_digit(name.bytes[i - 1]);
        letters += !is_digit(name.bytes[i]);
    }
    return changes >= 3 && letters < 3 * changes;
}

pac_status paci_draft_add(pac_context *ctx, paci_draft *draft, paci_token token)
{
    if (token.kind == PACI_TOKEN_VARIABLE && draft->count &&
        draft->tokens[draft->count - 1].kind == PACI_TOKEN_VARIABLE)
        return PAC_OK;
    if (!draft->tokens || draft->count == draft->capacity) {
        paci_token *tokens =
            paci_grow(ctx, draft->tokens, &draft->capacity, draft->count + 1, sizeof *tokens);
        if (!tokens)
            return PAC_ERR_NOMEM;
        draft->tokens = tokens;
    }
    draft->tokens[draft->count++] = token;
    return PAC_OK;
}

/* A name is a run of letters and digits. */
static pac_status add_name(pac_context *ctx, paci_draft *draft, paci_text name)
{
    const bool has_digit = is_digit(name.bytes[0]) || stretch_length(name) < name.length;
    if (has_digit && (is_hexadecimal(name) || looks_random(name)))
        return paci_draft_add(ctx, draft, (paci_token){name, PACI_TOKEN_NUMBER});
    for (size_t at = 0; at < name.length;) {
        paci_token token = {{name.bytes + at, name.length - at}, PACI_TOKEN_WORD};
        token.text.length = stretch_length(token.text);
        if (is_digit(name.bytes[at]))
            token.kind =
                at && token.text.length <= LONGEST_ORDINAL ? PACI_TOKEN_ORDINAL : PACI_TOKEN_NUMBER;
        PACI_TRY(paci_draft_add(ctx, draft, token));
        at += token.text.length;
    }
    return PAC_OK;
}

pac_status paci_draft_of_line(pac_context *ctx, paci_text line, paci_draft *draft)
{
    draft->count = 0;
    for (size_t at = 0; at < line.length;) {
        size_t end = at;
        while (end < line.length && !paci_is_mark(line.bytes[end]))
            end++;
        const paci_text text = {line.bytes + at, paci_max(end - at, 1)};
        PACI_TRY(end > at ? add_name(ctx, draft, text)
                          : paci_draft_add(ctx, draft, (paci_token){text, PACI_TOKEN_MARK}));
        at += text.length;
    }
    return PAC_OK;
}

pac_status paci_draft_to_pattern(pac_context *ctx, const paci_draft *draft, pac_pattern *pattern)
{
    paci_pattern_clear(pattern);
    for (size_t i = 0; i < draft->count; i++)
        PACI_TRY(draft->tokens[i].kind == PACI_TOKEN_VARIABLE
                     ? paci_pattern_add_variable(ctx, pattern, pattern->variable_count, NULL)
                     : paci_pattern_add_constants(ctx, pattern, draft->tokens[i].text));
    return PAC_OK;
}

/* All numbers and variables pair with each other, so that two numbers that differ keep the marks
 * around them, and two that agree by chance do not pull the alignment askew. */
static paci_align_token key_of(paci_token token)
{
    if (token.kind == PACI_TOKEN_MARK)
        return (paci_align_token){1U + (unsigned char)token.text.bytes[0], MARK_REWARD};
    if (token.kind != PACI_TOKEN_WORD)
        return (paci_align_token){0, VALUE_REWARD};
    return (paci_align_token){
        (uint32_t)paci_hash(token.text.bytes, token.text.length, 0),
        (uint8_t)(LETTER_REWARD * paci_min(token.text.length, LETTERS_REWARDED))};
}

static pac_status align(pac_context *ctx, paci_merger *merger, const paci_draft *first,
                        const paci_draft *second)
{
    paci_align_token *keys = paci_grow(ctx, merger->keys, &merger->key_capacity,
                                       first->count + second->count, sizeof *keys);
    if (!keys)
        return PAC_ERR_NOMEM;
    merger->keys = keys;
    for (size_t i = 0; i < first->count; i++)
        keys[i] = key_of(first->tokens[i]);
    for (size_t i = 0; i < second->count; i++)
        keys[first->count + i] = key_of(second->tokens[i]);
    return paci_align(ctx, &merger->aligner, keys, first->count, keys + first->count, second->count,
                      GAP_COST);
}

pac_status paci_draft_merge(pac_context *ctx, paci_merger *merger, const paci_draft *first,
                            const paci_draft *second, paci_draft *merged)
{
    const paci_token variable = {.kind = PACI_TOKEN_VARIABLE};
    PACI_TRY(align(ctx, merger, first, second));
    merged->count = 0;
    size_t next = 0;
    for (size_t i = 0; i < first->count; i++) {
        const size_t partner = merger->aligner.partners[i];
        const paci_token token = first->tokens[i];
        if (partner != next)
            PACI_TRY(paci_draft_add(ctx, merged, variable));
        if (partner == PACI_UNPAIRED)
            continue;
        const bool same = paci_text_equal(token.text, second->tokens[partner].text);
        PACI_TRY(paci_draft_add(ctx, merged, same ? token : variable));
        next = partner + 1;
    }
    return next < second->count ? paci_draft_add(ctx, merged, variable) : PAC_OK;
}

paci_outline paci_draft_outline(const paci_draft *draft)
{
    paci_outline outline = {0};
    bool counted = false;
    for (size_t i = 0; i < draft->count; i++) {
        const paci_token token = draft->tokens[i];
        if (token.kind == PACI_TOKEN_WORD) {
            outline.first_word = outline.words ? outline.first_word : token.text;
            outline.words += !counted;
            counted = true;
        } else if (token.kind == PACI_TOKEN_MARK) {
            outline.blanks += token.text.bytes[0] == ' ';
            counted &= strchr(PACI_NAME_MARKS ".", token.text.bytes[0]) != NULL;
        }
    }
    return outline;
}

void paci_merger_release(paci_merger *merger)
{
    paci_aligner_release(&merger->aligner);
    paci_free(merger->keys);
}
