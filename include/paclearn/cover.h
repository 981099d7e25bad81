/**
 * @file
 * @brief Learning patterns from labelled lines.
 */
#ifndef PACLEARN_COVER_H
#define PACLEARN_COVER_H

#include <paclearn/base.h>

PAC_BEGIN_DECLS

PAC_END_DECLS

#endif
