/* What a plane's registers come to: the part of its surface to fetch, and where that goes. */
#ifndef DISPLAY_PLANE_H
#define DISPLAY_PLANE_H

#include "display/registers.h"
#include "sim/pixel/resample.h"

typedef struct PlanePlan {
    SurfaceView source;     /* the crop; with no pixels, the plane is off */
    Rect visible;           /* on the screen */
    AxisMap x, y;           /* from there to the crop */
    Interval columns, rows; /* of the crop, that the visible part needs */
    bool blend;
} PlanePlan;

/* A plane that cannot be scanned is off. */
PlanePlan plane_plan(const Memory *memory, uint32_t plane, const PlaneSetup *setup, Rect screen);

/* Whether its pixels leave the FIFO in step with the beam, without passing through line buffers. */
bool plane_is_plain(const PlanePlan *plan);

/* Whether two differ only in what can change between two lines. */
bool plane_setups_match(const PlaneSetup *a, const PlaneSetup *b);

#endif
