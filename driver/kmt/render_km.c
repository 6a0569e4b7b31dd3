/* RenderKm on a caller's own command buffer. */
#include "driver/kmt/render_km.h"

#include <stdlib.h>
#include <string.h>

#include "driver/kmt/objects.h"

_Static_assert((int)FS_MAX_COMMAND_LENGTH == GDI_MAX_BUFFER_BYTES &&
                   (int)FS_MAX_ALLOCATION_LIST_SIZE == ALLOCATION_LIST_SIZE,
               "the public limits are the driver's");
_Static_assert(sizeof(FsPatchLocation) == sizeof(PatchLocation),
               "both are D3DDDI_PATCHLOCATIONLIST");

/* A caller's buffer, as the kernel takes it. */
typedef struct KernelBuffer {
    uint8_t *commands;
    AllocationList list;
} KernelBuffer;

void kmt_copy_commands(uint8_t *copy, const uint8_t *commands, uint32_t command_bytes,
                       uint64_t base)
{
    GdiCommand command;
    Error unused; /* the miniport stops at the same command, and says why */
    memcpy(copy, commands, command_bytes);
    for (uint32_t at = 0;
         gdi_command_parse(copy + at, command_bytes - at, &command, &unused) == STATUS_SUCCESS;
         at += command.size_bytes) {
        const uint64_t given = command.sub_rects;
        const uint64_t offset = given < command_bytes ? given : given - (uintptr_t)commands;
        command.sub_rects = base + (offset < command_bytes ? offset : 0);
        gdi_command_write(&command, copy + at);
    }
}

static FsResult read_list(const KmtDevice *device, const FsCommandBuffer *given,
                          AllocationList *list)
{
    const Host *host = device->object.host;
    const FsAllocationListEntry *entries = given->allocation_list;
    const uint32_t count = given->allocation_list_size;
    if (count > ALLOCATION_LIST_SIZE || (count > 0 && entries[0].allocation)) {
        return refuse_with(host, FS_STATUS_INVALID_PARAMETER, "RenderKm",
                           "the allocation list has at most 256 entries, and entry 0 is empty");
    }
    for (uint32_t index = 1; index < count; index++) {
        Allocation *allocation = NULL;
        const FsResult result =
            kmt_allocation_use(device, entries[index].allocation, "RenderKm", &allocation);
        if (result != FS_OK) {
            return result;
        }
        const bool is_written = entries[index].write_operation;
        const Status status = device_check_target(device->gpu, is_written ? allocation : NULL);
        if (status != STATUS_SUCCESS) {
            return status;
        }
        /* The miniport sees that a copy overlaps itself only if both ends have one index. */
        if (allocation_list_add(list, allocation, is_written) != index) {
            return REFUSE(host->sim, STATUS_INVALID_PARAMETER,
                          "RenderKm: entry %u of the allocation list repeats an earlier one",
                          index);
        }
    }
    return FS_OK;
}

/* Whatever the result, kernel_buffer_fini() follows. */
static FsResult kernel_buffer_init(KernelBuffer *buffer, const KmtDevice *device,
                                   const FsCommandBuffer *given)
{
    *buffer = (KernelBuffer){0};
    if (!device || !given || (given->command_length > 0 && !given->commands) ||
        (given->allocation_list_size > 0 && !given->allocation_list)) {
        return FS_ERR_INVALIDCALL;
    }
    if (given->command_length > GDI_MAX_BUFFER_BYTES) {
        return refuse_with(device->object.host, FS_STATUS_INVALID_USER_BUFFER, "RenderKm",
                           "MultipassOffset reaches only 512 KiB; split the command buffer");
    }
    if (given->command_length > 0) {
        buffer->commands = malloc(given->command_length);
        if (!buffer->commands) {
            return FS_STATUS_NO_MEMORY;
        }
        kmt_copy_commands(buffer->commands, given->commands, given->command_length,
                          (uintptr_t)buffer->commands);
    }
    return read_list(device, given, &buffer->list);
}

static void kernel_buffer_fini(KernelBuffer *buffer)
{
    allocation_list_clear(&buffer->list);
    free(buffer->commands);
}

FsResult core_kmt_render_km(FsKmtDevice device, const FsCommandBuffer *buffer)
{
    const KmtDevice *self = kmt_device_find(device);
    KernelBuffer checked;
    FsResult result = kernel_buffer_init(&checked, self, buffer);
    result = result == FS_OK ? device_flush(self->gpu) : result;
    if (result == FS_OK) {
        result = context_render_km(self->gpu->context, checked.commands, buffer->command_length,
                                   &checked.list);
    }
    kernel_buffer_fini(&checked);
    return result;
}

FsResult core_kmt_render_km_pass(FsKmtDevice device, const FsCommandBuffer *buffer,
                                 FsRenderKmPass *pass)
{
    const KmtDevice *self = kmt_device_find(device);
    if (!pass || (pass->dma_size > 0 && !pass->dma_buffer) ||
        (pass->patch_location_list_out_size > 0 && !pass->patch_location_list_out)) {
        return FS_ERR_INVALIDCALL;
    }
    KernelBuffer checked;
    FsResult result = kernel_buffer_init(&checked, self, buffer);
    RenderKmPass args = {.commands = checked.commands,
                         .allocations = &checked.list,
                         .multipass_offset = pass->multipass_offset,
                         .dma_buffer = pass->dma_buffer,
                         .dma_capacity_bytes = pass->dma_size,
                         .patches = (PatchLocation *)pass->patch_location_list_out,
                         .patch_capacity = pass->patch_location_list_out_size};
    if (result == FS_OK) {
        args.command_bytes = buffer->command_length;
        result = context_render_km_pass(self->gpu->context, &args);
    }
    pass->multipass_offset = args.multipass_offset;
    pass->dma_bytes_written = args.dma_bytes;
    pass->patch_locations_written = args.patch_count;
    kernel_buffer_fini(&checked);
    return result;
}
