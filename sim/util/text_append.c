#include "sim/util/text_append.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void text_append(char *buffer, size_t buffer_bytes, const char *format, ...)
{
    const size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer + used, buffer_bytes - used, format, arguments);
    va_end(arguments);
}
