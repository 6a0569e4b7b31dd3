#include "sim/pixel_format.h"

const FormatInfo *format_info(uint32_t format)
{
    static const FormatInfo formats[FORMAT_COUNT] = {
#define X(name, ...) [FORMAT_##name] = {#name, __VA_ARGS__},
        PIXEL_FORMATS(X)
#undef X
    };
    return format > FORMAT_NONE && format < FORMAT_COUNT ? &formats[format] : NULL;
}
