/* The hardware without its driver, for tests that play the driver's part. */
#ifndef TESTS_SUPPORT_RIG_H
#define TESTS_SUPPORT_RIG_H

#include "display/head.h"
#include "dmaengine/command_processor.h"
#include "tests/support/harness.h"
#include "tests/support/registers.h"

/* System memory holds the commands, which leaves all of video memory to the test. */
#define RIG_RING SYSTEM_MEMORY_BASE
#define RIG_FENCE (SYSTEM_MEMORY_BASE + 8 * KIB)
#define RIG_BUFFER (SYSTEM_MEMORY_BASE + 16 * KIB)

enum {
    RIG_RING_DWORDS = 1024
};

typedef struct Rig {
    Timebase time;
    ProbeBus probes;
    Fabric fabric;
    Gpu gpu;
    CopyEngine copier;
    CommandProcessor cp, copy_cp;
    Head head;
    Probe probe;
    ScanoutRecord scanout; /* the last refresh */
    uint64_t scanout_ps;
} Rig;

/* `assignments` are "section.key=value", separated by spaces. The ring is ready for use. */
Rig *rig_create(const char *assignments, bool has_pixels);
void rig_destroy(Rig *rig);

uint64_t rig_now_ps(const Rig *rig);
void rig_run_to(Rig *rig, uint64_t time_ps);
void rig_run_for(Rig *rig, uint64_t span_ps);

/* Runs until the command processor is idle or halted, and returns how long that took. */
uint64_t rig_drain(Rig *rig);

uint32_t rig_read(Rig *rig, uint32_t address);
void rig_write(Rig *rig, uint32_t address, uint32_t value);
uint8_t *rig_bytes(Rig *rig, uint64_t address, uint64_t byte_count);
uint32_t rig_dword(Rig *rig, uint64_t address);

/* A B8G8R8A8 surface without padding, at an offset into video memory. */
Surface rig_surface(uint64_t offset_bytes, uint32_t width, uint32_t height);

/* Encodes packets into memory, and returns the INDIRECT that calls them. */
Packet rig_buffer(Rig *rig, uint64_t address, const Packet *packets, size_t count);

/* Appends packets to the ring and rings the doorbell. */
void rig_submit(Rig *rig, const Packet *packets, size_t count);

/* Programs head 0 and enables it. */
void rig_set_mode(Rig *rig, const VideoTiming *timing);
void rig_flip(Rig *rig, const Surface *surface, uint32_t id, bool immediate);

#define PACKET_LIST(...) \
    (const Packet[]){__VA_ARGS__}, sizeof((const Packet[]){__VA_ARGS__}) / sizeof(Packet)
#define PACKET(name, member, ...) ((Packet){OP_##name, .member = {__VA_ARGS__}})

#endif
