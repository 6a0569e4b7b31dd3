#include "tests/support/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/endian.h"
#include "tests/support/settings.h"

static void keep_scanout(void *context, const ProbeEvent *event)
{
    Rig *rig = context;
    if (event->type == PROBE_SCANOUT) {
        rig->scanout = *event->scanout;
        rig->scanout_ps = event->time_ps;
    }
}

Rig *rig_create(const char *assignments, bool has_pixels)
{
    /* Blocks are tested against closed forms, with no interconnect between them and DRAM. */
    Settings settings = settings_under_trace();
    Error error;
    assign_settings(&settings, "", assignments);
    Rig *rig = calloc(1, sizeof *rig);
    REQUIRE(rig && timebase_init(&rig->time, &error));
    probe_bus_init(&rig->probes);
    REQUIRE(fabric_init(&rig->fabric,
                        &(Sim){&rig->time, &rig->probes, settings, .has_pixels = has_pixels}, 0,
                        &error));
    gpu_init(&rig->gpu, &rig->fabric.memory);
    command_processor_init(&rig->cp, &rig->fabric, &rig->gpu, NULL);
    copy_engine_init(&rig->copier, &rig->fabric.memory);
    command_processor_init(&rig->copy_cp, &rig->fabric, NULL, &rig->copier);
    head_init(&rig->head, &rig->fabric, 0);
    rig->probe = (Probe){.receive = keep_scanout, .context = rig};
    probe_attach(rig->fabric.sim.probes, &rig->probe);
    register_write64(&rig->fabric.bus, CP_BASE + CP_RING_BASE_LO, RIG_RING);
    rig_write(rig, CP_BASE + CP_RING_DWORDS, RIG_RING_DWORDS);
    return rig;
}

void rig_destroy(Rig *rig)
{
    head_fini(&rig->head);
    fabric_fini(&rig->fabric);
    timebase_fini(&rig->time);
    free(rig);
}

uint64_t rig_now_ps(const Rig *rig)
{
    return sim_now_ps(&rig->fabric.sim);
}

void rig_run_to(Rig *rig, uint64_t time_ps)
{
    Error error;
    REQUIRE(timebase_run(rig->fabric.sim.time, time_ps, &error));
}

void rig_run_for(Rig *rig, uint64_t span_ps)
{
    rig_run_to(rig, rig_now_ps(rig) + span_ps);
}

static bool is_at_rest(void *context)
{
    return !(rig_read(context, CP_BASE + CP_STATUS) & CP_STATUS_BUSY);
}

uint64_t rig_drain(Rig *rig)
{
    const uint64_t start_ps = rig_now_ps(rig);
    Error error;
    REQUIRE(timebase_run_until(rig->fabric.sim.time, (Condition){is_at_rest, rig},
                               start_ps + PS_PER_S, &error));
    REQUIRE(is_at_rest(rig));
    return rig_now_ps(rig) - start_ps;
}

uint32_t rig_read(Rig *rig, uint32_t address)
{
    return register_read(&rig->fabric.bus, address);
}

void rig_write(Rig *rig, uint32_t address, uint32_t value)
{
    REQUIRE(register_write(&rig->fabric.bus, address, value));
}

uint8_t *rig_bytes(Rig *rig, uint64_t address, uint64_t byte_count)
{
    uint8_t *bytes = memory_map_for_processor(&rig->fabric.memory, address, byte_count);
    REQUIRE(bytes);
    return bytes;
}

uint32_t rig_dword(Rig *rig, uint64_t address)
{
    return load_le32(rig_bytes(rig, address, 4));
}

Surface rig_surface(uint64_t offset_bytes, uint32_t width, uint32_t height)
{
    return (Surface){VIDEO_MEMORY_BASE + offset_bytes, 4 * width, width, height,
                     .format = FORMAT_B8G8R8A8};
}

Packet rig_buffer(Rig *rig, uint64_t address, const Packet *packets, size_t count)
{
    uint32_t used_bytes = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t bytes = packet_bytes(packets[i].opcode);
        packet_encode(&packets[i], rig_bytes(rig, address + used_bytes, bytes));
        used_bytes += bytes;
    }
    return PACKET(INDIRECT, indirect, .address = address, .dwords = used_bytes / 4);
}

void rig_submit(Rig *rig, const Packet *packets, size_t count)
{
    const uint32_t ring_dwords = rig_read(rig, CP_BASE + CP_RING_DWORDS);
    uint32_t index = rig_read(rig, CP_BASE + CP_RING_WRITE);
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[PACKET_MAX_BYTES];
        packet_encode(&packets[i], bytes);
        for (uint32_t at = 0; at < packet_bytes(packets[i].opcode); at += 4) {
            memcpy(rig_bytes(rig, RIG_RING + UINT64_C(4) * index, 4), bytes + at, 4);
            index = (index + 1) % ring_dwords;
        }
    }
    rig_write(rig, CP_BASE + CP_RING_WRITE, index);
}

static void write_axis(Rig *rig, uint32_t active_offset, TimingAxis axis)
{
    const uint32_t values[] = {axis.active, axis.front_porch, axis.sync, axis.back_porch};
    for (uint32_t i = 0; i < COUNT_OF(values); i++) {
        rig_write(rig, HEAD_BASE + active_offset + 4 * i, values[i]);
    }
}

void rig_set_mode(Rig *rig, const VideoTiming *timing)
{
    rig_write(rig, HEAD_BASE + HEAD_PIXEL_CLOCK_HZ, low_dword(timing->pixel_clock_hz));
    rig_write(rig, HEAD_BASE + HEAD_PIXEL_CLOCK_HZ_HI, high_dword(timing->pixel_clock_hz));
    write_axis(rig, HEAD_H_ACTIVE, timing->horizontal);
    write_axis(rig, HEAD_V_ACTIVE, timing->vertical);
    rig_write(rig, HEAD_BASE + HEAD_CONTROL, HEAD_CONTROL_ENABLE);
}

void rig_flip(Rig *rig, const Surface *surface, uint32_t id, bool immediate)
{
    const PlaneSetup setup = {.surface = *surface};
    const HeadFlip flip = {.id = id, .planes = 1U << PRIMARY_PLANE, .immediate = immediate};
    REQUIRE(plane_write_setup(register_bus_writer(&rig->fabric.bus), 0, PRIMARY_PLANE, &setup));
    REQUIRE(head_write_flip(register_bus_writer(&rig->fabric.bus), 0, &flip));
}
