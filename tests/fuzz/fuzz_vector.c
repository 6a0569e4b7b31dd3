/* Any line is read or refused, and whatever is read is run or refused without a GPU fault. */
#include <stdlib.h>

#include "display/modes.h"
#include "tests/fuzz/fuzz.h"
#include "workloads/vector_run.h"

static void run(const Vector *vector)
{
    Error error;
    MachineConfig config = {.settings = settings_default()};
    config.settings.memory_video_mib = config.settings.memory_system_mib = 4;
    config.monitor_count = 1;
    REQUIRE(mode_timing(64, 64, 60, &config.monitors[0].mode, &error));
    Machine *machine = machine_create(&config, &error);
    REQUIRE(machine);
    VectorResult result;
    if (vector_run(machine, vector, NULL, &result, &error) && vector->expected) {
        vector_compare(vector, result.pixels, &error);
    }
    REQUIRE(machine->cards[0]->fabric.counters.faults == 0);
    free(result.pixels);
    machine_destroy(machine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Vector vector;
    Error error = {""};
    if (vector_parse(&vector, (const char *)data, size, &error)) {
        run(&vector);
    } else {
        REQUIRE(*error.text);
    }
    vector_free(&vector);
    return 0;
}
