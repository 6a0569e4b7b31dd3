#include "display/modes.h"

#include <libxcvt/libxcvt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "display/edid/standard_timings.h"
#include "display/mode_list.h"
#include "display/registers.h"
#include "sim/util/text.h"

#define DMT_RATE_TOLERANCE_HZ 0.01
#define GENERIC_RATE_TOLERANCE 0.01 /* DMT's 800x600 at "60 Hz" runs at 60.317 */

static bool take_porches(const StandardTiming *standard, Size size, double refresh_hz,
                         double tolerance_hz, VideoTiming *timing)
{
    MonitorMode mode;
    if (!standard || !standard_timing_to_mode(standard, &mode) || mode.interlaced ||
        !monitor_mode_has_size(&mode, size) ||
        fabs(monitor_mode_hz(&mode) - refresh_hz) >= tolerance_hz) {
        return false;
    }
    *timing = mode.timing;
    return true;
}

static bool find_cta(Size size, double refresh_hz, VideoTiming *timing)
{
    const double tolerance_hz = refresh_hz * MODE_RATE_TOLERANCE;
    for (uint32_t vic = 1; vic < VIC_LIMIT; vic++) {
        if (take_porches(vic_timing(vic), size, refresh_hz, tolerance_hz, timing)) {
            return true;
        }
    }
    return false;
}

/* Most DMT modes have a CRT's long blanking, so a whole-number rate is taken as a flat panel's. */
static bool find_dmt(Size size, double refresh_hz, VideoTiming *timing)
{
    for (uint32_t id = 1; id < DMT_ID_LIMIT && refresh_hz != round(refresh_hz); id++) {
        if (take_porches(dmt_timing(id), size, refresh_hz, DMT_RATE_TOLERANCE_HZ, timing)) {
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
    const Size size = {width, height};
    if (!find_cta(size, refresh_hz, timing) && !find_dmt(size, refresh_hz, timing) &&
        !generate_cvt(width, height, refresh_hz, timing)) {
        return FAIL_NO_MEMORY(error);
    }
    const double clock_hz = round((double)timing_frame_cycles(timing) * refresh_hz);
    if (clock_hz > TIMING_MAX_CLOCK_HZ) {
        return FAIL(error,
                    "it needs a %.0f MHz pixel clock and the display engine stops at %.0f; "
                    "lower the size or the rate",
                    clock_hz / 1e6, TIMING_MAX_CLOCK_HZ / 1e6);
    }
    timing->pixel_clock_hz = (uint64_t)clock_hz;
    return true;
}

static void offer_generic(MonitorInfo *monitor, const VideoTiming *best,
                          const StandardTiming *standard)
{
    MonitorMode mode;
    if (standard_timing_to_mode(standard, &mode) &&
        rect_contains(timing_screen(best), timing_screen(&mode.timing)) &&
        monitor_mode_hz(&mode) <= timing_refresh_hz(best) * (1 + GENERIC_RATE_TOLERANCE)) {
        mode_list_add(monitor, mode);
    }
}

void monitor_info_generic(const VideoTiming *mode, RefreshRange range, MonitorInfo *monitor)
{
    static const uint8_t dmt_ids[] = {0x04, 0x06, 0x09, 0x0b, 0x10, 0x12, 0x15, 0x1b, 0x20,
                                      0x23, 0x24, 0x2e, 0x33, 0x39, 0x44, 0x4c, 0x51, 0x53};
    static const uint8_t vics[] = {4,  16, 19, 31, 32, 33, 34,  47, 63,
                                   64, 93, 94, 95, 96, 97, 117, 118};
    *monitor = (MonitorInfo){.name = "Generic monitor", .variable_refresh = range};
    mode_list_add(monitor, (MonitorMode){.timing = *mode, .preferred = true});
    for (size_t i = 0; i < COUNT_OF(dmt_ids); i++) {
        offer_generic(monitor, mode, dmt_timing(dmt_ids[i]));
    }
    for (size_t i = 0; i < COUNT_OF(vics); i++) {
        offer_generic(monitor, mode, vic_timing(vics[i]));
    }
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

bool mode_request_parse(const char *text, ModeRequest *request, Error *error)
{
    *request = (ModeRequest){0};
    const char *rest = size_parse(text, &request->size.width, &request->size.height);
    if (rest && (*rest == 'i' || *rest == 'p')) {
        request->interlaced = *rest++ == 'i';
    }
    request->has_rate = rest && *rest == '@';
    return (rest && (request->has_rate ? parse_rate(rest + 1, &request->refresh_hz) : !*rest)) ||
           FAIL(error, "write a mode as WIDTHxHEIGHT@HZ, such as 1920x1080@59.94");
}

bool refresh_range_read(const char *text, RefreshRange *range)
{
    char least[40] = "";
    const char *dash = strchr(text, '-');
    text_append(least, sizeof least, "%.*s", (int)strcspn(text, "-"), text);
    return dash && parse_rate(least, &range->least_hz) && parse_rate(dash + 1, &range->most_hz);
}

bool refresh_range_parse(const char *text, RefreshRange *range, Error *error)
{
    return refresh_range_read(text, range)
               ? refresh_range_check(*range, error)
               : FAIL(error, "write a range as LOW-HIGH in Hz, such as 48-144");
}

bool refresh_range_check(RefreshRange range, Error *error)
{
    return (range.least_hz >= HEAD_MIN_REFRESH_HZ && range.least_hz < range.most_hz &&
            range.most_hz <= HEAD_MAX_REFRESH_HZ) ||
           FAIL(error, "give two rates from %d to %d Hz, the lower first", HEAD_MIN_REFRESH_HZ,
                HEAD_MAX_REFRESH_HZ);
}
