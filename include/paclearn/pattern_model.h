/**
 * @file
 * @brief Models made of patterns.
 */
#ifndef PACLEARN_PATTERN_MODEL_H
#define PACLEARN_PATTERN_MODEL_H

#include <paclearn/base.h>

PAC_BEGIN_DECLS

PAC_END_DECLS

#endif
