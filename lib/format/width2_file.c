#include "format/codec.h"

const paci_codec paci_width2_codec = {.name = "width2"};
