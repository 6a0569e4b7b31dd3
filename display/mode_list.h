/* A monitor's list of modes: keeping it in order, and choosing from it. */
#ifndef DISPLAY_MODE_LIST_H
#define DISPLAY_MODE_LIST_H

#include "sim/monitor_info.h"

/*
 * A relative tolerance, wide enough for the 1000/1001 variant of a rate and for rates as people
 * round them.
 */
#define MODE_RATE_TOLERANCE 0.005

/*
 * Of two modes with one size and rate the first stays, unless the second is preferred. A preferred
 * mode takes that mark from the others, and always finds room. False if a mode was lost.
 */
bool mode_list_add(MonitorInfo *monitor, MonitorMode mode);

/* The progressive mode of this size that is nearest in rate; NULL if there is none of the size. */
const MonitorMode *mode_list_nearest(const MonitorInfo *monitor, Size size, double refresh_hz);

/*
 * The mode itself if it is progressive. Otherwise the largest progressive one that is no larger and
 * about as fast, or failing that any; NULL if all are interlaced.
 */
const MonitorMode *mode_list_progressive_for(const MonitorInfo *monitor, const MonitorMode *mode);

#endif
