/* Fills in the erased bits of a Hamming code word by solving its parity checks. */
#include <paclearn/paclearn.h>

int main(void)
{
    /* Bit j of a row is column j. */
    const uint64_t checks[] = {0x55, 0x66, 0x78};
    const char received[] = "0?100?1";
    pac_context *ctx = NULL;
    pac_system *system = NULL;
    pac_status status = pac_context_new(&ctx);
    if (status == PAC_OK)
        status = pac_system_new(ctx, 7, 1, &system);
    if (status == PAC_OK)
        status = pac_system_add_rows(ctx, system, 3, checks, 1, NULL, 0, NULL);
    for (size_t i = 0; i < 7 && status == PAC_OK; i++) {
        const uint64_t place = (uint64_t)1 << i;
        const uint64_t bit = received[i] == '1';
        if (received[i] != '?')
            status = pac_system_add(ctx, system, &place, &bit, NULL);
    }
    if (status != PAC_OK) {
        fprintf(stderr, "%s\n", pac_context_message(ctx));
    } else if (!pac_system_consistent(system, 0)) {
        puts("some bit is wrong");
    } else {
        char word[8] = "";
        for (size_t i = 0; i < 7; i++)
            word[i] = "?01"[1 + pac_system_value(system, i, 0)];
        printf("%s was sent\n", word); /* 0110011 was sent */
    }
    pac_system_free(system);
    pac_context_free(ctx);
    return status != PAC_OK;
}
