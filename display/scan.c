#include "display/scan.h"

static void deliver(LineFetch *fetch, const FetchedRun *run)
{
    Scan *scan = fetch->hooks.context;
    mixer_take(&scan->mixer, fetch->plane, run);
}

static void between_rows(LineFetch *fetch, uint64_t now_ps)
{
    Scan *scan = fetch->hooks.context;
    if (fetch->delivers) {
        mixer_advance(&scan->mixer);
    }
    if (fetch->plane == PRIMARY_PLANE) {
        fbc_row_fetched(&scan->fbc, now_ps);
        fetch->next_row_matters = fbc_is_copying(&scan->fbc);
    }
    scan->hooks.before_line(scan->hooks.context, fetch->plane, now_ps);
}

static void first_underrun(LineFetch *fetch, uint64_t now_ps)
{
    const Scan *scan = fetch->hooks.context;
    scan->hooks.first_underrun(scan->hooks.context, now_ps);
}

void scan_init(Scan *scan, Memory *memory, ScanHooks hooks)
{
    scan->memory = memory;
    scan->hooks = hooks;
    scan->monitor.sim = memory->sim;
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        line_fetch_init(&scan->fetches[plane], memory, plane,
                        (FetchHooks){deliver, between_rows, first_underrun, scan});
    }
    mixer_init(&scan->mixer, &scan->monitor, &memory->pixels, scan->fetches);
}

void scan_fini(Scan *scan)
{
    mixer_fini(&scan->mixer);
    monitor_fini(&scan->monitor);
}

/*
 * The fetch is as far ahead of the first line as the FIFO keeps it ahead of the others. All planes
 * start with the one whose FIFO lasts least, so that a flip before then tears none of them.
 */
static uint32_t prefetch_lines(const Settings *settings, const PlanePlan *plans)
{
    uint64_t lines = settings->display_prefetch_lines;
    for (const PlanePlan *plan = plans; plan < plans + PLANE_COUNT; plan++) {
        if (plan->source.pixels) {
            const uint64_t frame_bytes = (uint64_t)plane_line_bytes(plan) * plane_line_count(plan);
            const uint64_t held_lines =
                (uint64_t)settings->display_fifo_bytes * rect_height(plan->visible) / frame_bytes;
            lines = MIN(lines, held_lines + RASTER_PREFETCH_LINES);
        }
    }
    return low_dword(lines);
}

bool scan_begin(Scan *scan, const PlaneSetup *setups, const Raster *raster, const ColorSetup *color)
{
    PlanePlan plans[PLANE_COUNT];
    bool any = false;
    monitor_begin_refresh(&scan->monitor, raster->end_ps);
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        plans[plane] =
            plane_plan(scan->memory, plane, &setups[plane], timing_screen(&raster->timing));
        any |= plans[plane].source.pixels != NULL;
    }
    fbc_begin_refresh(&scan->fbc, &plans[PRIMARY_PLANE]);
    const uint64_t prefetch_ps =
        raster_prefetch_ps(raster, prefetch_lines(&scan->memory->sim->settings, plans));
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        line_fetch_begin(&scan->fetches[plane], &plans[plane], raster, prefetch_ps);
        scan->fetches[plane].delivers = monitor_takes_pixels(&scan->monitor);
    }
    scan->fetches[PRIMARY_PLANE].next_row_matters |= fbc_is_copying(&scan->fbc);
    if (monitor_takes_pixels(&scan->monitor)) {
        mixer_begin_refresh(&scan->mixer, color);
    } else {
        mixer_start_afresh(&scan->mixer);
    }
    scan->fetching = true;
    return any;
}

static void add_plane(ScanoutRecord *record, const LineFetch *fetch)
{
    FifoRecord *all = &record->fifo;
    const FifoRecord *one = &fetch->record;
    record->torn |= fetch->torn;
    if (one->blamed && (!record->underrun || one->line < all->line)) {
        record->underrun = true;
        all->plane = one->plane;
        all->line = one->line;
        all->blamed = one->blamed;
    }
    all->least_margin_ps = MIN(all->least_margin_ps, one->least_margin_ps);
    all->advice = one->advice.bytes > all->advice.bytes ? one->advice : all->advice;
}

void scan_end(Scan *scan, ScanoutRecord *record)
{
    record->fifo.least_margin_ps = NEVER_PS;
    record->self_refreshed = !scan->fetching;
    for (uint32_t plane = 0; scan->fetching && plane < PLANE_COUNT; plane++) {
        line_fetch_end(&scan->fetches[plane]);
        add_plane(record, &scan->fetches[plane]);
    }
    if (scan->fetching && monitor_takes_pixels(&scan->monitor)) {
        mixer_end_refresh(&scan->mixer);
    }
    monitor_end_refresh(&scan->monitor, record);
    scan->is_corrupt = record->torn || record->underrun;
    scan->fetching = false;
}

void scan_abort(Scan *scan)
{
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        line_fetch_begin(&scan->fetches[plane], &(PlanePlan){0}, NULL, 0);
    }
    scan->fetching = false;
    scan->is_corrupt = true;
    mixer_start_afresh(&scan->mixer);
}

uint32_t scan_complete_lines(Scan *scan)
{
    if (!scan->fetching || !monitor_takes_pixels(&scan->monitor)) {
        return 0;
    }
    mixer_advance(&scan->mixer);
    monitor_complete_lines(&scan->monitor, scan->mixer.next_line);
    return scan->mixer.next_line;
}

void scan_await_line(Scan *scan)
{
    memory_interrupt(scan->memory);
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        scan->fetches[plane].next_row_matters = scan->fetches[plane].has_immediate_flips = true;
    }
}

bool scan_has_begun(const Scan *scan)
{
    bool begun = false;
    for (uint32_t plane = 0; scan->fetching && plane < PLANE_COUNT; plane++) {
        begun |= line_fetch_has_begun(&scan->fetches[plane]);
    }
    return begun;
}

bool scan_is_current(const Scan *scan)
{
    bool written = false;
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        written |= scan->fetches[plane].watch.written;
    }
    return !written && !scan->is_corrupt;
}
