/* The arrangement of a machine's monitors on the desktop. */
#ifndef BOARD_MONITOR_LAYOUT_H
#define BOARD_MONITOR_LAYOUT_H

#include "board/machine_config.h"

uint32_t monitors_on_card(const MachineConfig *config, uint32_t card);

/*
 * Fills in each monitor's rectangle, with the first at the origin, or explains why the layout is
 * invalid.
 */
bool monitor_layout(const MachineConfig *config, Rect rects[MAX_OUTPUTS], Error *error);

#endif
