/* Parses the value of --monitor. */
#ifndef APP_MONITOR_OPTION_H
#define APP_MONITOR_OPTION_H

#include "workloads/scenario/setup.h"

/* Attaches one more monitor, from "1920x1080@144" or "1920x1080@144-1920+0/card1". */
bool monitor_option_add(SetupChange *change, const char *text, Error *error);

#endif
