/* The sequential driver: learn, test on fresh examples, double. */
#include "base/bits.h"
#include "base/context.h"
#include "model/model.h"
#include "model/oracle.h"

enum {
    LARGEST_BATCH = 1 << 14,
    OVERDRAW_DIVISOR = 8
};

static const char task[] = "certifying";

typedef struct run {
    pac_context *ctx;
    pac_oracle *oracle;
    pac_fit_fn fit;
    pac_judge_fn judge;
    void *data;
    paci_schedule schedule;
    pac_examples *pool; /* all that was drawn, from every source */
    size_t budgets[PACI_MOST_SOURCES];
    paci_claim claims[PACI_MOST_SOURCES];
} run;

static size_t drawn_from(const run *state, size_t source)
{
    return state->budgets[source] - state->oracle->sources[source].budget;
}

static pac_status fill_pool(run *state, size_t source, size_t size)
{
    for (size_t drawn = 0; (drawn = drawn_from(state, source)) < size;) {
        PACI_TRY(paci_progress(state->ctx, task, drawn, size));
        PACI_TRY(paci_oracle_draw(state->ctx, state->oracle, source,
                                  paci_min(size - drawn, LARGEST_BATCH), state->pool));
    }
    state->claims[source] = (paci_claim){.side = state->oracle->sources[source].side,
                                         .trial.trained = drawn_from(state, source)};
    return PAC_OK;
}

static pac_status judge_batch(run *state, size_t source, size_t count, pac_examples *batch)
{
    PACI_TRY(paci_oracle_draw(state->ctx, state->oracle, source, count, batch));
    size_t mistakes = 0;
    PACI_TRY(state->judge(state->ctx, state->data, batch, &mistakes));
    if (mistakes > count)
        return PACI_FAIL(state->ctx, PAC_ERR_ARG, "the judge found %zu mistakes in %zu examples",
                         mistakes, count);
    state->claims[source].trial.tested += count;
    state->claims[source].trial.mistakes += mistakes;
    for (size_t i = 0; i < count; i++)
        PACI_TRY(pac_examples_add_from(state->ctx, state->pool, batch, i));
    return PAC_OK;
}

/* Tests on `size` fresh examples, or until there are more than `allowed` mistakes. */
static pac_status test(run *state, size_t source, size_t size, size_t allowed)
{
    const paci_trial *trial = &state->claims[source].trial;
    while (trial->tested < size && trial->mistakes <= allowed) {
        PACI_TRY(paci_progress(state->ctx, task, trial->tested, size));
        /* Examples may be dear, so a batch goes little past the first that could end the test. */
        const size_t batch_size =
            paci_max(allowed - trial->mistakes + 1, trial->tested / OVERDRAW_DIVISOR);
        const size_t count = paci_min(paci_min(batch_size, LARGEST_BATCH), size - trial->tested);
        pac_examples *batch = NULL;
        PACI_TRY(pac_examples_new_like(state->ctx, state->pool, &batch));
        const pac_status status = judge_batch(state, source, count, batch);
        pac_examples_free(batch);
        PACI_TRY(status);
    }
    return PAC_OK;
}

static pac_status play_round(run *state, bool *passed)
{
    const paci_schedule *schedule = &state->schedule;
    for (size_t i = 0; i < schedule->sources; i++)
        PACI_TRY(fill_pool(state, i, schedule->train));
    const pac_status status = state->fit(state->ctx, state->data, state->pool);
    *passed = status == PAC_OK;
    if (status != PAC_NO && status != PAC_GAVE_UP)
        PACI_TRY(status);
    for (size_t i = 0; i < schedule->sources && *passed; i++) {
        PACI_TRY(test(state, i, schedule->test, schedule->allowed_mistakes));
        *passed = state->claims[i].trial.mistakes <= schedule->allowed_mistakes;
    }
    return PAC_OK;
}

static pac_status play_last_round(run *state)
{
    size_t sizes[PACI_MOST_SOURCES] = {0};
    for (size_t i = 0; i < state->schedule.sources; i++) {
        PACI_TRY(paci_schedule_last_test(state->ctx, &state->schedule, drawn_from(state, i),
                                         state->budgets[i], &sizes[i]));
        PACI_TRY(fill_pool(state, i, state->budgets[i] - sizes[i]));
    }
    PACI_TRY(state->fit(state->ctx, state->data, state->pool));
    for (size_t i = 0; i < state->schedule.sources; i++)
        PACI_TRY(test(state, i, sizes[i], sizes[i]));
    return PAC_OK;
}

static bool has_room(const run *state)
{
    for (size_t i = 0; i < state->schedule.sources; i++)
        if (!paci_schedule_has_room(&state->schedule, drawn_from(state, i), state->budgets[i]))
            return false;
    return true;
}

static pac_status play(run *state, pac_certificate **certificate)
{
    while (has_room(state)) {
        bool passed = false;
        PACI_TRY(play_round(state, &passed));
        if (passed)
            return paci_certificate_new(state->ctx, &state->schedule, false, state->claims,
                                        certificate);
        PACI_TRY(paci_schedule_advance(state->ctx, &state->schedule));
    }
    if (state->schedule.test == PACI_COUNTLESS && state->budgets[0] >= PACI_COUNTLESS)
        return PACI_FAIL(state->ctx, PAC_ERR_LIMIT, "no test that fits in memory would do");
    PACI_TRY(play_last_round(state));
    return paci_certificate_new(state->ctx, &state->schedule, true, state->claims, certificate);
}

pac_status pac_certify_custom(pac_context *ctx, pac_oracle *oracle, const pac_number *epsilon,
                              const pac_number *delta, pac_fit_fn fit, pac_judge_fn judge,
                              void *data, pac_certificate **certificate)
{
    if (!oracle || !fit || !judge || !certificate)
        return PACI_NULL_ARGUMENT(ctx);
    run state = {.ctx = ctx, .oracle = oracle, .fit = fit, .judge = judge, .data = data};
    PACI_TRY(paci_schedule_start(ctx, epsilon, delta, oracle->count, &state.schedule));
    for (size_t i = 0; i < oracle->count; i++) {
        state.budgets[i] = oracle->sources[i].budget;
        if (!state.budgets[i])
            return PACI_FAIL(ctx, PAC_ERR_ARG, "the oracle's budget is spent");
    }
    PACI_TRY(pac_examples_new_like(ctx, oracle->like, &state.pool));
    pac_certificate *made = NULL;
    const pac_status status = play(&state, &made);
    pac_examples_free(state.pool);
    if (status == PAC_OK || status == PAC_NO)
        *certificate = made;
    return status;
}

/* A learner of models, as a hypothesis of one's own. */
typedef struct learner {
    pac_learn_fn learn;
    void *data;
    pac_model *model;
} learner;

static pac_status fit_model(pac_context *ctx, void *data, const pac_examples *examples)
{
    learner *state = data;
    pac_model_free(state->model);
    state->model = NULL;
    return state->learn(ctx, state->data, examples, &state->model);
}

static pac_status judge_model(pac_context *ctx, void *data, const pac_examples *examples,
                              size_t *mistakes)
{
    const learner *state = data;
    pac_score *score = NULL;
    PACI_TRY(pac_model_test(ctx, state->model, examples, &score));
    *mistakes = pac_score_get(score, PAC_SCORE_TOTAL, PAC_FIGURE_MISTAKES);
    pac_score_free(score);
    return PAC_OK;
}

pac_status pac_certify(pac_context *ctx, pac_oracle *oracle, const pac_number *epsilon,
                       const pac_number *delta, pac_learn_fn learn, void *data, pac_model **model)
{
    if (!learn || !model)
        return PACI_NULL_ARGUMENT(ctx);
    learner state = {.learn = learn, .data = data};
    pac_certificate *certificate = NULL;
    const pac_status status = pac_certify_custom(ctx, oracle, epsilon, delta, fit_model,
                                                 judge_model, &state, &certificate);
    if (certificate)
        paci_model_set_certificate(state.model, certificate);
    else
        pac_model_free(state.model);
    if (status == PAC_OK || status == PAC_NO)
        *model = certificate ? state.model : NULL;
    return status;
}

pac_status pac_model_certify(pac_context *ctx, pac_model *model, size_t trained,
                             const pac_examples *held_out, const pac_number *epsilon,
                             const pac_number *delta)
{
    if (!model || !held_out)
        return PACI_NULL_ARGUMENT(ctx);
    paci_schedule schedule;
    PACI_TRY(paci_schedule_start(ctx, epsilon, delta, 1, &schedule));
    paci_claim claim = {
        PAC_SIDE_ALL,
        {.trained = paci_min(trained, PACI_COUNTLESS), .tested = pac_examples_count(held_out)},
        NULL};
    PACI_TRY(judge_model(ctx, &(learner){.model = model}, held_out, &claim.trial.mistakes));
    pac_certificate *certificate = NULL;
    const pac_status status = paci_certificate_new(ctx, &schedule, true, &claim, &certificate);
    if (certificate)
        paci_model_set_certificate(model, certificate);
    return status;
}

pac_status pac_certify_held_out(pac_context *ctx, size_t available, const pac_number *epsilon,
                                const pac_number *delta, size_t *count)
{
    if (!count)
        return PACI_NULL_ARGUMENT(ctx);
    paci_schedule schedule;
    PACI_TRY(paci_schedule_start(ctx, epsilon, delta, 1, &schedule));
    size_t size = 0;
    PACI_TRY(paci_schedule_last_test(ctx, &schedule, 0, available, &size));
    *count = size;
    return PAC_OK;
}
