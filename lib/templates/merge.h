/* Merges templates that differ only in values, until no more can be. */
#ifndef PACI_TEMPLATES_MERGE_H
#define PACI_TEMPLATES_MERGE_H

#include "templates/table.h"

/* After a failure, some merges have been made and the table is still sound. */
pac_status paci_templates_merge(pac_context *ctx, paci_template_table *table);

#endif
