#include "cover/guess.h"

#include "base/bits.h"
#include "base/context.h"

enum {
    SHORTEST_LIST = 7,
    LONGEST_DATE = 6,
    LONGEST_QUOTATION = 64 /* in tokens */
};

/* Past either end lies an empty mark. */
static paci_token token_at(const paci_draft *draft, size_t at)
{
    return at < draft->count ? draft->tokens[at] : (paci_token){{"", 0}, PACI_TOKEN_MARK};
}

static bool is_kind(const paci_draft *draft, size_t at, paci_token_kind kind)
{
    return token_at(draft, at).kind == kind;
}

static bool is_variable(const paci_draft *draft, size_t at)
{
    return is_kind(draft, at, PACI_TOKEN_VARIABLE);
}

static bool is_mark(const paci_draft *draft, size_t at, const char *marks)
{
    const paci_token token = token_at(draft, at);
    return token.kind == PACI_TOKEN_MARK && token.text.length && token.text.bytes[0] &&
           strchr(marks, token.text.bytes[0]);
}

/* `list` has a blank before and after each word. */
static bool is_listed(const paci_draft *draft, size_t at, const char *list)
{
    const paci_token token = token_at(draft, at);
    char word[8] = " ";
    if (token.kind != PACI_TOKEN_WORD || token.text.length + 3 > sizeof word)
        return false;
    memcpy(word + 1, token.text.bytes, token.text.length);
    word[1 + token.text.length] = ' ';
    return strstr(list, word) != NULL;
}

/* Such as the FF of a hardware address, or the T of a time. */
static bool is_fragment(const paci_draft *draft, size_t at)
{
    const paci_token token = token_at(draft, at);
    if (token.kind != PACI_TOKEN_WORD)
        return token.kind != PACI_TOKEN_MARK;
    for (size_t i = 0; token.text.length > 1 && i < token.text.length; i++)
        if (paci_hex_digit(token.text.bytes[i]) < 0)
            return false;
    return true;
}

/* Fragments and the marks that join them, if there is a variable among them. */
static size_t compound_end(const paci_draft *draft, size_t at)
{
    static const char joiners[] = ".:-_/+";
    if (!is_fragment(draft, at) || is_fragment(draft, at - 1) ||
        (is_mark(draft, at - 1, joiners) && is_fragment(draft, at - 2)))
        return at;
    size_t end = at;
    bool varies = false;
    for (; is_fragment(draft, end) || (is_mark(draft, end, joiners) && is_fragment(draft, end + 1));
         end++)
        varies |= is_variable(draft, end);
    return varies && end > at + 1 ? end : at;
}

static bool is_date_word(const paci_draft *draft, size_t at)
{
    return is_listed(draft, at,
                     " Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
                     " Mon Tue Wed Thu Fri Sat Sun ");
}

/* So many values in a row are a list, whose length may change. */
static size_t list_end(const paci_draft *draft, size_t at)
{
    size_t values = 0;
    size_t end = at;
    for (size_t next = at; is_variable(draft, next); values++) {
        end = ++next;
        next += is_mark(draft, next, ",");
        next += is_mark(draft, next, " ");
    }
    return values >= SHORTEST_LIST ? end : at;
}

static size_t companion_end(const paci_draft *draft, size_t at)
{
    const size_t end = paci_max(compound_end(draft, at), list_end(draft, at));
    if (end > at)
        return end;
    const bool is_sign = is_mark(draft, at, "-+") && is_variable(draft, at + 1) &&
                         is_kind(draft, at - 1, PACI_TOKEN_MARK) && !is_mark(draft, at - 1, "-");
    const bool is_unit = is_listed(draft, at, " B KB kB MB GB TB KiB MiB GiB TiB ") &&
                         is_variable(draft, at - 1 - is_mark(draft, at - 1, " "));
    if (is_sign || is_unit)
        return at + 1;
    size_t next = at;
    while (next < at + LONGEST_DATE &&
           (is_date_word(draft, next) || (next > at && is_mark(draft, next, " ,-/"))))
        next++;
    return is_variable(draft, next) ? next : at;
}

static bool is_in_name(const paci_draft *draft, size_t at)
{
    return !is_kind(draft, at, PACI_TOKEN_MARK) || is_mark(draft, at, PACI_NAME_MARKS) ||
           (is_mark(draft, at, ".") && !is_kind(draft, at + 1, PACI_TOKEN_MARK) &&
            !is_mark(draft, at - 1, "."));
}

/* A path or a host name; or a dotted name of any kind, if part of it varies. */
static size_t name_end(const paci_draft *draft, size_t at, bool must_vary)
{
    if (is_in_name(draft, at - 1))
        return at;
    size_t end = at;
    size_t slashes = is_mark(draft, at, "/");
    size_t dots = 0;
    bool has_word = false;
    bool is_host = false;
    bool varies = false;
    for (; is_in_name(draft, end); end++) {
        slashes += is_mark(draft, end, "/\\");
        dots += is_mark(draft, end, ".@");
        has_word |= is_kind(draft, end, PACI_TOKEN_WORD);
        is_host |= is_mark(draft, end - 1, ".") &&
                   is_listed(draft, end, " com edu gov local net org br cn de eu fr io jp ru uk ");
        varies |= is_variable(draft, end);
    }
    is_host |=
        dots && is_mark(draft, end, ":") && is_variable(draft, end + 1) && is_variable(draft, at);
    const bool is_name = is_host || slashes >= 2 || (varies && dots + slashes >= 2);
    return is_name && (has_word || is_mark(draft, at, "/")) && (varies || !must_vary) ? end : at;
}

/* What lies between two quotation marks. */
static size_t quotation_end(const paci_draft *draft, size_t at)
{
    if (!is_mark(draft, at - 1, "\"'") || !is_kind(draft, at - 2, PACI_TOKEN_MARK) ||
        is_kind(draft, at, PACI_TOKEN_MARK))
        return at;
    const char quote[] = {draft->tokens[at - 1].text.bytes[0], '\0'};
    size_t end = at;
    while (end < at + LONGEST_QUOTATION && !is_mark(draft, end, quote))
        end++;
    const bool is_key = is_mark(draft, end + 1, ":=");
    const bool is_done = end == at + 1 && is_variable(draft, at);
    return is_mark(draft, end, quote) && !is_key && !is_done ? end : at;
}

/* The end of the place that starts at `at`, or `at` if none does. */
static size_t place_end(const paci_draft *draft, paci_guess guess, size_t at)
{
    switch (guess) {
    case PACI_GUESS_NUMBERS:
        return at + is_kind(draft, at, PACI_TOKEN_NUMBER);
    case PACI_GUESS_COMPANIONS:
        return companion_end(draft, at);
    case PACI_GUESS_ORDINALS:
        return at + is_kind(draft, at, PACI_TOKEN_ORDINAL);
    case PACI_GUESS_QUOTATIONS:
        return quotation_end(draft, at);
    default:
        return name_end(draft, at, guess == PACI_GUESS_NAMES);
    }
}

pac_status paci_draft_guess(pac_context *ctx, const paci_draft *draft, paci_guess guess,
                            size_t most, size_t *from, paci_draft *guessed)
{
    size_t places = 0;
    guessed->count = 0;
    for (size_t at = 0; at < draft->count;) {
        const size_t end = at >= *from && places < most ? place_end(draft, guess, at) : at;
        if (end == at) {
            PACI_TRY(paci_draft_add(ctx, guessed, draft->tokens[at++]));
            continue;
        }
        PACI_TRY(paci_draft_add(ctx, guessed, (paci_token){.kind = PACI_TOKEN_VARIABLE}));
        at = *from = end;
        places++;
    }
    return places ? PAC_OK : PAC_NO;
}
