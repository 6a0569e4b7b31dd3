#include "app/report/desktop_picture.h"

DesktopPicture desktop_picture(const VirtualDesktop *desktop, const Statistics *statistics)
{
    DesktopPicture picture = {0};
    Rect bounds = {0};
    for (uint32_t i = 0; i < desktop->output_count; i++) {
        const ScanoutRecord *last = &statistics->heads[output_slot(&desktop->outputs[i])].last;
        const Rect now = output_rect(&desktop->outputs[i]);
        picture.places[i] =
            last->pixels ? rect_at(now.left, now.top, last->width, last->height) : now;
        bounds = rect_bounds(bounds, picture.places[i]);
    }
    for (uint32_t i = 0; i < desktop->output_count; i++) {
        picture.places[i] = rect_moved(picture.places[i], -bounds.left, -bounds.top);
    }
    picture.size = (Size){rect_width(bounds), rect_height(bounds)};
    return picture;
}
