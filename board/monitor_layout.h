/* Where a machine's monitors stand. */
#ifndef BOARD_MONITOR_LAYOUT_H
#define BOARD_MONITOR_LAYOUT_H

#include "board/machine_config.h"

uint32_t monitors_on_card(const MachineConfig *config, uint32_t card);

/* Fills in a rectangle for each, the first at the origin, or says why they cannot stand so. */
bool monitor_layout(const MachineConfig *config, Rect rects[MAX_OUTPUTS], Error *error);

#endif
