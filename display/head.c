#include "display/head.h"

static bool has_status(const Head *head, uint32_t bit)
{
    return bank_get(&head->registers, HEAD_STATUS) & bit;
}

static void set_status(Head *head, uint32_t bit, bool on)
{
    bank_set_bits(&head->registers, HEAD_STATUS, bit, on);
}

static void latch_flip(Head *head, uint64_t now_ps, uint64_t first_refresh)
{
    const HeadFlip *flip = &head->armed;
    const VideoTiming *timing = &head->raster.timing;
    const Surface surface = {flip->address, flip->pitch_bytes, timing->horizontal.active,
                             timing->vertical.active, flip->format};
    SurfaceView view = {0};
    const SurfaceError error =
        format_supports(flip->format, SUPPORT_DISPLAY)
            ? surface_view(&head->fabric->memory, &surface, surface_rect(&surface), &view)
            : SURFACE_BAD_FORMAT;
    line_fetch_set_surface(&head->fetch, &view);
    set_status(head, HEAD_STATUS_NO_SURFACE, error != SURFACE_OK);
    set_status(head, HEAD_STATUS_FLIP_PENDING, false);
    bank_set(&head->registers, HEAD_SHOWN_ID, flip->id);
    bank_set(&head->registers, HEAD_SHOWN_REFRESH, low_dword(first_refresh));
    bank_set64(&head->registers, HEAD_SHOWN_NS_LO, now_ps / PS_PER_NS);
    bank_set64(&head->registers, HEAD_SHOWN_ADDRESS_LO, flip->address);
    head->fabric->sim.counters.flips++;
    if (flip->immediate) {
        timer_arm(&head->flip_interrupt, now_ps);
    }
}

static void before_line(void *context, uint64_t now_ps)
{
    Head *head = context;
    if (has_status(head, HEAD_STATUS_FLIP_PENDING) && head->armed.immediate) {
        latch_flip(head, now_ps, head->refresh);
    }
}

static void first_underrun(void *context, uint64_t now_ps)
{
    Head *head = context;
    timer_arm(&head->underrun_interrupt, now_ps);
}

static void begin_refresh(Head *head)
{
    if (has_status(head, HEAD_STATUS_FLIP_PENDING)) {
        latch_flip(head, head->raster.start_ps, head->refresh);
    }
    head->fetch.converter.setup = head->color;
    line_fetch_begin_refresh(&head->fetch);
    bank_set(&head->registers, HEAD_REFRESH, low_dword(head->refresh));
    bank_set64(&head->registers, HEAD_VBLANK_NS_LO, head->raster.start_ps / PS_PER_NS);
    interrupts_raise(&head->fabric->interrupts, IRQ_OF_HEAD(VSYNC, head->index));
    timer_arm(&head->vblank, head->raster.end_ps);
}

static void vblank_began(void *context)
{
    Head *head = context;
    line_fetch_end_refresh(&head->fetch);
    ScanoutRecord record = {
        .head = head->index,
        .refresh = head->refresh++,
        .torn = head->fetch.torn,
        .underrun = head->fetch.underrun,
    };
    monitor_end_refresh(&head->monitor, &record);
    sim_emit(&head->fabric->sim, (ProbeEvent){PROBE_SCANOUT, .scanout = &record});
    raster_next_refresh(&head->raster);
    begin_refresh(head);
}

static TimingAxis axis_from(const RegisterBank *bank, uint32_t active_offset)
{
    return (TimingAxis){bank_get(bank, active_offset), bank_get(bank, active_offset + 4),
                        bank_get(bank, active_offset + 8), bank_get(bank, active_offset + 12)};
}

/* The old surface may not fit the new mode, so the picture is black until a flip. */
static void restart(Head *head, bool enable)
{
    const RegisterBank *bank = &head->registers;
    const VideoTiming timing = {bank_get(bank, HEAD_PIXEL_CLOCK_HZ), axis_from(bank, HEAD_H_ACTIVE),
                                axis_from(bank, HEAD_V_ACTIVE)};
    const bool running = enable && raster_can_run(&timing);
    timer_cancel(&head->vblank);
    line_fetch_set_surface(&head->fetch, &(SurfaceView){0});
    line_fetch_begin_refresh(&head->fetch);
    set_status(head, HEAD_STATUS_NO_SURFACE, true);
    set_status(head, HEAD_STATUS_IN_VBLANK, false);
    bank_set(&head->registers, HEAD_SCAN_LINE, 0);
    set_status(head, HEAD_STATUS_RUNNING, running);
    if (running) {
        raster_start(&head->raster, &timing, head->fabric->sim.now_ps);
        monitor_set_size(&head->monitor, timing.horizontal.active, timing.vertical.active);
        begin_refresh(head);
    }
}

static void arm_flip(Head *head, bool immediate)
{
    const RegisterBank *bank = &head->registers;
    const uint64_t now_ps = head->fabric->sim.now_ps;
    head->armed = (HeadFlip){bank_get64(bank, HEAD_ADDRESS_LO), bank_get(bank, HEAD_PITCH_BYTES),
                             bank_get(bank, HEAD_FORMAT), bank_get(bank, HEAD_FLIP_ID), immediate};
    set_status(head, HEAD_STATUS_FLIP_PENDING, true);
    if (!immediate || !has_status(head, HEAD_STATUS_RUNNING)) {
        return;
    }
    /* With the fetch at rest there is no line to wait for. */
    if (head->fetch.y == head->raster.timing.vertical.active) {
        latch_flip(head, now_ps, head->refresh + 1);
    } else if (now_ps <= raster_prefetch_ps(&head->raster) &&
               !line_fetch_in_progress(&head->fetch)) {
        latch_flip(head, now_ps, head->refresh);
        line_fetch_begin_refresh(&head->fetch);
    }
}

static void set_color(Head *head, uint32_t value)
{
    bank_set(&head->registers, HEAD_COLOR, value);
    head->color.alpha_fill = value & HEAD_COLOR_ALPHA_FILL;
    head->color.keep_alpha = value & HEAD_COLOR_KEEP_ALPHA;
    head->color.use_gamma = value & HEAD_COLOR_USE_GAMMA;
}

static void write_gamma_entry(Head *head, uint32_t value)
{
    const uint32_t index = bank_get(&head->registers, HEAD_GAMMA_INDEX);
    head->color.gamma[index] = value;
    bank_set(&head->registers, HEAD_GAMMA_INDEX, (index + 1) % HEAD_GAMMA_ENTRIES);
}

static void register_written(void *context, uint32_t offset, uint32_t value)
{
    if (offset == HEAD_CONTROL) {
        restart(context, value & HEAD_CONTROL_ENABLE);
    } else if (offset == HEAD_FLIP) {
        arm_flip(context, value & HEAD_FLIP_IMMEDIATE);
    } else if (offset == HEAD_COLOR) {
        set_color(context, value);
    } else if (offset == HEAD_GAMMA_DATA) {
        write_gamma_entry(context, value);
    }
}

static void follow_beam(void *context, uint32_t offset)
{
    Head *head = context;
    if (has_status(head, HEAD_STATUS_RUNNING) &&
        (offset == HEAD_STATUS || offset == HEAD_SCAN_LINE)) {
        const uint32_t line = raster_scan_line(&head->raster, head->fabric->sim.now_ps);
        bank_set(&head->registers, HEAD_SCAN_LINE, line);
        set_status(head, HEAD_STATUS_IN_VBLANK, line >= head->raster.timing.vertical.active);
    }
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
    *head = (Head){.fabric = fabric, .index = index, .monitor = {.sim = &fabric->sim}};
    timer_init(&head->vblank, &fabric->sim, vblank_began, head);
    timer_init(&head->flip_interrupt, &fabric->sim, raise_flip, head);
    timer_init(&head->underrun_interrupt, &fabric->sim, raise_underrun, head);
    line_fetch_init(&head->fetch, &fabric->memory, &head->raster, &head->monitor,
                    (FetchHooks){before_line, first_underrun, head});
    register_bus_map(&fabric->bus, &head->registers, &head_register_table, index,
                     (RegisterHooks){register_written, follow_beam, head});
    set_color(head, HEAD_COLOR_ALPHA_FILL);
}

void head_fini(Head *head)
{
    monitor_fini(&head->monitor);
}
