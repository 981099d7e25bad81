/* The lines of a data file that hold something. `marks` are the bytes that start a comment line. */
#ifndef PACI_FORMAT_LINES_H
#define PACI_FORMAT_LINES_H

#include "format/source.h"

/* The next such line, trimmed; PAC_NO at the end. */
pac_status paci_next_line(pac_context *ctx, pac_source *source, const char *marks, paci_text *line);

/* The first lines of a source, whole and not taken, by which to tell its format. */
pac_status paci_peek_lines(pac_context *ctx, pac_source *source, paci_text *sample);

/* Takes the next such line off a sample. It is empty at the end. */
paci_text paci_take_line(paci_text *sample, const char *marks);

/* The text before the first `mark`, or all of it, trimmed. */
paci_text paci_before(paci_text text, char mark);

static inline void paci_skip(paci_text *text, size_t count)
{
    text->bytes += count;
    text->length -= count;
}

#endif
