#include "traces/capture/foreign.h"

#include <string.h>

const char *foreign_text_describe(const char *text)
{
    return strstr(text, "Hardware monitoring log v")
               ? "this is an MSI Afterburner log, which samples sensors and has no row for each "
                 "frame; record with PresentMon"
               : NULL;
}
