#include "display/monitor.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "sim/util/huge_pages.h"

static size_t line_bytes(const Monitor *monitor)
{
    return (size_t)4 * monitor->width;
}

static void allocate_pictures(Monitor *monitor)
{
    const size_t frame_bytes = line_bytes(monitor) * monitor->height;
    monitor->lines = sim_allocate(monitor->sim, monitor->height * sizeof *monitor->lines);
    monitor->shown = monitor->lines ? allocate_in_huge_pages(frame_bytes) : NULL;
    monitor->filling = monitor->shown ? allocate_in_huge_pages(frame_bytes) : NULL;
    if (!monitor->filling) {
        timebase_fail(monitor->sim->time, &(Error){NO_MEMORY_TEXT});
    }
    monitor->copier = crc_copier(monitor->sim->settings.host_simd);
    crc_joiner_init(&monitor->line_joiner, line_bytes(monitor));
}

void monitor_set_size(Monitor *monitor, uint32_t width, uint32_t height)
{
    uint8_t **last = monitor->outgoing ? &monitor->outgoing : &monitor->shown;
    uint8_t *outgoing = *last;
    *last = NULL;
    monitor_fini(monitor);
    monitor->outgoing = outgoing;
    monitor->width = width;
    monitor->height = height;
    monitor->has_changed = false;
    if (monitor->sim->has_pixels) {
        allocate_pictures(monitor);
    }
}

void monitor_fini(Monitor *monitor)
{
    free(monitor->filling);
    free(monitor->shown);
    free(monitor->outgoing);
    free(monitor->lines);
    monitor->filling = monitor->shown = monitor->outgoing = NULL;
    monitor->lines = NULL;
}

/* A panel that refreshes itself may go on showing a picture of any age, so it needs them all. */
void monitor_begin_refresh(Monitor *monitor, uint64_t end_ps)
{
    const Sim *sim = monitor->sim;
    monitor->skips_picture =
        end_ps < sim->probes->pictures_from_ps && !sim->settings.display_self_refresh;
    for (uint32_t y = 0; monitor->has_changed && y < monitor->height; y++) {
        monitor->lines[y].filled_pixels = 0;
    }
    monitor->has_changed = false;
}

static void append(Monitor *monitor, uint32_t y, const uint8_t *pixels, uint32_t end,
                   uint32_t set_bits)
{
    MonitorLine *line = &monitor->lines[y];
    const size_t x = line->filled_pixels;
    const PixelRows row =
        one_row(monitor->filling + y * line_bytes(monitor) + 4 * x, pixels, end - x);
    line->crc32 = crc_copy(&monitor->copier, x > 0 ? line->crc32 : 0, &row, set_bits);
    line->filled_pixels = (uint16_t)end;
    line->differs = monitor->has_changed = true;
}

void monitor_put(Monitor *monitor, uint32_t line, Interval columns, const uint8_t *pixels,
                 uint32_t set_bits)
{
    if (monitor->lines[line].filled_pixels != columns.begin) {
        monitor->lines[line].filled_pixels = 0;
        append(monitor, line, monitor->shown + line * line_bytes(monitor), columns.begin, 0);
    }
    append(monitor, line, pixels, columns.end, set_bits);
}

void monitor_complete_lines(Monitor *monitor, uint32_t line_count)
{
    for (uint32_t y = 0; y < line_count; y++) {
        MonitorLine *line = &monitor->lines[y];
        if (line->differs && line->filled_pixels == 0) {
            const size_t offset_bytes = y * line_bytes(monitor);
            memcpy(monitor->filling + offset_bytes, monitor->shown + offset_bytes,
                   line_bytes(monitor));
            line->differs = false;
        }
    }
}

static void show_new_picture(Monitor *monitor)
{
    monitor_complete_lines(monitor, monitor->height);
    uint8_t *finished = monitor->filling;
    monitor->filling = monitor->shown;
    monitor->shown = finished;
    monitor->shown_crc32 = 0;
    for (MonitorLine *line = monitor->lines; line < monitor->lines + monitor->height; line++) {
        monitor->shown_crc32 = crc_join(&monitor->line_joiner, monitor->shown_crc32, line->crc32);
        line->filled_pixels = 0;
    }
    monitor->has_changed = false;
}

void monitor_end_refresh(Monitor *monitor, ScanoutRecord *record)
{
    record->width = monitor->width;
    record->height = monitor->height;
    if (!monitor->filling) {
        return;
    }
    free(monitor->outgoing);
    monitor->outgoing = NULL;
    if (monitor->has_changed) {
        show_new_picture(monitor);
    }
    if (monitor->skips_picture ||
        sim_now_ps(monitor->sim) < monitor->sim->probes->pictures_from_ps) {
        record->is_skipped = true;
        return;
    }
    const size_t frame_bytes = line_bytes(monitor) * monitor->height;
    monitor->running_crc32 =
        (uint32_t)crc32_combine(monitor->running_crc32, monitor->shown_crc32, (z_off_t)frame_bytes);
    record->pixels = monitor->shown;
    record->crc32 = monitor->shown_crc32;
    record->running_crc32 = monitor->running_crc32;
}
