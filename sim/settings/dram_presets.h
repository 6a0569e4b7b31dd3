/* DRAM devices by name. */
#ifndef SIM_SETTINGS_DRAM_PRESETS_H
#define SIM_SETTINGS_DRAM_PRESETS_H

#include "sim/settings/settings.h"

#define DEFAULT_DRAM_PRESET "gddr5"

/* Replaces every dram setting, leaving one channel. */
bool dram_preset_apply(Settings *settings, const char *name, Error *error);

/* Lists the presets' names for a message. */
SettingText dram_preset_names(void);

/* Whether the DRAM is timed as a preset on which the model was checked against DRAMsim3. */
bool dram_timing_is_calibrated(const Settings *settings);

#endif
