#include "templates/vocabulary.h"

#include "base/context.h"
#include "base/memory.h"

enum {
    LEAST_TURNS = 3 /* two words that take turns are often two events, such as start and stop */
};

/* The symbols seen on one side of a word. */
typedef struct company {
    uint32_t first;
    bool met, varied;
} company;

typedef struct paci_usage {
    bool was_value;
    company left, right;           /* the words beside it */
    company openings;              /* the first words of its messages */
    company turn_left, turn_right; /* whatever is beside it where it takes turns with others */
} usage;

static void meet(company *seen, uint32_t symbol)
{
    if (!seen->met)
        *seen = (company){.first = symbol, .met = true};
    seen->varied |= symbol != seen->first;
}

/* Outlines with one word left out, and how many templates fit each. */
typedef struct frames {
    paci_dictionary keys;
    uint32_t *sizes;
    uint32_t *of_use; /* for each use of a word, in the table's order */
    uint32_t *word_of_use;
    size_t uses;
} frames;

static pac_status note_words(pac_context *ctx, const paci_template *owner,
                             paci_vocabulary *vocabulary, frames *seen)
{
    uint64_t whole = 0;
    for (size_t i = 0; i < owner->field_count; i++)
        whole += paci_symbol_hash(owner->fields[i].symbol, i);
    for (size_t i = 0, word = 0, frame = 0; i < owner->field_count; i++) {
        const paci_field *field = &owner->fields[i];
        if (!paci_field_is_wordy(field))
            continue;
        const uint64_t rest = whole - paci_symbol_hash(field->symbol, i);
        PACI_TRY(paci_dictionary_add(ctx, &seen->keys,
                                     (paci_text){(const char *)&rest, sizeof rest}, &frame));
        PACI_TRY(paci_dictionary_add(ctx, &vocabulary->words, paci_symbol_key(field), &word));
        seen->sizes[frame]++;
        seen->of_use[seen->uses] = (uint32_t)frame;
        seen->word_of_use[seen->uses++] = (uint32_t)word;
    }
    return PAC_OK;
}

static void note_company(const paci_template *owner, const frames *seen, size_t *use, usage *usages)
{
    uint32_t opening = 0;
    for (size_t i = 0; i < owner->field_count; i++) {
        const paci_field *field = &owner->fields[i];
        if (!paci_field_is_wordy(field))
            continue;
        usage *word = &usages[seen->word_of_use[*use]];
        if (!opening && i >= owner->header)
            opening = field->symbol;
        meet(&word->openings, opening);
        const uint32_t turns = seen->sizes[seen->of_use[(*use)++]];
        /* Nothing can vary before a message's first word, so one more turn stands in for that. */
        word->turn_left.varied |= i == owner->header && turns > LEAST_TURNS;
        if (turns >= LEAST_TURNS) {
            meet(&word->turn_left, i ? field[-1].symbol : 0);
            meet(&word->turn_right, field[1].symbol);
        }
        if (i && field[-1].kind == PACI_FIELD_WORD)
            meet(&word->left, field[-1].symbol);
        if (field[1].kind == PACI_FIELD_WORD)
            meet(&word->right, field[1].symbol);
    }
}

pac_status paci_vocabulary_build(pac_context *ctx, const paci_template_table *table,
                                 paci_vocabulary *vocabulary)
{
    size_t fields = 0;
    for (size_t t = 0; t < table->count; t++)
        fields += table->templates[t]->field_count;
    *vocabulary = (paci_vocabulary){0};
    frames seen = {
        .sizes = paci_allocate_zeroed(ctx, fields, sizeof *seen.sizes),
        .of_use = paci_allocate(ctx, fields, sizeof *seen.of_use),
        .word_of_use = paci_allocate(ctx, fields, sizeof *seen.word_of_use),
    };
    pac_status status = seen.sizes && seen.of_use && seen.word_of_use ? PAC_OK : PAC_ERR_NOMEM;
    for (size_t t = 0; t < table->count && status == PAC_OK; t++) {
        status = paci_progress(ctx, "counting words", t, table->count);
        if (status == PAC_OK)
            status = note_words(ctx, table->templates[t], vocabulary, &seen);
    }
    if (status == PAC_OK) {
        vocabulary->usages = paci_allocate_zeroed(ctx, vocabulary->words.keys.count, sizeof(usage));
        status = vocabulary->usages ? PAC_OK : PAC_ERR_NOMEM;
    }
    for (size_t t = 0, use = 0; t < table->count && status == PAC_OK; t++)
        note_company(table->templates[t], &seen, &use, vocabulary->usages);
    for (size_t i = 0; i < vocabulary->words.keys.count && status == PAC_OK; i++)
        vocabulary->usages[i].was_value =
            paci_dictionary_find(&table->value_words,
                                 paci_strings_at(&vocabulary->words.keys, i)) != PACI_ABSENT;
    paci_dictionary_release(&seen.keys);
    paci_free(seen.sizes);
    paci_free(seen.of_use);
    paci_free(seen.word_of_use);
    return status;
}

void paci_vocabulary_release(paci_vocabulary *vocabulary)
{
    paci_dictionary_release(&vocabulary->words);
    paci_free(vocabulary->usages);
    *vocabulary = (paci_vocabulary){0};
}

paci_word_role paci_vocabulary_role(const paci_vocabulary *vocabulary, const paci_field *word)
{
    const paci_text key = paci_symbol_key(word);
    const usage *seen = &vocabulary->usages[paci_dictionary_find(&vocabulary->words, key)];
    if (seen->was_value || (seen->turn_left.varied && seen->turn_right.varied))
        return PACI_WORD_VALUE;
    return seen->openings.varied && (seen->left.varied || seen->right.varied) ? PACI_WORD_PROSE
                                                                              : PACI_WORD_UNKNOWN;
}
