/* Recovers an unknown checksum from messages and their sums, and applies it to a new message. */
#include <paclearn/paclearn.h>

/* Stands in for the device: CRC-16/CCITT-FALSE of six bytes. */
static uint64_t device_checksum(uint64_t message)
{
    uint64_t sum = 0xffff;
    for (int bit = 47; bit >= 0; bit--)
        sum = (sum << 1 ^ ((sum >> 15 ^ message >> bit) & 1 ? 0x1021 : 0)) & 0xffff;
    return sum;
}

static pac_status capture(pac_context *ctx, pac_examples *examples)
{
    pac_random *random = NULL;
    pac_status status = pac_random_new(ctx, 1, &random);
    for (int i = 0; i < 100 && status == PAC_OK; i++) {
        const uint64_t message = pac_random_bits(random) >> 16;
        const uint64_t sum = device_checksum(message);
        status = pac_examples_add_bits(ctx, examples, &message, &sum);
    }
    pac_random_free(random);
    return status;
}

int main(void)
{
    const uint64_t unseen = 0x313233343536; /* "123456" */
    uint64_t sum = 0;
    pac_context *ctx = NULL;
    pac_examples *examples = NULL;
    pac_model *model = NULL;
    pac_status status = pac_context_new(&ctx);
    if (status == PAC_OK)
        status = pac_examples_new_bits(ctx, 48, 16, &examples);
    if (status == PAC_OK)
        status = capture(ctx, examples);
    if (status == PAC_OK)
        status = pac_model_learn_linear(ctx, examples, NULL, &model);
    if (status == PAC_OK)
        status = pac_model_predict_row(ctx, model, &unseen, &sum, NULL);
    if (status == PAC_OK) {
        printf("%zu spare equations\n", pac_model_linear_spare(model, 0)); /* 51 spare */
        printf("the sum is %04x\n", (unsigned)sum);                        /* is 2ef4 */
    } else {
        fprintf(stderr, "%s\n", pac_context_message(ctx));
    }
    pac_model_free(model);
    pac_examples_free(examples);
    pac_context_free(ctx);
    return status != PAC_OK || sum != device_checksum(unseen);
}
