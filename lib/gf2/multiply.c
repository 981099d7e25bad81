#include "gf2/multiply.h"

/* Words of the left factor that are packed together. */
typedef struct span {
    size_t first, end;
    size_t depth;
    bool dense; /* its marked columns are its first `depth` ones, so they need no gathering */
} span;

static span next_span(const paci_product *product, size_t first, size_t most_words)
{
    const size_t words = paci_row_words(&product->left);
    const uint64_t *masks = product->masks;
    if (!masks) {
        const size_t depth = paci_min(product->left.columns - 64 * first, 64 * most_words);
        return (span){first, first + paci_words(depth), depth, true};
    }
    while (first < words && !masks[first])
        first++;
    span taken = {first, first, 0, true};
    for (size_t word = first; word < words && taken.depth + 64 <= 64 * most_words; word++) {
        const uint64_t mask = masks[word];
        if (!mask)
            continue;
        taken.dense = taken.depth == 64 * (word - first) && !(mask & (mask + 1));
        taken.depth += mask == UINT64_MAX ? 64 : paci_popcount(mask);
        taken.end = word + 1;
    }
    return taken;
}

static bool add_strips(paci_worker worker, const pac_matrix *sum, const uint64_t *packed,
                       const pac_matrix *right, uint64_t *scratch)
{
    const size_t words = paci_row_words(sum);
    /* A short first strip puts the others on cache lines. */
    const size_t misalignment = (uintptr_t)sum->words / sizeof(uint64_t) % PACI_STRIP_WORDS;
    size_t width = PACI_STRIP_WORDS - (words > PACI_STRIP_WORDS ? misalignment : 0);
    for (size_t word = 0; word < words; word += width, width = PACI_STRIP_WORDS) {
        const size_t columns = 64 * paci_min(width, words - word);
        const pac_matrix sum_strip = paci_view(sum, 0, sum->rows, word, columns);
        const pac_matrix right_strip = paci_view(right, 0, right->rows, word, columns);
        worker.engine->kernel->add_strip(&sum_strip, packed, &right_strip, scratch);
        if (!paci_worker_advance(worker, paci_product_work(sum->rows, right->rows, columns)))
            return false;
    }
    return true;
}

static bool multiply_block(paci_worker worker, const paci_product *product, size_t row, size_t rows)
{
    const paci_engine *engine = worker.engine;
    uint64_t *scratch = engine->memory + worker.index * engine->thread_words;
    uint64_t *packed = scratch + PACI_TABLE_WORDS + engine->block_rows * PACI_STRIP_WORDS;
    uint64_t *gathered = packed + engine->block_rows * engine->block_words;
    const pac_matrix sum = paci_view_rows(&product->sum, row, rows);
    span part = {0};
    for (size_t done = 0; done < product->right.rows; done += part.depth) {
        part = next_span(product, part.end, engine->block_words);
        pac_matrix left = paci_view(&product->left, row, rows, part.first, part.depth);
        if (!part.dense) {
            pac_matrix marked = left;
            marked.columns = 64 * (part.end - part.first);
            left = (pac_matrix){gathered, rows, part.depth, paci_words(part.depth), 0};
            engine->kernel->gather(&left, &marked, product->masks + part.first);
        }
        const pac_matrix right = paci_view_rows(&product->right, done, part.depth);
        const bool going =
            engine->kernel->pack_left(packed, &left)
                ? add_strips(worker, &sum, packed, &right, scratch)
                : paci_worker_advance(worker, paci_product_work(rows, part.depth, 1));
        if (!going)
            return false;
    }
    return true;
}

static void multiply_rows(paci_worker worker, const void *product, size_t first, size_t end)
{
    /* Blocks of even size, because each pays the same to prepare the right factor. */
    size_t rows = end - first;
    if (rows > worker.engine->block_rows) {
        const size_t blocks = paci_divide_up(rows, worker.engine->block_rows);
        rows = paci_round_up(paci_divide_up(rows, blocks), PACI_ROW_GROUP);
    }
    while (first < end && multiply_block(worker, product, first, paci_min(rows, end - first)))
        first += rows;
}

void paci_worker_multiply(paci_worker worker, const paci_product *product)
{
    const size_t rows = product->sum.rows;
    const uint64_t work = paci_product_work(rows, product->right.rows, product->sum.columns);
    /* A unit of 64 rows keeps a sum that is its own right factor on one thread. */
    if (work && paci_worker_advance(worker, 0))
        paci_worker_spread(worker, work, rows, 64, multiply_rows, product);
}
