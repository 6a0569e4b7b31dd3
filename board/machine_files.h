/* Machines by name or by file. Those in board/machines/ are compiled in. */
#ifndef BOARD_MACHINE_FILES_H
#define BOARD_MACHINE_FILES_H

#include "sim/settings/settings.h"

#define DEFAULT_MACHINE "discrete"
#define MACHINE_FILE_LIMIT_BYTES MIB

bool machine_is_built_in(const char *name);

/* Gives the default settings with the machine's own applied over them. */
bool machine_load_settings(const char *name_or_path, Settings *settings, Error *error);

/*
 * Fails for a name that is neither built in nor a file, with an error that lists the built-in
 * machines.
 */
bool machine_fail_unknown(const char *name, Error *error);

/* Loads a machine, or the default for NULL, and applies a list of SECTION.KEY=VALUE or NULL. */
bool machine_load_with(const char *name, const char *const *assignments, Settings *settings,
                       Error *error);

#endif
