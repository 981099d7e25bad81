/**
 * @file
 * @brief Learning XOR rules.
 */
#ifndef PACLEARN_LINEAR_H
#define PACLEARN_LINEAR_H

#include <paclearn/base.h>

PAC_BEGIN_DECLS

PAC_END_DECLS

#endif
