#include "format/codec.h"

const paci_codec paci_linear_codec = {.name = "linear"};
