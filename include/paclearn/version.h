/**
 * @file
 * @brief The library's version, at compile time and at run time.
 */
#ifndef PACLEARN_VERSION_H
#define PACLEARN_VERSION_H

#include <paclearn/base.h>

PAC_BEGIN_DECLS

#define PAC_VERSION_MAJOR  0       /**< Rises when a program must change to keep working. */
#define PAC_VERSION_MINOR  1       /**< Rises when the interface grows. */
#define PAC_VERSION_PATCH  0       /**< Rises with fixes. */
#define PAC_VERSION_STRING "0.1.0" /**< The three numbers as text. */

/** A version as one number that can be compared, also in the preprocessor. */
#define PAC_VERSION_ENCODE(major, minor, patch) (10000 * (major) + 100 * (minor) + (patch))

/** The version of these headers, in the form of PAC_VERSION_ENCODE(). */
#define PAC_VERSION PAC_VERSION_ENCODE(PAC_VERSION_MAJOR, PAC_VERSION_MINOR, PAC_VERSION_PATCH)

/** @brief The version of the library that is running, in the form of PAC_VERSION_ENCODE(). */
PAC_API unsigned pac_version_number(void);

/** @brief The version of the library that is running, as static text such as "0.1.0". */
PAC_API const char *pac_version_string(void);

PAC_END_DECLS

#endif
