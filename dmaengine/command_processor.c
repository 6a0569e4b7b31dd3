#include "dmaengine/command_processor.h"

static CommandStream *current_stream(CommandProcessor *cp)
{
    return &cp->streams[cp->level];
}

static void emit_engine(CommandProcessor *cp, Engine engine, bool busy)
{
    const EngineRecord record = {engine, cp->executor.node, busy,
                                 engine == ENGINE_BLIT &&
                                     bank_get(&cp->registers, CP_BLIT_CLIENT) != 0,
                                 busy && engine != ENGINE_COMMAND ? &cp->packet : NULL};
    sim_emit(&cp->fabric->sim, (ProbeEvent){PROBE_ENGINE, .engine = &record});
}

static void set_status(CommandProcessor *cp, uint32_t status)
{
    if (sim_wants_detail(&cp->fabric->sim) &&
        (status ^ bank_get(&cp->registers, CP_STATUS)) & CP_STATUS_BUSY) {
        emit_engine(cp, ENGINE_COMMAND, status & CP_STATUS_BUSY);
    }
    bank_set(&cp->registers, CP_STATUS, status);
}

/* Returns ENGINE_COMMAND if the current packet needs no other engine. */
static Engine engine_for_packet(const CommandProcessor *cp)
{
    const Opcode opcode = cp->packet.opcode;
    if (opcode == OP_WORK) {
        return ENGINE_RENDER;
    }
    if (opcode < OP_TRANSFER || packet_info(opcode)->role == PACKET_STATE) {
        return ENGINE_COMMAND;
    }
    return cp->executor.copier ? ENGINE_COPY : opcode >= OP_DEPTH_COPY ? ENGINE_DEPTH : ENGINE_BLIT;
}

static void emit_packet(CommandProcessor *cp)
{
    const CommandStream *stream = current_stream(cp);
    const PacketRecord record = {&cp->packet, stream->base + UINT64_C(4) * stream->position,
                                 cp->executor.node};
    sim_emit(&cp->fabric->sim, (ProbeEvent){PROBE_PACKET, .packet = &record});
    cp->busy_engine = engine_for_packet(cp);
    if (cp->busy_engine != ENGINE_COMMAND) {
        emit_engine(cp, cp->busy_engine, true);
    }
}

static void emit_packet_end(CommandProcessor *cp)
{
    if (cp->busy_engine != ENGINE_COMMAND) {
        emit_engine(cp, cp->busy_engine, false);
        cp->busy_engine = ENGINE_COMMAND;
    }
}

static void wake(CommandProcessor *cp)
{
    if (bank_get(&cp->registers, CP_STATUS) == 0) {
        set_status(cp, CP_STATUS_BUSY);
        timer_arm_after(&cp->step, cp->decode_ps);
    }
}

/* Goes idle with an empty ring. */
static void discard_ring(CommandProcessor *cp)
{
    RegisterBank *registers = &cp->registers;
    const uint32_t write_index = bank_get(registers, CP_RING_WRITE);
    stream_open(&cp->streams[0], bank_get64(registers, CP_RING_BASE_LO),
                bank_get(registers, CP_RING_DWORDS), write_index, 0);
    bank_set(registers, CP_RING_READ, write_index);
    set_status(cp, 0);
    timer_cancel(&cp->yield);
    cp->level = 0;
    cp->preempt_requested = cp->stepped = false;
    cp->executor.work = (WorkProgress){0};
}

static void reset(CommandProcessor *cp)
{
    executor_abort(&cp->executor);
    emit_packet_end(cp);
    transfer_cancel(&cp->fetch);
    timer_cancel(&cp->step);
    bank_set(&cp->registers, CP_FAULT_CODE, FAULT_NONE);
    discard_ring(cp);
}

static void raise_fault(CommandProcessor *cp, Fault fault)
{
    const CommandStream *stream = current_stream(cp);
    emit_packet_end(cp);
    set_status(cp, CP_STATUS_HALTED);
    bank_set(&cp->registers, CP_FAULT_CODE, fault);
    bank_set64(&cp->registers, CP_FAULT_BUFFER_LO, stream->base);
    bank_set(&cp->registers, CP_FAULT_OFFSET, 4 * stream->position);
    cp->fabric->counters.faults++;
    executor_interrupt(&cp->executor, IRQ_STATUS_FAULT);
}

static void complete_preemption(CommandProcessor *cp)
{
    bank_set(&cp->registers, CP_RESUME_ACTIONS, cp->actions_done);
    bank_set(&cp->registers, CP_RESUME_ROW, cp->executor.work.rows);
    bank_set(&cp->registers, CP_RESUME_NS, cp->executor.work.elapsed_ns);
    discard_ring(cp);
    cp->fabric->counters.preemptions++;
    /* The driver did not ask for this preemption and may be filling the ring, so halt. */
    if (bank_get(&cp->registers, CP_SINGLE_STEP)) {
        set_status(cp, CP_STATUS_HALTED);
    }
    executor_interrupt(&cp->executor, IRQ_STATUS_PREEMPTED);
}

static bool is_buffer(const CommandProcessor *cp, uint64_t address, uint32_t dwords)
{
    return address % 4 == 0 && memory_map(&cp->fabric->memory, address, UINT64_C(4) * dwords);
}

static void consume_packet(CommandProcessor *cp)
{
    stream_consume(current_stream(cp), packet_info(cp->packet.opcode)->dwords);
    bank_set(&cp->registers, CP_RING_READ, cp->streams[0].position);
    cp->fabric->counters.packets++;
    count_engine_time(&cp->fabric->sim, ENGINE_COMMAND, cp->decode_ps, cp->decode_ps);
    timer_arm_after(&cp->step, cp->decode_ps);
}

static bool is_action(const Packet *packet)
{
    return packet_info(packet->opcode)->role == PACKET_ACTION;
}

static void packet_finished(void *context, PacketOutcome outcome)
{
    CommandProcessor *cp = context;
    emit_packet_end(cp);
    cp->stepped |=
        cp->level > 0 && is_action(&cp->packet) && bank_get(&cp->registers, CP_SINGLE_STEP);
    if (outcome != OUTCOME_DONE) {
        const double wait_us =
            outcome == OUTCOME_RETRY ? cp->fabric->sim.settings.command_poll_us : 0;
        timer_arm_after(&cp->step, to_ps(wait_us, PS_PER_US));
        return;
    }
    if (is_action(&cp->packet)) {
        cp->actions_done = ++cp->actions_seen;
        cp->executor.work = (WorkProgress){0};
    }
    consume_packet(cp);
}

static Fault call_buffer(CommandProcessor *cp, const IndirectPacket *call)
{
    if (cp->level + 1 == CP_LEVELS) {
        return FAULT_TOO_DEEP;
    }
    if (!is_buffer(cp, call->address, call->dwords)) {
        return FAULT_BAD_ADDRESS;
    }
    if (cp->level == 0) {
        /* One context must not draw on another's surfaces. */
        cp->executor.state = (DrawState){0};
        cp->executor.work = (WorkProgress){call->resume_row, call->resume_ns};
        cp->actions_done = call->resume_actions;
        cp->actions_seen = 0;
        cp->first_dword = call->first_dword;
        cp->buffer_begun = false;
    }
    consume_packet(cp);
    stream_open(&cp->streams[++cp->level], call->address, call->dwords, 0, call->dwords);
    return FAULT_NONE;
}

static Fault run_packet(CommandProcessor *cp)
{
    cp->buffer_begun = true;
    if (cp->level == 1 && current_stream(cp)->position < cp->first_dword &&
        (is_action(&cp->packet) || cp->packet.opcode == OP_INDIRECT)) {
        consume_packet(cp);
        return FAULT_NONE;
    }
    if (cp->level > 0 && is_action(&cp->packet) && cp->actions_seen < cp->actions_done) {
        cp->actions_seen++;
        consume_packet(cp);
        return FAULT_NONE;
    }
    if (sim_wants_detail(&cp->fabric->sim)) {
        emit_packet(cp);
    }
    return cp->packet.opcode == OP_INDIRECT ? call_buffer(cp, &cp->packet.indirect)
                                            : executor_start(&cp->executor, &cp->packet);
}

static void fetch_arrived(void *context)
{
    CommandProcessor *cp = context;
    Sim *sim = &cp->fabric->sim;
    count_engine_time(sim, ENGINE_COMMAND, sim_now_ps(sim) - cp->fetch_began_ps, 0);
    current_stream(cp)->fetched_bytes += cp->fetching_bytes;
    timer_arm_after(&cp->step, 0);
}

/*
 * With no whole packet fetched, this fetches more, or goes idle at the end of the ring. A single
 * step does not preempt there, because the driver would take its resume point for the next
 * buffer's.
 */
static Fault fetch_more(CommandProcessor *cp)
{
    MemoryRun range;
    uint8_t *into =
        stream_plan_fetch(current_stream(cp), cp->fabric->sim.settings.command_fetch_bytes, &range);
    if (into) {
        cp->fetching_bytes = range.bytes;
        cp->fetch_began_ps = sim_now_ps(&cp->fabric->sim);
        transfer_start(&cp->fetch, range, into);
    } else if (cp->level > 0) {
        return FAULT_TRUNCATED;
    } else if (cp->preempt_requested) {
        complete_preemption(cp);
    } else {
        set_status(cp, 0);
    }
    return FAULT_NONE;
}

static bool read_doorbell(CommandProcessor *cp)
{
    CommandStream *ring = &cp->streams[0];
    const uint64_t write_index = bank_get(&cp->registers, CP_RING_WRITE);
    if (write_index >= ring->size_dwords || !is_buffer(cp, ring->base, ring->size_dwords)) {
        return false;
    }
    ring->position %= ring->size_dwords;
    ring->left_dwords =
        (uint32_t)((write_index + ring->size_dwords - ring->position) % ring->size_dwords);
    return true;
}

static bool must_preempt(const CommandProcessor *cp)
{
    return (cp->preempt_requested || cp->stepped) &&
           !(cp->buffer_begun && bank_get(&cp->registers, CP_GRAIN) & CP_GRAIN_WHOLE_BUFFERS);
}

static Fault apply_injected_fault(CommandProcessor *cp)
{
    const uint32_t injected = bank_get(&cp->registers, CP_INJECT);
    bank_set(&cp->registers, CP_INJECT, 0);
    bank_set_bits(&cp->registers, CP_STATUS, CP_STATUS_WEDGED, injected & CP_INJECT_WEDGE);
    return injected == CP_INJECT_CORRUPT ? FAULT_BAD_OPCODE : FAULT_NONE;
}

static Fault advance(CommandProcessor *cp)
{
    static const Fault decode_faults[] = {
        [DECODE_BAD_OPCODE] = FAULT_BAD_OPCODE,
        [DECODE_BAD_LENGTH] = FAULT_BAD_LENGTH,
        [DECODE_RESERVED_BITS] = FAULT_RESERVED_BITS,
    };
    while (cp->level > 0 && current_stream(cp)->left_dwords == 0) {
        cp->level--;
    }
    /* The ring's own packets, the fences, belong with the buffer before them and are not cut off.
     */
    if (cp->level > 0 && must_preempt(cp)) {
        complete_preemption(cp);
        return FAULT_NONE;
    }
    if (cp->level == 0 && !read_doorbell(cp)) {
        return FAULT_BAD_RING;
    }
    const DecodeResult decoded = stream_peek(current_stream(cp), &cp->packet);
    if (decoded == DECODE_TRUNCATED) {
        return fetch_more(cp);
    }
    if (cp->level > 0 && bank_get(&cp->registers, CP_INJECT) &&
        !bank_get(&cp->registers, CP_BLIT_CLIENT)) {
        return apply_injected_fault(cp);
    }
    return decoded == DECODE_OK ? run_packet(cp) : decode_faults[decoded];
}

static void step(void *context)
{
    const Fault fault = advance(context);
    if (fault != FAULT_NONE) {
        raise_fault(context, fault);
    }
}

static void yield_work(void *context)
{
    CommandProcessor *cp = context;
    executor_yield(&cp->executor);
}

/* Work that is in the pipeline has to drain, so it goes on for a while after the request. */
static void begin_yield(CommandProcessor *cp)
{
    const Sim *sim = &cp->fabric->sim;
    const uint64_t drain_ps = to_ps(sim->settings.driver_preemption_latency_us, PS_PER_US);
    if (drain_ps > 0) {
        timer_arm_by(&cp->yield, sim_now_ps(sim) + drain_ps);
    } else {
        yield_work(cp);
    }
}

static void register_written(void *context, uint32_t offset, uint32_t value)
{
    CommandProcessor *cp = context;
    (void)value;
    switch (offset) {
    case CP_RING_DWORDS:
        bank_set(&cp->registers, CP_RING_WRITE, 0);
        reset(cp);
        break;
    case CP_RESET:
        if (!(bank_get(&cp->registers, CP_STATUS) & CP_STATUS_WEDGED)) {
            reset(cp);
        }
        break;
    case CP_ADAPTER_RESET:
        reset(cp);
        break;
    case CP_PREEMPT:
        cp->preempt_requested = true;
        if (cp->level > 0 && !bank_get(&cp->registers, CP_GRAIN)) {
            begin_yield(cp);
        }
        wake(cp);
        break;
    case CP_RING_WRITE:
        wake(cp);
        break;
    default:
        break;
    }
}

void command_processor_init(CommandProcessor *cp, Fabric *fabric, Gpu *gpu, CopyEngine *copier)
{
    const Settings *settings = &fabric->sim.settings;
    *cp = (CommandProcessor){
        .fabric = fabric,
        .executor = {fabric, gpu ? NODE_GRAPHICS : NODE_COPY, gpu, copier, &cp->registers,
                     packet_finished, .context = cp},
        .decode_ps =
            clock_edge_ps(clock_at_mhz(settings->gpu_clock_mhz), settings->command_packet_cycles),
    };
    executor_init(&cp->executor);
    timer_init(&cp->step, &fabric->sim, step, cp);
    timer_init(&cp->yield, &fabric->sim, yield_work, cp);
    transfer_init(&cp->fetch, &fabric->memory, CLIENT_COMMAND, (Callback){fetch_arrived, cp});
    register_bus_map(&fabric->bus, &cp->registers, &cp_register_table, cp->executor.node,
                     (RegisterHooks){.written = register_written, .context = cp});
}
