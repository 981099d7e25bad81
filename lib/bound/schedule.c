#include "bound/schedule.h"

#include <paclearn/bound.h>

#include "base/bits.h"
#include "bound/binomial.h"
#include "bound/formulas.h"

enum {
    FIRST_TRAINING = 16,
    AMPLE_MISTAKES = 1000,
    HELD_OUT_DIVISOR = 5,
    ESTIMATE_STEP_DIVISOR = 16
};

static size_t size_of(paci_value value)
{
    const uint64_t word = paci_word_of(value);
    return word < PACI_COUNTLESS ? (size_t)word : PACI_COUNTLESS;
}

pac_status paci_schedule_advance(pac_context *ctx, paci_schedule *schedule)
{
    paci_scope scope;
    paci_scope_enter(&scope, ctx);
    const paci_parameters given = {.i = paci_whole(&scope, ++schedule->round),
                                   .eps = pac_number_mpq(schedule->epsilon),
                                   .delta = pac_number_mpq(schedule->delta)};
    schedule->train = paci_min(paci_max(FIRST_TRAINING, 2 * schedule->train), PACI_COUNTLESS);
    schedule->test = size_of(paci_round_test_size(&scope, &given));
    schedule->allowed_mistakes = size_of(paci_round_mistakes(&scope, given.i));
    schedule->ample =
        size_of(paci_ceiling(&scope, paci_whole_over(&scope, AMPLE_MISTAKES, given.eps)));
    return paci_scope_leave(&scope);
}

pac_status paci_schedule_start(pac_context *ctx, const pac_number *epsilon, const pac_number *delta,
                               size_t sources, paci_schedule *schedule)
{
    PACI_TRY(paci_check_probability(ctx, "epsilon", epsilon));
    PACI_TRY(paci_check_probability(ctx, "delta", delta));
    *schedule = (paci_schedule){.epsilon = epsilon, .delta = delta, .sources = sources};
    return paci_schedule_advance(ctx, schedule);
}

/* A round's own test passes only errors well below epsilon. A large budget can spare enough for
 * the last one to pass those just below it. */
static size_t reserve(const paci_schedule *schedule, size_t budget)
{
    return paci_max(schedule->test, paci_min(budget / HELD_OUT_DIVISOR, schedule->ample));
}

bool paci_schedule_has_room(const paci_schedule *schedule, size_t drawn, size_t budget)
{
    const size_t needed =
        paci_max(schedule->train, drawn) + schedule->test + reserve(schedule, budget);
    return needed <= budget && needed < PACI_COUNTLESS;
}

/* The last round takes delta / i, all that the earlier ones left. Each source makes a claim. */
static paci_value claim_delta(paci_scope *scope, const paci_schedule *schedule, bool last)
{
    const paci_value delta = pac_number_mpq(schedule->delta);
    const paci_value i = paci_whole(scope, schedule->round);
    return paci_over(scope, last ? paci_over(scope, delta, i) : paci_round_delta(scope, i, delta),
                     paci_whole(scope, schedule->sources));
}

pac_status paci_schedule_last_test(pac_context *ctx, const paci_schedule *schedule, size_t drawn,
                                   size_t budget, size_t *test)
{
    paci_scope scope;
    paci_scope_enter(&scope, ctx);
    const size_t shortest =
        size_of(paci_least_trials(&scope, paci_whole(&scope, 0), pac_number_mpq(schedule->epsilon),
                                  claim_delta(&scope, schedule, true)));
    /* Half is for learning, unless only a longer test could pass and one can be had. */
    const size_t most = paci_max(budget / 2, shortest + FIRST_TRAINING <= budget ? shortest : 0);
    *test = paci_min(paci_min(reserve(schedule, budget), most), budget - drawn);
    return paci_scope_leave(&scope);
}

pac_status paci_schedule_bound(pac_context *ctx, const paci_schedule *schedule, bool last,
                               paci_trial trial, pac_number **bound)
{
    paci_scope scope;
    paci_scope_enter(&scope, ctx);
    const paci_value epsilon = pac_number_mpq(schedule->epsilon);
    const paci_value rate = paci_over(&scope,
                                      paci_least_rate(&scope, paci_whole(&scope, trial.mistakes),
                                                      paci_whole(&scope, trial.tested),
                                                      claim_delta(&scope, schedule, last)),
                                      paci_whole(&scope, PAC_ERROR_GRID));
    /* Claiming the smaller costs nothing more. If some error is above epsilon, passing at all has
     * at most the round's delta; if none is, only these bounds can be false. */
    return paci_scope_finish(&scope, !last && mpq_cmp(epsilon, rate) < 0 ? epsilon : rate, bound);
}

/* Whether a last round of these sizes passes, if the error falls as 1 / trained. The rate seen is
 * taken with room for luck, since a short test with no mistakes shows little. */
static pac_status would_pass(pac_context *ctx, const paci_schedule *schedule, paci_trial seen,
                             paci_trial planned, bool *passes)
{
    paci_scope scope;
    paci_scope_enter(&scope, ctx);
    const paci_value rate =
        paci_whole_over(&scope, paci_min(2 * (seen.mistakes + 1), seen.tested + 1),
                        paci_whole(&scope, seen.tested + 1));
    const paci_value fall =
        paci_whole_over(&scope, paci_max(seen.trained, 1), paci_whole(&scope, planned.trained));
    const paci_value mistakes = paci_ceiling(
        &scope, paci_whole_times(&scope, planned.tested, paci_times(&scope, rate, fall)));
    *passes =
        paci_tail_at_most(&scope, mistakes, paci_whole(&scope, planned.tested),
                          pac_number_mpq(schedule->epsilon), claim_delta(&scope, schedule, true));
    return paci_scope_leave(&scope);
}

pac_status paci_schedule_estimate(pac_context *ctx, paci_schedule *schedule, paci_trial seen,
                                  size_t *budget)
{
    size_t drawn = 0;
    size_t trying = seen.trained + seen.tested;
    for (bool passes = false; !passes;) {
        PACI_TRY(paci_progress(ctx, "estimating", trying, 0));
        trying += trying / ESTIMATE_STEP_DIVISOR + 1;
        if (trying >= PACI_COUNTLESS)
            return PACI_FAIL(ctx, PAC_ERR_LIMIT,
                             "no number of examples that fits in memory would do");
        /* At worst, every round before the last fails on its last example. */
        while (paci_schedule_has_room(schedule, drawn, trying)) {
            drawn = paci_max(drawn, schedule->train) + schedule->test;
            PACI_TRY(paci_schedule_advance(ctx, schedule));
        }
        size_t test = 0;
        PACI_TRY(paci_schedule_last_test(ctx, schedule, drawn, trying, &test));
        PACI_TRY(would_pass(ctx, schedule, seen, (paci_trial){trying - test, test, 0}, &passes));
    }
    *budget = trying;
    return PAC_OK;
}
