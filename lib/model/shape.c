#include "model/shape.h"

pac_status paci_shape_copy(pac_context *ctx, const paci_shape *shape, paci_shape *copy)
{
    (void)ctx;
    *copy = *shape;
    return PAC_OK;
}

void paci_shape_release(paci_shape *shape)
{
    *shape = (paci_shape){0};
}
