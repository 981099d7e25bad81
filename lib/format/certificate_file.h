/* A certificate in a model file, and in words. */
#ifndef PACI_FORMAT_CERTIFICATE_FILE_H
#define PACI_FORMAT_CERTIFICATE_FILE_H

#include "format/codec.h"

/* Each does nothing for a model, or a file, with no certificate. */
pac_status paci_certificate_write(pac_context *ctx, const paci_codec *codec, const pac_model *model,
                                  FILE *stream);

/* A certificate that was written for another rule is dropped, and the model marked as edited. */
pac_status paci_certificate_read(paci_records *records, const paci_codec *codec, pac_model *model);

void paci_certificate_show(const pac_model *model, FILE *stream);

#endif
