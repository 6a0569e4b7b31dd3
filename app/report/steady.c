#include "app/report/steady.h"

#include "app/report/memory_report.h"

typedef struct Rates {
    double seconds, gb_s, dram_mw, client_gb_s[CLIENT_COUNT];
} Rates;

static double energy_mj(const Machine *machine)
{
    double sum_mj = 0;
    for (uint32_t i = 0; i < machine->card_count; i++) {
        sum_mj += memory_energy_mj(&machine->cards[i]->fabric.memory);
    }
    return sum_mj;
}

static void start(void *context)
{
    Steady *steady = context;
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        steady->bytes_before[client] = machine_client_bytes(steady->machine, (MemoryClient)client);
    }
    steady->energy_before_mj = energy_mj(steady->machine);
    sim_attach_probe(machine_sim(steady->machine), &steady->probe);
}

static void receive(void *context, const ProbeEvent *event)
{
    Steady *steady = context;
    if (event->type == PROBE_FRAME_RETIRED && event->frame->fate == FRAME_DISPLAYED &&
        event->frame->displayed_ps > steady->from_ps) {
        steady->displayed++;
        steady->displayed_by_mode[event->frame->mode]++;
        steady->latency_sum_ps += event->frame->displayed_ps - event->frame->present_ps;
    }
}

void steady_attach(Steady *steady, Machine *machine, uint64_t from_ps)
{
    *steady = (Steady){machine, {.receive = receive, .context = steady}, .from_ps = from_ps};
    timer_init(&steady->start, machine_sim(machine), start, steady);
    timer_arm(&steady->start, from_ps);
}

void steady_detach(Steady *steady)
{
    timer_cancel(&steady->start);
    probe_detach(&steady->probe);
}

bool steady_check(const Steady *steady, Error *error)
{
    return !steady->machine || machine_sim(steady->machine)->now_ps > steady->from_ps ||
           FAIL(error, "the run ended within its --warm-up; lower that, or raise --seconds");
}

static Rates rates_of(const Steady *steady)
{
    const uint64_t span_ps = machine_sim(steady->machine)->now_ps - steady->from_ps;
    Rates rates = {.seconds = from_ps(span_ps, PS_PER_S)};
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        rates.client_gb_s[client] =
            gigabytes_per_s(machine_client_bytes(steady->machine, (MemoryClient)client) -
                                steady->bytes_before[client],
                            span_ps);
        rates.gb_s += rates.client_gb_s[client];
    }
    rates.dram_mw = (energy_mj(steady->machine) - steady->energy_before_mj) / rates.seconds;
    return rates;
}

static double latency_ms(const Steady *steady)
{
    return from_ps(steady->latency_sum_ps, PS_PER_MS) / (double)MAX(steady->displayed, 1);
}

void print_steady(FILE *out, const Steady *steady)
{
    if (steady->machine) {
        const Rates rates = rates_of(steady);
        fprintf(out,
                "\nsteady      from %g s on: %.3f GB/s, %.1f mW in DRAM, %.1f fps, %.2f ms of "
                "latency\n",
                from_ps(steady->from_ps, PS_PER_S), rates.gb_s, rates.dram_mw,
                (double)steady->displayed / rates.seconds, latency_ms(steady));
    }
}

static const char *commonest_path(const Steady *steady)
{
    PresentMode commonest = 0;
    for (PresentMode mode = 0; mode < PRESENT_MODE_COUNT; mode++) {
        commonest = steady->displayed_by_mode[mode] > steady->displayed_by_mode[commonest]
                        ? mode
                        : commonest;
    }
    return steady->displayed > 0 ? present_mode_info(commonest)->path : NULL;
}

ClientKey steady_client_key(size_t client)
{
    ClientKey key;
    snprintf(key.text, sizeof key.text, "%s_gb_s", memory_clients[client].name);
    return key;
}

json_t *json_with_steady(json_t *document, const Steady *steady)
{
    if (!steady->machine) {
        return document;
    }
    const Rates rates = rates_of(steady);
    /* clang-format off */
    json_t *figures = json_pack("{sf ss? sf so sf sf}",
        "measured_s", rates.seconds,
        "path_taken", commonest_path(steady),
        "displayed_fps", (double)steady->displayed / rates.seconds,
        "latency_ms", json_real_if(steady->displayed > 0, latency_ms(steady)),
        "dram_mw", rates.dram_mw,
        "gb_s", rates.gb_s);
    /* clang-format on */
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        figures = json_with_member(figures, steady_client_key(client).text,
                                   json_real(rates.client_gb_s[client]));
    }
    return json_with_member(document, "steady", figures);
}
