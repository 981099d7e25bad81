#include "format/lines.h"

#include "base/bits.h"
#include "format/words.h"

enum {
    SAMPLE_SIZE = 1 << 16
};

static bool holds_something(paci_text line, const char *marks)
{
    for (; line.length && *marks; marks++)
        if (line.bytes[0] == *marks)
            return false;
    return line.length > 0;
}

pac_status paci_next_line(pac_context *ctx, pac_source *source, const char *marks, paci_text *line)
{
    do {
        PACI_TRY(pac_source_line(ctx, source, &line->bytes, &line->length));
        *line = paci_trim(*line);
    } while (!holds_something(*line, marks));
    return PAC_OK;
}

pac_status paci_peek_lines(pac_context *ctx, pac_source *source, paci_text *sample)
{
    for (size_t wanted = SAMPLE_SIZE;; wanted *= 4) {
        PACI_TRY(pac_source_peek(ctx, source, wanted, &sample->bytes, &sample->length));
        if (sample->length < wanted)
            return PAC_OK;
        /* A fixed amount, so that the answer does not depend on how the source is buffered. */
        sample->length = wanted;
        if (wanted >= PAC_MAX_LINE_LENGTH)
            return PAC_OK;
        while (sample->length && sample->bytes[sample->length - 1] != '\n')
            sample->length--;
        paci_text rest = *sample;
        paci_take_line(&rest, "#");
        if (paci_take_line(&rest, "#").length)
            return PAC_OK;
    }
}

paci_text paci_take_line(paci_text *sample, const char *marks)
{
    while (sample->length) {
        const char *stop = memchr(sample->bytes, '\n', sample->length);
        paci_text line = {sample->bytes, stop ? (size_t)(stop - sample->bytes) : sample->length};
        paci_skip(sample, paci_min(line.length + 1, sample->length));
        line.length -= line.length && line.bytes[line.length - 1] == '\r';
        line = paci_trim(line);
        if (holds_something(line, marks))
            return line;
    }
    return *sample;
}

paci_text paci_before(paci_text text, char mark)
{
    const char *stop = text.length ? memchr(text.bytes, mark, text.length) : NULL;
    return paci_trim(stop ? (paci_text){text.bytes, (size_t)(stop - text.bytes)} : text);
}
