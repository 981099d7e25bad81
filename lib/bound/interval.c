#include "bound/interval.h"

#include "base/bits.h"

enum {
    GUARD_BITS = 48,
    /* Sizes built on the largest event tree have up to twice its bits. */
    MOST_PRECISION = 2 * PAC_MAX_NUMBER_BITS + 4096
};

void paci_interval_init(paci_interval *interval, mpfr_prec_t precision)
{
    mpfr_inits2(precision, interval->low, interval->high, (mpfr_ptr)NULL);
    paci_interval_reset(interval, precision);
}

void paci_interval_clear(paci_interval *interval)
{
    mpfr_clears(interval->low, interval->high, (mpfr_ptr)NULL);
}

void paci_interval_reset(paci_interval *interval, mpfr_prec_t precision)
{
    mpfr_set_prec(interval->low, precision);
    mpfr_set_prec(interval->high, precision);
    mpfr_set_zero(interval->low, 1);
    mpfr_set_zero(interval->high, 1);
}

void paci_interval_close(paci_interval *interval, int inexact)
{
    mpfr_set(interval->high, interval->low, MPFR_RNDU);
    if (inexact)
        mpfr_nextabove(interval->high);
}

void paci_interval_add(paci_interval *sum, paci_value weight, const paci_interval *term)
{
    const bool flips = mpq_sgn(weight) < 0;
    mpfr_t product;
    mpfr_init2(product, paci_interval_precision(sum));
    mpfr_mul_q(product, flips ? term->high : term->low, weight, MPFR_RNDD);
    mpfr_add(sum->low, sum->low, product, MPFR_RNDD);
    mpfr_mul_q(product, flips ? term->low : term->high, weight, MPFR_RNDU);
    mpfr_add(sum->high, sum->high, product, MPFR_RNDU);
    mpfr_clear(product);
}

void paci_interval_add_log(paci_scope *scope, paci_interval *sum, paci_log_term term)
{
    const mpfr_prec_t precision = paci_interval_precision(sum);
    if (!paci_scope_spend(scope, 512 * (uint64_t)precision))
        return;
    paci_interval log;
    paci_interval_init(&log, precision);
    const bool rounded = mpfr_set_q(log.high, term.argument, MPFR_RNDD) != 0;
    paci_interval_close(&log, term.binary ? mpfr_log2(log.low, log.high, MPFR_RNDD)
                                          : mpfr_log(log.low, log.high, MPFR_RNDD));
    if (rounded) {
        /* The argument fell by a factor below 1 + 2^(1 - precision), so its logarithm, in either
         * base, fell by less than this. One logarithm thus serves both ends. */
        mpfr_t slack;
        mpfr_init2(slack, MPFR_PREC_MIN);
        mpfr_set_ui_2exp(slack, 1, 2 - precision, MPFR_RNDU);
        mpfr_add(log.high, log.high, slack, MPFR_RNDU);
        mpfr_clear(slack);
    }
    paci_interval_add(sum, term.weight, &log);
    paci_interval_clear(&log);
}

paci_value paci_ceiling_of(paci_scope *scope, size_t bits, paci_enclose_fn enclose,
                           const void *data)
{
    mpq_ptr low = paci_variable(scope);
    mpq_ptr high = paci_variable(scope);
    const size_t used = scope->used;
    for (size_t precision = bits + GUARD_BITS; paci_scope_fits(scope, precision <= MOST_PRECISION);
         precision *= 2) {
        paci_interval sum;
        paci_interval_init(&sum, (mpfr_prec_t)precision);
        enclose(scope, data, &sum);
        mpfr_get_z(mpq_numref(low), sum.low, MPFR_RNDU);
        mpfr_get_z(mpq_numref(high), sum.high, MPFR_RNDU);
        paci_interval_clear(&sum);
        paci_scope_drop(scope, used);
        if (paci_scope_ok(scope) && mpq_equal(low, high))
            return low;
    }
    return paci_whole(scope, 1);
}

typedef struct log_sum {
    const paci_log_term *terms;
    size_t count;
} log_sum;

static void enclose_logs(paci_scope *scope, const void *data, paci_interval *sum)
{
    const log_sum *logs = data;
    for (size_t i = 0; i < logs->count; i++)
        paci_interval_add_log(scope, sum, logs->terms[i]);
}

paci_value paci_ceiling_of_logs(paci_scope *scope, const paci_log_term *terms, size_t count)
{
    size_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits = paci_max(bits, paci_fraction_bits(paci_ceiling(scope, terms[i].weight)));
    return paci_ceiling_of(scope, bits, enclose_logs, &(log_sum){terms, count});
}

paci_value paci_ceiling_ln(paci_scope *scope, paci_value weight, paci_value argument)
{
    return paci_ceiling_of_logs(scope, &(paci_log_term){.weight = weight, .argument = argument}, 1);
}
