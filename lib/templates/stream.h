/* Takes lines one at a time, in bounded memory. All zeros is a fresh stream.
 *
 * Early on, each line is cut into fields and added to the table. Every so often the table is merged
 * and its common templates are compiled, after which most lines need only be matched and counted.
 */
#ifndef PACI_TEMPLATES_STREAM_H
#define PACI_TEMPLATES_STREAM_H

#include "pattern/match.h"
#include "templates/table.h"

typedef struct paci_line_stream {
    paci_template_table table;
    uint64_t lines;
    uint64_t left_out;  /* the lines of templates that there was no room for */
    pac_strings sample; /* the first few lines of each outline, as far as there is room */

    pac_pattern_set *common;
    struct paci_shortcut *shortcuts; /* for each of its patterns */
    pac_match match;

    size_t lines_cut;        /* since the last pause to merge */
    size_t kept, kept_bytes; /* the table's size after it */
    unsigned overflows;      /* the pauses in a row at which templates were dropped */
} paci_line_stream;

void paci_line_stream_release(paci_line_stream *stream);

/* line.bytes must not be NULL. On failure the line is not added. */
pac_status paci_line_stream_add(pac_context *ctx, paci_line_stream *stream, paci_text line);

/* Merges the table and leaves it in order of falling count. More lines may follow. */
pac_status paci_line_stream_finish(pac_context *ctx, paci_line_stream *stream);

#endif
