#include "format/shape_file.h"

static pac_status read_count(paci_records *records, const char *key, size_t *count)
{
    PACI_TRY(paci_record_expect(records, key));
    PACI_TRY(paci_record_size(records, "the number of bits", PAC_MAX_LINE_LENGTH, count));
    return paci_records_advance(records);
}

pac_status paci_shape_read(paci_records *records, paci_shape *shape)
{
    PACI_TRY(read_count(records, "inputs", &shape->inputs));
    return read_count(records, "outputs", &shape->outputs);
}

void paci_shape_write(const paci_shape *shape, FILE *stream)
{
    fprintf(stream, "inputs %zu\noutputs %zu\n", shape->inputs, shape->outputs);
}
