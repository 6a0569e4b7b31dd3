/* Settings for a test's machine, in the form that --set takes. */
#ifndef TESTS_SUPPORT_SETTINGS_H
#define TESTS_SUPPORT_SETTINGS_H

#include <stdio.h>

#include "sim/settings/settings.h"
#include "tests/support/harness.h"

static inline bool try_setting(Settings *settings, const char *assignment, Error *error)
{
    SettingsChange change = {0};
    const bool is_valid = settings_change_assign(&change, assignment, error);
    settings_apply(settings, &change);
    return is_valid;
}

/* Applies assignments that are separated by spaces, each after a prefix such as "dram." or "". */
static inline void assign_settings(Settings *settings, const char *prefix, const char *assignments)
{
    char word[96];
    for (int used = 0; sscanf(assignments, "%95s%n", word, &used) == 1; assignments += used) {
        char assignment[128];
        Error error;
        snprintf(assignment, sizeof assignment, "%s%s", prefix, word);
        REQUIRE(try_setting(settings, assignment, &error));
    }
}

#endif
