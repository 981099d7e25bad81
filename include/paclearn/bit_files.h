/**
 * @file
 * @brief Reading matrices and bit examples.
 */
#ifndef PACLEARN_BIT_FILES_H
#define PACLEARN_BIT_FILES_H

#include <paclearn/base.h>

PAC_BEGIN_DECLS

PAC_END_DECLS

#endif
