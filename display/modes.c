#include "display/modes.h"

#include <libxcvt/libxcvt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "display/registers.h"
#include "sim/util/text.h"

static const struct {
    double refresh_hz;
    TimingAxis horizontal, vertical;
} cta_modes[] = {
    {60, {640, 16, 96, 48}, {480, 10, 2, 33}},       /* VIC 1 */
    {50, {1280, 440, 40, 220}, {720, 5, 5, 20}},     /* 19 */
    {60, {1280, 110, 40, 220}, {720, 5, 5, 20}},     /* 4 */
    {120, {1280, 110, 40, 220}, {720, 5, 5, 20}},    /* 47 */
    {24, {1920, 638, 44, 148}, {1080, 4, 5, 36}},    /* 32 */
    {25, {1920, 528, 44, 148}, {1080, 4, 5, 36}},    /* 33 */
    {30, {1920, 88, 44, 148}, {1080, 4, 5, 36}},     /* 34 */
    {50, {1920, 528, 44, 148}, {1080, 4, 5, 36}},    /* 31 */
    {60, {1920, 88, 44, 148}, {1080, 4, 5, 36}},     /* 16 */
    {100, {1920, 528, 44, 148}, {1080, 4, 5, 36}},   /* 64 */
    {120, {1920, 88, 44, 148}, {1080, 4, 5, 36}},    /* 63 */
    {24, {3840, 1276, 88, 296}, {2160, 8, 10, 72}},  /* 93 */
    {25, {3840, 1056, 88, 296}, {2160, 8, 10, 72}},  /* 94 */
    {30, {3840, 176, 88, 296}, {2160, 8, 10, 72}},   /* 95 */
    {50, {3840, 1056, 88, 296}, {2160, 8, 10, 72}},  /* 96 */
    {60, {3840, 176, 88, 296}, {2160, 8, 10, 72}},   /* 97 */
    {100, {3840, 1056, 88, 296}, {2160, 8, 10, 72}}, /* 117 */
    {120, {3840, 176, 88, 296}, {2160, 8, 10, 72}},  /* 118 */
};

/* Wide enough for the 1000/1001 variant of each rate, as people round it. */
#define CTA_RATE_TOLERANCE 0.005

static bool find_cta(uint32_t width, uint32_t height, double refresh_hz, VideoTiming *timing)
{
    for (size_t i = 0; i < COUNT_OF(cta_modes); i++) {
        if (cta_modes[i].horizontal.active == width && cta_modes[i].vertical.active == height &&
            fabs(refresh_hz / cta_modes[i].refresh_hz - 1) < CTA_RATE_TOLERANCE) {
            timing->horizontal = cta_modes[i].horizontal;
            timing->vertical = cta_modes[i].vertical;
            return true;
        }
    }
    return false;
}

/*
 * Reduced blanking has the same horizontal porches at every size. They are not taken from libxcvt,
 * which rounds the width to 8 pixels and turns 1360x768 into 1366x768.
 */
static bool generate_cvt(uint32_t width, uint32_t height, double refresh_hz, VideoTiming *timing)
{
    struct libxcvt_mode_info *cvt =
        libxcvt_gen_mode_info((int)align_up(width, 8), (int)height, (float)refresh_hz, true, false);
    if (!cvt) {
        return false;
    }
    timing->horizontal = (TimingAxis){width, 48, 32, 80};
    timing->vertical =
        (TimingAxis){height, cvt->vsync_start - cvt->vdisplay, cvt->vsync_end - cvt->vsync_start,
                     cvt->vtotal - cvt->vsync_end};
    free(cvt);
    return true;
}

bool mode_timing(uint32_t width, uint32_t height, double refresh_hz, VideoTiming *timing,
                 Error *error)
{
    if (MIN(width, height) < MODE_MIN_SIDE || MAX(width, height) > MODE_MAX_SIDE) {
        return FAIL(error, "width and height must be from %d to %d", MODE_MIN_SIDE, MODE_MAX_SIDE);
    }
    if (!(refresh_hz >= HEAD_MIN_REFRESH_HZ && refresh_hz <= HEAD_MAX_REFRESH_HZ)) {
        return FAIL(error, "the refresh rate must be from %d to %d Hz", HEAD_MIN_REFRESH_HZ,
                    HEAD_MAX_REFRESH_HZ);
    }
    if (!find_cta(width, height, refresh_hz, timing) &&
        !generate_cvt(width, height, refresh_hz, timing)) {
        return FAIL_NO_MEMORY(error);
    }
    const double clock_hz = round((double)timing_frame_cycles(timing) * refresh_hz);
    if (clock_hz > UINT32_MAX) {
        return FAIL(error,
                    "it needs a %.0f MHz pixel clock and the display engine stops at %u; "
                    "lower the size or the rate",
                    clock_hz / 1e6, UINT32_MAX / 1000000);
    }
    timing->pixel_clock_hz = (uint32_t)clock_hz;
    return true;
}

/* Reads up to six digits, and returns what follows them, or NULL if there are none or more. */
static const char *parse_side(const char *text, uint32_t *side)
{
    const size_t digits = strspn(text, "0123456789");
    *side = (uint32_t)strtoul(text, NULL, 10);
    return digits > 0 && digits <= 6 ? text + digits : NULL;
}

const char *size_parse(const char *text, uint32_t *width, uint32_t *height)
{
    const char *rest = parse_side(text, width);
    return rest && (*rest == 'x' || *rest == 'X') ? parse_side(rest + 1, height) : NULL;
}

static bool parse_rate(const char *text, double *refresh_hz)
{
    char number[32] = "";
    const size_t length = strcspn(text, "hH");
    text_append(number, sizeof number, "%.*s", (int)length, text);
    return length < sizeof number && (!text[length] || strcasecmp(text + length, "hz") == 0) &&
           text_to_number(number, refresh_hz);
}

bool mode_parse_at(const char *text, double default_hz, VideoTiming *timing, Error *error)
{
    uint32_t width = 0;
    uint32_t height = 0;
    double refresh_hz = default_hz;
    const char *rest = size_parse(text, &width, &height);
    if (!rest || (*rest != '\0' && (*rest != '@' || !parse_rate(rest + 1, &refresh_hz)))) {
        return FAIL(error, "write a mode as WIDTHxHEIGHT@HZ, such as 1920x1080@59.94");
    }
    return mode_timing(width, height, refresh_hz, timing, error);
}

bool mode_parse(const char *text, VideoTiming *timing, Error *error)
{
    return mode_parse_at(text, MODE_DEFAULT_REFRESH_HZ, timing, error);
}

bool refresh_range_parse(const char *text, RefreshRange *range, Error *error)
{
    char least[32] = "";
    const char *dash = strchr(text, '-');
    text_append(least, sizeof least, "%.*s", (int)strcspn(text, "-"), text);
    if (!dash || !parse_rate(least, &range->least_hz) || !parse_rate(dash + 1, &range->most_hz)) {
        return FAIL(error, "write a range as LOW-HIGH in Hz, such as 48-144");
    }
    return (range->least_hz >= HEAD_MIN_REFRESH_HZ && range->least_hz < range->most_hz &&
            range->most_hz <= HEAD_MAX_REFRESH_HZ) ||
           FAIL(error, "give two rates from %d to %d Hz, the lower first", HEAD_MIN_REFRESH_HZ,
                HEAD_MAX_REFRESH_HZ);
}
