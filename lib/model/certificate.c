#include "model/certificate.h"

#include "base/context.h"
#include "base/memory.h"
#include "bound/decimal.h"
#include "bound/number.h"

static pac_status fill(pac_context *ctx, const paci_schedule *schedule, bool last,
                       const paci_claim *claims, pac_certificate *certificate)
{
    PACI_TRY(paci_number_copy(ctx, schedule->epsilon, &certificate->epsilon));
    PACI_TRY(paci_number_copy(ctx, schedule->delta, &certificate->delta));
    for (; certificate->count < schedule->sources; certificate->count++) {
        paci_claim *claim = &certificate->claims[certificate->count];
        *claim = claims[certificate->count];
        PACI_TRY(paci_schedule_bound(ctx, schedule, last, claim->trial, &claim->bound));
    }
    return PAC_OK;
}

pac_status paci_certificate_new(pac_context *ctx, const paci_schedule *schedule, bool last,
                                const paci_claim *claims, pac_certificate **certificate)
{
    pac_certificate *made = paci_allocate_zeroed(ctx, 1, sizeof *made);
    if (!made)
        return PAC_ERR_NOMEM;
    const pac_status status = fill(ctx, schedule, last, claims, made);
    if (status != PAC_OK) {
        pac_certificate_free(made);
        return status;
    }
    *certificate = made;
    if (pac_certificate_holds(made))
        return PAC_OK;
    return PACI_FAIL(ctx, PAC_NO, "not certified: %zu examples bound the error only by %s%%",
                     pac_certificate_examples(made, PAC_SIDE_ALL),
                     paci_percentage(pac_certificate_error_bound(made, PAC_SIDE_ALL)).text);
}

void pac_certificate_free(pac_certificate *certificate)
{
    if (!certificate)
        return;
    pac_number_free(certificate->epsilon);
    pac_number_free(certificate->delta);
    for (size_t i = 0; i < PACI_MOST_SOURCES; i++)
        pac_number_free(certificate->claims[i].bound);
    paci_free(certificate);
}

static bool holds(const pac_certificate *certificate, const pac_number *bound)
{
    return pac_number_compare(bound, certificate->epsilon) <= 0;
}

bool pac_certificate_holds(const pac_certificate *certificate)
{
    return certificate &&
           holds(certificate, pac_certificate_error_bound(certificate, PAC_SIDE_ALL));
}

const pac_number *pac_certificate_epsilon(const pac_certificate *certificate)
{
    return certificate ? certificate->epsilon : NULL;
}

const pac_number *pac_certificate_delta(const pac_certificate *certificate)
{
    return certificate ? certificate->delta : NULL;
}

static bool is_on(const paci_claim *claim, pac_side side)
{
    return side == PAC_SIDE_ALL || side == claim->side;
}

const pac_number *pac_certificate_error_bound(const pac_certificate *certificate, pac_side side)
{
    const pac_number *largest = NULL;
    for (size_t i = 0; certificate && i < certificate->count; i++) {
        const paci_claim *claim = &certificate->claims[i];
        if (is_on(claim, side) && (!largest || pac_number_compare(claim->bound, largest) > 0))
            largest = claim->bound;
    }
    return largest;
}

static size_t used_by(const paci_claim *claim)
{
    return claim->trial.trained + claim->trial.tested;
}

size_t pac_certificate_examples(const pac_certificate *certificate, pac_side side)
{
    size_t examples = 0;
    for (size_t i = 0; certificate && i < certificate->count; i++)
        if (is_on(&certificate->claims[i], side))
            examples += used_by(&certificate->claims[i]);
    return examples;
}

pac_status pac_certificate_estimate(pac_context *ctx, const pac_certificate *certificate,
                                    pac_side side, size_t *examples)
{
    if (!certificate || !examples)
        return PACI_NULL_ARGUMENT(ctx);
    size_t total = 0;
    for (size_t i = 0; i < certificate->count; i++) {
        const paci_claim *claim = &certificate->claims[i];
        if (!is_on(claim, side))
            continue;
        size_t budget = used_by(claim);
        if (!holds(certificate, claim->bound)) {
            paci_schedule schedule;
            PACI_TRY(paci_schedule_start(ctx, certificate->epsilon, certificate->delta,
                                         certificate->count, &schedule));
            PACI_TRY(paci_schedule_estimate(ctx, &schedule, claim->trial, &budget));
        }
        total += budget;
    }
    *examples = total;
    return PAC_OK;
}
