/* The header: the fields that start most lines, whatever their event. */
#ifndef PACI_TEMPLATES_HEADER_H
#define PACI_TEMPLATES_HEADER_H

#include "templates/table.h"

/* Makes values of the header's columns that vary, and sets each template's `header`. The table must
 * be sorted, and stays so. */
pac_status paci_templates_find_header(pac_context *ctx, paci_template_table *table);

#endif
