#include "driver/runtime/lock.h"

static Status check_lock(Device *device, const Allocation *surface, uint32_t flags)
{
    Sim *sim = device->kernel->sim;
    const AllocationDesc *desc = &surface->info.desc;
    const uint32_t known = LOCK_READ_ONLY | LOCK_WRITE_ONLY | LOCK_DO_NOT_WAIT | LOCK_IGNORE_SYNC |
                           LOCK_ENTIRE | LOCK_DO_NOT_EVICT | LOCK_DISCARD |
                           LOCK_NO_EXISTING_REFERENCE | LOCK_IGNORE_READ_SYNC;
    if (device->context->lost) {
        return DXGI_ERROR_DEVICE_REMOVED;
    }
    if (surface->is_back_buffer && sim->settings.driver_strict_debug_layer) {
        context_remove_device(device->context, DXGI_ERROR_INVALID_CALL);
        return REFUSE(sim, DXGI_ERROR_DEVICE_REMOVED,
                      "Map: a back buffer cannot be mapped, and the strict debug layer has removed "
                      "the device");
    }
    if (surface->is_back_buffer) {
        return REFUSE(sim, E_INVALIDARG,
                      "Map: a back buffer cannot be mapped; copy it to a CPU-visible surface");
    }
    if (!desc->cpu_visible || !format_supports(desc->format, SUPPORT_LOCKABLE)) {
        return REFUSE(sim, E_INVALIDARG,
                      "Map: the surface must be CPU-visible and have a lockable format");
    }
    if (flags & ~known || (flags & LOCK_READ_ONLY && flags & LOCK_WRITE_ONLY)) {
        return REFUSE(sim, E_INVALIDARG, "Lock: the flags are unknown, or contradict one another");
    }
    return context_may_use(device->context, surface, true)
               ? STATUS_SUCCESS
               : REFUSE(sim, E_INVALIDARG, "Lock: the surface is another device's");
}

static Status wait_until_unused(Device *device, Allocation *root, bool ignores_reads,
                                Operation *operation)
{
    Context *context = device->context;
    const uint32_t uses = ignores_reads ? root->gpu_writes : root->gpu_uses;
    const Status status = operation_wait(
        operation, device->kernel->sim,
        &(WaitDesc){uses == 0 || context->lost, NEVER_PS, {&root->use_retired, &context->removed}});
    return status == STATUS_TIMEOUT || context->lost ? DXGI_ERROR_DEVICE_REMOVED : status;
}

/*
 * Renames a surface for LOCK_DISCARD. Each instance owns the one before it. The oldest is the
 * likeliest to be idle, and is reused if it is idle or if no more instances can be created.
 */
static Status rename_surface(Device *device, Allocation **surface, Operation *operation)
{
    const AllocationDesc *desc = &(*surface)->info.desc;
    Allocation **oldest = surface;
    uint32_t count = 1;
    for (; (*oldest)->older; oldest = &(*oldest)->older) {
        count++;
    }
    Allocation *next = NULL;
    const bool may_grow = desc->max_instances == 0 || count < desc->max_instances;
    if (operation_is_restarted(operation) || (*oldest)->gpu_uses == 0 || !may_grow ||
        allocation_create(&device->kernel->memory, desc, &next) != STATUS_SUCCESS) {
        const Status status = wait_until_unused(device, *oldest, false, operation);
        if (status != STATUS_SUCCESS || oldest == surface) {
            return status;
        }
        next = *oldest;
        *oldest = NULL;
    }
    next->older = *surface;
    *surface = next;
    device->kernel->sim->counters->renames++;
    return STATUS_SUCCESS;
}

static Status synchronise(Device *device, Allocation **surface, uint32_t flags,
                          Operation *operation)
{
    Allocation *root = allocation_root(*surface);
    const bool is_private = (*surface)->info.desc.device_id != 0 && !(*surface)->is_handle;
    const bool ignores_reads = flags & LOCK_IGNORE_READ_SYNC;
    if (flags & LOCK_DISCARD && is_private) {
        return root->gpu_uses > 0 || operation_is_restarted(operation)
                   ? rename_surface(device, surface, operation)
                   : STATUS_SUCCESS;
    }
    if (flags & LOCK_IGNORE_SYNC) {
        return STATUS_SUCCESS;
    }
    return flags & LOCK_DO_NOT_WAIT && (ignores_reads ? root->gpu_writes : root->gpu_uses) > 0
               ? D3DERR_WASSTILLDRAWING
               : wait_until_unused(device, root, ignores_reads, operation);
}

Status device_lock(Device *device, Allocation **surface, uint32_t flags, MappedSurface *mapped,
                   Operation *operation)
{
    Status status = STATUS_SUCCESS;
    if (!operation_is_restarted(operation)) {
        status = check_lock(device, *surface, flags);
        status = status == STATUS_SUCCESS ? device_flush(device) : status;
    }
    if (status == STATUS_SUCCESS) {
        status = synchronise(device, surface, flags, operation);
    }
    if (status == STATUS_SUCCESS) {
        *mapped = (MappedSurface){allocation_map(&device->kernel->memory, *surface),
                                  (*surface)->info.pitch_bytes};
    }
    return status;
}
