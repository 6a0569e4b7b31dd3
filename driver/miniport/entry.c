/* What the miniport needs as a shared library of its own, and not as a part of flipsim. */
#include <stdarg.h>
#include <stdio.h>

#include "driver/miniport/miniport.h"

const MiniportDriver *DriverEntry(void)
{
    return &builtin_miniport;
}

void error_set(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
}
