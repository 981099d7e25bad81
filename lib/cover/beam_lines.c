#include "cover/beam_lines.h"

#include "base/context.h"

enum {
    USUAL_VARIABLES = 3
};

static void fill_tables(paci_beam_lines *lines)
{
    const uint64_t one = UINT64_C(1) << 32;
    const uint64_t step_down = 4112874773; /* 2^(-1/16) in those units */
    uint64_t power = one;
    for (size_t i = 0; i < PACI_SUM_STEPS; i++, power = power * step_down >> 32)
        lines->sums[i] = (int32_t)(paci_log2(one + power) - paci_log2(one));
    for (size_t i = 0; i < PACI_COUNT(lines->logs); i++)
        lines->logs[i] = (int32_t)paci_log2(i);
}

static pac_status add_images(const paci_beam *beam, paci_text text, paci_buffer *bytes)
{
    static const char padding[sizeof(uint64_t)]; /* so that a word can be read at any offset */
    pac_context *ctx = beam->pruner->ctx;
    for (size_t map = 0; map <= beam->maps.count; map++) {
        PACI_TRY(paci_buffer_add(ctx, bytes, text, paci_maps_at(beam->maps, map)));
        char *image = bytes->bytes + bytes->length - text.length;
        for (size_t i = 0; beam->shape.reversed && i < text.length / 2; i++) {
            const char byte = image[i];
            image[i] = image[text.length - 1 - i];
            image[text.length - 1 - i] = byte;
        }
        PACI_TRY(paci_buffer_add(ctx, bytes, (paci_text){padding, sizeof padding}, NULL));
    }
    return PAC_OK;
}

static void measure_surprise(paci_beam_lines *lines)
{
    size_t counts[PACI_BYTE_VALUES] = {0};
    size_t total = 0;
    for (const paci_beam_line *line = lines->lines; line < lines->lines + lines->count; line++)
        for (size_t at = 0; at < line->length; at++, total++)
            counts[(unsigned char)line->bytes[at]]++;
    int32_t surprise[PACI_BYTE_VALUES];
    size_t alphabet = 0;
    for (size_t byte = 0; byte < PACI_BYTE_VALUES; byte++) {
        alphabet += lines->occurs[byte] = counts[byte] != 0;
        surprise[byte] = counts[byte] ? (int32_t)(paci_log2(total) - paci_log2(counts[byte])) : 0;
    }
    lines->symbol_cost = (int32_t)paci_log2(alphabet + USUAL_VARIABLES);
    for (paci_beam_line *line = lines->lines; line < lines->lines + lines->count; line++)
        for (size_t at = 0; at < line->length; at++)
            line->surprise[at + 1] = line->surprise[at] + surprise[(unsigned char)line->bytes[at]];
}

pac_status paci_beam_lines_fill(const paci_beam *beam, const size_t *numbers, size_t count,
                                paci_beam_lines *lines)
{
    if (!lines->sums[0])
        fill_tables(lines);
    lines->count = count;
    lines->bytes.length = lines->longest = 0;
    for (size_t i = 0; i < count; i++) {
        const paci_text text = paci_corpus_line(beam->pruner->corpus, numbers[i]);
        PACI_TRY(add_images(beam, text, &lines->bytes));
        lines->lines[i].length = text.length;
        lines->lines[i].stride = text.length + sizeof(uint64_t);
        lines->longest = paci_max(lines->longest, text.length);
    }
    const char *bytes = lines->bytes.bytes;
    for (size_t i = 0; i < count; bytes += (1 + beam->maps.count) * lines->lines[i++].stride)
        lines->lines[i].bytes = bytes;
    measure_surprise(lines);
    const size_t misses_in_ten = beam->shape.mixed ? 6 : 1;
    lines->miss = lines->logs[misses_in_ten] - lines->logs[10];
    lines->hit = lines->logs[10 - misses_in_ten] - lines->logs[10];
    lines->ending = (int32_t)paci_log2(lines->longest + 1);
    return PAC_OK;
}
