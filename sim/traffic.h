/* Memory traffic as it is reported: by the client that asked for it, and by DRAM channel. */
#ifndef SIM_TRAFFIC_H
#define SIM_TRAFFIC_H

#include "sim/settings/settings.h"

enum {
    DRAM_BURST_BYTES = 64, /* the longest burst, and one request of a DRAM trace */
    DRAM_MAX_CHANNELS = 64,
};

/* X(id, name, arbiter priority, meaning). A client's place in the list is its code in hardware. */
#define MEMORY_CLIENTS(X)                                                                  \
    X(BLIT, "blit", 0, "The blit engine working for applications, as in a present's copy") \
    X(COMPOSITOR, "compositor", 0, "The blit engine working for the compositor")           \
    X(RENDER, "render", 0, "Applications' timed work writing its target")                  \
    X(DEPTH, "depth", 0, "The depth/stencil unit")                                         \
    X(SCANOUT, "scanout", 2, "The display engine fetching lines")                          \
    X(COMMAND, "command", 1, "The command processor: ring, DMA buffers and fences")        \
    X(PAGING, "paging", 0, "The copy engine moving and clearing allocations")              \
    X(COPY, "copy", 0, "The copy engine working for applications")                         \
    X(BACKGROUND, "background", 0, "The steady load of `background.gb_s`")                 \
    X(DECODER, "decoder", 0, "Video decoding reading its reference frames")

typedef enum MemoryClient {
#define X(id, name, priority, meaning) CLIENT_##id,
    MEMORY_CLIENTS(X)
#undef X
    CLIENT_COUNT
} MemoryClient;

typedef struct ClientInfo {
    const char *name;
    int priority;
    const char *meaning;
} ClientInfo;

extern const ClientInfo memory_clients[CLIENT_COUNT];

typedef struct ClientTraffic {
    uint64_t read_bytes, write_bytes;
    uint64_t runs;
    uint64_t wait_ps, worst_wait_ps; /* from a run's being ready to its first data */
} ClientTraffic;

static inline uint64_t traffic_bytes(const ClientTraffic *traffic)
{
    return traffic->read_bytes + traffic->write_bytes;
}

/* What one channel has done. Bursts count once accepted, and their activates once scheduled. */
typedef struct DramReport {
    uint64_t read_bursts, write_bursts, row_hit_bursts, activates, refreshes;
    uint64_t bytes; /* in whole bursts */
    uint64_t bus_busy_ps;
    uint64_t state_ps[DRAM_STATE_COUNT]; /* the mean over its ranks */
    double activate_pj, burst_pj, refresh_pj, background_pj;
} DramReport;

double dram_energy_pj(const DramReport *report);

/* The longest that an access waits for memory to wake. */
static inline uint64_t dram_worst_wake_ps(const Settings *settings)
{
    const double exits_ns[DRAM_STATE_COUNT] = {
        [DRAM_POWER_DOWN] = settings->dram_txp * settings->dram_tck_ns,
        [DRAM_SELF_REFRESH] =
            settings->dram_txs * settings->dram_tck_ns + 1000 * settings->sleep_wake_us,
    };
    return to_ps(exits_ns[settings->dram_sleep], PS_PER_NS);
}

/* The bandwidth of all channels together, with a burst on every bus at all times. */
static inline double dram_peak_gb_s(const Settings *settings)
{
    return settings->dram_channels * settings->dram_burst_bytes /
           (settings->dram_burst_cycles * settings->dram_tck_ns);
}

/* The two highest counts of eighths read nothing. They give a WORK packet's source another use. */
enum {
    WORK_HOLDS_SOURCE = 62, /* it must be resident, as if it were shown */
    WORK_SHOWS_SOURCE = 63, /* it is drawn in place of the test card */
};

/* `decoder.reference_frames` in the unit that the hardware takes. */
static inline uint32_t decoder_reference_eighths(const Settings *settings)
{
    return (uint32_t)(16 * settings->decoder_reference_frames + 1) / 2;
}

#endif
