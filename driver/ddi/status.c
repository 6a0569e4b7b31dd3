#include "driver/ddi/status.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MESSAGE_BYTES = 512
};

const char *status_name(Status status)
{
    switch (status) {
#define X(name, value) \
    case name:         \
        return #name;
        STATUSES(X)
#undef X
    }
    return "an unknown status";
}

void driver_message(Sim *sim, const char *format, ...)
{
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    sim_emit(sim, (ProbeEvent){PROBE_DRIVER_MESSAGE, .message = message});
}

void driver_explain(Sim *sim, Status status, const char *format, ...)
{
    char cause[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    driver_message(sim, "%s: %s", status_name(status), cause);
}

bool status_check(Status status, const char *what, Error *error)
{
    switch (status) {
    case STATUS_SUCCESS:
    case DXGI_STATUS_OCCLUDED:
        return true;
    case STATUS_NO_MEMORY:
        return FAIL(
            error, "%s: system memory is full; raise memory.system_mib, or free memory on the host",
            what);
    case STATUS_GRAPHICS_NO_VIDEO_MEMORY:
        return FAIL(error,
                    "%s: video memory is full; raise memory.video_mib, or memory.aperture_mib for "
                    "surfaces in system memory",
                    what);
    default:
        return FAIL(error, "%s: the driver answered %s", what, status_name(status));
    }
}
