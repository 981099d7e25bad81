/* The records that hold the shape of a model of bits. */
#ifndef PACI_FORMAT_SHAPE_FILE_H
#define PACI_FORMAT_SHAPE_FILE_H

#include "format/records.h"
#include "model/shape.h"

/* The caller releases `shape`, which starts as zeros, even on failure. */
pac_status paci_shape_read(paci_records *records, paci_shape *shape);
void paci_shape_write(const paci_shape *shape, FILE *stream);

#endif
