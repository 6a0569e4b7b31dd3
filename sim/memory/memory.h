/*
 * Video and system memory, and the arbiter in front of them. Bytes are counted here and nowhere
 * else.
 *
 * A block asks for one run at a time through its port. Memory serves runs in a loop, in order of
 * time and ahead of the simulation's clock, until a timer could interfere; an event for each run
 * would be too slow. So a port's `served` callback takes the present from RunTiming.grant_ps, and
 * reaches other blocks only by arming a timer.
 *
 * Steady jobs are advanced without their runs; see fast_forward.h.
 *
 * System memory lies across a link or, in a unified machine, follows video memory in the same DRAM.
 *
 * The interconnect between a block and DRAM is a fixed delay, which reorders nothing.
 *
 * A run's bytes count as moved at its grant; see pixel_queue.h. The processor's own accesses take
 * no time and are not counted.
 */
#ifndef SIM_MEMORY_MEMORY_H
#define SIM_MEMORY_MEMORY_H

#include "sim/memory/aperture.h"
#include "sim/memory/arbiter.h"
#include "sim/memory/dram.h"
#include "sim/memory/external.h"
#include "sim/memory/fast_forward.h"
#include "sim/memory/link.h"
#include "sim/memory/pixel_queue.h"

/* Notes whether anything writes to a range. */
typedef struct MemoryWatch {
    ListNode link;
    uint64_t begin, end;
    bool written;
} MemoryWatch;

typedef struct MemoryRegion {
    uint64_t base, size_bytes;
    uint8_t *host;
} MemoryRegion;

typedef struct Memory {
    ClientTraffic traffic[CLIENT_COUNT];

    Sim *sim;
    MemoryRegion video, system;
    Aperture aperture;
    Dram dram;
    Link link;
    uint64_t link_from; /* addresses from here on lie across the link */
    ExternalMemory external;
    Arbiter arbiter;
    Requester requesters[CLIENT_COUNT]; /* of the first client that each block works for */
    uint64_t latency_ps;
    bool holds_channel;                     /* until a run's data has come */
    uint64_t stall_from_ps, stall_until_ps; /* the latest stall */
    uint64_t link_bytes;
    bool emits_runs; /* PROBE_DRAM_RUN is emitted; it is too costly to emit with no listener */
    uint64_t last_grant_ps;
    FastForward forward;
    PixelQueue pixels;
    List watches;
    Timer timer;
    bool serving;
} Memory;

bool memory_init(Memory *memory, Sim *sim, Error *error);
void memory_fini(Memory *memory);

/*
 * The host's address for a range, or NULL unless all of it lies in one memory. What video memory
 * holds there is up to date only after pixel_queue_admit().
 */
uint8_t *memory_map(const Memory *memory, uint64_t address, uint64_t bytes);

/* As memory_map(), for a pointer that may be used at any time from now on. */
uint8_t *memory_map_for_processor(Memory *memory, uint64_t address, uint64_t bytes);

/* The address in video or system memory that an aperture address stands for, or any other itself.
 */
uint64_t memory_physical_address(const Memory *memory, uint64_t address);

static inline bool memory_is_external(const Memory *memory, uint64_t address)
{
    return RARELY(memory->external.is_on) &&
           (address >= SYSTEM_MEMORY_BASE ||
            (memory->sim->settings.memory_unified &&
             address - VIDEO_MEMORY_BASE < memory->video.size_bytes));
}

/*
 * Maps aperture pages to system pages `step_bytes` apart. It returns false if either range is
 * misaligned or out of bounds.
 */
bool memory_map_pages(Memory *memory, uint64_t address, uint32_t pages, uint64_t system_address,
                      uint32_t step_bytes);

void memory_add_port(Memory *memory, MemoryPort *port, MemoryClient client, PortServed *served);
void memory_add_watch(Memory *memory, MemoryWatch *watch);

/* Brings the counts and the pixels of advancing jobs up to now. Call it before reading those. */
void memory_catch_up(Memory *memory);

/* Also returns to serving runs. Call it before looking at or changing a job that is under way. */
void memory_interrupt(Memory *memory);

/* Whether a write to the range would be noted. */
bool memory_is_watched(const Memory *memory, uint64_t begin, uint64_t end);

void port_set_client(MemoryPort *port, MemoryClient client);

/* From now until then, DRAM is granted to nobody. Runs that were granted before are finished. */
void memory_stall(Memory *memory, uint64_t until_ps);

/* How much of a span of time the latest stall took. */
static inline uint64_t memory_stalled_ps(const Memory *memory, uint64_t from_ps, uint64_t until_ps)
{
    return earlier_by(MIN(until_ps, memory->stall_until_ps), MAX(from_ps, memory->stall_from_ps));
}

/* The longest run that starts at an address: it ends with its page, or its requester's burst. */
static inline uint32_t port_run_bytes(const MemoryPort *port, uint64_t address,
                                      uint32_t wanted_bytes)
{
    const Memory *memory = port->memory;
    uint32_t page_bytes = dram_page_bytes(&memory->dram);
    if (RARELY(address >= SYSTEM_MEMORY_BASE)) {
        page_bytes =
            address >= memory->link_from ? memory->sim->settings.link_run_bytes : page_bytes;
        page_bytes = address >= APERTURE_BASE ? MIN(page_bytes, PAGE_BYTES) : page_bytes;
    }
    page_bytes = MIN(page_bytes, port->requester->burst_bytes);
    const uint32_t left_bytes = page_bytes - (low_dword(address) & (page_bytes - 1));
    return MIN(wanted_bytes, left_bytes);
}

/* The rest of port_request(), for a run beyond video memory or from outside memory's loop. */
void port_request_anywhere(MemoryPort *port, uint64_t ready_ps);

/* Asks for a run in a range that memory_map() accepts. It is cut to port_run_bytes(). */
static ALWAYS_INLINE void port_request(MemoryPort *port, MemoryRun run)
{
    Memory *memory = port->memory;
    /*
     * The members are copied one by one, because a wide load straight after narrow stores stalls
     * the host.
     */
    port->run.address = run.address;
    port->run.bytes = run.bytes;
    port->run.write = run.write;
    if (RARELY(!memory->serving || run.address >= SYSTEM_MEMORY_BASE || memory->external.is_on)) {
        port_request_anywhere(port, run.ready_ps);
        return;
    }
    port->run.bytes = port_run_bytes(port, run.address, run.bytes);
    port->run.ready_ps = MAX(run.ready_ps, memory->last_grant_ps);
    port->accept_ps = &dram_channel(&memory->dram, run.address - VIDEO_MEMORY_BASE)->accept_ps;
    memory->arbiter.waiting |= port->bit;
}

void port_cancel(MemoryPort *port);

/* The start of DRAM that lies beyond both memories, for traffic that moves no data. */
static inline uint64_t memory_spare_address(const Memory *memory)
{
    return VIDEO_MEMORY_BASE + memory->video.size_bytes + memory->system.size_bytes;
}

/*
 * For a `served` callback: names what held the run's channel longest since a time. That is a
 * client, "refresh", "sleep" or "stall", or "latency" if none held it for as long as an idle
 * channel takes to answer.
 */
const char *port_blame(const MemoryPort *port, uint64_t since_ps);

uint64_t memory_total_bytes(const Memory *memory);

#endif
