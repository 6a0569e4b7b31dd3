/*
 * Reads a monitor's EDID. Nearly every real one breaks the standard, so whatever can be read is
 * kept, and the faults go to MonitorInfo.warnings. See docs/reference/inputs.md.
 */
#ifndef DISPLAY_EDID_EDID_H
#define DISPLAY_EDID_EDID_H

#include "sim/monitor_info.h"
#include "sim/util/error.h"

/* A file, a pipe or stdin ("-"), binary or hex text. After success there are modes, and one is
 * preferred. */
bool edid_load(const char *path, MonitorInfo *monitor, Error *error);

/* Parses an EDID from bytes in memory. `name` stands for the file in messages. */
bool edid_parse(const char *name, const void *bytes, size_t byte_count, MonitorInfo *monitor,
                Error *error);

#endif
