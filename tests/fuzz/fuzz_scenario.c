/* Any bytes are refused with one line that says where, or run to an end on a small machine. */
#include <stdlib.h>
#include <string.h>

#include "display/modes.h"
#include "sim/util/text_file.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/settings.h"
#include "workloads/scenario/file.h"
#include "workloads/scenario/script.h"

#define NAME "fuzz"
#define DURATION_PS (100 * PS_PER_MS) /* a hung application has started again by then */
#define LOOK_INTERVAL_PS (200 * PS_PER_US)
#define MAX_TRAFFIC_BYTES (4 * MIB)

enum {
    MAX_SIDE = 128,
    MAX_HZ = 250,
    MAX_TURNS = 20,
    MAX_TURNS_IN_ALL = 300,
};

typedef struct Budget {
    Script *script;
    uint64_t iterations;
} Budget;

static void require_one_line(const Error *error)
{
    REQUIRE(*error->text && !strchr(error->text, '\n'));
}

static void require_location(const Error *error)
{
    require_one_line(error);
    REQUIRE(strncmp(error->text, NAME ":", strlen(NAME ":")) == 0);
    char *rest = NULL;
    const unsigned long line = strtoul(error->text + strlen(NAME ":"), &rest, 10);
    REQUIRE(strstr(error->text, NAME ": it has no statements") ||
            (line > 0 && *rest == ':' && strtoul(rest + 1, &rest, 10) > 0 && *rest == ':'));
}

/* A scenario may ask for any amount of work, which is no fault. */
static uint64_t end_if_costly(void *context)
{
    Budget *budget = context;
    Script *script = budget->script;
    const uint64_t now_ps = script->machine->time.now_ps;
    budget->iterations += script->iterations_ms == now_ps / PS_PER_MS ? script->iterations : 0;
    if (budget->iterations > MAX_TURNS_IN_ALL ||
        memory_total_bytes(&script->machine->cards[0]->fabric.memory) > MAX_TRAFFIC_BYTES) {
        script_interrupt(script);
    }
    return now_ps + LOOK_INTERVAL_PS;
}

static void shrink_mode(VideoTiming *mode, const VideoTiming *small)
{
    if (MAX(mode->horizontal.active, mode->vertical.active) > MAX_SIDE ||
        timing_refresh_hz(mode) > MAX_HZ) {
        *mode = *small;
    }
}

static void shrink(MachineConfig *config, const VideoTiming *small)
{
    config->settings = settings_default();
    assign_settings(
        &config->settings, "",
        "memory.video_mib=1 memory.system_mib=8 memory.aperture_mib=4 driver.tdr_delay_ms=5");
    for (uint32_t i = 0; i < config->monitor_count; i++) {
        shrink_mode(&config->monitors[i].mode, small);
    }
}

static void run(Program *program, const Setup *setup)
{
    Error error = {""};
    Machine *machine = machine_create(&setup->config, &error);
    if (!machine) {
        require_one_line(&error);
        return;
    }
    const ScriptDesc desc = {program, setup, DURATION_PS, .max_iterations = MAX_TURNS};
    Budget budget = {.script = script_create(machine, &desc, &error)};
    REQUIRE(budget.script);
    machine->time.pacer = (Pacer){end_if_costly, &budget};
    timebase_pause_soon(&machine->time);
    if (!script_run(budget.script, &error)) {
        require_one_line(&error);
    }
    script_destroy(budget.script);
    machine_destroy(machine);
}

static void set_up_and_run(Program *program)
{
    struct {
        MachineConfig config;
        Setup setup;
    } *state = calloc(1, sizeof *state);
    Error error = {""};
    REQUIRE(state && mode_timing(64, 64, 60, &state->config.monitors[0].mode, &error));
    if (setup_read(&state->setup, program, &(SetupChange){0}, &error)) {
        shrink(&state->setup.config, &state->config.monitors[0].mode);
        run(program, &state->setup);
    } else {
        require_location(&error);
    }
    free(state);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = NULL;
    size_t length_bytes = 0;
    Error error = {""};
    if (!text_decode(NAME, data, size, &text, &length_bytes, &error)) {
        require_one_line(&error);
        return 0;
    }
    Program *program = scenario_parse(text, NAME, &error);
    if (program) {
        set_up_and_run(program);
    } else {
        require_location(&error);
    }
    program_destroy(program);
    return 0;
}
