/* Machine files: settings as INI text. */
#ifndef SIM_SETTINGS_MACHINE_FILE_H
#define SIM_SETTINGS_MACHINE_FILE_H

#include "sim/settings/settings.h"

/*
 * Applies the text's settings over those given, or none of them if it is refused. `name` stands
 * for the file in messages. A DRAM preset applies first, wherever its line is.
 */
bool machine_file_parse(Settings *settings, const char *name, const char *text, Error *error);

#endif
