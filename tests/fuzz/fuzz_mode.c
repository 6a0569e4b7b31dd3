/* Any text gives a timing that a head can run, or a one-line error. */
#include <stdlib.h>
#include <string.h>

#include "display/modes.h"
#include "display/raster.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/modes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = calloc(1, size + 1);
    REQUIRE(text);
    memcpy(text, data, size);
    VideoTiming timing;
    Error error = {""};
    const bool parsed = timing_from_text(text, &timing, &error);
    free(text);
    REQUIRE(parsed ? raster_can_run(&timing) : error.text[0] && !strchr(error.text, '\n'));
    return 0;
}
