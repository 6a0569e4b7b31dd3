#include "app/report/desktop_picture.h"

DesktopPicture desktop_picture(const Run *run)
{
    DesktopPicture picture = {0};
    Rect bounds = {0};
    for (uint32_t i = 0; i < run_monitor_count(run); i++) {
        const MonitorState monitor = run_monitor(run, i);
        const ScanoutRecord *last = &monitor.head->last;
        const Rect now =
            rect_moved(timing_screen(&monitor.mode), monitor.position.x, monitor.position.y);
        picture.places[i] =
            last->pixels ? rect_at(now.left, now.top, last->width, last->height) : now;
        bounds = rect_bounds(bounds, picture.places[i]);
    }
    for (uint32_t i = 0; i < run_monitor_count(run); i++) {
        picture.places[i] = rect_moved(picture.places[i], -bounds.left, -bounds.top);
    }
    picture.size = (Size){rect_width(bounds), rect_height(bounds)};
    return picture;
}
