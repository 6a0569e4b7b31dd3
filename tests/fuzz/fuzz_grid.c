/* Any text gives an axis of values that are not empty, or an error; and shares that tile a grid. */
#include <stdlib.h>
#include <string.h>

#include "app/study/grid.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    Axis axis = {0};
    Share share;
    Error error = {""};
    REQUIRE(text);
    const bool parsed = axis_parse(&axis, text, &error);
    REQUIRE(parsed ? axis.count >= 1 && axis.count <= MAX_AXIS_VALUES : *error.text != '\0');
    for (size_t i = 0; parsed && i < axis.count; i++) {
        REQUIRE(*axis.values[i] && !strchr(axis.values[i], ','));
    }
    REQUIRE(!share_parse(text, size, &share, &error) || share.first + share.count <= size);
    axis_free(&axis);
    free(text);
    return 0;
}
