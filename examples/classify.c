/* Learns the templates of a log, then names the template of each new line and takes its values. */
#include <paclearn/paclearn.h>
#include <string.h>

static const char *const log_lines[] = {
    "job 17 finished in 320 ms", "worker 10.0.0.7 joined",   "job 18 finished in 41 ms",
    "worker 10.0.0.12 joined",   "job 19 finished in 77 ms",
};

static pac_status learn(pac_context *ctx, pac_model **model)
{
    pac_template_learner *learner = NULL;
    pac_status status = pac_template_learner_new(ctx, NULL, &learner);
    for (size_t i = 0; i < sizeof log_lines / sizeof *log_lines && status == PAC_OK; i++)
        status = pac_template_learner_add(ctx, learner, log_lines[i], strlen(log_lines[i]));
    if (status == PAC_OK)
        status = pac_template_learner_model(ctx, learner, model);
    pac_template_learner_free(learner);
    return status;
}

static pac_status classify(pac_context *ctx, const pac_model *model, pac_match *match,
                           const char *line)
{
    const char *label = NULL;
    const pac_status status =
        pac_model_predict_text(ctx, model, line, strlen(line), match, &label, NULL);
    if (status == PAC_NO)
        printf("unknown: %s\n", line); /* unknown: disk full */
    if (status != PAC_OK)
        return status == PAC_NO ? PAC_OK : status;
    printf("%s", label);
    for (size_t i = 0; i < pac_pattern_variables(pac_match_pattern(match)); i++) {
        size_t length = 0;
        const char *value = pac_match_value(match, i, &length);
        printf(" [%.*s]", (int)length, value); /* T1 [250] [9] */
    }
    printf("\n");
    return PAC_OK;
}

int main(void)
{
    pac_context *ctx = NULL;
    pac_model *model = NULL;
    pac_match *match = NULL;
    pac_status status = pac_context_new(&ctx);
    if (status == PAC_OK)
        status = learn(ctx, &model);
    if (status == PAC_OK)
        status = pac_match_new(ctx, &match);
    if (status == PAC_OK)
        status = classify(ctx, model, match, "job 250 finished in 9 ms");
    if (status == PAC_OK)
        status = classify(ctx, model, match, "disk full");
    if (status != PAC_OK)
        fprintf(stderr, "%s\n", pac_context_message(ctx));
    pac_match_free(match);
    pac_model_free(model);
    pac_context_free(ctx);
    return status != PAC_OK;
}
