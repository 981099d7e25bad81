/**
 * @file
 * @brief Learning templates from plain lines.
 */
#ifndef PACLEARN_TEMPLATES_H
#define PACLEARN_TEMPLATES_H

#include <paclearn/base.h>

PAC_BEGIN_DECLS

PAC_END_DECLS

#endif
