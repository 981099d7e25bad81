#include "model/repeats.h"

#include "base/context.h"
#include "base/dictionary.h"
#include "base/hash.h"
#include "base/memory.h"
#include "gf2/matrix.h"

enum {
    WORDS_BETWEEN_REPORTS = 1 << 17
};

typedef struct seen_rows {
    paci_dictionary hashes; /* the rows themselves would double the memory */
    size_t *rows;           /* for each hash, the first row that had it */
} seen_rows;

static pac_status find_first(pac_context *ctx, const pac_matrix *inputs, size_t row,
                             seen_rows *seen, size_t *first)
{
    const size_t size = paci_row_words(inputs) * sizeof(uint64_t);
    /* Two rows that share a hash do not share the next. */
    for (uint64_t seed = 0;; seed++) {
        const uint64_t hash = size == sizeof hash ? *paci_row(inputs, row)
                                                  : paci_hash(paci_row(inputs, row), size, seed);
        const size_t count = seen->hashes.keys.count;
        size_t number = 0;
        PACI_TRY(paci_dictionary_add(ctx, &seen->hashes,
                                     (paci_text){(const char *)&hash, sizeof hash}, &number));
        if (number == count)
            seen->rows[number] = row;
        *first = seen->rows[number];
        if (*first == row || !memcmp(paci_row(inputs, *first), paci_row(inputs, row), size))
            return PAC_OK;
    }
}

pac_status paci_find_repeats(pac_context *ctx, const pac_matrix *inputs, paci_repeats *repeats)
{
    const size_t step = WORDS_BETWEEN_REPORTS / (paci_row_words(inputs) + 1) + 1;
    *repeats = (paci_repeats){paci_allocate(ctx, inputs->rows, sizeof *repeats->first), 0};
    seen_rows seen = {.rows = paci_allocate(ctx, inputs->rows, sizeof *seen.rows)};
    pac_status status = repeats->first && seen.rows ? PAC_OK : PAC_ERR_NOMEM;
    for (size_t start = 0; start < inputs->rows && status == PAC_OK; start += step) {
        status = paci_progress(ctx, "finding repeats", start, inputs->rows);
        for (size_t i = start; i < paci_min(start + step, inputs->rows) && status == PAC_OK; i++)
            status = find_first(ctx, inputs, i, &seen, &repeats->first[i]);
    }
    repeats->distinct = seen.hashes.keys.count;
    paci_dictionary_release(&seen.hashes);
    paci_free(seen.rows);
    return status;
}

size_t paci_find_conflict(const paci_repeats *repeats, const pac_matrix *outputs, size_t output)
{
    for (size_t i = 0; i < outputs->rows && repeats->distinct < outputs->rows; i++)
        if (paci_bit(paci_row(outputs, i), output) !=
            paci_bit(paci_row(outputs, repeats->first[i]), output))
            return i;
    return PACI_ABSENT;
}
