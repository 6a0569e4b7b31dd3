/* Calls pile up as packets in a command buffer, which goes to the kernel when flushed or full. */
#include "driver/umd/umd.h"

#include <stdlib.h>

#include "dmaengine/packets.h"
#include "driver/ddi/blt.h"
#include "sim/pixel/depth.h"

enum {
    MAX_CALL_BYTES = 4 * PACKET_MAX_BYTES /* two bindings, one piece of state, and the action */
};

struct UmdDevice {
    RuntimeCallbacks runtime;
    uint32_t last_index; /* the highest index in use in the allocation list */
    uint32_t command_bytes;
    uint8_t commands[COMMAND_BUFFER_BYTES];
};

/* The packets of one call. */
typedef struct Command {
    UmdSurface target, source;
    uint32_t target_rows; /* 0 binds all of them */
    Packet state;         /* with opcode 0 if the action needs none */
    Packet action;
} Command;

static UmdDevice *create_device(const RuntimeCallbacks *runtime)
{
    UmdDevice *device = calloc(1, sizeof *device);
    if (device) {
        device->runtime = *runtime;
    }
    return device;
}

static void destroy_device(UmdDevice *device)
{
    free(device);
}

static bool has_commands(const UmdDevice *device)
{
    return device->command_bytes > 0;
}

static Status flush(UmdDevice *device)
{
    const Status status = device->runtime.pfnRenderCb(device->runtime.device_handle,
                                                      device->commands, device->command_bytes);
    device->command_bytes = device->last_index = 0;
    return status;
}

static void append(UmdDevice *device, const Packet *packet)
{
    packet_encode(packet, device->commands + device->command_bytes);
    device->command_bytes += packet_bytes(packet->opcode);
}

static void bind(UmdDevice *device, SurfaceSlot slot, UmdSurface allocation, uint32_t rows)
{
    if (!allocation.handle) {
        return;
    }
    const uint32_t index = device->runtime.pfnListAllocationCb(
        device->runtime.device_handle, allocation.handle, slot == SLOT_TARGET);
    Surface surface = allocation_surface(allocation.info, command_reference(index, 0));
    surface.height = rows ? MIN(surface.height, rows) : surface.height;
    const Packet binding = packet_binding(slot, &surface);
    append(device, &binding);
    device->last_index = MAX(device->last_index, index);
}

/* Every call binds its surfaces; the miniport leaves out the bindings that change nothing. */
static Status record(UmdDevice *device, const Command *command)
{
    const bool full = device->command_bytes + MAX_CALL_BYTES > COMMAND_BUFFER_BYTES ||
                      device->last_index + SLOT_COUNT >= ALLOCATION_LIST_SIZE;
    const Status status = full ? flush(device) : STATUS_SUCCESS;
    if (status != STATUS_SUCCESS) {
        return status;
    }
    bind(device, SLOT_TARGET, command->target, command->target_rows);
    bind(device, SLOT_SOURCE, command->source, 0);
    if (command->state.opcode) {
        append(device, &command->state);
    }
    append(device, &command->action);
    return STATUS_SUCCESS;
}

static Status draw(UmdDevice *device, UmdSurface target, UmdSurface source, const UmdDraw *args)
{
    Command command = {target, .source = source};
    switch (args->operation) {
    case DRAW_FILL:
        command.action = (Packet){OP_FILL, .fill = {.color = args->color}};
        break;
    case DRAW_COPY:
        command.action.opcode = OP_COPY;
        break;
    case DRAW_BLEND:
        command.action.opcode = OP_BLEND;
        break;
    case DRAW_ROP:
        command.state = (Packet){OP_SET_COLORS, .set_colors = {.color = args->color}};
        command.action = (Packet){OP_ROP, .rop = {.rop3 = args->rop3}};
        break;
    }
    packet_place(&command.action, args->rect, args->source_origin);
    return record(device, &command);
}

static Status blt(UmdDevice *device, UmdSurface target, UmdSurface source, const UmdBlt *args)
{
    const PixelFormat from = source.info->desc.format;
    const PixelFormat to = target.info->desc.format;
    const bool is_depth = format_supports(from, SUPPORT_DEPTH_STENCIL);
    Command command = {target, .source = source};
    Point origin = {0};
    if (is_depth ||
        blt_is_plain_copy(from, args->source_rect, to, args->target_rect, args->quarter_turns)) {
        command.action.opcode = is_depth ? OP_DEPTH_COPY : OP_COPY;
        origin = (Point){args->source_rect.left + (args->clip.left - args->target_rect.left),
                         args->source_rect.top + (args->clip.top - args->target_rect.top)};
    } else if (args->nearest && args->quarter_turns == 0 && format_is_8888(from) &&
               format_is_8888(to)) {
        command.state = packet_mapping(args->source_rect, args->target_rect);
        command.action.opcode = OP_STRETCH;
    } else {
        command.state = packet_mapping(args->source_rect, args->target_rect);
        command.action = packet_conversion(from, to, args->quarter_turns, args->raw_float);
        command.action.convert.nearest = args->nearest;
    }
    packet_place(&command.action, args->clip, origin);
    return record(device, &command);
}

static Status clear(UmdDevice *device, UmdSurface target, const UmdClear *args)
{
    const DepthClearPacket fields = {.sets_depth = args->sets_depth,
                                     .sets_stencil = args->sets_stencil,
                                     .stencil = args->stencil,
                                     .depth = depth_from_float(args->depth)};
    Command command = {target, .action = {OP_DEPTH_CLEAR, .depth_clear = fields}};
    packet_place(&command.action, args->rect, (Point){0});
    return record(device, &command);
}

static Status work(UmdDevice *device, UmdSurface target, uint32_t rows, const TimedWork *args)
{
    const WorkPacket fields = {.draws = target.handle && rows > 0,
                               .tint = args->tint,
                               .duration_ns = args->duration_ns,
                               .frame = args->frame,
                               .scene_us = args->scene_us,
                               .spins = args->spins,
                               .reference_eighths = args->reference_eighths};
    return record(device, &(Command){fields.draws ? target : (UmdSurface){0}, args->reference,
                                     .target_rows = rows, .action = {OP_WORK, .work = fields}});
}

const UserModeDriver builtin_user_mode_driver = {
    .pfnCreateDevice = create_device,
    .pfnDestroyDevice = destroy_device,
    .pfnDraw = draw,
    .pfnBlt = blt,
    .pfnClear = clear,
    .pfnWork = work,
    .pfnHasCommands = has_commands,
    .pfnFlush = flush,
};
