#include "board/machine_files.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "sim/settings/machine_file.h"
#include "sim/util/text.h"
#include "sim/util/text_file.h"

static const struct {
    const char *name;
    const char *text;
} built_in[] = {
#include "machines.inc"
};

bool machine_is_built_in(const char *name)
{
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        found |= strcasecmp(name, built_in[i].name) == 0;
    }
    return found;
}

bool machine_fail_unknown(const char *name, Error *error)
{
    char names[128] = "";
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        text_append(names, sizeof names, "%s%s", i ? ", " : "", built_in[i].name);
    }
    return FAIL(error,
                "there is no machine or file called \"%.60s\"; give an INI file, or one of: %s",
                name, names);
}

bool machine_load_settings(const char *name_or_path, Settings *settings, Error *error)
{
    *settings = settings_default();
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        if (strcasecmp(name_or_path, built_in[i].name) == 0) {
            return machine_file_parse(settings, built_in[i].name, built_in[i].text, error);
        }
    }
    if (strcmp(name_or_path, "-") != 0 && !strpbrk(name_or_path, "./") &&
        access(name_or_path, F_OK) != 0) {
        return machine_fail_unknown(name_or_path, error);
    }
    char *text = NULL;
    size_t length_bytes = 0;
    const bool loaded =
        text_file_read(name_or_path, MACHINE_FILE_LIMIT_BYTES, &text, &length_bytes, error) &&
        machine_file_parse(settings, input_name(name_or_path), text, error);
    free(text);
    return loaded;
}

bool machine_load_with(const char *name, const char *const *assignments, Settings *settings,
                       Error *error)
{
    SettingsChange change = {0};
    bool valid = machine_load_settings(name ? name : DEFAULT_MACHINE, settings, error);
    for (; valid && assignments && *assignments; assignments++) {
        valid = settings_change_assign(&change, *assignments, error);
    }
    settings_apply(settings, &change);
    return valid;
}
