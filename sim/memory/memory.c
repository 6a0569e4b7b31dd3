#include "sim/memory/memory.h"

#include <sys/mman.h>

#include "sim/util/huge_pages.h"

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

/* The start keeps small pages, so that a small run does not pay for clearing a huge one. */
static void region_prefer_huge_pages(const MemoryRegion *region)
{
    const size_t start_bytes = (size_t)MIN(region->size_bytes, HUGE_PAGE_BYTES);
    prefer_huge_pages(region->host + start_bytes, (size_t)region->size_bytes - start_bytes);
}

static void region_fini(MemoryRegion *region)
{
    if (region->host) {
        munmap(region->host, (size_t)region->size_bytes);
    }
}

/* Translates an aperture address. An unmapped one gives 0, which is in no memory. */
static uint64_t physical_address(const Memory *memory, uint64_t address, uint64_t bytes)
{
    if (address < APERTURE_BASE) {
        return address;
    }
    const uint64_t offset = aperture_translate(&memory->aperture, address - APERTURE_BASE, bytes);
    return offset == NO_SYSTEM_OFFSET ? 0 : SYSTEM_MEMORY_BASE + offset;
}

bool memory_map_pages(Memory *memory, uint64_t address, uint32_t pages, uint64_t system_address,
                      uint32_t step_bytes)
{
    const uint64_t span_bytes = step_bytes ? (uint64_t)pages * step_bytes : PAGE_BYTES;
    return (address | system_address) % PAGE_BYTES == 0 && address >= APERTURE_BASE &&
           system_address >= SYSTEM_MEMORY_BASE && system_address < APERTURE_BASE &&
           memory_map(memory, system_address, span_bytes) &&
           aperture_set(&memory->aperture, (address - APERTURE_BASE) / PAGE_BYTES, pages,
                        low_dword((system_address - SYSTEM_MEMORY_BASE) / PAGE_BYTES),
                        step_bytes / PAGE_BYTES);
}

uint8_t *memory_map(const Memory *memory, uint64_t address, uint64_t bytes)
{
    address = physical_address(memory, address, bytes);
    const MemoryRegion *region = address >= SYSTEM_MEMORY_BASE ? &memory->system : &memory->video;
    const uint64_t offset = address - region->base;
    const bool inside = offset < region->size_bytes && bytes <= region->size_bytes - offset;
    return inside ? region->host + offset : NULL;
}

uint8_t *memory_map_for_processor(Memory *memory, uint64_t address, uint64_t bytes)
{
    uint8_t *host = memory_map(memory, address, bytes);
    if (host && bytes > 0) {
        pixel_queue_expose(&memory->pixels, (AddressRange){address, address + bytes});
    }
    return host;
}

static NEVER_INLINE uint64_t system_offset(const Memory *memory, uint64_t address)
{
    return MAX(physical_address(memory, address, 1), SYSTEM_MEMORY_BASE) - SYSTEM_MEMORY_BASE;
}

uint64_t memory_physical_address(const Memory *memory, uint64_t address)
{
    return address >= SYSTEM_MEMORY_BASE ? SYSTEM_MEMORY_BASE + system_offset(memory, address)
                                         : address;
}

static uint64_t dram_address(const Memory *memory, uint64_t address)
{
    return RARELY(address >= SYSTEM_MEMORY_BASE)
               ? memory->video.size_bytes + system_offset(memory, address)
               : address - VIDEO_MEMORY_BASE;
}

static void account(Memory *memory, const MemoryPort *port, const RunTiming *timing)
{
    const MemoryRun *run = &port->run;
    ClientTraffic *traffic = &memory->traffic[port->client];
    const uint64_t wait_ps = timing->first_data_ps - run->ready_ps;
    traffic->runs++;
    traffic->wait_ps += wait_ps;
    traffic->worst_wait_ps = MAX(traffic->worst_wait_ps, wait_ps);
    if (!run->write) {
        traffic->read_bytes += run->bytes;
        return;
    }
    traffic->write_bytes += run->bytes;
    LIST_FOR_EACH(MemoryWatch, watch, &memory->watches, link) {
        watch->written |= run->address < watch->end && run->address + run->bytes > watch->begin;
    }
}

static RunTiming serve(Memory *memory, const MemoryPort *port, uint64_t grant_ps)
{
    const MemoryRun *run = &port->run;
    if (memory_is_external(memory, run->address)) {
        return external_serve(memory, grant_ps);
    }
    if (run->address >= memory->link_from) {
        memory->link_bytes += run->bytes;
        return link_serve(&memory->link, run->bytes, grant_ps);
    }
    const uint64_t address = dram_address(memory, run->address);
    if (RARELY(memory->emits_runs)) {
        const DramRunRecord record = {address, grant_ps, run->bytes, run->write};
        sim_emit(memory->sim, (ProbeEvent){PROBE_DRAM_RUN, .dram_run = &record});
    }
    Dram *dram = &memory->dram;
    DramChannel *channel = dram_channel(dram, address);
    const uint64_t asleep_ps = controller_wake(&dram->sleep, &dram->device.sleep, grant_ps);
    RunTiming timing =
        dram_channel_serve(channel, address, run->bytes, run->write, grant_ps + asleep_ps);
    const uint64_t idle_ps = MAX(timing.done_ps, channel->banks.idle_ps);
    dram->sleep.idle_from_ps = MAX(dram->sleep.idle_from_ps, idle_ps);
    timing.grant_ps = grant_ps;
    timing.wake_ps += asleep_ps;
    arbiter_note_busy(&memory->arbiter, port->client, idle_ps - grant_ps - timing.wake_ps);
    timing.first_data_ps += memory->latency_ps;
    timing.done_ps += memory->latency_ps;
    if (RARELY(memory->holds_channel)) {
        channel->accept_ps = timing.done_ps;
    }
    return timing;
}

static void resize(MemoryPort *port, uint64_t grant_ps)
{
    MemoryRun *run = &port->run;
    if (port->resize_at_grant && grant_ps > run->ready_ps) {
        run->bytes = port_run_bytes(port, run->address, port->resize_at_grant(port, grant_ps));
    }
}

static void grant(Memory *memory, MemoryPort *port, uint64_t grant_ps)
{
    memory->arbiter.waiting &= ~port->bit;
    const RunTiming timing = serve(memory, port, grant_ps);
    account(memory, port, &timing);
    requester_note_run(port->requester, timing.done_ps);
    arbiter_note_grant(&memory->arbiter, port, &timing);
    memory->last_grant_ps = grant_ps;
    port->served(port, &timing);
}

/* Does the next thing that is due. If a timer could interfere, it waits for that and returns false.
 */
static bool take_step(Memory *memory)
{
    FastForward *forward = &memory->forward;
    uint64_t due_ps = RARELY(forward->advancing) ? fast_forward_due_ps(memory) : NEVER_PS;
    MemoryPort *port = RARELY(forward->advancing) ? NULL : arbiter_next(&memory->arbiter, &due_ps);
    if (due_ps >= sim_horizon_ps(memory->sim)) {
        if (due_ps != NEVER_PS) {
            timer_arm(&memory->timer, due_ps);
        }
        return false;
    }
    if (!port) {
        (due_ps < forward->until_ps ? fast_forward_catch_up : fast_forward_stop)(memory, due_ps);
        return true;
    }
    resize(port, due_ps);
    if (memory_is_external(memory, port->run.address) &&
        !external_has_fetched(memory, port, due_ps)) {
        return false;
    }
    forward->served_ports |= port->bit;
    grant(memory, port, due_ps);
    if (RARELY(--forward->grants_left == 0)) {
        fast_forward_inspect(memory);
    }
    return memory->external.posted.operation == EXTERNAL_NONE;
}

static FLATTEN void serve_until_horizon(void *context)
{
    Memory *memory = context;
    memory->serving = true;
    while (take_step(memory)) {
    }
    memory->serving = false;
}

void memory_catch_up(Memory *memory)
{
    if (!memory->serving) {
        memory->serving = true;
        fast_forward_catch_up(memory, sim_now_ps(memory->sim));
        memory->serving = false;
    }
}

void memory_interrupt(Memory *memory)
{
    if (memory->serving) {
        return;
    }
    if (memory->forward.advancing) {
        timer_arm(&memory->timer, sim_now_ps(memory->sim));
    }
    memory->serving = true;
    fast_forward_stop(memory, sim_now_ps(memory->sim));
    memory->serving = false;
}

bool memory_is_watched(const Memory *memory, uint64_t begin, uint64_t end)
{
    bool is_watched = false;
    LIST_FOR_EACH(MemoryWatch, watch, &memory->watches, link) {
        is_watched |= begin < watch->end && end > watch->begin;
    }
    return is_watched;
}

static void describe_requesters(Requester *requesters, const Settings *s)
{
    const uint32_t limits[CLIENT_COUNT][2] = {
        [CLIENT_BLIT] = {s->blit_burst_bytes, s->blit_outstanding},
        [CLIENT_RENDER] = {s->render_burst_bytes, s->render_outstanding},
        [CLIENT_DEPTH] = {s->depth_burst_bytes, s->depth_outstanding},
        [CLIENT_SCANOUT] = {s->display_burst_bytes, s->display_outstanding},
        [CLIENT_PAGING] = {s->copy_burst_bytes, s->copy_outstanding},
        /* These two size their own requests. */
        [CLIENT_COMMAND] = {low_dword(MIB), s->command_outstanding},
        [CLIENT_BACKGROUND] = {low_dword(MIB), s->background_outstanding},
    };
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        requesters[client].burst_bytes = limits[client][0];
        requesters[client].outstanding = limits[client][1];
    }
}

bool memory_init(Memory *memory, Sim *sim, Error *error)
{
    const Settings *settings = &sim->settings;
    *memory = (Memory){
        .sim = sim,
        .link = link_from_settings(settings),
        .link_from = settings->memory_unified ? UINT64_MAX : SYSTEM_MEMORY_BASE,
        .arbiter.policy = (ArbiterPolicy)settings->arbiter_policy,
        .latency_ps = to_ps(settings->memory_latency_ns, PS_PER_NS),
        .holds_channel = !settings->memory_split_transactions,
    };
    describe_requesters(memory->requesters, settings);
    pixel_queue_init(&memory->pixels, sim);
    list_init(&memory->watches);
    timer_init(&memory->timer, sim, serve_until_horizon, memory);
    if (!region_init(&memory->video, VIDEO_MEMORY_BASE, settings->memory_video_mib, error) ||
        !region_init(&memory->system, SYSTEM_MEMORY_BASE, settings->memory_system_mib, error) ||
        !(aperture_init(&memory->aperture, settings->memory_aperture_mib) ||
          FAIL_NO_MEMORY(error)) ||
        !(fast_forward_init(&memory->forward, settings) || FAIL_NO_MEMORY(error)) ||
        !dram_init(&memory->dram, settings, error)) {
        memory_fini(memory);
        return false;
    }
    if (sim->has_pixels) {
        region_prefer_huge_pages(&memory->video);
        region_prefer_huge_pages(&memory->system);
    }
    return true;
}

void memory_fini(Memory *memory)
{
    pixel_queue_fini(&memory->pixels);
    fast_forward_fini(&memory->forward);
    dram_fini(&memory->dram);
    aperture_fini(&memory->aperture);
    region_fini(&memory->system);
    region_fini(&memory->video);
}

void memory_stall(Memory *memory, uint64_t until_ps)
{
    const uint64_t now_ps = sim_now_ps(memory->sim);
    memory_interrupt(memory);
    memory->stall_from_ps = now_ps > memory->stall_until_ps ? now_ps : memory->stall_from_ps;
    memory->stall_until_ps = until_ps;
    for (uint32_t i = 0; i < memory->dram.device.channels; i++) {
        DramChannel *channel = &memory->dram.channels[i];
        channel->accept_ps = MAX(channel->accept_ps, until_ps);
    }
}

void port_set_client(MemoryPort *port, MemoryClient client)
{
    const MemoryClient first = client == CLIENT_COMPOSITOR ? CLIENT_BLIT
                               : client == CLIENT_COPY     ? CLIENT_PAGING
                               : client == CLIENT_DECODER  ? CLIENT_RENDER
                                                           : client;
    port->client = client;
    port->requester = &port->memory->requesters[first];
}

void memory_add_port(Memory *memory, MemoryPort *port, MemoryClient client, PortServed *served)
{
    Arbiter *arbiter = &memory->arbiter;
    *port = (MemoryPort){memory, served, .urgent_ps = NEVER_PS};
    port_set_client(port, client);
    if (arbiter->port_count == ARBITER_MAX_PORTS) {
        timebase_fail(memory->sim->time,
                      &(Error){"the machine has more blocks than memory has ports"});
        return;
    }
    port->bit = UINT64_C(1) << arbiter->port_count;
    arbiter->ports[arbiter->port_count++] = port;
}

void memory_add_watch(Memory *memory, MemoryWatch *watch)
{
    list_append(&memory->watches, &watch->link);
}

void port_request_anywhere(MemoryPort *port, uint64_t ready_ps)
{
    Memory *memory = port->memory;
    MemoryRun *run = &port->run;
    memory_interrupt(memory);
    const uint64_t now_ps = memory->serving ? memory->last_grant_ps : sim_now_ps(memory->sim);
    run->bytes = port_run_bytes(port, run->address, run->bytes);
    run->ready_ps = MAX(ready_ps, now_ps);
    port->accept_ps =
        memory_is_external(memory, run->address) ? &memory->external.accept_ps
        : run->address >= memory->link_from
            ? &memory->link.accept_ps
            : &dram_channel(&memory->dram, dram_address(memory, run->address))->accept_ps;
    memory->arbiter.waiting |= port->bit;
    if (!memory->serving) {
        timer_arm_by(&memory->timer, run->ready_ps);
    }
}

void port_cancel(MemoryPort *port)
{
    memory_interrupt(port->memory);
    port->memory->arbiter.waiting &= ~port->bit;
}

/* What a read takes on an idle channel whose row is closed. */
static uint64_t dram_latency_ps(const Settings *settings)
{
    const uint32_t cycles =
        settings->dram_trcd_read + settings->dram_cl + settings->dram_burst_cycles;
    return to_ps(cycles * settings->dram_tck_ns, PS_PER_NS);
}

typedef struct Cause {
    const char *name;
    uint64_t held_ps;
} Cause;

const char *port_blame(const MemoryPort *port, uint64_t since_ps)
{
    const Memory *memory = port->memory;
    const Settings *settings = &memory->sim->settings;
    const ChannelHolders holders = arbiter_holders(&memory->arbiter, port, since_ps);
    const bool on_link = port->run.address >= memory->link_from;
    const double gb_s =
        on_link ? settings->link_gb_s : dram_peak_gb_s(settings) / settings->dram_channels;
    const uint64_t latency_ps =
        on_link ? memory->link.latency_ps : memory->latency_ps + dram_latency_ps(settings);
    const Cause causes[] = {{"latency", latency_ps},
                            {"refresh", holders.refresh_ps},
                            {"sleep", holders.wake_ps},
                            {"stall", memory_stalled_ps(memory, since_ps, NEVER_PS)}};
    Cause worst = causes[0];
    for (size_t i = 1; i < COUNT_OF(causes); i++) {
        worst = causes[i].held_ps > worst.held_ps ? causes[i] : worst;
    }
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        /* The port's own run did not delay it. */
        const uint64_t own_bytes = client == port->client ? port->run.bytes : 0;
        const uint64_t bytes = holders.bytes[client] - MIN(own_bytes, holders.bytes[client]);
        const uint64_t held_ps = to_ps((double)bytes / gb_s, PS_PER_NS);
        worst = held_ps > worst.held_ps ? (Cause){memory_clients[client].name, held_ps} : worst;
    }
    return worst.name;
}

uint64_t memory_total_bytes(const Memory *memory)
{
    uint64_t total_bytes = 0;
    for (size_t i = 0; i < CLIENT_COUNT; i++) {
        total_bytes += traffic_bytes(&memory->traffic[i]);
    }
    return total_bytes;
}
