/* Picks, among what a real monitor offers, what the user asked for. */
#ifndef BOARD_MONITOR_CHOICE_H
#define BOARD_MONITOR_CHOICE_H

#include "display/mode_list.h"
#include "display/modes.h"

#define MODE_FORMAT "%ux%u%s@%.5g"
#define MODE_VALUES(mode)                                             \
    (mode)->timing.horizontal.active, (mode)->timing.vertical.active, \
        (mode)->interlaced ? "i" : "", monitor_mode_hz(mode)

/* Checks a range against the monitor's. If the EDID states none, it adds a warning. */
bool monitor_choose_range(MonitorInfo *monitor, RefreshRange range, Error *error);

/*
 * With NULL it chooses the preferred size. If no rate is asked for, it chooses the one nearest to
 * the top of the range, or else to the preferred mode's rate.
 */
bool monitor_choose_mode(const MonitorInfo *monitor, const ModeRequest *asked, RefreshRange range,
                         const MonitorMode **chosen, Error *error);

#endif
