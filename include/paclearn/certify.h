/**
 * @file
 * @brief Testing and certifying models.
 */
#ifndef PACLEARN_CERTIFY_H
#define PACLEARN_CERTIFY_H

#include <paclearn/base.h>

PAC_BEGIN_DECLS

PAC_END_DECLS

#endif
