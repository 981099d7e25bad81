#include "cover/neighbours.h"

#include <stdlib.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/hash.h"

enum {
    SAME = 1 << 10 /* the similarity of equal sketches */
};

static size_t positives(const paci_neighbours *neighbours)
{
    return neighbours->pruner->end - neighbours->pruner->first;
}

pac_status paci_neighbours_start(paci_pruner *pruner, paci_neighbours *neighbours)
{
    neighbours->pruner = pruner;
    const size_t count = positives(neighbours);
    neighbours->open = paci_allocate_zeroed(pruner->ctx, paci_words(count), sizeof(uint64_t));
    neighbours->sketches = paci_allocate_zeroed(pruner->ctx, count, sizeof(paci_sketch));
    if (!neighbours->open || !neighbours->sketches)
        return PAC_ERR_NOMEM;
    for (size_t i = 0; i < count; i++)
        if (!paci_pruner_doubts(pruner, pruner->first + i))
            paci_set_bit(neighbours->open, i);
    neighbours->open_count = paci_row_weight(neighbours->open, paci_words(count));
    return PAC_OK;
}

void paci_neighbours_release(paci_neighbours *neighbours)
{
    paci_free(neighbours->open);
    paci_free(neighbours->sketches);
    paci_free(neighbours->tokens.tokens);
}

size_t paci_next_open(const paci_neighbours *neighbours, size_t line)
{
    const size_t first = neighbours->pruner->first;
    return first + paci_next_bit(neighbours->open, line - first, positives(neighbours));
}

void paci_close_line(paci_neighbours *neighbours, size_t line)
{
    const size_t place = line - neighbours->pruner->first;
    neighbours->open_count -= paci_bit(neighbours->open, place);
    paci_clear_bit(neighbours->open, place);
}

static pac_status sketch_of(paci_neighbours *neighbours, size_t line, const paci_sketch **result)
{
    paci_pruner *pruner = neighbours->pruner;
    paci_sketch *sketch = &neighbours->sketches[line - pruner->first];
    *result = sketch;
    if (sketch->weight)
        return PAC_OK;
    const paci_text text = paci_corpus_line(pruner->corpus, line);
    PACI_TRY(paci_draft_of_line(pruner->ctx, text, &neighbours->tokens));
    for (size_t i = 0; i < neighbours->tokens.count; i++) {
        const paci_token token = neighbours->tokens.tokens[i];
        if (token.kind == PACI_TOKEN_WORD)
            paci_set_bit(sketch->bits, (size_t)(paci_hash(token.text.bytes, token.text.length, 0) %
                                                (64 * PACI_SKETCH_WORDS)));
    }
    sketch->weight = 1 + paci_row_weight(sketch->bits, PACI_SKETCH_WORDS);
    return paci_pruner_spend(pruner, 4 * (uint64_t)text.length);
}

/* Jaccard's measure. Lines without any words are alike too. */
static size_t similarity(const paci_sketch *a, const paci_sketch *b)
{
    size_t common = 0;
    for (size_t i = 0; i < PACI_SKETCH_WORDS; i++)
        if (a->bits[i] & b->bits[i])
            common += paci_popcount(a->bits[i] & b->bits[i]);
    if (!common)
        return a->weight + b->weight == 2;
    return SAME * common / (a->weight + b->weight - 2 - common);
}

static int compare_keys(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

pac_status paci_neighbours_rank(paci_neighbours *neighbours, size_t seed, size_t window)
{
    paci_pruner *pruner = neighbours->pruner;
    const size_t ranges[2][2] = {{seed + 1, pruner->end}, {pruner->first, seed}};
    const paci_sketch *own = NULL;
    PACI_TRY(sketch_of(neighbours, seed, &own));
    neighbours->count = 0;
    size_t seen = 0;
    for (size_t i = 0; i < PACI_COUNT(ranges); i++) {
        for (size_t line = paci_next_open(neighbours, ranges[i][0]);
             line < ranges[i][1] && seen < window;
             line = paci_next_open(neighbours, line + 1), seen++) {
            const paci_sketch *other = NULL;
            PACI_TRY(sketch_of(neighbours, line, &other));
            const uint64_t likeness = similarity(own, other);
            if (likeness)
                neighbours->ranked[neighbours->count++] = (SAME - likeness) << 32 | line;
        }
    }
    qsort(neighbours->ranked, neighbours->count, sizeof *neighbours->ranked, compare_keys);
    return paci_pruner_spend(pruner, 16 * (uint64_t)seen);
}

size_t paci_neighbour(const paci_neighbours *neighbours, size_t rank)
{
    const size_t line = (uint32_t)neighbours->ranked[rank];
    return paci_bit(neighbours->open, line - neighbours->pruner->first) ? line : SIZE_MAX;
}
