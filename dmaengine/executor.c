#include "dmaengine/executor.h"

#include "display/registers.h"
#include "sim/util/endian.h"

/* Later than any run, and far enough from overflow to add delays to. */
#define LATEST_FENCE_NS (UINT64_MAX / 2 / PS_PER_NS)

static Fault finish(Executor *executor, PacketOutcome outcome)
{
    executor->finished(executor->context, outcome);
    return FAULT_NONE;
}

static void finish_done(void *context)
{
    finish(context, OUTCOME_DONE);
}

static Fault set_register(Executor *executor, const SetRegisterPacket *packet)
{
    /* A packet must not move the ring that it runs from, or reset its own processor. */
    const uint32_t own_offset = packet->address - executor->registers->base;
    const bool forbidden = packet->address - CP_BASE < NODE_COUNT * REGISTER_BANK_BYTES &&
                           own_offset != CP_BLIT_CLIENT && own_offset != CP_SCRATCH;
    if (forbidden || !register_write(&executor->fabric->bus, packet->address, packet->value)) {
        return FAULT_BAD_REGISTER;
    }
    return finish(executor, OUTCOME_DONE);
}

static bool is_fence(const Executor *executor, uint64_t address)
{
    return address % FENCE_BYTES == 0 &&
           memory_map(&executor->fabric->memory, address, FENCE_BYTES);
}

static Fault write_fence(Executor *executor, const FenceWritePacket *packet)
{
    if (!is_fence(executor, packet->address)) {
        return FAULT_BAD_ADDRESS;
    }
    const uint64_t due_ps = MIN(packet->not_before_ns, LATEST_FENCE_NS) * PS_PER_NS;
    const PostedFence fence = {
        .address = packet->address,
        .due_ps = due_ps,
        .value = packet->value,
        .interrupt = packet->interrupt,
        .awaited = due_ps <= sim_now_ps(&executor->fabric->sim),
    };
    if (!fence_unit_post(&executor->fences, fence)) {
        return finish(executor, OUTCOME_RETRY);
    }
    return fence.awaited ? FAULT_NONE : finish(executor, OUTCOME_DONE);
}

static void fence_polled(void *context)
{
    Executor *executor = context;
    const bool reached = fence_reached(load_le32(executor->polled), executor->awaited_value);
    finish(executor, reached ? OUTCOME_DONE : OUTCOME_RETRY);
}

static Fault poll_fence(Executor *executor, const FenceWaitPacket *packet)
{
    if (!is_fence(executor, packet->address)) {
        return FAULT_BAD_ADDRESS;
    }
    executor->awaited_value = packet->value;
    transfer_start(&executor->poll,
                   (MemoryRun){.address = packet->address, .bytes = sizeof executor->polled},
                   executor->polled);
    return FAULT_NONE;
}

static Fault flip(Executor *executor, const FlipPacket *packet)
{
    const RegisterWriter bus = register_bus_writer(&executor->fabric->bus);
    const Surface surface = {packet->address, packet->pitch_bytes, .format = packet->format};
    const HeadFlip request = {packet->not_before_ns, packet->id, 1U << packet->plane,
                              packet->immediate, packet->quiet};
    return plane_write_address(bus, packet->head, packet->plane, &surface) &&
                   head_write_flip(bus, packet->head, &request)
               ? finish(executor, OUTCOME_DONE)
               : FAULT_BAD_REGISTER;
}

static void work_stopped(void *context)
{
    Executor *executor = context;
    executor->working = false;
    const bool complete = render_engine_progress(&executor->gpu->render, &executor->work);
    finish(executor, complete ? OUTCOME_DONE : OUTCOME_YIELDED);
}

static Fault start_work(Executor *executor, const WorkPacket *packet)
{
    const Work work = {
        .target = packet->draws ? &executor->state.surfaces[SLOT_TARGET] : NULL,
        .reference = &executor->state.surfaces[SLOT_SOURCE],
        .reference_eighths = packet->reference_eighths,
        .card = {packet->frame, packet->scene_us, packet->tint},
        .duration_ns = packet->duration_ns,
        .resume = executor->work,
        .one_row = bank_get(executor->registers, CP_SINGLE_STEP) &&
                   !bank_get(executor->registers, CP_GRAIN),
    };
    const SurfaceError error =
        render_engine_start(&executor->gpu->render, &work, (Callback){work_stopped, executor});
    executor->working = error == SURFACE_OK;
    return surface_fault(error);
}

static Fault start_blit(Executor *executor, const Packet *packet)
{
    const bool composing =
        bank_get(executor->registers, CP_BLIT_CLIENT) & CP_BLIT_CLIENT_COMPOSITOR;
    const Blit blit = blit_from_packet(&executor->state, packet);
    return surface_fault(blit_engine_start(&executor->gpu->blit, &blit,
                                           composing ? CLIENT_COMPOSITOR : CLIENT_BLIT,
                                           (Callback){finish_done, executor}));
}

static Fault start_depth(Executor *executor, const Packet *packet)
{
    const DepthOperation operation = depth_operation_from_packet(&executor->state, packet);
    return surface_fault(
        depth_unit_start(&executor->gpu->depth, &operation, (Callback){finish_done, executor}));
}

static Fault start_drawing(Executor *executor, const Packet *packet)
{
    switch (packet->opcode) {
    case OP_WORK:
        return packet->work.spins ? FAULT_NONE : start_work(executor, &packet->work);
    case OP_FILL:
    case OP_COPY:
    case OP_BLEND:
    case OP_ROP:
    case OP_STRETCH:
    case OP_TRANSPARENT:
    case OP_CLEARTYPE:
    case OP_CONVERT:
        return start_blit(executor, packet);
    case OP_DEPTH_COPY:
    case OP_DEPTH_CLEAR:
        return start_depth(executor, packet);
    default:
        return FAULT_WRONG_NODE;
    }
}

void executor_interrupt(const Executor *executor, uint32_t status_bit)
{
    interrupts_raise(&executor->fabric->interrupts,
                     status_bit << IRQ_BITS_PER_NODE * executor->node);
}

Fault executor_start(Executor *executor, const Packet *packet)
{
    switch (packet->opcode) {
    case OP_NOP:
    case OP_INDIRECT:
        break;
    case OP_SET_REGISTER:
        return set_register(executor, &packet->set_register);
    case OP_FENCE_WRITE:
        return write_fence(executor, &packet->fence_write);
    case OP_FENCE_WAIT:
        return poll_fence(executor, &packet->fence_wait);
    case OP_INTERRUPT:
        bank_set(executor->registers, CP_INTERRUPT_TAG, packet->interrupt.tag);
        executor_interrupt(executor, IRQ_STATUS_COMMAND);
        break;
    case OP_FLIP:
        return flip(executor, &packet->flip);
    case OP_SET_SURFACE:
        if (packet->set_surface.slot >= SLOT_COUNT) {
            return FAULT_BAD_SLOT;
        }
        executor->state.surfaces[packet->set_surface.slot] =
            packet_bound_surface(&packet->set_surface);
        break;
    case OP_SET_LAYOUT:
        executor->state.surfaces[packet->set_layout.slot].block_bytes =
            packet->set_layout.block_bytes;
        break;
    case OP_SET_COLORS:
        executor->state.colors = packet->set_colors;
        break;
    case OP_SET_MAPPING:
        executor->state.mapping = packet->set_mapping;
        break;
    default:
        return executor->gpu ? start_drawing(executor, packet)
                             : copy_packet_start(executor->copier, &executor->state, packet,
                                                 (Callback){finish_done, executor});
    }
    return finish(executor, OUTCOME_DONE);
}

void executor_init(Executor *executor)
{
    fence_unit_init(&executor->fences, executor->fabric,
                    (uint32_t)IRQ_STATUS_FENCE << IRQ_BITS_PER_NODE * executor->node,
                    (Callback){finish_done, executor});
    transfer_init(&executor->poll, &executor->fabric->memory, CLIENT_COMMAND,
                  (Callback){fence_polled, executor});
}

void executor_yield(Executor *executor)
{
    if (executor->working) {
        render_engine_yield(&executor->gpu->render);
    }
}

void executor_abort(Executor *executor)
{
    executor->working = false;
    if (executor->gpu) {
        gpu_abort(executor->gpu);
    } else {
        copy_engine_abort(executor->copier);
    }
    fence_unit_stop_awaiting(&executor->fences);
    transfer_cancel(&executor->poll);
}
