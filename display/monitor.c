#include "display/monitor.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <zlib.h>

#include "sim/util/endian.h"
#include "sim/util/huge_pages.h"

void monitor_begin_refresh(Monitor *monitor)
{
    monitor->filled_bytes = 0;
    monitor->crc32 = 0;
}

/* A panel that refreshes itself may go on showing a picture of any age, so it needs them all. */
void monitor_plan_refresh(Monitor *monitor, uint64_t end_ps)
{
    const Sim *sim = monitor->sim;
    monitor->skips_picture =
        end_ps < sim->probes->pictures_from_ps && !sim->settings.display_self_refresh;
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
    monitor_begin_refresh(monitor);
    if (monitor->sim->has_pixels) {
        const size_t frame_bytes = (size_t)width * height * 4;
        monitor->shown = sim_allocate(monitor->sim, frame_bytes);
        monitor->filling = monitor->shown ? sim_allocate(monitor->sim, frame_bytes) : NULL;
        prefer_huge_pages(monitor->shown, frame_bytes);
        prefer_huge_pages(monitor->filling, frame_bytes);
    }
}

void monitor_fini(Monitor *monitor)
{
    free(monitor->filling);
    free(monitor->shown);
    free(monitor->outgoing);
    monitor->filling = monitor->shown = monitor->outgoing = NULL;
}

/* The CRC is taken while the pixels are still in the host's cache. */
static void take(Monitor *monitor, size_t count)
{
    monitor->crc32 =
        libdeflate_crc32(monitor->crc32, monitor->filling + monitor->filled_bytes, 4 * count);
    monitor->filled_bytes += 4 * count;
}

void monitor_put_pixels(Monitor *monitor, const ScanoutConverter *converter, const uint8_t *pixels,
                        size_t count)
{
    if (monitor->filling) {
        scanout_convert(converter, monitor->filling + monitor->filled_bytes, pixels, count);
        take(monitor, count);
    }
}

void monitor_put_color(Monitor *monitor, uint32_t color, size_t count)
{
    if (!monitor->filling) {
        return;
    }
    uint8_t *into = monitor->filling + monitor->filled_bytes;
    for (size_t i = 0; i < count; i++) {
        store_le32(into + 4 * i, color);
    }
    take(monitor, count);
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
    if (!record->self_refreshed) {
        uint8_t *finished = monitor->filling;
        monitor->filling = monitor->shown;
        monitor->shown = finished;
        monitor->shown_crc32 = monitor->crc32;
    }
    if (monitor->skips_picture ||
        sim_now_ps(monitor->sim) < monitor->sim->probes->pictures_from_ps) {
        record->is_skipped = true;
        return;
    }
    const size_t frame_bytes = (size_t)monitor->width * monitor->height * 4;
    monitor->running_crc32 =
        (uint32_t)crc32_combine(monitor->running_crc32, monitor->shown_crc32, (z_off_t)frame_bytes);
    record->pixels = monitor->shown;
    record->crc32 = monitor->shown_crc32;
    record->running_crc32 = monitor->running_crc32;
}
