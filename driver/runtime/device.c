#include "driver/runtime/device.h"

#include <stdlib.h>

#include "sim/util/rop3.h"

enum {
    MOST_PACKETS_A_CALL = 4 /* two bindings, colours, and the action */
};

static Status create(Kernel *kernel, const ContextDesc *desc, Device **device)
{
    Device *made = calloc(1, sizeof *made);
    const Status status =
        made ? context_create(&kernel->scheduler, desc, &made->context) : STATUS_NO_MEMORY;
    if (status != STATUS_SUCCESS) {
        free(made);
        return status;
    }
    made->kernel = kernel;
    made->frame_latency = DEFAULT_FRAME_LATENCY;
    list_init(&made->swap_chains);
    *device = made;
    return STATUS_SUCCESS;
}

Status device_create_in_process(Kernel *kernel, Priority priority, uint32_t process_id,
                                Device **device)
{
    return create(
        kernel,
        &(ContextDesc){priority, NODE_GRAPHICS, ++kernel->scheduler.last_device_id, process_id},
        device);
}

Status device_create(Kernel *kernel, Priority priority, Device **device)
{
    return device_create_in_process(kernel, priority, 0, device);
}

Status device_create_copy_queue(const Device *device, Device **queue)
{
    ContextDesc desc = device->context->desc;
    desc.node = NODE_COPY;
    return device->context->lost ? DXGI_ERROR_DEVICE_REMOVED : create(device->kernel, &desc, queue);
}

Status device_recreate(Device **device)
{
    Device *old = *device;
    const Status status = create(old->kernel, &old->context->desc, device);
    if (status == STATUS_SUCCESS) {
        device_destroy(old);
    }
    return status;
}

static bool is_refused_memory(const Device *device, const char *call)
{
    Kernel *kernel = device->kernel;
    if (!kernel->next_allocation_fails || context_is_systems(device->context) ||
        device->context->lost) {
        return false;
    }
    kernel->next_allocation_fails = false;
    driver_explain(kernel->sim, E_OUTOFMEMORY, "%s: an injected failure", call);
    return true;
}

Status device_create_allocation(Device *device, AllocationDesc desc, Allocation **allocation)
{
    if (is_refused_memory(device, "CreateAllocation")) {
        *allocation = NULL;
        return E_OUTOFMEMORY;
    }

    desc.device_id = device->context->desc.device_id;
    return allocation_create(&device->kernel->memory, &desc, allocation);
}

void device_destroy(Device *device)
{
    if (device) {
        allocation_list_clear(&device->allocations);
        context_close(device->context);
        free(device);
    }
}

Status device_set_frame_latency(Device *device, uint32_t frames)
{
    if (frames > MAX_FRAME_LATENCY) {
        return REFUSE(device->kernel->sim, DXGI_ERROR_INVALID_CALL,
                      "SetMaximumFrameLatency: the most is %d", MAX_FRAME_LATENCY);
    }
    device->frame_latency = frames ? frames : DEFAULT_FRAME_LATENCY;
    return STATUS_SUCCESS;
}

Status device_flush(Device *device)
{
    /* The calls that are lost have already succeeded, so only a removal can report it. */
    if (is_refused_memory(device, "Render")) {
        context_lose(device->context, E_OUTOFMEMORY);
    }
    Status status = STATUS_SUCCESS;
    if (device->command_bytes > 0) {
        status = context_render(device->context, device->commands, device->command_bytes,
                                &device->allocations);
    }
    device->command_bytes = 0;
    allocation_list_clear(&device->allocations);
    return status;
}

Status device_wait_for(Device *device, Device *other)
{
    Status status = device_flush(other);
    if (status == STATUS_SUCCESS) {
        status = device_flush(device);
    }
    return status == STATUS_SUCCESS ? context_wait_for(device->context, other->context) : status;
}

static void append(Device *device, const Packet *packet)
{
    packet_encode(packet, device->commands + device->command_bytes);
    device->command_bytes += packet_bytes(packet->opcode);
}

static void bind(Device *device, SurfaceSlot slot, Allocation *allocation, uint32_t most_rows)
{
    if (allocation) {
        const uint32_t index =
            allocation_list_add(&device->allocations, allocation, slot == SLOT_TARGET);
        Surface surface = allocation_surface(&allocation->info, command_reference(index, 0));
        surface.height = MIN(surface.height, most_rows);
        const Packet binding = packet_binding(slot, &surface);
        append(device, &binding);
    }
}

static Status make_room(Device *device, const Allocation *target)
{
    if (target && target->read_only) {
        return REFUSE(
            device->kernel->sim, E_INVALIDARG,
            "of a swap chain's buffers, only the one to be presented next can be drawn on");
    }
    const bool full =
        device->command_bytes + MOST_PACKETS_A_CALL * PACKET_MAX_BYTES > COMMAND_BUFFER_BYTES ||
        device->allocations.last_index + SLOT_COUNT >= ALLOCATION_LIST_SIZE;
    return full ? device_flush(device) : STATUS_SUCCESS;
}

/* Every call binds its surfaces; the miniport leaves out the bindings that change nothing. */
Status device_record(Device *device, Allocation *target, Allocation *source, const Packet *state,
                     Packet packet)
{
    const Status status = make_room(device, target);
    if (status == STATUS_SUCCESS) {
        bind(device, SLOT_TARGET, target, SURFACE_MAX_SIDE);
        bind(device, SLOT_SOURCE, source, SURFACE_MAX_SIDE);
        if (state) {
            append(device, state);
        }
        append(device, &packet);
    }
    return status;
}

static bool fits(const Allocation *allocation, Point origin, Rect size)
{
    const AllocationDesc *desc = &allocation->info.desc;
    return rect_is_well_ordered(size) && origin.x >= 0 && origin.y >= 0 &&
           (uint64_t)origin.x + rect_width(size) <= desc->width &&
           (uint64_t)origin.y + rect_height(size) <= desc->height;
}

static Status draw(Device *device, Allocation *target, Rect rect, Allocation *source, Point origin,
                   const Packet *state, Packet packet)
{
    if (!fits(target, (Point){rect.left, rect.top}, rect) ||
        (source && !fits(source, origin, rect))) {
        return REFUSE(device->kernel->sim, E_INVALIDARG, "%s: the rectangle leaves its surface",
                      packet_info(packet.opcode)->name);
    }
    const PixelFormat format = target->info.desc.format;
    if (!format_is_8888(format) || (source && !format_is_8888(source->info.desc.format))) {
        return REFUSE(device->kernel->sim, E_INVALIDARG,
                      "%s: its surfaces must have four 8-bit channels; Blt takes the others",
                      packet_info(packet.opcode)->name);
    }
    packet_place(&packet, rect, origin);
    return rect_is_empty(rect) ? STATUS_SUCCESS
                               : device_record(device, target, source, state, packet);
}

Status device_fill(Device *device, Allocation *target, Rect rect, uint32_t color)
{
    return draw(device, target, rect, NULL, (Point){0}, NULL,
                (Packet){OP_FILL, .fill = {.color = color}});
}

Status device_copy(Device *device, Allocation *target, Rect rect, Allocation *source, Point origin)
{
    return draw(device, target, rect, source, origin, NULL, (Packet){OP_COPY, .copy = {0}});
}

Status device_blend(Device *device, Allocation *target, Rect rect, Allocation *source, Point origin)
{
    return draw(device, target, rect, source, origin, NULL, (Packet){OP_BLEND, .blend = {0}});
}

Status device_rop(Device *device, Allocation *target, Rect rect, Allocation *source, Point origin,
                  uint32_t color, uint8_t rop3)
{
    if (!source && rop3_uses_source(rop3)) {
        return REFUSE(device->kernel->sim, E_INVALIDARG, "ROP: code 0x%02x needs a source", rop3);
    }
    const Packet colors = {OP_SET_COLORS, .set_colors = {.color = color}};
    return draw(device, target, rect, source, origin, &colors,
                (Packet){OP_ROP, .rop = {.rop3 = rop3}});
}

Status device_work_on_rows(Device *device, Allocation *target, uint32_t rows, WorkPacket work)
{
    const AllocationDesc *desc = target ? &target->info.desc : NULL;
    if (desc && (!format_holds_pictures(desc->format) ||
                 (desc->format == FORMAT_NV12 && rows < desc->height))) {
        return REFUSE(device->kernel->sim, E_INVALIDARG, "WORK: it cannot draw that on %s",
                      format_info(desc->format)->name);
    }
    const Status status = make_room(device, target);
    if (status == STATUS_SUCCESS) {
        work.draws = target && rows > 0;
        bind(device, SLOT_TARGET, work.draws ? target : NULL, rows);
        append(device, &(Packet){OP_WORK, .work = work});
    }
    return status;
}

Status device_work(Device *device, Allocation *target, WorkPacket work)
{
    return device_work_on_rows(device, target, SURFACE_MAX_SIDE, work);
}

const char *device_check_direct_flip(const Device *device, const AllocationDesc *application,
                                     const AllocationDesc *compositor, uint32_t flags)
{
    if (!kernel_supports_direct_flip(device->kernel)) {
        return "the adapter does not support DirectFlip";
    }
    if (flags & CHECK_DIRECT_FLIP_IMMEDIATE &&
        !(device->kernel->adapter.flip_caps & FLIP_CAPS_IMMEDIATE_MMIO)) {
        return "it asks for tearing, and the adapter flips only at vertical blank";
    }
    if (application->width != compositor->width || application->height != compositor->height) {
        return "its buffers are not the size of the screen";
    }
    return primary_mismatch(application, compositor);
}
