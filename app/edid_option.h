/* --edid, and what --mode and --vrr mean beside it. */
#ifndef APP_EDID_OPTION_H
#define APP_EDID_OPTION_H

#include "app/options.h"

/*
 * Fills in the monitor, mode and range of `config`, and warns on stderr. `mode` and `vrr` are the
 * options' texts, or NULL.
 */
bool monitor_from_edid(const char *path, const char *mode, const char *vrr, MachineConfig *config,
                       Error *error);

#endif
