/* Learns the carry of a 16-bit adder from an oracle, until its error is certified under 2%. */
#include <paclearn/paclearn.h>

static pac_status draw(pac_context *ctx, void *random, size_t count, pac_examples *examples)
{
    pac_status status = PAC_OK;
    for (size_t i = 0; i < count && status == PAC_OK; i++) {
        const uint64_t operands = pac_random_bits(random) >> 32;
        const uint64_t carry = ((operands & 0xffff) + (operands >> 16)) >> 16;
        status = pac_examples_add_bits(ctx, examples, &operands, &carry);
    }
    return status;
}

static pac_status learn(pac_context *ctx, void *options, const pac_examples *examples,
                        pac_model **model)
{
    return pac_model_learn_width2(ctx, examples, options, model);
}

int main(void)
{
    pac_context *ctx = NULL;
    pac_random *random = NULL;
    pac_examples *like = NULL;
    pac_oracle *oracle = NULL;
    pac_number *epsilon = NULL;
    pac_number *delta = NULL;
    pac_model *model = NULL;
    pac_status status = pac_context_new(&ctx);
    if (status == PAC_OK)
        status = pac_random_new(ctx, 1, &random);
    if (status == PAC_OK)
        status = pac_examples_new_bits(ctx, 32, 1, &like);
    if (status == PAC_OK)
        status = pac_oracle_new(ctx, like, draw, random, 100000, &oracle);
    if (status == PAC_OK)
        status = pac_number_parse(ctx, "0.02", &epsilon);
    if (status == PAC_OK)
        status = pac_number_parse(ctx, "1/20", &delta);
    if (status == PAC_OK)
        status = pac_certify(ctx, oracle, epsilon, delta, learn, NULL, &model);
    if (status == PAC_OK) {
        const size_t used = pac_certificate_examples(pac_model_certificate(model), PAC_SIDE_ALL);
        printf("certified from %zu examples\n", used); /* certified from */
    } else {
        fprintf(stderr, "%s\n", pac_context_message(ctx));
    }
    pac_model_free(model);
    pac_number_free(delta);
    pac_number_free(epsilon);
    pac_oracle_free(oracle);
    pac_examples_free(like);
    pac_random_free(random);
    pac_context_free(ctx);
    return status != PAC_OK;
}
