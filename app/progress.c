#include "app/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "sim/util/host_time.h"

#define ERASE_LINE "\r\033[K"
#define INTERVAL_S 0.5

Progress progress_start(void)
{
    return (Progress){.updated_s = host_time_s()};
}

void progress_show(Progress *progress, const char *format, ...)
{
    const double now_s = host_time_s();
    if (now_s - progress->updated_s < INTERVAL_S) {
        return;
    }
    *progress = (Progress){now_s, isatty(STDERR_FILENO)};
    if (progress->is_shown) {
        va_list arguments;
        va_start(arguments, format);
        fputs(ERASE_LINE, stderr);
        vfprintf(stderr, format, arguments);
        va_end(arguments);
    }
}

void progress_erase(Progress *progress)
{
    if (progress->is_shown) {
        fputs(ERASE_LINE, stderr);
    }
    progress->is_shown = false;
}
