#include "display/edid/parser.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "display/mode_list.h"
#include "sim/util/text.h"

/* Smaller detailed timings are padding, such as a descriptor filled with 01. */
#define MIN_SIDE 64
#define WHOLE_RATE_TOLERANCE_HZ 0.005

enum {
    EXTENSION_CTA = 0x02,
    EXTENSION_TIMINGS = 0x10,
    EXTENSION_DISPLAYID = 0x70,
};

void edid_warn(MonitorInfo *monitor, const char *format, ...)
{
    char text[sizeof monitor->warnings];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!strstr(monitor->warnings, text)) {
        text_append(monitor->warnings, sizeof monitor->warnings, "%s%s",
                    *monitor->warnings ? "; " : "", text);
    }
}

void edid_add_timing(EdidParser *parser, const StandardTiming *timing, PreferenceRank rank)
{
    MonitorMode mode;
    if (!timing || timing->pixel_clock_khz == 0 ||
        MIN(timing->horizontal.active, timing->vertical.active) < MIN_SIDE) {
        return;
    }
    if (!standard_timing_to_mode(timing, &mode)) {
        edid_warn(parser->monitor, "modes with a pixel clock above %.0f MHz are left out",
                  TIMING_MAX_CLOCK_HZ / 1e6);
        return;
    }
    mode.preferred = rank > parser->best_rank;
    parser->best_rank = MAX(parser->best_rank, rank);
    if (!mode_list_add(parser->monitor, mode)) {
        edid_warn(parser->monitor, "only %d modes are kept", MAX_MONITOR_MODES);
    }
}

/* CTA-861 gives the slower clock to the formats whose rate is a multiple of 6 Hz. */
void edid_add_video_code(EdidParser *parser, const StandardTiming *timing, PreferenceRank rank)
{
    MonitorInfo *monitor = parser->monitor;
    MonitorMode mode;
    edid_add_timing(parser, timing, rank);
    if (!timing || timing->interlaced || !standard_timing_to_mode(timing, &mode) ||
        fabs(remainder(monitor_mode_hz(&mode), 6)) > WHOLE_RATE_TOLERANCE_HZ) {
        return;
    }
    mode.timing.pixel_clock_hz = (uint64_t)round((double)mode.timing.pixel_clock_hz / 1.001);
    if (monitor->fractional_mode_count < MAX_FRACTIONAL_MODES) {
        monitor->fractional_modes[monitor->fractional_mode_count++] = mode;
    }
}

void edid_add_variable_refresh(EdidParser *parser, uint32_t least_hz, uint32_t most_hz)
{
    RefreshRange *range = &parser->monitor->variable_refresh;
    const bool is_wider =
        most_hz > range->most_hz || (most_hz == range->most_hz && least_hz < range->least_hz);
    if (least_hz > 0 && least_hz < most_hz && (is_wider || !parser->has_stated_range)) {
        *range = (RefreshRange){least_hz, most_hz};
        parser->has_stated_range = true;
    }
}

void edid_set_name(EdidParser *parser, Bytes text)
{
    char *name = parser->monitor->name;
    if (*name) {
        return;
    }
    size_t length = 0;
    for (; length + 1 < sizeof parser->monitor->name && byte_at(text, length) >= ' '; length++) {
        name[length] = (char)(byte_at(text, length) <= '~' ? byte_at(text, length) : '?');
    }
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    name[length] = '\0';
}

TimingAxis edid_axis(uint32_t active, uint32_t blank, uint32_t front_porch, uint32_t sync)
{
    TimingAxis axis = {.active = active, .front_porch = MIN(front_porch, blank)};
    axis.sync = MIN(sync, blank - axis.front_porch);
    axis.back_porch = blank - axis.front_porch - axis.sync;
    return axis;
}

size_t edid_header_faults(Bytes edid)
{
    size_t faults = 0;
    for (size_t i = 0; i < EDID_HEADER_BYTES; i++) {
        faults += i >= edid.count || byte_at(edid, i) != (uint8_t)EDID_HEADER[i];
    }
    return faults;
}

bool edid_checksum_holds(Bytes block)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < block.count; i++) {
        sum += byte_at(block, i);
    }
    return sum % 256 == 0;
}

static void read_block(EdidParser *parser, Bytes block, size_t index)
{
    if (!edid_checksum_holds(block)) {
        edid_warn(parser->monitor, "block %zu has a wrong checksum", index);
    }
    const Bytes body = bytes_part(block, 0, EDID_BLOCK_BYTES - 1);
    if (index == 0) {
        edid_read_base_block(parser, body);
    } else if (byte_at(block, 0) == EXTENSION_CTA) {
        edid_read_cta_block(parser, body);
    } else if (byte_at(block, 0) == EXTENSION_DISPLAYID) {
        edid_read_displayid_block(parser, body);
    } else if (byte_at(block, 0) == EXTENSION_TIMINGS) {
        edid_read_timing_block(parser, body);
    }
}

/* HDMI 2.1 leaves the count at 1 for old sources, and puts the true one first in the CTA block. */
size_t edid_announced_extensions(Bytes edid)
{
    const Bytes first = bytes_from(edid, EDID_BLOCK_BYTES);
    const bool is_overridden = byte_at(first, 0) == EXTENSION_CTA && le16_at(first, 4) == 0x78e2;
    return is_overridden ? byte_at(first, 6) : byte_at(edid, EDID_EXTENSION_COUNT_AT);
}

bool edid_read_blocks(const char *name, Bytes edid, MonitorInfo *monitor, Error *error)
{
    const size_t blocks = edid.count / EDID_BLOCK_BYTES;
    *monitor = (MonitorInfo){0};
    if (blocks == 0) {
        return FAIL(error, "%s: the EDID ends after %zu bytes, and has at least %d; copy all of it",
                    name, edid.count, EDID_BLOCK_BYTES);
    }
    if (edid_header_faults(edid) > 0) {
        edid_warn(monitor, "the header is damaged");
    }
    if (blocks - 1 != edid_announced_extensions(edid)) {
        edid_warn(monitor, "extension blocks: %zu announced, %zu found",
                  edid_announced_extensions(edid), blocks - 1);
    }
    if (edid.count % EDID_BLOCK_BYTES != 0) {
        edid_warn(monitor, "a last, partial block is ignored");
    }
    EdidParser parser = {.monitor = monitor};
    for (size_t i = 0; i < blocks; i++) {
        read_block(&parser, bytes_part(edid, i * EDID_BLOCK_BYTES, EDID_BLOCK_BYTES), i);
    }
    if (monitor->mode_count == 0) {
        return FAIL(error, "%s: the EDID lists no modes; describe the monitor with --mode instead",
                    name);
    }
    if (parser.best_rank == RANK_NONE) {
        monitor->modes[monitor->mode_count - 1].preferred = true;
    }
    return true;
}
