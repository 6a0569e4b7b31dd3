/* Picks, among what a real monitor offers, what the user asked for. */
#ifndef BOARD_MONITOR_CHOICE_H
#define BOARD_MONITOR_CHOICE_H

#include "display/mode_list.h"
#include "display/modes.h"

#define MODE_FORMAT "%ux%u%s@%.5g"
#define MODE_VALUES(mode)                                             \
    (mode)->timing.horizontal.active, (mode)->timing.vertical.active, \
        (mode)->interlaced ? "i" : "", monitor_mode_hz(mode)

/* If the EDID states no range, this adds to the monitor's warnings. */
bool monitor_choose_range(MonitorInfo *monitor, RefreshRange range, Error *error);

/*
 * A request of NULL is for the preferred size. Where no rate is asked for, it is the
 * nearest to the range's top, or to the preferred mode's.
 */
bool monitor_choose_mode(const MonitorInfo *monitor, const ModeRequest *asked, RefreshRange range,
                         const MonitorMode **chosen, Error *error);

#endif
