/**
 * @file
 * @brief The one header that a program includes. base.h has the rules common to all functions.
 */
#ifndef PACLEARN_PACLEARN_H
#define PACLEARN_PACLEARN_H

#include <paclearn/base.h>
#include <paclearn/bit_files.h>
#include <paclearn/bound.h>
#include <paclearn/certify.h>
#include <paclearn/cover.h>
#include <paclearn/distribution.h>
#include <paclearn/examples.h>
#include <paclearn/format.h>
#include <paclearn/gf2.h>
#include <paclearn/linear.h>
#include <paclearn/model.h>
#include <paclearn/number.h>
#include <paclearn/pattern.h>
#include <paclearn/pattern_model.h>
#include <paclearn/program.h>
#include <paclearn/templates.h>
#include <paclearn/version.h>
#include <paclearn/width2.h>

#endif
