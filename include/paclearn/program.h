/**
 * @file
 * @brief Branching programs.
 */
#ifndef PACLEARN_PROGRAM_H
#define PACLEARN_PROGRAM_H

#include <paclearn/base.h>

PAC_BEGIN_DECLS

PAC_END_DECLS

#endif
