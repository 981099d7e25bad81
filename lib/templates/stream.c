#include "templates/stream.h"

#include <paclearn/templates.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/memory.h"
#include "templates/merge.h"
#include "templates/render.h"

enum {
    MOST_BYTES = 8 << 20,

    /* A pause comes after so many lines, or once the table has doubled and is not small. */
    PAUSE_LINES = 1 << 15,
    PAUSE_LINES_EACH = 32, /* for each template */
    PAUSE_TEMPLATES = 1 << 12,
    PAUSE_BYTES = MOST_BYTES / 2,

    COMMON_LINES = 4, /* rarer templates are not compiled, and so go on gathering evidence */
    SAMPLE_LINES_EACH = 12,
    SAMPLE_LINES = 1 << 14,
    SAMPLE_BYTES = 1 << 20
};

typedef struct paci_shortcut {
    paci_template *target;
    uint64_t closed; /* the variables, of the first 64, that have not held plain words */
} shortcut;

static void drop_shortcuts(paci_line_stream *stream)
{
    pac_pattern_set_free(stream->common);
    paci_free(stream->shortcuts);
    stream->common = NULL;
    stream->shortcuts = NULL;
}

void paci_line_stream_release(paci_line_stream *stream)
{
    drop_shortcuts(stream);
    paci_templates_release(&stream->table);
    paci_strings_release(&stream->sample);
    paci_match_release(&stream->match);
    *stream = (paci_line_stream){0};
}

static pac_status make_shortcuts(pac_context *ctx, paci_line_stream *stream)
{
    const paci_template_table *table = &stream->table;
    pac_pattern *patterns = paci_allocate_zeroed(ctx, table->count, sizeof *patterns);
    stream->shortcuts = paci_allocate(ctx, table->count, sizeof *stream->shortcuts);
    pac_status status = patterns && stream->shortcuts ? PAC_OK : PAC_ERR_NOMEM;
    size_t count = 0;
    for (size_t i = 0; i < table->count && status == PAC_OK; i++) {
        paci_template *target = table->templates[i];
        if (target->lines < COMMON_LINES ||
            (table->count > 1 && !paci_template_has_words(target, 0)))
            continue;
        stream->shortcuts[count].target = target;
        status =
            paci_template_settle(ctx, target, &patterns[count], &stream->shortcuts[count].closed);
        count++;
    }
    if (status == PAC_OK)
        status = paci_set_new(ctx, patterns, count, &stream->common);
    while (count)
        paci_pattern_release(&patterns[--count]);
    paci_free(patterns);
    return status;
}

static void trim(paci_line_stream *stream)
{
    const uint64_t lost = paci_templates_trim(&stream->table, PAC_MAX_TEMPLATES, MOST_BYTES);
    stream->left_out += lost;
    stream->overflows = lost ? stream->overflows + 1 : 0;
    stream->lines_cut = 0;
    stream->kept = stream->table.count;
    stream->kept_bytes = stream->table.bytes;
}

static pac_status pause_if_due(pac_context *ctx, paci_line_stream *stream)
{
    const paci_template_table *table = &stream->table;
    if (stream->lines_cut < paci_max(PAUSE_LINES, PAUSE_LINES_EACH * stream->kept) &&
        table->count < paci_max(PAUSE_TEMPLATES, 2 * stream->kept) &&
        table->bytes < paci_max(PAUSE_BYTES, 2 * stream->kept_bytes))
        return PAC_OK;
    /* While merging fails to make room, it is tried ever more seldom. */
    drop_shortcuts(stream);
    if (!(stream->overflows & (stream->overflows + 1)))
        PACI_TRY(paci_templates_merge(ctx, &stream->table, false));
    trim(stream);
    return make_shortcuts(ctx, stream);
}

static bool is_plain_word(paci_text value)
{
    for (size_t i = 0; i < value.length; i++) {
        const char c = value.bytes[i];
        if ((c >= '.' && c <= '9') || c == '\\')
            return false;
    }
    return value.length > 0;
}

/* A variable matches anything, so a line of another event could pass for one of a common template.
 * It is taken only if it has the usual number of separators, and words only where they are usual.
 */
static pac_status take_shortcut(pac_context *ctx, paci_line_stream *stream, paci_text line)
{
    const pac_status status = paci_set_match(ctx, stream->common, line, &stream->match);
    if (status != PAC_OK)
        return status == PAC_GAVE_UP ? PAC_NO : status;
    const shortcut *found = &stream->shortcuts[stream->match.index];
    if (!(found->target->widths & paci_line_width(line)))
        return PAC_NO;
    for (uint64_t closed = found->closed; closed; closed &= closed - 1)
        if (is_plain_word(stream->match.values[paci_lowest_bit(closed)]))
            return PAC_NO;
    paci_template_count(found->target, line);
    return PAC_OK;
}

static bool sample_has_room(const pac_strings *sample, paci_text line)
{
    const size_t used = sample->count ? sample->ends[sample->count - 1] : 0;
    return line.length < SAMPLE_BYTES - used && sample->count < SAMPLE_LINES;
}

static pac_status cut_line(pac_context *ctx, paci_line_stream *stream, paci_text line)
{
    PACI_TRY(pause_if_due(ctx, stream));
    PACI_TRY(paci_templates_index(ctx, &stream->table));
    paci_field fields[PACI_MAX_FIELDS];
    const paci_template added = paci_template_of(line, fields);
    paci_template *alike = paci_templates_find(&stream->table, &added);
    if ((!alike || alike->lines < SAMPLE_LINES_EACH) && sample_has_room(&stream->sample, line))
        PACI_TRY(pac_strings_add(ctx, &stream->sample, line.bytes, line.length));
    if (alike)
        paci_template_absorb(alike, &added);
    else
        PACI_TRY(paci_templates_add(ctx, &stream->table, &added));
    stream->lines_cut++;
    return PAC_OK;
}

pac_status paci_line_stream_add(pac_context *ctx, paci_line_stream *stream, paci_text line)
{
    pac_status status = stream->common ? take_shortcut(ctx, stream, line) : PAC_NO;
    if (status == PAC_NO)
        status = cut_line(ctx, stream, line);
    stream->lines += status == PAC_OK;
    return status;
}

pac_status paci_line_stream_finish(pac_context *ctx, paci_line_stream *stream)
{
    drop_shortcuts(stream);
    PACI_TRY(paci_templates_merge(ctx, &stream->table, true));
    trim(stream);
    return PAC_OK;
}
