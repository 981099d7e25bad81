/**
 * @file
 * @brief Patterns: syntax, substitution and matching.
 */
#ifndef PACLEARN_PATTERN_H
#define PACLEARN_PATTERN_H

#include <paclearn/base.h>

PAC_BEGIN_DECLS

PAC_END_DECLS

#endif
