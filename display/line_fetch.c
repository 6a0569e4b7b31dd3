#include "display/line_fetch.h"

enum {
    LINES_TO_LEARN = 12,
    LONG_BURST_NS = 1500,
};

static const Settings *settings_of(const LineFetch *fetch)
{
    return &fetch->port.memory->sim->settings;
}

static uint64_t fetched_bytes(const LineFetch *fetch)
{
    return (uint64_t)fetch->line * fetch->line_bytes + fetch->offset_bytes;
}

/* When the level will have fallen to `level_bytes`, counting `more_bytes` still to come. */
static uint64_t level_ps(const LineFetch *fetch, uint32_t level_bytes, uint32_t more_bytes)
{
    const uint64_t in_bytes = fetched_bytes(fetch) + more_bytes;
    if (in_bytes <= level_bytes) {
        return fetch->prefetch_ps;
    }
    const uint32_t last_out = low_dword(in_bytes - level_bytes - 1);
    return drained_ps(&fetch->drain, last_out / fetch->line_bytes,
                      last_out % fetch->line_bytes + 1);
}

static uint32_t current_row(const LineFetch *fetch)
{
    const PlanePlan *plan = &fetch->plan;
    return plan->y.mirror ? plan->rows.end - 1 - fetch->rows_done
                          : plan->rows.begin + fetch->rows_done;
}

static uint32_t left_edge_bytes(const LineFetch *fetch)
{
    return fetch->plan.columns.begin * fetch->plan.source.pixel_bytes;
}

static uint64_t line_address(const LineFetch *fetch)
{
    const PlanePlan *plan = &fetch->plan;
    const uint32_t row = current_row(fetch);
    if (plan->blocks.lines > 0) {
        const Extent share = blocks_share(&plan->blocks, row - plan->rows.begin, fetch->line_count);
        return MIN(share.address, extent_end_address(&plan->blocks) - fetch->line_bytes);
    }
    return plan->source.address + view_line_offset(&plan->source, row, fetch->on_chroma) +
           left_edge_bytes(fetch);
}

static uint32_t room_at_grant(MemoryPort *port, uint64_t grant_ps)
{
    const LineFetch *fetch = CONTAINER_OF(port, LineFetch, port);
    const uint32_t room_bytes =
        settings_of(fetch)->display_fifo_bytes - line_fetch_level_bytes(fetch, grant_ps);
    const uint32_t wanted_bytes =
        MIN(room_bytes - room_bytes % DRAM_BURST_BYTES, fetch->line_bytes - fetch->offset_bytes);
    return MAX(wanted_bytes, port->run.bytes);
}

/* Once the FIFO is full, the fetch rests until a long burst will fit. */
static uint64_t room_ps(const LineFetch *fetch, uint32_t bytes, uint64_t now_ps)
{
    const Settings *settings = settings_of(fetch);
    const uint32_t fifo_bytes = settings->display_fifo_bytes;
    const uint64_t fits_ps = level_ps(fetch, fifo_bytes, bytes);
    return settings->display_refill_pct == 0 || fits_ps <= now_ps
               ? fits_ps
               : MAX(fits_ps, level_ps(fetch, fifo_bytes - fetch->refill_bytes, 0));
}

static void request_next_run(LineFetch *fetch, uint64_t now_ps)
{
    if (line_fetch_is_over(fetch)) {
        return;
    }
    const Settings *settings = settings_of(fetch);
    const uint32_t fifo_bytes = settings->display_fifo_bytes;
    const uint64_t address = line_address(fetch) + fetch->offset_bytes;
    const uint32_t most_bytes =
        port_run_bytes(&fetch->port, address, fetch->line_bytes - fetch->offset_bytes);
    const uint32_t quarter_bytes = MAX(fifo_bytes / 4 / DRAM_BURST_BYTES, 1) * DRAM_BURST_BYTES;
    const uint32_t bytes = MIN(most_bytes, quarter_bytes);
    fetch->port.resize_at_grant = bytes < most_bytes ? room_at_grant : NULL;
    if (settings->arbiter_policy == ARBITER_DEADLINE) {
        fetch->port.urgent_ps =
            level_ps(fetch, fifo_bytes * settings->display_watermark_pct / 100, 0);
    }
    port_request(&fetch->port, (MemoryRun){address, room_ps(fetch, bytes, now_ps), bytes, false});
}

static void note_underrun(LineFetch *fetch, const char *blamed, uint64_t now_ps)
{
    fetch->record.blamed = blamed;
    fetch->record.line = line_fetch_screen_line(fetch);
    fetch->hooks.first_underrun(fetch, now_ps);
}

/* `data_ps` is when the run could have begun to drain, and `needed_ps` when it had to. */
static void update_lag(LineFetch *fetch, const RunTiming *timing, uint64_t data_ps,
                       uint64_t needed_ps)
{
    const uint64_t grant_ps = timing->grant_ps;
    const uint64_t ready_ps = fetch->port.run.ready_ps;
    const uint64_t frame_bytes = (uint64_t)fetch->line_count * fetch->line_bytes;
    if (!line_fetch_has_begun(fetch)) {
        fetch->port.longest_busy_ps = 0; /* waits in vertical blank do not count */
    } else if (fetched_bytes(fetch) <
               MIN(settings_of(fetch)->display_fifo_bytes, frame_bytes / 2)) {
        return; /* while the FIFO first fills, runs queue behind each other */
    }
    const RunWaits waits = {grant_ps - ready_ps,
                            memory_stalled_ps(fetch->port.memory, ready_ps, grant_ps),
                            data_ps - grant_ps - timing->wake_ps};
    fetch_lag_add(&fetch->lag, waits, needed_ps);
}

/* Returns whether the run was late. */
static bool check_run_deadline(LineFetch *fetch, const RunTiming *timing)
{
    const uint64_t needed_ps = drained_ps(&fetch->drain, fetch->line, fetch->offset_bytes);
    const uint64_t lasts_ps = clock_span_ps(fetch->drain.byte, fetch->port.run.bytes);
    /* Memory may deliver more slowly than the run drains. */
    const uint64_t data_ps = MAX(timing->first_data_ps + lasts_ps, timing->done_ps) - lasts_ps;
    update_lag(fetch, timing, data_ps, needed_ps);
    fetch->is_comfortable = data_ps + fetch->comfort_ps <= needed_ps;
    fetch->port.is_strained |= !fetch->is_comfortable;
    const bool is_starved = fetch->line >= fetch->starved_line;
    if (data_ps <= needed_ps && !is_starved) {
        fetch->record.least_margin_ps = MIN(fetch->record.least_margin_ps, needed_ps - data_ps);
        return false;
    }
    if (!fetch->record.blamed) {
        const uint64_t full_ps = level_ps(fetch, settings_of(fetch)->display_fifo_bytes, 1);
        note_underrun(fetch, is_starved ? "core clock" : port_blame(&fetch->port, full_ps),
                      timing->grant_ps);
    }
    return true;
}

/* A row of chroma comes before the first of its two rows of luma. */
static void next_line(LineFetch *fetch, uint64_t now_ps)
{
    const uint32_t row = current_row(fetch);
    fetch->offset_bytes = 0;
    fetch->line++;
    if (fetch->on_chroma) {
        fetch->on_chroma = false;
        return;
    }
    fetch->rows_done++;
    fetch->on_chroma = fetch->plan.source.chroma_bytes > 0 && current_row(fetch) / 2 != row / 2;
    fetch->next_row_matters = false;
    fetch->hooks.between_rows(fetch, now_ps);
}

/* How much of a line's pixels has come, once so much of the line has. */
static uint32_t unpacked_bytes(const LineFetch *fetch, uint32_t line_offset_bytes)
{
    const PlanePlan *plan = &fetch->plan;
    const uint64_t pixels = plan->columns.end - plan->columns.begin;
    return plan->blocks.lines > 0 ? low_dword(pixels * line_offset_bytes / fetch->line_bytes) *
                                        plan->source.pixel_bytes
                                  : line_offset_bytes;
}

/* Delivers the same part of some rows, from the current one on. */
static void deliver(LineFetch *fetch, Interval line_bytes, uint32_t row_count, bool late)
{
    const uint32_t first = current_row(fetch) - (fetch->plan.y.mirror ? row_count - 1 : 0);
    const uint32_t begin = unpacked_bytes(fetch, line_bytes.begin);
    const uint32_t end = unpacked_bytes(fetch, line_bytes.end);
    const uint32_t left = left_edge_bytes(fetch);
    if (begin < end && row_count > 0) {
        fetch->hooks.deliver(fetch, &(FetchedRun){{first, first + row_count},
                                                  {left + begin, left + end},
                                                  begin == 0,
                                                  fetch->on_chroma,
                                                  late});
    }
}

static void run_served(MemoryPort *port, const RunTiming *timing)
{
    LineFetch *fetch = CONTAINER_OF(port, LineFetch, port);
    /* A write between two runs of one refresh puts old and new pixels on the screen together. */
    fetch->torn |= fetch->watch.written && line_fetch_has_begun(fetch);
    fetch->watch.written = false;
    const bool late = check_run_deadline(fetch, timing);
    if (fetch->delivers) {
        deliver(fetch, (Interval){fetch->offset_bytes, fetch->offset_bytes + port->run.bytes}, 1,
                late);
    }
    fetch->offset_bytes += port->run.bytes;
    if (fetch->offset_bytes == fetch->line_bytes) {
        next_line(fetch, timing->grant_ps);
    }
    request_next_run(fetch, timing->grant_ps);
}

/*
 * Where long bursts fall decides how long they hold up other jobs and at which line a flip tears.
 * Where a recurring stall falls decides whether a FIFO that is short for it underruns.
 */
static bool hangs_on_detail(const LineFetch *fetch)
{
    const Settings *settings = settings_of(fetch);
    const bool has_company = fetch->port.memory->arbiter.waiting != fetch->port.bit;
    return (has_company && fetch->refill_bytes > LONG_BURST_NS * dram_peak_gb_s(settings)) ||
           (fetch->has_immediate_flips && fetch->refill_bytes > 2 * fetch->line_bytes) ||
           (settings->memory_stall_every_ms > 0 &&
            to_ps(settings->memory_stall_us, PS_PER_US) > fetch->comfort_ps);
}

/* A fetch is steady while its picture is being shown and its FIFO stays well filled. */
static JobState inspect(const MemoryPort *port, JobProgress *progress)
{
    const LineFetch *fetch = CONTAINER_OF(port, LineFetch, port);
    const uint64_t now_ps = port->memory->last_grant_ps;
    const uint32_t lines_left = fetch->line_count - fetch->line;
    if (now_ps < fetch->drain.start_ps) {
        return hangs_on_detail(fetch) ? JOB_UNSTEADY : JOB_NOT_BEGUN;
    }
    if (lines_left < 4 || !fetch->is_comfortable || fetch->next_row_matters ||
        fetch->watch.written || fetch->starved_line != UINT32_MAX || hangs_on_detail(fetch) ||
        port->run.address >= SYSTEM_MEMORY_BASE) {
        return JOB_UNSTEADY;
    }
    const uint64_t period = fetch->drain.line.period_fixed_ps;
    *progress = (JobProgress){
        shape_with(shape_with(fetch->line_bytes, period), fetch->plan.source.pitch_bytes),
        fetch->line, lines_left - 1, LINES_TO_LEARN + 8 * fetch->refill_bytes / fetch->line_bytes,
        .row_ps = (double)period / (1 << CLOCK_FRACTION_BITS)};
    return port->run.ready_ps > now_ps ? JOB_STEADY : JOB_MID_ROW;
}

/* Nobody hears of each of these lines, which are all of luma or RGB. */
static void pass_lines(LineFetch *fetch, uint32_t lines)
{
    if (fetch->delivers) {
        deliver(fetch, (Interval){0, fetch->line_bytes}, lines, false);
    }
    fetch->line += lines;
    fetch->rows_done += lines;
}

static void finish_line(LineFetch *fetch, uint64_t now_ps)
{
    if (fetch->delivers) {
        deliver(fetch, (Interval){fetch->offset_bytes, fetch->line_bytes}, 1, false);
    }
    next_line(fetch, now_ps);
}

static JobBytes advance(MemoryPort *port, uint32_t lines, uint64_t now_ps)
{
    LineFetch *fetch = CONTAINER_OF(port, LineFetch, port);
    const uint32_t offset_bytes = fetch->offset_bytes;
    const bool is_heard =
        sim_wants_detail(port->memory->sim) || fetch->plan.source.chroma_bytes > 0;
    const uint32_t single_lines = is_heard ? lines : 1;
    fetch->is_advancing = true;
    for (uint32_t i = 0; i < single_lines; i++) {
        finish_line(fetch, now_ps);
    }
    pass_lines(fetch, lines - single_lines);
    if (fetch->delivers) {
        deliver(fetch, (Interval){0, offset_bytes}, 1, false);
    }
    fetch->offset_bytes = offset_bytes;
    fetch->is_advancing = false;
    return (JobBytes){.read = (uint64_t)lines * fetch->line_bytes};
}

static void resume(MemoryPort *port, uint64_t span_ps)
{
    (void)span_ps;
    request_next_run(CONTAINER_OF(port, LineFetch, port), 0);
}

void line_fetch_init(LineFetch *fetch, Memory *memory, uint32_t plane, FetchHooks hooks)
{
    static const JobHooks job_hooks = {inspect, advance, resume};
    const Settings *settings = &memory->sim->settings;
    *fetch = (LineFetch){.hooks = hooks,
                         .plane = plane,
                         .refill_bytes = fifo_refill_bytes(settings, settings->display_fifo_bytes)};
    memory_add_port(memory, &fetch->port, CLIENT_SCANOUT, run_served);
    fetch->port.job = &job_hooks;
}

static Drain drain_of(const LineFetch *fetch, const Raster *raster)
{
    const Rect visible = fetch->plan.visible;
    const uint64_t pixel = raster->clock.period_fixed_ps;
    const uint64_t line = pixel * raster->line_cycles;
    const uint64_t first_ps =
        raster_pixel_ps(raster, (uint32_t)visible.left, (uint32_t)visible.top);
    if (plane_is_plain(&fetch->plan)) {
        const uint64_t pixels = fetch->plan.columns.end - fetch->plan.columns.begin;
        return (Drain){first_ps,
                       {.period_fixed_ps = line},
                       {.period_fixed_ps = pixel * pixels / fetch->line_bytes},
                       fetch->line_bytes};
    }
    const uint64_t fetched_line = line * rect_height(visible) / fetch->line_count;
    return (Drain){first_ps - (line >> CLOCK_FRACTION_BITS),
                   {.period_fixed_ps = fetched_line},
                   {.period_fixed_ps = MAX(fetched_line / fetch->line_bytes, 1)},
                   fetch->line_bytes};
}

/*
 * A pipe takes each source pixel and makes each screen pixel. If that takes longer than a line
 * lasts, it loses a little of its lead of one line on each.
 */
static uint32_t starved_line_of(const LineFetch *fetch)
{
    const Settings *settings = settings_of(fetch);
    const PlanePlan *plan = &fetch->plan;
    const double pixels =
        MAX((double)(plan->columns.end - plan->columns.begin) * (plan->rows.end - plan->rows.begin),
            (double)rect_width(plan->visible) * rect_height(plan->visible));
    const double room = settings->display_core_clock_mhz * settings->display_pixels_per_clock *
                        from_ps(clock_span_ps(fetch->drain.line, fetch->line_count), PS_PER_US);
    const double lead_lines = (double)fetch->line_count / rect_height(plan->visible);
    return room > 0 && room < pixels
               ? (uint32_t)MIN(lead_lines * room / (pixels - room), UINT32_MAX)
               : UINT32_MAX;
}

/* Half of the time for which the FIFO lasts when a run is asked for, or half of the first run's
 * lead. */
static uint64_t comfort_ps(const LineFetch *fetch)
{
    const Settings *settings = settings_of(fetch);
    const uint32_t empty_pct = MAX(settings->display_refill_pct, 25);
    const uint64_t bytes = (uint64_t)settings->display_fifo_bytes * (100 - empty_pct) / 200;
    return MIN(clock_span_ps(fetch->drain.byte, bytes),
               (fetch->drain.start_ps - MIN(fetch->prefetch_ps, fetch->drain.start_ps)) / 2);
}

void line_fetch_switch(LineFetch *fetch, const SurfaceView *source)
{
    fetch->torn |= line_fetch_has_begun(fetch) && !line_fetch_is_over(fetch) &&
                   source->address != fetch->plan.source.address;
    if (source->block_bytes && !fetch->plan.reads_copy) {
        fetch->plan.blocks = blocks_under(source, fetch->plan.columns, fetch->plan.rows);
    }
    fetch->plan.source = *source;
    list_remove(&fetch->watch.link);
    if (source->pixels) {
        view_set_watch(source, &fetch->watch);
        memory_add_watch(fetch->port.memory, &fetch->watch);
    }
}

void line_fetch_begin(LineFetch *fetch, const PlanePlan *plan, const Raster *raster,
                      uint64_t prefetch_ps)
{
    port_cancel(&fetch->port);
    fetch->plan = *plan;
    fetch->line = fetch->offset_bytes = fetch->rows_done = fetch->line_count = 0;
    fetch->lag = (FetchLag){0};
    fetch->torn = fetch->watch.written = false;
    fetch->record = (FifoRecord){.least_margin_ps = NEVER_PS, .plane = fetch->plane};
    line_fetch_switch(fetch, &plan->source);
    if (!plan->source.pixels) {
        return;
    }
    fetch->on_chroma = plan->source.chroma_bytes > 0;
    fetch->line_bytes = plane_line_bytes(plan);
    fetch->line_count = plane_line_count(plan);
    fetch->prefetch_ps = prefetch_ps;
    fetch->drain = drain_of(fetch, raster);
    fetch->starved_line = starved_line_of(fetch);
    fetch->comfort_ps = comfort_ps(fetch);
    request_next_run(fetch, 0);
}

uint32_t line_fetch_level_bytes(const LineFetch *fetch, uint64_t now_ps)
{
    const uint64_t start_ps = fetch->drain.start_ps;
    const uint64_t out_bytes = drained_bytes(&fetch->drain, MAX(now_ps, start_ps) - start_ps);
    return low_dword(fetched_bytes(fetch) - MIN(out_bytes, fetched_bytes(fetch)));
}

void line_fetch_end(LineFetch *fetch)
{
    if (!line_fetch_is_over(fetch) && !fetch->record.blamed) {
        const uint64_t now_ps = sim_now_ps(fetch->port.memory->sim);
        note_underrun(fetch, port_blame(&fetch->port, fetch->port.run.ready_ps), now_ps);
    }
    if (fetch->line_count > 0) {
        fetch->record.advice = fifo_advice(&fetch->lag, fetch->port.longest_busy_ps, &fetch->drain,
                                           settings_of(fetch));
    }
    port_cancel(&fetch->port);
    fetch->line = fetch->line_count;
}
