/* What reading and writing a head's registers does. */
#include "display/head.h"

static TimingAxis axis_from(const RegisterBank *bank, uint32_t active_offset)
{
    return (TimingAxis){bank_get(bank, active_offset), bank_get(bank, active_offset + 4),
                        bank_get(bank, active_offset + 8), bank_get(bank, active_offset + 12)};
}

static VideoTiming timing_from(const RegisterBank *bank)
{
    const uint64_t clock_hz = (uint64_t)bank_get(bank, HEAD_PIXEL_CLOCK_HZ_HI) << 32 |
                              bank_get(bank, HEAD_PIXEL_CLOCK_HZ);
    return (VideoTiming){clock_hz, axis_from(bank, HEAD_H_ACTIVE), axis_from(bank, HEAD_V_ACTIVE)};
}

static Rect read_rect(uint32_t origin, uint32_t size, Rect if_zero)
{
    return rect_at((int16_t)(origin & 0xffff), (int16_t)(origin >> 16),
                   size ? size & 0xffff : rect_width(if_zero),
                   size ? size >> 16 : rect_height(if_zero));
}

/* Each size of 0 is replaced by its default. */
static PlaneSetup plane_read_setup(const RegisterBank *bank, Rect screen)
{
    const uint32_t control = bank_get(bank, PLANE_CONTROL);
    const Rect whole = read_rect(0, bank_get(bank, PLANE_SIZE), screen);
    const Rect source =
        read_rect(bank_get(bank, PLANE_SOURCE_ORIGIN), bank_get(bank, PLANE_SOURCE_SIZE), whole);
    return (PlaneSetup){
        {bank_get64(bank, PLANE_ADDRESS_LO), bank_get(bank, PLANE_PITCH_BYTES), rect_width(whole),
         rect_height(whole), bank_get(bank, PLANE_FORMAT), control & PLANE_CONTROL_YUV_FLAGS,
         (control & PLANE_CONTROL_BLOCK_BYTES) >> PLANE_CONTROL_BLOCK_BYTES_SHIFT},
        {source,
         read_rect(bank_get(bank, PLANE_TARGET_ORIGIN), bank_get(bank, PLANE_TARGET_SIZE), source),
         read_rect(bank_get(bank, PLANE_CLIP_ORIGIN), bank_get(bank, PLANE_CLIP_SIZE), (Rect){0}),
         control & PLANE_CONTROL_MIRROR_X, control & PLANE_CONTROL_MIRROR_Y,
         control & PLANE_CONTROL_BLEND},
        control & PLANE_CONTROL_MASKED,
    };
}

static void queue_flip(Head *head, uint32_t value)
{
    const RegisterBank *bank = &head->registers;
    const Rect screen = rect_at(0, 0, MIN(bank_get(bank, HEAD_H_ACTIVE), SURFACE_MAX_SIDE),
                                MIN(bank_get(bank, HEAD_V_ACTIVE), SURFACE_MAX_SIDE));
    QueuedFlip flip = {.request = {bank_get64(bank, HEAD_FLIP_NS_LO), bank_get(bank, HEAD_FLIP_ID),
                                   value & HEAD_FLIP_PLANES, value & HEAD_FLIP_IMMEDIATE,
                                   value & HEAD_FLIP_QUIET}};
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        flip.setups[plane] = plane_read_setup(&head->plane_registers[plane], screen);
    }
    head_queue_flip(head, &flip);
}

static void set_color(Head *head, uint32_t value)
{
    bank_set(&head->registers, HEAD_COLOR, value);
    head->color.alpha_fill = value & HEAD_COLOR_ALPHA_FILL;
    head->color.keep_alpha = value & HEAD_COLOR_KEEP_ALPHA;
    head->color.use_gamma = value & HEAD_COLOR_USE_GAMMA;
    head->changed = true;
}

static void write_gamma_entry(Head *head, uint32_t value)
{
    const uint32_t index = bank_get(&head->registers, HEAD_GAMMA_INDEX);
    head->color.gamma[index] = value;
    head->changed = true;
    bank_set(&head->registers, HEAD_GAMMA_INDEX, (index + 1) % HEAD_GAMMA_ENTRIES);
}

static void register_written(void *context, uint32_t offset, uint32_t value)
{
    Head *head = context;
    const VideoTiming timing = timing_from(&head->registers);
    switch (offset) {
    case HEAD_CONTROL:
        head_restart(head, value & HEAD_CONTROL_ENABLE ? &timing : NULL);
        break;
    case HEAD_FLIP:
        queue_flip(head, value);
        break;
    case HEAD_CANCEL:
        flip_fifo_cancel(&head->flips, value, sim_now_ps(&head->fabric->sim));
        head_plan_next_refresh(head);
        break;
    case HEAD_VRR_SHORTEST_NS:
    case HEAD_VRR_LONGEST_NS:
        head_plan_next_refresh(head);
        break;
    case HEAD_LOG_NEXT:
        head->flips.log_read += flip_log_oldest(&head->flips) != NULL;
        break;
    case HEAD_COLOR:
        set_color(head, value);
        break;
    case HEAD_GAMMA_DATA:
        write_gamma_entry(head, value);
        break;
    default:
        break;
    }
}

static uint32_t scan_line(const Head *head)
{
    if (!head->running) {
        return 0;
    }
    return head->waiting ? head->raster.timing.vertical.active
                         : raster_scan_line(&head->raster, sim_now_ps(&head->fabric->sim));
}

static uint32_t status_of(const Head *head)
{
    const bool in_vblank = head->running && scan_line(head) >= head->raster.timing.vertical.active;
    const bool self_refresh = head->running && !head->waiting && !head->scan.fetching;
    return (head->running ? HEAD_STATUS_RUNNING : 0U) | (in_vblank ? HEAD_STATUS_IN_VBLANK : 0U) |
           (head->flips.count > 0 ? HEAD_STATUS_FLIP_PENDING : 0U) |
           (head->has_surface ? 0U : HEAD_STATUS_NO_SURFACE) |
           (self_refresh ? HEAD_STATUS_SELF_REFRESH : 0U) |
           (flip_log_oldest(&head->flips) ? HEAD_STATUS_LOG_READY : 0U);
}

static void before_read(void *context, uint32_t offset)
{
    Head *head = context;
    RegisterBank *bank = &head->registers;
    const FlipLogEntry *entry = flip_log_oldest(&head->flips);
    if (offset == HEAD_STATUS) {
        bank_set(bank, HEAD_STATUS, status_of(head));
    } else if (offset == HEAD_SCAN_LINE) {
        bank_set(bank, HEAD_SCAN_LINE, scan_line(head));
    } else if (offset >= HEAD_LOG_ID && entry) {
        bank_set(bank, HEAD_LOG_ID, entry->id);
        bank_set(bank, HEAD_LOG_PLANES, entry->shown_planes);
        bank_set(bank, HEAD_LOG_REFRESH, low_dword(entry->refresh));
        bank_set64(bank, HEAD_LOG_NS_LO, entry->time_ps / PS_PER_NS);
    }
}

void head_map_registers(Head *head)
{
    RegisterBus *bus = &head->fabric->bus;
    register_bus_map(bus, &head->registers, &head_register_table, head->index,
                     (RegisterHooks){register_written, before_read, head});
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        register_bus_map(bus, &head->plane_registers[plane], &plane_register_table,
                         head->index * PLANE_BANKS_PER_HEAD + plane, (RegisterHooks){0});
    }
    set_color(head, HEAD_COLOR_ALPHA_FILL);
}
