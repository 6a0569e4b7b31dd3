#include "app/report/steady.h"

#include <math.h>

#include "app/report/power_report.h"

void print_steady(FILE *out, const SteadyState *steady)
{
    if (steady->measured_s > 0) {
        fprintf(out,
                "\nsteady      from %g s on: %.3f GB/s, %.1f mW in DRAM and %.0f in all, %.1f fps, "
                "%.2f ms of "
                "latency\n",
                steady->from_s, steady->gb_s, steady->power.mw[POWER_DRAM], steady->power.total_mw,
                steady->displayed_fps, isnan(steady->latency_ms) ? 0 : steady->latency_ms);
    }
}

ClientKey steady_client_key(size_t client)
{
    ClientKey key;
    snprintf(key.text, sizeof key.text, "%s_gb_s", memory_clients[client].name);
    return key;
}

json_t *json_with_steady_figures(json_t *object, const SteadyState *steady)
{
    const bool known = steady->measured_s > 0;
    object = json_with_member(object, "measured_s", json_real_if(known, steady->measured_s));
    object = json_with_member(object, "path_taken", json_pack("s?", steady->path_taken));
    object = json_with_member(object, "displayed_fps", json_real_if(known, steady->displayed_fps));
    object = json_with_member(object, "latency_ms",
                              json_real_if(steady->path_taken != NULL, steady->latency_ms));
    object = json_with_member(object, "gb_s", json_real_if(known, steady->gb_s));
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        object = json_with_member(object, steady_client_key(client).text,
                                  json_real_if(known, steady->client_gb_s[client]));
    }
    return json_with_power(object, &steady->power, known);
}
