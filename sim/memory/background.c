#include "sim/memory/background.h"

#define STREAM_SPAN_BYTES (64 * MIB)
#define MIN_GB_S 1e-6

enum {
    BACKLOG_RUNS = 64
};

static void request_next_run(Background *background)
{
    const Memory *memory = background->port.memory;
    const Settings *settings = &memory->sim->settings;
    background->write_credit_pct += settings->background_write_pct;
    const bool write = background->write_credit_pct >= 100;
    background->write_credit_pct %= 100;
    const uint64_t offset_bytes =
        write ? STREAM_SPAN_BYTES + background->write_offset_bytes : background->read_offset_bytes;
    port_request(&background->port,
                 (MemoryRun){memory_spare_address(memory) + offset_bytes, background->due_ps,
                             settings->background_run_bytes, write});
}

static void run_served(MemoryPort *port, const RunTiming *timing)
{
    Background *background = CONTAINER_OF(port, Background, port);
    uint64_t *offset_bytes =
        port->run.write ? &background->write_offset_bytes : &background->read_offset_bytes;
    *offset_bytes = (*offset_bytes + port->run.bytes) % STREAM_SPAN_BYTES;

    /* A run that its page cut short has used only a part of its interval. */
    const uint64_t used_ps = background->interval_ps * port->run.bytes /
                             port->memory->sim->settings.background_run_bytes;
    const uint64_t backlog_ps = MIN(BACKLOG_RUNS * used_ps, timing->grant_ps);
    background->due_ps = MAX(background->due_ps + used_ps, timing->grant_ps - backlog_ps);
    request_next_run(background);
}

void background_set_rate(Background *background, double gb_s)
{
    const Sim *sim = background->port.memory->sim;
    port_cancel(&background->port);
    if (gb_s >= MIN_GB_S) {
        background->interval_ps = to_ps(sim->settings.background_run_bytes / gb_s, PS_PER_NS);
        background->due_ps = sim_now_ps(sim);
        request_next_run(background);
    }
}

void background_init(Background *background, Memory *memory)
{
    *background = (Background){0};
    memory_add_port(memory, &background->port, CLIENT_BACKGROUND, run_served);
    background_set_rate(background, memory->sim->settings.background_gb_s);
}
