/* A pattern in the making: the tokens of a line, some of which have become variables. */
#ifndef PACI_COVER_DRAFT_H
#define PACI_COVER_DRAFT_H

#include "cover/alignment.h"
#include "pattern/pattern.h"

/* Beside the dot, the marks that a path or a host name may hold. */
#define PACI_NAME_MARKS "/\\-_~%+@"

typedef enum paci_token_kind {
    PACI_TOKEN_WORD,    /* letters, which here include all bytes past ASCII */
    PACI_TOKEN_NUMBER,  /* digits, or a hexadecimal or random-looking mix with letters */
    PACI_TOKEN_ORDINAL, /* one or two digits within a name, as in eth0 or ssh2 */
    PACI_TOKEN_MARK,    /* any other single byte */
    PACI_TOKEN_VARIABLE
} paci_token_kind;

typedef struct paci_token {
    paci_text text; /* borrowed from the line */
    paci_token_kind kind;
} paci_token;

/* All zeros is an empty one, and paci_free(tokens) releases one. No two variables are adjacent. */
typedef struct paci_draft {
    paci_token *tokens;
    size_t count, capacity;
} paci_draft;

/* Working memory for merging; all zeros is a fresh one. */
typedef struct paci_merger {
    paci_aligner aligner;
    paci_align_token *keys;
    size_t key_capacity;
} paci_merger;

/* Whether the byte is neither a letter nor a digit. */
bool paci_is_mark(char byte);

/* Each of these replaces the contents of its result. */
pac_status paci_draft_of_line(pac_context *ctx, paci_text line, paci_draft *draft);
pac_status paci_draft_to_pattern(pac_context *ctx, const paci_draft *draft, pac_pattern *pattern);

/* Keeps the tokens that the two share under their best alignment, with a variable for each gap. */
pac_status paci_draft_merge(pac_context *ctx, paci_merger *merger, const paci_draft *first,
                            const paci_draft *second, paci_draft *merged);

/* A variable that would follow another is left out. */
pac_status paci_draft_add(pac_context *ctx, paci_draft *draft, paci_token token);

typedef struct paci_outline {
    size_t words; /* those of one path or dotted name count once */
    size_t blanks;
    paci_text first_word;
} paci_outline;

paci_outline paci_draft_outline(const paci_draft *draft);

void paci_merger_release(paci_merger *merger);

#endif
