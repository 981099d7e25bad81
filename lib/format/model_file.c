/* The frame of a model file: its first line, its last, and the choice of codec. */
#include <inttypes.h>

#include "base/memory.h"
#include "format/certificate_file.h"
#include "format/codec.h"
#include "format/words.h"

static const char magic[] = "paclearn-model";

static const paci_codec *const codecs[] = {
    [PAC_MODEL_PATTERNS] = &paci_patterns_codec,
    [PAC_MODEL_LINEAR] = &paci_linear_codec,
    [PAC_MODEL_WIDTH2] = &paci_width2_codec,
};

static pac_status flush(pac_context *ctx, FILE *stream)
{
    return fflush(stream) || ferror(stream) ? paci_fail_on_file(ctx, "cannot write") : PAC_OK;
}

pac_status pac_model_write(pac_context *ctx, const pac_model *model, FILE *stream)
{
    if (!model || !stream)
        return PACI_NULL_ARGUMENT(ctx);
    const paci_codec *codec = codecs[model->type->kind];
    fprintf(stream, "%s %d %s\n", magic, PAC_MODEL_FORMAT, codec->name);
    PACI_TRY(codec->write(ctx, model, stream));
    PACI_TRY(paci_certificate_write(ctx, codec, model, stream));
    /* With no newline after it, every strict prefix is refused, yet an editor may add one. */
    fputs("end", stream);
    return flush(ctx, stream);
}

pac_status pac_model_show(pac_context *ctx, const pac_model *model, pac_view view, FILE *stream)
{
    if (!model || !stream)
        return PACI_NULL_ARGUMENT(ctx);
    PACI_TRY(codecs[model->type->kind]->show(ctx, model, view, stream));
    if (view == PAC_VIEW_TEXT || view == PAC_VIEW_SUMMARY)
        paci_certificate_show(model, stream);
    return flush(ctx, stream);
}

static pac_status read_header(paci_records *records, const paci_codec **codec)
{
    const char *bytes = NULL;
    size_t length = 0;
    PACI_TRY(pac_source_peek(records->ctx, records->source, 1, &bytes, &length));
    if (length)
        PACI_TRY(paci_records_advance(records));
    if (!paci_record_is(records, magic))
        return PACI_BAD_RECORD(records, "not a model: it does not start with \"%s\"", magic);
    uint64_t version = 0;
    PACI_TRY(paci_record_number(records, "the format version", &version));
    if (!version || version > PAC_MODEL_FORMAT) {
        paci_source_blame(records->ctx, records->source,
                          "the model is in format %" PRIu64 ", and this paclearn reads format %d",
                          version, PAC_MODEL_FORMAT);
        return PAC_ERR_UNSUPPORTED;
    }
    paci_text kind;
    PACI_TRY(paci_record_word(records, "the kind of model", &kind));
    for (size_t i = 0; i < PACI_COUNT(codecs); i++) {
        if (paci_word_is(kind, codecs[i]->name)) {
            *codec = codecs[i];
            return paci_records_advance(records);
        }
    }
    return PACI_BAD_RECORD(records, "%s is not a kind of model", paci_quote(kind).text);
}

static pac_status read_end(paci_records *records)
{
    if (!paci_record_is(records, "end"))
        return PACI_BAD_RECORD(records, "%s does not belong here", paci_quote(records->key).text);
    paci_text rest = records->fields;
    pac_status status = PAC_OK;
    while (status == PAC_OK) {
        rest = paci_trim(rest);
        if (rest.length && rest.bytes[0] != '#')
            return PACI_BAD_RECORD(records, "%s comes after the end", paci_quote(rest).text);
        status = pac_source_line(records->ctx, records->source, &rest.bytes, &rest.length);
    }
    return status == PAC_NO ? PAC_OK : status;
}

pac_status pac_model_read(pac_context *ctx, pac_source *source, pac_model **model)
{
    if (!source || !model)
        return PACI_NULL_ARGUMENT(ctx);
    paci_records records = {.ctx = ctx, .source = source};
    const paci_codec *codec = NULL;
    pac_model *made = NULL;
    pac_status status = read_header(&records, &codec);
    if (status == PAC_OK)
        status = codec->read(&records, &made);
    if (status == PAC_OK)
        status = paci_certificate_read(&records, codec, made);
    if (status == PAC_OK)
        status = read_end(&records);
    paci_records_release(&records);
    if (status == PAC_OK)
        *model = made;
    else
        pac_model_free(made);
    return status;
}

pac_status pac_model_load(pac_context *ctx, const char *path, pac_model **model)
{
    pac_source *source = NULL;
    PACI_TRY(pac_source_open(ctx, path, &source));
    const pac_status status = pac_model_read(ctx, source, model);
    pac_source_free(source);
    return status;
}
