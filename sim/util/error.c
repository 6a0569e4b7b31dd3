#include "sim/util/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "sim/util/text.h"

void error_set(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    text_replace_controls(error->text);
}

void error_prefix(Error *error, const char *format, ...)
{
    const Error cause = *error;
    char prefix[sizeof error->text / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    error_set(error, "%s%s", prefix, cause.text);
}
