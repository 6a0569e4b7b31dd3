#include "app/monitor_option.h"

#include <ctype.h>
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

static const char *place_parse(const char *text, MaybePoint *position)
{
    position->given = text[0] == '+' || text[0] == '-';
    if (!position->given) {
        return text;
    }
    text = coordinate_parse(text, &position->point.x);
    return text ? coordinate_parse(text, &position->point.y) : NULL;
}

static const char *card_parse(const char *text, uint32_t *card)
{
    const size_t length = strlen("/card");
    if (strncmp(text, "/card", length) != 0 || !isdigit((unsigned char)text[length])) {
        return text;
    }
    *card = (uint32_t)(text[length] - '0');
    return text + length + 1;
}

bool monitor_option_add(SetupChange *change, const char *text, Error *error)
{
    if (change->more_monitor_count == COUNT_OF(change->more_monitors)) {
        return FAIL(error, "a machine takes at most %d monitors, of which --mode is the first",
                    MAX_OUTPUTS);
    }
    PlacedMode *monitor = &change->more_monitors[change->more_monitor_count++];
    const size_t length = strcspn(text, "+-/");
    char mode[64] = "";
    text_append(mode, sizeof mode, "%.*s", (int)length, text);
    const char *rest = place_parse(text + length, &monitor->position);
    rest = rest ? card_parse(rest, &monitor->card) : NULL;
    return mode_request_parse(mode, &monitor->mode, error) &&
           ((rest && !*rest) ||
            FAIL(error,
                 "give its place as +X+Y, each from %d to %d, and then its card, as in "
                 "1920x1080@144-1920+0/card1",
                 INT16_MIN, INT16_MAX));
}
