#include "templates/neighbours.h"

#include "base/bits.h"
#include "base/context.h"
#include "base/memory.h"

enum {
    /* Of a common word's templates, only this many on either side of the seed are looked at. The
     * table is sorted, so those are the ones that start most like it. */
    REACH = 64,
    FEW_WORDS = 2 /* with no more than these of its own, a template is found by its header too */
};

typedef struct paci_word_use {
    uint32_t word;
    uint32_t place; /* in `holders` */
} word_use;

void paci_word_index_release(paci_word_index *index)
{
    paci_free(index->word_starts);
    paci_free(index->uses);
    paci_free(index->first_words);
    paci_free(index->holder_starts);
    paci_free(index->holders);
    paci_free(index->shared);
    paci_free(index->touched);
    *index = (paci_word_index){0};
}

static size_t next_word(const paci_template *owner, size_t from)
{
    while (from + 1 < owner->field_count && !paci_field_is_wordy(&owner->fields[from]))
        from++;
    return paci_min(from, owner->field_count - 1);
}

/* The words of a header would make all templates neighbours. */
static size_t first_indexed(const paci_template *owner)
{
    size_t words = 0;
    for (size_t i = owner->header; i < owner->field_count; i++)
        words += paci_field_is_wordy(&owner->fields[i]);
    return words > FEW_WORDS ? owner->header : 0;
}

/* Leaves in holder_starts[word + 1] the number of the word's templates. */
static pac_status list_uses(pac_context *ctx, const paci_template_table *table,
                            paci_dictionary *words, paci_word_index *index)
{
    uint32_t *last_holder = index->holders;
    size_t count = 0;
    for (size_t t = 0; t < table->count; t++) {
        PACI_TRY(paci_progress(ctx, "indexing words", t, table->count));
        const paci_template *holder = table->templates[t];
        index->first_words[t] = holder->fields[next_word(holder, holder->header)].symbol;
        for (size_t i = first_indexed(holder), word = 0; i < holder->field_count; i++) {
            if (!paci_field_is_wordy(&holder->fields[i]))
                continue;
            PACI_TRY(paci_dictionary_add(ctx, words, paci_symbol_key(&holder->fields[i]), &word));
            if (index->holder_starts[word + 1] && last_holder[word] == t)
                continue;
            last_holder[word] = (uint32_t)t;
            index->uses[count++] =
                (word_use){(uint32_t)word, (uint32_t)index->holder_starts[word + 1]++};
        }
        index->word_starts[t + 1] = count;
    }
    return PAC_OK;
}

static void list_holders(size_t template_count, size_t word_count, paci_word_index *index)
{
    for (size_t word = 0; word < word_count; word++)
        index->holder_starts[word + 1] += index->holder_starts[word];
    for (size_t t = 0; t < template_count; t++) {
        for (size_t i = index->word_starts[t]; i < index->word_starts[t + 1]; i++) {
            word_use *use = &index->uses[i];
            use->place += (uint32_t)index->holder_starts[use->word];
            index->holders[use->place] = (uint32_t)t;
        }
    }
}

pac_status paci_word_index_build(pac_context *ctx, const paci_template_table *table,
                                 paci_word_index *index)
{
    size_t fields = 0;
    for (size_t t = 0; t < table->count; t++)
        fields += table->templates[t]->field_count;
    *index = (paci_word_index){
        .word_starts = paci_allocate_zeroed(ctx, table->count + 1, sizeof *index->word_starts),
        .first_words = paci_allocate(ctx, table->count, sizeof *index->first_words),
        .uses = paci_allocate(ctx, fields, sizeof *index->uses),
        .holder_starts = paci_allocate_zeroed(ctx, fields + 1, sizeof *index->holder_starts),
        .holders = paci_allocate(ctx, fields, sizeof *index->holders),
        .shared = paci_allocate_zeroed(ctx, table->count, sizeof *index->shared),
        .touched = paci_allocate(ctx, table->count, sizeof *index->touched),
    };
    if (!index->word_starts || !index->first_words || !index->uses || !index->holder_starts ||
        !index->holders || !index->shared || !index->touched)
        return PAC_ERR_NOMEM;
    paci_dictionary words = {0};
    const pac_status status = list_uses(ctx, table, &words, index);
    if (status == PAC_OK)
        list_holders(table->count, words.keys.count, index);
    paci_dictionary_release(&words);
    return status;
}

static size_t count_shared_words(paci_word_index *index, size_t seed)
{
    size_t touched = 0;
    for (size_t i = index->word_starts[seed]; i < index->word_starts[seed + 1]; i++) {
        const word_use use = index->uses[i];
        const size_t before = paci_min(REACH, use.place - index->holder_starts[use.word]);
        const size_t end = paci_min(use.place + REACH + 1, index->holder_starts[use.word + 1]);
        for (size_t at = use.place - before; at < end; at++)
            if (!index->shared[index->holders[at]]++)
                index->touched[touched++] = index->holders[at];
    }
    return touched;
}

static size_t words_in(const paci_word_index *index, size_t holder)
{
    return index->word_starts[holder + 1] - index->word_starts[holder];
}

/* Half the words of the shorter are enough; or a quarter, as free text may follow the same start.
 */
static bool are_close(const paci_word_index *index, size_t a, size_t b, size_t shared)
{
    const size_t fewest = paci_min(words_in(index, a), words_in(index, b));
    return shared * (index->first_words[a] == index->first_words[b] ? 4 : 2) >= fewest;
}

static size_t distance(size_t a, size_t b)
{
    return paci_max(a, b) - paci_min(a, b);
}

size_t paci_word_index_neighbours(paci_word_index *index, const paci_template_table *table,
                                  size_t seed, size_t neighbours[PACI_MAX_NEIGHBOURS])
{
    uint64_t ranks[PACI_MAX_NEIGHBOURS];
    size_t count = 0;
    const size_t touched = count_shared_words(index, seed);
    for (size_t i = 0; i < touched; i++) {
        const size_t other = index->touched[i];
        const size_t shared = index->shared[other];
        const size_t most = paci_max(words_in(index, seed), words_in(index, other));
        index->shared[other] = 0;
        if (other == seed || !are_close(index, seed, other, shared))
            continue;
        /* By the words not in common, then by length, then by place. */
        const size_t lengths =
            distance(table->templates[seed]->field_count, table->templates[other]->field_count);
        const uint64_t rank = (uint64_t)((most - shared) << 8 | lengths) << 32 |
                              distance(seed, other) << 1 | (other > seed);
        if (count == PACI_MAX_NEIGHBOURS && rank > ranks[count - 1])
            continue;
        size_t at = count < PACI_MAX_NEIGHBOURS ? count++ : count - 1;
        for (; at > 0 && ranks[at - 1] > rank; at--) {
            ranks[at] = ranks[at - 1];
            neighbours[at] = neighbours[at - 1];
        }
        ranks[at] = rank;
        neighbours[at] = other;
    }
    return count;
}
