/* Drawing through the rig, one packet at a time. */
#ifndef TESTS_GPU_DRAWING_H
#define TESTS_GPU_DRAWING_H

#include "tests/support/rig.h"

static inline Fault try_packet(Rig *rig, Packet packet)
{
    rig_submit(rig, &packet, 1);
    rig_drain(rig);
    return (Fault)rig_read(rig, CP_BASE + CP_FAULT_CODE);
}

/* Returns the time taken by a packet that must not fault. */
static inline uint64_t run(Rig *rig, Packet packet)
{
    const uint64_t start_ps = rig_now_ps(rig);
    CHECK_EQUAL(try_packet(rig, packet), FAULT_NONE);
    return rig_now_ps(rig) - start_ps;
}

static inline void bind_slot(Rig *rig, SurfaceSlot slot, Surface surface)
{
    run(rig, packet_binding(slot, &surface));
}

static inline void bind(Rig *rig, Surface target, Surface source)
{
    bind_slot(rig, SLOT_TARGET, target);
    bind_slot(rig, SLOT_SOURCE, source);
}

static inline Surface surface_in(PixelFormat format, uint64_t offset_bytes, uint32_t width,
                                 uint32_t height)
{
    return (Surface){VIDEO_MEMORY_BASE + offset_bytes, width * format_info(format)->pixel_bytes,
                     width, height, .format = format};
}

static inline uint8_t *surface_bytes(Rig *rig, Surface surface)
{
    return rig_bytes(rig, surface.address, (uint64_t)surface.pitch_bytes * surface.height);
}

static inline uint8_t *randomize(Rig *rig, Surface surface, Random *random)
{
    uint8_t *bytes = surface_bytes(rig, surface);
    random_fill(random, bytes, (size_t)surface.pitch_bytes * surface.height);
    return bytes;
}

#endif
