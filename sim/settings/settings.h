/* The settings of a machine, and how they are named and changed. */
#ifndef SIM_SETTINGS_SETTINGS_H
#define SIM_SETTINGS_SETTINGS_H

#include "sim/settings/table.h"
#include "sim/util/error.h"

#define SETTING_AS_UINT(section, key, ...) uint32_t section##_##key;
#define SETTING_AS_DOUBLE(section, key, ...) double section##_##key;
#define SETTING_AS_BOOL(section, key, ...) bool section##_##key;

enum {
    MAX_SETTING_ROWS = 256
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is the manual's */
typedef struct Settings {
    SETTINGS(SETTING_AS_UINT, SETTING_AS_UINT, SETTING_AS_DOUBLE, SETTING_AS_UINT, SETTING_AS_BOOL)
    bool given[MAX_SETTING_ROWS]; /* by row of the table: a file or a user chose the value */
} Settings;

/* Some settings, to be laid over a machine's. All zeros changes nothing. */
typedef struct SettingsChange {
    char dram_preset[24]; /* empty for none */
    Settings values;      /* only the values that are marked as given count */
} SettingsChange;

typedef enum SettingType {
    SETTING_COUNT,
    SETTING_POWER2,
    SETTING_REAL,
    SETTING_CHOICE,
    SETTING_SWITCH,
} SettingType;

typedef struct SettingInfo {
    const char *name; /* "section.key" */
    const char *meaning;
    const char *initial;
    const char *choices;
    double least, most;
    size_t offset;
    SettingType type;
} SettingInfo;

typedef struct SettingText {
    char text[192];
} SettingText;

/* This is not in the table, because it holds no value of its own: it assigns every dram setting. */
#define DRAM_PRESET_SETTING "dram.preset"

const SettingInfo *settings_table(size_t *count);

Settings settings_default(void);

/* What a trace's own settings are laid over, so that those it lacks change nothing. */
Settings settings_under_trace(void);

/* Names and words may be in any letter case. A refused value changes nothing. */
bool settings_set(Settings *settings, const char *name, const char *value, Error *error);

/* These add a setting to a change, by name and value or from "section.key=value". */
bool settings_change_set(SettingsChange *change, const char *name, const char *value, Error *error);
bool settings_change_assign(SettingsChange *change, const char *assignment, Error *error);
bool settings_change_gives(const SettingsChange *change, const char *name);
void settings_change_merge(SettingsChange *into, const SettingsChange *later);

/* The preset goes first, wherever it was given, so that it cannot undo a value. */
void settings_apply(Settings *settings, const SettingsChange *change);

/* Returns a count, a switch as 0 or 1, or a choice's index. Any other name gives the fallback. */
uint32_t settings_whole_number(const Settings *settings, const char *name, uint32_t fallback);

/* Whether a value was chosen, even if it equals the default. */
bool setting_is_given(const Settings *settings, size_t offset);
#define SETTING_IS_GIVEN(settings, member) setting_is_given(settings, offsetof(Settings, member))

/*
 * Whether two sets describe the same machine. The `host` section, which comes last, is ignored,
 * since it changes no result.
 */
bool settings_are_equivalent(const Settings *a, const Settings *b);

/* Whether the members from the offset `begin` up to `end` are equal. */
bool settings_agree_between(const Settings *a, const Settings *b, size_t begin, size_t end);

/* Checks the rules that span several settings. Call it once all are set. */
bool settings_check(const Settings *settings, Error *error);

/* These give a value in the form that settings_set() reads, and the allowed values in words. */
SettingText setting_value_text(const Settings *settings, const SettingInfo *info);
SettingText setting_range_text(const SettingInfo *info);

#endif
