/* Any bytes give settings that are all in range, or a one-line error and no change. */
#include <stdlib.h>
#include <string.h>

#include "sim/settings/machine_file.h"
#include "sim/util/text_file.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = NULL;
    size_t length = 0;
    Error error = {""};
    if (!text_decode("fuzz", data, size, &text, &length, &error)) {
        return 0;
    }
    Settings settings = settings_default();
    const bool parsed = machine_file_parse(&settings, "fuzz", text, &error);
    free(text);
    REQUIRE(parsed || (strncmp(error.text, "fuzz:", 5) == 0 && !strchr(error.text, '\n')));

    Settings other = settings_default();
    size_t count = 0;
    const SettingInfo *table = settings_table(&count);
    for (size_t i = 0; i < count; i++) {
        const SettingText value = setting_value_text(&settings, &table[i]);
        REQUIRE(parsed || strcmp(value.text, setting_value_text(&other, &table[i]).text) == 0);
        REQUIRE(settings_set(&other, table[i].name, value.text, &error));
    }
    return 0;
}
