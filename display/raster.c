#include "display/raster.h"

#include "display/registers.h"
#include "sim/surface.h"

static bool axis_fits(TimingAxis axis)
{
    const uint32_t longest =
        MAX(MAX(axis.active, axis.sync), MAX(axis.front_porch, axis.back_porch));
    return axis.active > 0 && longest <= SURFACE_MAX_SIDE;
}

bool raster_can_run(const VideoTiming *timing)
{
    if (!axis_fits(timing->horizontal) || !axis_fits(timing->vertical) ||
        timing_blank(timing->vertical) <= RASTER_PREFETCH_LINES ||
        timing->pixel_clock_hz > TIMING_MAX_CLOCK_HZ) {
        return false;
    }
    const double refresh_hz = timing_refresh_hz(timing);
    return refresh_hz >= HEAD_MIN_REFRESH_HZ && refresh_hz <= HEAD_MAX_REFRESH_HZ;
}

uint64_t raster_line_ps(const Raster *raster, uint32_t lines_into_refresh)
{
    const uint64_t line =
        raster->refreshes * timing_total(raster->timing.vertical) + lines_into_refresh;
    return raster->origin_ps + clock_edge_ps(raster->clock, line * raster->line_cycles);
}

static void place_refresh(Raster *raster)
{
    raster->start_ps = raster_line_ps(raster, 0);
    raster->active_ps = raster_line_ps(raster, timing_blank(raster->timing.vertical));
    raster->end_ps = raster_line_ps(raster, timing_total(raster->timing.vertical));
}

void raster_start(Raster *raster, const VideoTiming *timing, uint64_t now_ps)
{
    *raster = (Raster){
        .timing = *timing,
        .clock = clock_at_hz(timing->pixel_clock_hz),
        .line_cycles = timing_total(timing->horizontal),
        .origin_ps = now_ps,
    };
    place_refresh(raster);
}

void raster_next_refresh(Raster *raster)
{
    raster->refreshes++;
    place_refresh(raster);
}

uint64_t raster_prefetch_ps(const Raster *raster, uint32_t lines)
{
    const uint32_t blank_lines = timing_blank(raster->timing.vertical);
    return raster_line_ps(raster, blank_lines - MIN(lines, blank_lines));
}

uint32_t raster_scan_line(const Raster *raster, uint64_t now_ps)
{
    const TimingAxis vertical = raster->timing.vertical;
    const uint64_t cycles_begun = clock_cycles_in(raster->clock, now_ps - raster->start_ps + 1);
    return (uint32_t)(((cycles_begun - 1) / raster->line_cycles + vertical.active) %
                      timing_total(vertical));
}
