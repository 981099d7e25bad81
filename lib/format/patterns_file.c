#include "format/codec.h"

const paci_codec paci_patterns_codec = {.name = "patterns"};
