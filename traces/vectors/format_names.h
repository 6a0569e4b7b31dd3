/* The names that a vector may give a pixel format: flipsim's own, and those of Windows' headers. */
#ifndef TRACES_VECTORS_FORMAT_NAMES_H
#define TRACES_VECTORS_FORMAT_NAMES_H

#include "sim/pixel_format.h"

/* In any letter case. The error lists the names that there are with the same prefix. */
bool vector_format_parse(const char *name, PixelFormat *format, Error *error);

#endif
