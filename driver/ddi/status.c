#include "driver/ddi/status.h"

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
