/**
 * @file
 * @brief Learning width-2 branching programs.
 */
#ifndef PACLEARN_WIDTH2_H
#define PACLEARN_WIDTH2_H

#include <paclearn/base.h>

PAC_BEGIN_DECLS

PAC_END_DECLS

#endif
