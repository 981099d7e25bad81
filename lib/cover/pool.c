#include "cover/pool.h"

#include <stdlib.h>

#include <paclearn/cover.h>

#include "base/bits.h"
#include "base/context.h"

static pac_status note_offer(paci_pool *pool, const pac_pattern *pattern)
{
    pac_context *ctx = pool->pruner->ctx;
    const uint32_t sizes[] = {(uint32_t)pattern->constant_count, (uint32_t)pattern->slot_count};
    const paci_text parts[] = {
        {(const char *)sizes, sizeof sizes},
        {pattern->constants, pattern->constant_count},
        {(const char *)pattern->slots, pattern->slot_count * sizeof *pattern->slots},
        {(const char *)pattern->maps, pattern->map_count * sizeof *pattern->maps},
    };
    pool->key.length = 0;
    for (size_t i = 0; i < PACI_COUNT(parts); i++)
        PACI_TRY(paci_buffer_add(ctx, &pool->key, parts[i], NULL));
    const size_t known = pool->offered.keys.count;
    size_t number = 0;
    PACI_TRY(paci_dictionary_add(ctx, &pool->offered,
                                 (paci_text){pool->key.bytes, pool->key.length}, &number));
    return number < known ? PAC_NO : PAC_OK;
}

static pac_status append_lines(paci_pool *pool, const paci_numbers *lines, size_t *end)
{
    pac_context *ctx = pool->pruner->ctx;
    PACI_TRY(paci_check_size(ctx, pool->lines.count + lines->count, sizeof *lines->items,
                             "the pool of candidates"));
    for (size_t i = 0; i < lines->count; i++)
        PACI_TRY(paci_numbers_add(ctx, &pool->lines, lines->items[i]));
    *end = pool->lines.count;
    return PAC_OK;
}

pac_status paci_pool_offer(paci_pool *pool, const pac_pattern *pattern, int64_t merit)
{
    paci_pruner *pruner = pool->pruner;
    PACI_TRY(note_offer(pool, pattern));
    paci_verdict verdict = {0};
    PACI_TRY(paci_prune(pruner, pattern, &verdict));
    if (!verdict.positives)
        return PAC_NO;
    paci_candidate *candidates = paci_grow(pruner->ctx, pool->candidates, &pool->capacity,
                                           pool->count + 1, sizeof *candidates);
    if (!candidates)
        return PAC_ERR_NOMEM;
    pool->candidates = candidates;
    paci_candidate *added = &candidates[pool->count];
    *added = (paci_candidate){.merit = merit, verdict.positives, pool->lines.count};
    PACI_TRY(append_lines(pool, &pruner->matched, &added->end));
    PACI_TRY(append_lines(pool, &pruner->taken, &added->taken_end));
    PACI_TRY(paci_pattern_copy(pruner->ctx, pattern, &added->pattern));
    pool->count++;
    return PAC_OK;
}

pac_status paci_pool_take_survey(const paci_pool *pool, paci_pool_survey *survey)
{
    const paci_pruner *pruner = pool->pruner;
    bool *reached = paci_allocate_zeroed(pruner->ctx, pruner->end - pruner->first, sizeof *reached);
    if (!reached)
        return PAC_ERR_NOMEM;
    *survey = (paci_pool_survey){.pieces = pool->count};
    for (size_t i = 0; i < pool->count; i++) {
        survey->alone += pool->candidates[i].weight == 1;
        survey->has_makeshift |= pool->candidates[i].merit == PACI_MAKESHIFT;
        for (size_t j = pool->candidates[i].start; j < pool->candidates[i].end; j++)
            reached[pool->lines.items[j] - pruner->first] = true;
    }
    for (size_t line = pruner->first; line < pruner->end; line++) {
        if (reached[line - pruner->first]) {
            survey->reach += pruner->corpus->weights[line];
        } else if (!paci_pruner_doubts(pruner, line)) {
            survey->pieces++;
            survey->alone += pruner->corpus->weights[line] == 1;
        }
    }
    paci_free(reached);
    return PAC_OK;
}

static int compare_candidates(const void *left, const void *right)
{
    const paci_candidate *a = left;
    const paci_candidate *b = right;
    if (a->merit != b->merit)
        return a->merit > b->merit ? -1 : 1;
    return paci_pattern_compare(&a->pattern, &b->pattern);
}

static pac_status choose(const paci_pool *pool, uint64_t goal, size_t *chosen, size_t *count)
{
    const paci_pruner *pruner = pool->pruner;
    size_t *starts = paci_allocate_zeroed(pruner->ctx, pool->count + 1, sizeof *starts);
    size_t *members = paci_allocate(pruner->ctx, pool->lines.count, sizeof *members);
    pac_status status = PAC_ERR_NOMEM;
    if (starts && members) {
        for (size_t i = 0, used = 0; i < pool->count; starts[++i] = used)
            for (size_t j = pool->candidates[i].start; j < pool->candidates[i].end; j++)
                members[used++] = pool->lines.items[j] - pruner->first;
        status = pac_set_cover_partial(pruner->ctx, pruner->end - pruner->first,
                                       pruner->corpus->weights + pruner->first, pool->count, starts,
                                       members, goal, chosen, count);
    }
    paci_free(members);
    paci_free(starts);
    return status;
}

static void release_candidates(paci_pool *pool)
{
    for (size_t i = 0; i < pool->count; i++)
        paci_pattern_release(&pool->candidates[i].pattern);
    paci_free(pool->candidates);
}

static pac_status keep_only(paci_pool *pool, const size_t *chosen, size_t count)
{
    paci_candidate *kept = paci_allocate(pool->pruner->ctx, count, sizeof *kept);
    if (!kept)
        return PAC_ERR_NOMEM;
    for (size_t i = 0; i < count; i++) {
        kept[i] = pool->candidates[chosen[i]];
        pool->candidates[chosen[i]].pattern = (pac_pattern){0};
    }
    release_candidates(pool);
    pool->candidates = kept;
    pool->count = pool->capacity = count;
    paci_dictionary_release(&pool->offered);
    return PAC_OK;
}

pac_status paci_pool_cover(paci_pool *pool, uint64_t goal)
{
    if (pool->count)
        qsort(pool->candidates, pool->count, sizeof *pool->candidates, compare_candidates);
    size_t *chosen = paci_allocate(pool->pruner->ctx, pool->count, sizeof *chosen);
    size_t count = 0;
    pac_status status = chosen ? choose(pool, goal, chosen, &count) : PAC_ERR_NOMEM;
    if (status == PAC_OK)
        status = keep_only(pool, chosen, count);
    paci_free(chosen);
    return status;
}

void paci_pool_release(paci_pool *pool)
{
    release_candidates(pool);
    paci_free(pool->lines.items);
    paci_dictionary_release(&pool->offered);
    paci_free(pool->key.bytes);
    *pool = (paci_pool){.pruner = pool->pruner};
}
