#include "app/monitor_option.h"

#include <stdlib.h>
#include <string.h>

#include "display/modes.h"
#include "sim/util/text.h"

/* Reads "+10", "-10" or "+-10", and returns what follows it, or NULL. */
static const char *coordinate_parse(const char *text, int32_t *coordinate)
{
    if (text[0] != '+' && text[0] != '-') {
        return NULL;
    }
    text += text[0] == '+' && text[1] == '-';
    char *end = NULL;
    const long value = strtol(text, &end, 10);
    if (end == text || value < INT16_MIN || value > INT16_MAX) {
        return NULL;
    }
    *coordinate = (int32_t)value;
    return end;
}

static bool position_parse(const char *text, Point *position, Error *error)
{
    const char *rest = coordinate_parse(text, &position->x);
    rest = rest ? coordinate_parse(rest, &position->y) : NULL;
    return (rest && !*rest) ||
           FAIL(error, "give its place as +X+Y, each from %d to %d, as in 1920x1080@144-1920+0",
                INT16_MIN, INT16_MAX);
}

bool monitor_option_add(MachineConfig *config, const char *text, Error *error)
{
    if (config->more_monitor_count + 1 == MAX_HEADS) {
        return FAIL(error, "the card has %d heads, and --mode describes the first", MAX_HEADS);
    }
    MonitorConfig *monitor = &config->more_monitors[config->more_monitor_count++];
    const size_t length = strcspn(text, "+-");
    char mode[64] = "";
    text_append(mode, sizeof mode, "%.*s", (int)length, text);
    monitor->placed = text[length] != '\0';
    return mode_parse(mode, &monitor->mode, error) &&
           (!monitor->placed || position_parse(text + length, &monitor->position, error));
}
