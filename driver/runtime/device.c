#include "driver/runtime/device.h"

#include <stdlib.h>

#include "sim/util/rop3.h"
#include "sim/util/text.h"

static bool is_refused_memory(const Device *device, const char *call)
{
    Kernel *kernel = device->kernel;
    if (!kernel->next_allocation_fails || context_is_system(device->context) ||
        device->context->lost) {
        return false;
    }
    kernel->next_allocation_fails = false;
    driver_explain(kernel->sim, E_OUTOFMEMORY, "%s: an injected failure", call);
    return true;
}

static uint32_t list_allocation(void *handle, void *allocation, bool written)
{
    Device *device = handle;
    return allocation_list_add(&device->allocations, allocation, written);
}

static Status render(void *handle, const uint8_t *commands, uint32_t command_bytes)
{
    Device *device = handle;
    /*
     * The calls in this buffer have already returned success, so their loss can be reported only by
     * removing the device.
     */
    if (is_refused_memory(device, "Render")) {
        context_remove_device(device->context, E_OUTOFMEMORY);
    }
    const Status status = command_bytes > 0 ? context_render(device->context, commands,
                                                             command_bytes, &device->allocations)
                                            : STATUS_SUCCESS;
    allocation_list_clear(&device->allocations);
    return status;
}

static Status create(Kernel *kernel, const ContextDesc *desc, Device **device)
{
    Device *made = calloc(1, sizeof *made);
    if (!made) {
        return STATUS_NO_MEMORY;
    }
    made->kernel = kernel;
    made->umd =
        kernel->user_mode->pfnCreateDevice(&(RuntimeCallbacks){made, list_allocation, render});
    const Status status =
        made->umd ? context_create(&kernel->scheduler, desc, &made->context) : STATUS_NO_MEMORY;
    if (status != STATUS_SUCCESS) {
        device_destroy(made);
        return status;
    }
    made->frame_latency = DEFAULT_FRAME_LATENCY;
    list_init(&made->swap_chains);
    *device = made;
    return STATUS_SUCCESS;
}

Status device_create_in_process(Kernel *kernel, Priority priority, uint32_t process_id,
                                const char *process_name, Device **device)
{
    ContextDesc desc = {priority, NODE_GRAPHICS, ++kernel->scheduler.last_device_id, process_id,
                        ""};
    text_append(desc.process_name, sizeof desc.process_name, "%s", process_name);
    return create(kernel, &desc, device);
}

Status device_create(Kernel *kernel, Priority priority, Device **device)
{
    return device_create_in_process(kernel, priority, 0,
                                    priority == PRIORITY_COMPOSITOR ? "compositor" : "application",
                                    device);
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
        device->kernel->user_mode->pfnDestroyDevice(device->umd);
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

bool device_has_commands(const Device *device)
{
    return device->kernel->user_mode->pfnHasCommands(device->umd);
}

Status device_flush(Device *device)
{
    return device->kernel->user_mode->pfnFlush(device->umd);
}

Status device_wait_for(Device *device, Device *other)
{
    Status status = device_flush(other);
    if (status == STATUS_SUCCESS) {
        status = device_flush(device);
    }
    return status == STATUS_SUCCESS ? context_wait_for(device->context, other->context) : status;
}

Status device_check_target(const Device *device, const Allocation *target)
{
    return target && target->read_only
               ? REFUSE(
                     device->kernel->sim, E_INVALIDARG,
                     "of a swap chain's buffers, only the one to be presented next can be drawn on")
               : STATUS_SUCCESS;
}

static bool fits(const Allocation *allocation, Point origin, Rect size)
{
    const AllocationDesc *desc = &allocation->info.desc;
    return rect_is_well_ordered(size) && origin.x >= 0 && origin.y >= 0 &&
           (uint64_t)origin.x + rect_width(size) <= desc->width &&
           (uint64_t)origin.y + rect_height(size) <= desc->height;
}

static Status draw(Device *device, Allocation *target, Allocation *source, UmdDraw args)
{
    static const char *const names[] = {
        [DRAW_FILL] = "FILL", [DRAW_COPY] = "COPY", [DRAW_BLEND] = "BLEND", [DRAW_ROP] = "ROP"};
    const Rect rect = args.rect;
    if (!fits(target, (Point){rect.left, rect.top}, rect) ||
        (source && !fits(source, args.source_origin, rect))) {
        return REFUSE(device->kernel->sim, E_INVALIDARG, "%s: the rectangle leaves its surface",
                      names[args.operation]);
    }
    const PixelFormat format = target->info.desc.format;
    if (!format_is_8888(format) || (source && !format_is_8888(source->info.desc.format))) {
        return REFUSE(device->kernel->sim, E_INVALIDARG,
                      "%s: its surfaces must have four 8-bit channels; Blt takes the others",
                      names[args.operation]);
    }
    if (rect_is_empty(rect)) {
        return STATUS_SUCCESS;
    }
    const Status status = device_check_target(device, target);
    return status == STATUS_SUCCESS
               ? device->kernel->user_mode->pfnDraw(device->umd, umd_surface(target),
                                                    umd_surface(source), &args)
               : status;
}

Status device_fill(Device *device, Allocation *target, Rect rect, uint32_t color)
{
    return draw(device, target, NULL, (UmdDraw){DRAW_FILL, rect, .color = color});
}

Status device_copy(Device *device, Allocation *target, Rect rect, Allocation *source, Point origin)
{
    return draw(device, target, source, (UmdDraw){DRAW_COPY, rect, .source_origin = origin});
}

Status device_blend(Device *device, Allocation *target, Rect rect, Allocation *source, Point origin)
{
    return draw(device, target, source, (UmdDraw){DRAW_BLEND, rect, .source_origin = origin});
}

Status device_rop(Device *device, Allocation *target, Rect rect, Allocation *source, Point origin,
                  uint32_t color, uint8_t rop3)
{
    if (!source && rop3_uses_source(rop3)) {
        return REFUSE(device->kernel->sim, E_INVALIDARG, "ROP: code 0x%02x needs a source", rop3);
    }
    return draw(device, target, source, (UmdDraw){DRAW_ROP, rect, origin, color, rop3});
}

Status device_work_on_rows(Device *device, Allocation *target, uint32_t rows, TimedWork work)
{
    const AllocationDesc *desc = target ? &target->info.desc : NULL;
    if (desc && (!format_holds_pictures(desc->format) ||
                 (desc->format == FORMAT_NV12 && rows < desc->height))) {
        return REFUSE(device->kernel->sim, E_INVALIDARG, "WORK: it cannot draw that on %s",
                      format_info(desc->format)->name);
    }
    const Status status = device_check_target(device, target);
    return status == STATUS_SUCCESS
               ? device->kernel->user_mode->pfnWork(device->umd, umd_surface(target), rows, &work)
               : status;
}

Status device_work(Device *device, Allocation *target, TimedWork work)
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
