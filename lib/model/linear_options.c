#include "model/linear_options.h"

#include "base/bits.h"
#include "base/context.h"
#include "base/memory.h"

struct pac_linear_options {
    bool limited;
    size_t most_wrong;
};

pac_status pac_linear_options_new(pac_context *ctx, pac_linear_options **options)
{
    if (!options)
        return PACI_NULL_ARGUMENT(ctx);
    pac_linear_options *made = paci_allocate_zeroed(ctx, 1, sizeof *made);
    if (!made)
        return PAC_ERR_NOMEM;
    *options = made;
    return PAC_OK;
}

void pac_linear_options_free(pac_linear_options *options)
{
    paci_free(options);
}

pac_status pac_linear_options_set_wrong_rows(pac_context *ctx, pac_linear_options *options,
                                             size_t count)
{
    if (!options)
        return PACI_NULL_ARGUMENT(ctx);
    *options = (pac_linear_options){.limited = true, .most_wrong = count};
    return PAC_OK;
}

size_t paci_most_wrong(const pac_linear_options *options, size_t rows)
{
    if (options && options->limited)
        return paci_min(options->most_wrong, rows);
    /* One row in a hundred, and three standard deviations of that count, in hundredths. */
    uint64_t slack = 0;
    for (uint64_t step = UINT64_C(1) << 31; step; step /= 2)
        if ((slack + step) * (slack + step) <= 900 * (uint64_t)rows)
            slack += step;
    return (size_t)((rows + slack) / 100);
}
