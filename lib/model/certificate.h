/* The layout of a certificate. */
#ifndef PACI_MODEL_CERTIFICATE_H
#define PACI_MODEL_CERTIFICATE_H

#include <paclearn/certify.h>

#include "bound/schedule.h"

enum {
    PACI_MOST_SOURCES = 2
};

/* What a test showed about one source of examples. */
typedef struct paci_claim {
    pac_side side;
    paci_trial trial;
    pac_number *bound;
} paci_claim;

struct pac_certificate {
    pac_number *epsilon, *delta;
    paci_claim claims[PACI_MOST_SOURCES];
    size_t count;
};

/* Takes a side and a trial for each of the schedule's sources, and works out their bounds. Gives
 * PAC_NO, with the certificate, if one is above epsilon. */
pac_status paci_certificate_new(pac_context *ctx, const paci_schedule *schedule, bool last,
                                const paci_claim *claims, pac_certificate **certificate);

#endif
