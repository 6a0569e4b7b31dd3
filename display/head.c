#include "display/head.h"

static uint64_t now_ps(const Head *head)
{
    return sim_now_ps(&head->fabric->sim);
}

static void emit_flip(Head *head, uint32_t planes, uint64_t time_ps)
{
    FlipRecord record = {head->index, planes, time_ps, .torn_line = -1};
    for (uint32_t plane = 0; head->scan.fetching && plane < PLANE_COUNT; plane++) {
        const LineFetch *fetch = &head->scan.fetches[plane];
        if (planes >> plane & 1 && line_fetch_has_begun(fetch) && !line_fetch_is_over(fetch)) {
            record.torn_line = (int32_t)line_fetch_screen_line(fetch);
        }
    }
    sim_emit_for_head(&head->fabric->sim, head->index, (ProbeEvent){PROBE_FLIP, .flip = &record});
}

void head_emit_blank(Head *head)
{
    const Raster *raster = &head->raster;
    const TimingAxis lines = raster->timing.vertical;
    const BlankRecord record = {head->index,
                                head->refresh,
                                raster_line_ps(raster, lines.front_porch),
                                raster_line_ps(raster, lines.front_porch + lines.sync),
                                raster->active_ps,
                                raster->end_ps};
    sim_emit_for_head(&head->fabric->sim, head->index, (ProbeEvent){PROBE_BLANK, .blank = &record});
}

/* Returns whether a flip asked for an interrupt. */
static bool latch_flips(Head *head, uint32_t planes, uint64_t time_ps, uint64_t first_refresh)
{
    const FlipLatch latch = flip_fifo_latch(&head->flips, planes, time_ps, first_refresh);
    if (latch.planes == 0) {
        return false;
    }
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        if (latch.planes >> plane & 1) {
            head->setups[plane] = latch.setups[plane];
            bank_set64(&head->plane_registers[plane], PLANE_SHOWN_ADDRESS_LO,
                       latch.setups[plane].surface.address);
        }
    }
    bank_set(&head->registers, HEAD_SHOWN_ID, latch.newest.id);
    bank_set(&head->registers, HEAD_SHOWN_REFRESH, low_dword(first_refresh));
    bank_set64(&head->registers, HEAD_SHOWN_NS_LO, time_ps / PS_PER_NS);
    head->fabric->counters.flips += latch.flip_count;
    head->changed = true;
    if (sim_wants_detail(&head->fabric->sim)) {
        emit_flip(head, latch.planes, time_ps);
    }
    return latch.interrupts;
}

uint64_t head_self_refresh_ps(const Head *head)
{
    return head->self_refresh_ps + (head->is_resting ? now_ps(head) - head->raster.start_ps : 0);
}

static void begin_scan(Head *head)
{
    head->is_resting = head->fabric->sim.settings.display_self_refresh && !head->changed &&
                       scan_is_current(&head->scan);
    if (!head->is_resting) {
        head->has_surface = scan_begin(&head->scan, head->setups, &head->raster, &head->color);
        head->changed = false;
    }
}

static void begin_refresh(Head *head)
{
    if (sim_wants_detail(&head->fabric->sim)) {
        head_emit_blank(head);
    }
    stalls_note_blank(&head->fabric->stalls, head->index);
    const bool asked = latch_flips(head, ALL_PLANES, head->raster.start_ps, head->refresh);
    head->waiting = false;
    begin_scan(head);
    bank_set(&head->registers, HEAD_REFRESH, low_dword(head->refresh));
    bank_set64(&head->registers, HEAD_VBLANK_NS_LO, head->raster.start_ps / PS_PER_NS);
    if (asked || !bank_get(&head->registers, HEAD_QUIET)) {
        interrupts_raise(&head->fabric->interrupts, IRQ_OF_HEAD(VSYNC, head->index));
    }
    timer_arm(&head->scan_ends, head->raster.end_ps);
}

/*
 * A refresh that follows at once continues the old count of pixel clocks, so that the rate does not
 * drift.
 */
static void begin_next_refresh(void *context)
{
    Head *head = context;
    const VideoTiming timing = head->raster.timing;
    head->self_refresh_ps = head_self_refresh_ps(head);
    if (now_ps(head) == head->raster.end_ps) {
        raster_next_refresh(&head->raster);
    } else {
        raster_start(&head->raster, &timing, now_ps(head));
    }
    begin_refresh(head);
}

/*
 * A flip that tore has not been shown whole, so it starts a refresh as a due flip does. A cursor
 * flip does not.
 */
static uint64_t next_refresh_ps(const Head *head)
{
    const uint64_t start_ps = head->raster.start_ps;
    const uint64_t longest_ps = bank_get(&head->registers, HEAD_VRR_LONGEST_NS) * PS_PER_NS;
    const uint64_t shortest_ps = bank_get(&head->registers, HEAD_VRR_SHORTEST_NS) * PS_PER_NS;
    const uint64_t flip_ps = head->changed ? 0 : flip_fifo_due_ps(&head->flips, ALL_BUT_CURSOR);
    return MIN(MAX(flip_ps, start_ps + shortest_ps), start_ps + longest_ps);
}

void head_plan_next_refresh(Head *head)
{
    if (head->waiting) {
        timer_arm(&head->refresh_begins, next_refresh_ps(head));
    }
}

static void end_scan(void *context)
{
    Head *head = context;
    ScanoutRecord record = {
        .head = head->index, .refresh = head->refresh++, .start_ps = head->raster.start_ps};
    scan_end(&head->scan, &record);
    sim_emit_for_head(&head->fabric->sim, head->index,
                      (ProbeEvent){PROBE_SCANOUT, .scanout = &record});
    if (next_refresh_ps(head) <= now_ps(head)) {
        begin_next_refresh(head);
    } else {
        head->waiting = true;
        head_plan_next_refresh(head);
    }
}

void head_restart(Head *head, const VideoTiming *timing)
{
    head->self_refresh_ps = head_self_refresh_ps(head);
    head->is_resting = false;
    timer_cancel(&head->scan_ends);
    timer_cancel(&head->refresh_begins);
    scan_abort(&head->scan);
    /* The old surfaces may not fit the new mode, so the picture is black until a flip. */
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        head->setups[plane] = (PlaneSetup){0};
        bank_set64(&head->plane_registers[plane], PLANE_SHOWN_ADDRESS_LO, 0);
    }
    head->has_surface = head->waiting = false;
    head->running = timing && raster_can_run(timing);
    if (head->running) {
        raster_start(&head->raster, timing, now_ps(head));
        monitor_set_size(&head->scan.monitor, timing->horizontal.active, timing->vertical.active);
        begin_refresh(head);
    }
}

static void latch_between_lines(Head *head, uint32_t plane, uint64_t time_ps)
{
    const QueuedFlip *flip = flip_fifo_winner(&head->flips, 1U << plane, plane, time_ps);
    if (!flip || !flip->request.immediate ||
        !plane_setups_match(&flip->setups[plane], &head->setups[plane])) {
        return;
    }
    LineFetch *fetch = &head->scan.fetches[plane];
    if (latch_flips(head, 1U << plane, time_ps, head->refresh + line_fetch_is_over(fetch))) {
        timer_arm(&head->flip_interrupt, time_ps);
    }
    const PlanePlan plan = plane_plan(&head->fabric->memory, plane, &head->setups[plane],
                                      timing_screen(&head->raster.timing));
    line_fetch_switch(fetch, &plan.source);
}

static void line_fetched(void *context, uint32_t plane, uint64_t time_ps)
{
    Head *head = context;
    if (sim_wants_detail(&head->fabric->sim)) {
        const uint32_t level_bytes = line_fetch_level_bytes(&head->scan.fetches[plane], time_ps);
        const LevelRecord record = {
            head->index, plane, time_ps,
            MIN(level_bytes, head->fabric->sim.settings.display_fifo_bytes)};
        sim_emit_for_head(&head->fabric->sim, head->index,
                          (ProbeEvent){PROBE_FIFO_LEVEL, .level = &record});
    }
    if (!head->scan.fetches[plane].is_advancing) {
        latch_between_lines(head, plane, time_ps);
    }
}

/*
 * Whether the refresh can still start afresh. What the FIFOs have fetched early is thrown away, as
 * long as the blank leaves the time to fill them again after the worst stall.
 */
static bool can_start_over(const Head *head)
{
    const Settings *settings = &head->fabric->sim.settings;
    const uint64_t last_ps = raster_prefetch_ps(&head->raster, RASTER_PREFETCH_LINES);
    const uint64_t wait_ps =
        to_ps(1000 * settings->memory_stall_us + settings->memory_latency_ns, PS_PER_NS);
    return scan_has_begun(&head->scan) ? now_ps(head) + wait_ps < last_ps : now_ps(head) <= last_ps;
}

/* Until the picture's fetch has begun for good, an immediate flip may change anything. */
static void latch_before_fetch(Head *head)
{
    uint32_t planes = 0;
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        const QueuedFlip *flip = flip_fifo_winner(&head->flips, ALL_PLANES, plane, now_ps(head));
        planes |= flip && flip->request.immediate ? 1U << plane : 0;
    }
    if (planes == 0) {
        return;
    }
    if (latch_flips(head, planes, now_ps(head), head->refresh)) {
        timer_arm_after(&head->flip_interrupt, 0);
    }
    begin_scan(head);
}

static void latch_after_fetch(Head *head)
{
    for (uint32_t plane = 0; head->scan.fetching && plane < PLANE_COUNT; plane++) {
        const LineFetch *fetch = &head->scan.fetches[plane];
        if (fetch->plan.source.pixels && line_fetch_is_over(fetch)) {
            latch_between_lines(head, plane, now_ps(head));
        }
    }
}

/*
 * While nothing is being fetched, an immediate flip has no line boundary to wait for. Under
 * variable refresh, one that comes after the last line starts the next refresh instead.
 */
static void latch_if_fetch_idle(void *context)
{
    Head *head = context;
    const uint64_t next_ps = flip_fifo_next_immediate_ps(&head->flips, now_ps(head));
    if (next_ps != NEVER_PS) {
        timer_arm(&head->immediate_due, next_ps);
    }
    if (!head->running || head->waiting) {
        return;
    }
    scan_await_line(&head->scan);
    if (can_start_over(head)) {
        latch_before_fetch(head);
    } else if (bank_get(&head->registers, HEAD_VRR_LONGEST_NS) == 0) {
        latch_after_fetch(head);
    }
}

void head_queue_flip(Head *head, const QueuedFlip *flip)
{
    flip_fifo_push(&head->flips, flip, now_ps(head));
    head_plan_next_refresh(head);
    if (flip->request.immediate) {
        latch_if_fetch_idle(head);
    }
}

static void first_underrun(void *context, uint64_t time_ps)
{
    Head *head = context;
    timer_arm_by(&head->underrun_interrupt, time_ps);
}

static void raise_flip(void *context)
{
    Head *head = context;
    interrupts_raise(&head->fabric->interrupts, IRQ_OF_HEAD(FLIP, head->index));
}

static void raise_underrun(void *context)
{
    Head *head = context;
    interrupts_raise(&head->fabric->interrupts, IRQ_OF_HEAD(UNDERRUN, head->index));
}

void head_init(Head *head, Fabric *fabric, uint32_t index)
{
    head->fabric = fabric;
    head->index = index;
    head->flips.depth = fabric->sim.settings.display_flip_queue_depth;
    timer_init(&head->scan_ends, &fabric->sim, end_scan, head);
    timer_init(&head->refresh_begins, &fabric->sim, begin_next_refresh, head);
    timer_init(&head->immediate_due, &fabric->sim, latch_if_fetch_idle, head);
    timer_init(&head->flip_interrupt, &fabric->sim, raise_flip, head);
    timer_init(&head->underrun_interrupt, &fabric->sim, raise_underrun, head);
    scan_init(&head->scan, &fabric->memory, (ScanHooks){line_fetched, first_underrun, head});
    fbc_init(&head->scan.fbc, &fabric->memory, index);
    head_map_registers(head);
}

void head_fini(Head *head)
{
    scan_fini(&head->scan);
}
