/* Any bytes give requests that the DRAM serves in finite time, or a one-line error. */
#include <string.h>

#include "sim/memory/dram.h"
#include "tests/fuzz/fuzz.h"
#include "traces/memory_trace.h"

#define MAX_CYCLE UINT64_C(100000000000000)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Settings settings = settings_default();
    Error error = {""};
    Dram dram;
    REQUIRE(settings_set(&settings, "dram.preset", "ddr4", &error));
    REQUIRE(dram_init(&dram, &settings, &error));
    MemoryTrace trace = {.text = text_reader_open_memory("fuzz", data, size, MIB),
                         .name = "fuzz",
                         .most_cycle = MAX_CYCLE};
    REQUIRE(trace.text);

    MemoryRequest request;
    TraceStep step;
    while ((step = memory_trace_next(&trace, &request, &error)) == TRACE_REQUEST) {
        REQUIRE(request.cycle <= MAX_CYCLE);
        const uint64_t grant_ps =
            MAX(request.cycle * dram.device.cycle_ps, dram_channel(&dram, 0)->accept_ps);
        const RunTiming timing = dram_serve(&dram, request.address, 1, request.write, grant_ps);
        REQUIRE(timing.done_ps > grant_ps && timing.done_ps - grant_ps < PS_PER_MS);
    }
    REQUIRE(step == TRACE_END ? trace.requests > 0
                              : strncmp(error.text, "fuzz:", 5) == 0 && !strchr(error.text, '\n'));
    text_reader_close(trace.text);
    dram_fini(&dram);
    return 0;
}
