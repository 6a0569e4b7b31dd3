/* Machines by name or by file. Those in board/machines/ are compiled in. */
#ifndef BOARD_MACHINE_FILES_H
#define BOARD_MACHINE_FILES_H

#include "sim/settings/settings.h"

#define DEFAULT_MACHINE "discrete"
#define MACHINE_FILE_LIMIT_BYTES MIB

bool machine_is_built_in(const char *name);

/* The defaults, with the machine's settings over them. */
bool machine_load_settings(const char *name_or_path, Settings *settings, Error *error);

/* For a name that is neither built in nor a file. It lists those that are, and returns false. */
bool machine_fail_unknown(const char *name, Error *error);

#endif
