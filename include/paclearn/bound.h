/**
 * @file
 * @brief Exact sample sizes and error bounds.
 */
#ifndef PACLEARN_BOUND_H
#define PACLEARN_BOUND_H

#include <paclearn/base.h>

PAC_BEGIN_DECLS

PAC_END_DECLS

#endif
