#include "sim/memory/memory.h"

#include <sys/mman.h>

const ClientInfo memory_clients[CLIENT_COUNT] = {
#define X(id, name, priority, meaning) {name, priority, meaning},
    MEMORY_CLIENTS(X)
#undef X
};

/* The host backs only the pages that get used, so a large simulated memory is free. */
static bool region_init(MemoryRegion *region, uint64_t base, uint32_t size_mib, Error *error)
{
    const uint64_t size_bytes = size_mib * MIB;
    void *host = size_bytes > SIZE_MAX / 2
                     ? MAP_FAILED
                     : mmap(NULL, (size_t)size_bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (host == MAP_FAILED) {
        return FAIL(error,
                    "the host cannot reserve %u MiB of simulated memory; lower "
                    "memory.video_mib or memory.system_mib",
                    size_mib);
    }
    *region = (MemoryRegion){base, size_bytes, host};
    return true;
}

static void region_fini(MemoryRegion *region)
{
    if (region->host) {
        munmap(region->host, (size_t)region->size_bytes);
    }
}

uint8_t *memory_map(const Memory *memory, uint64_t address, uint64_t bytes)
{
    const MemoryRegion *region = address >= SYSTEM_MEMORY_BASE ? &memory->system : &memory->video;
    const uint64_t offset = address - region->base;
    const bool inside = offset < region->size_bytes && bytes <= region->size_bytes - offset;
    return inside ? region->host + offset : NULL;
}

static bool arbiter_prefers(const Memory *memory, const MemoryPort *port, const MemoryPort *other)
{
    const int lead = memory_clients[port->client].priority - memory_clients[other->client].priority;
    if (memory->sim->settings.arbiter_policy == ARBITER_PRIORITY && lead != 0) {
        return lead > 0;
    }
    return port->last_grant < other->last_grant;
}

/* Runs that wait for one channel all get their chance at the same instant, when it frees. */
static MemoryPort *next_to_grant(const Memory *memory, uint64_t *grant_ps)
{
    MemoryPort *next = NULL;
    uint64_t next_ps = NEVER_PS;
    for (uint32_t rest = memory->waiting; rest; rest &= rest - 1) {
        MemoryPort *port = memory->ports[__builtin_ctz(rest)];
        const uint64_t chance_ps = MAX(port->run.ready_ps, *port->accept_ps);
        if (!next || chance_ps < next_ps ||
            (chance_ps == next_ps && arbiter_prefers(memory, port, next))) {
            next = port;
            next_ps = chance_ps;
        }
    }
    *grant_ps = next_ps;
    return next;
}

static void account(Memory *memory, MemoryClient client, const MemoryRun *run)
{
    if (!run->write) {
        memory->traffic[client].read_bytes += run->bytes;
        return;
    }
    memory->traffic[client].write_bytes += run->bytes;
    LIST_FOR_EACH(MemoryWatch, watch, &memory->watches, link) {
        watch->written |= run->address < watch->end && run->address + run->bytes > watch->begin;
    }
}

static void grant(Memory *memory, MemoryPort *port, uint64_t grant_ps)
{
    const MemoryRun *run = &port->run;
    const RunTiming timing = run->address >= SYSTEM_MEMORY_BASE
                                 ? link_serve(&memory->link, run->bytes, grant_ps)
                                 : dram_serve(&memory->dram, run->address - VIDEO_MEMORY_BASE,
                                              run->bytes, run->write, grant_ps);
    account(memory, port->client, run);
    memory->waiting &= ~port->bit;
    memory->last_grant_ps = grant_ps;
    port->last_grant = ++memory->grants;
    port->served(port, &timing);
}

static void serve_until_horizon(void *context)
{
    Memory *memory = context;
    uint64_t grant_ps = 0;
    memory->serving = true;
    for (MemoryPort *port; (port = next_to_grant(memory, &grant_ps));) {
        if (grant_ps >= sim_horizon_ps(memory->sim)) {
            timer_arm(&memory->timer, grant_ps);
            break;
        }
        grant(memory, port, grant_ps);
    }
    memory->serving = false;
}

bool memory_init(Memory *memory, Sim *sim, Error *error)
{
    const Settings *settings = &sim->settings;
    *memory = (Memory){.sim = sim, .link = link_from_settings(settings)};
    list_init(&memory->watches);
    timer_init(&memory->timer, sim, serve_until_horizon, memory);
    if (!region_init(&memory->video, VIDEO_MEMORY_BASE, settings->memory_video_mib, error) ||
        !region_init(&memory->system, SYSTEM_MEMORY_BASE, settings->memory_system_mib, error) ||
        !dram_init(&memory->dram, settings, error)) {
        memory_fini(memory);
        return false;
    }
    return true;
}

void memory_fini(Memory *memory)
{
    dram_fini(&memory->dram);
    region_fini(&memory->system);
    region_fini(&memory->video);
}

void memory_add_port(Memory *memory, MemoryPort *port, MemoryClient client, PortServed *served)
{
    *port = (MemoryPort){.memory = memory, .served = served, .client = client};
    if (memory->port_count == MEMORY_MAX_PORTS) {
        sim_fail(memory->sim, &(Error){"the machine has more blocks than memory has ports"});
        return;
    }
    port->bit = UINT32_C(1) << memory->port_count;
    memory->ports[memory->port_count++] = port;
}

void memory_add_watch(Memory *memory, MemoryWatch *watch)
{
    list_append(&memory->watches, &watch->link);
}

void port_request(MemoryPort *port, MemoryRun run)
{
    Memory *memory = port->memory;
    const uint64_t now_ps = memory->serving ? memory->last_grant_ps : memory->sim->now_ps;
    run.bytes = memory_run_bytes(memory, run.address, run.bytes);
    run.ready_ps = MAX(run.ready_ps, now_ps);
    port->run = run;
    port->accept_ps =
        run.address >= SYSTEM_MEMORY_BASE
            ? &memory->link.accept_ps
            : &dram_channel(&memory->dram, run.address - VIDEO_MEMORY_BASE)->accept_ps;
    memory->waiting |= port->bit;
    if (!memory->serving) {
        timer_arm_by(&memory->timer, run.ready_ps);
    }
}

void port_cancel(MemoryPort *port)
{
    port->memory->waiting &= ~port->bit;
}

uint64_t memory_total_bytes(const Memory *memory)
{
    uint64_t total_bytes = 0;
    for (size_t i = 0; i < CLIENT_COUNT; i++) {
        total_bytes += memory->traffic[i].read_bytes + memory->traffic[i].write_bytes;
    }
    return total_bytes;
}
