/* Merges templates that differ only in values, until no more can be. */
#ifndef PACI_TEMPLATES_MERGE_H
#define PACI_TEMPLATES_MERGE_H

#include "templates/table.h"

/* Unless `thorough`, it stops when little is gained, and passes over seeds that failed before.
 * After a failure, some merges have been made and the table is still sound. */
pac_status paci_templates_merge(pac_context *ctx, paci_template_table *table, bool thorough);

#endif
