/**
 * @file
 * @brief Distributions of substitutions, and oracles of examples.
 */
#ifndef PACLEARN_DISTRIBUTION_H
#define PACLEARN_DISTRIBUTION_H

#include <paclearn/base.h>

PAC_BEGIN_DECLS

PAC_END_DECLS

#endif
