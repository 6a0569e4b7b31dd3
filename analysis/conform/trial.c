#include "analysis/conform/trial.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/machine.h"
#include "sim/util/host_time.h"
#include "sim/util/text.h"

enum {
    LONGEST_S = 30 /* simulated; no case needs a tenth of it */
};

static _Noreturn void conclude(Trial *trial, CaseOutcome outcome)
{
    trial->result->duration_s = host_time_s() - trial->started_s;
    trial->result->outcome = outcome;
    _exit(EXIT_SUCCESS);
}

void trial_fail(Trial *trial, const char *expected, const char *format, ...)
{
    CaseResult *result = trial->result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result->got, sizeof result->got, format, arguments);
    va_end(arguments);
    snprintf(result->expected, sizeof result->expected, "%s", expected);
    conclude(trial, CASE_FAILED);
}

void trial_skip(Trial *trial, const char *reason)
{
    snprintf(trial->result->expected, sizeof trial->result->expected, "%s", reason);
    conclude(trial, CASE_SKIPPED);
}

void trial_note_call(Trial *trial, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trial->result->call, sizeof trial->result->call, format, arguments);
    va_end(arguments);
}

void trial_check(Trial *trial, FsResult expected, FsResult result)
{
    const Timebase *time = &api_machine(trial->machine)->time;
    FsMessage message = {""};
    fs_machine_get_message(trial->machine, &message);
    EXPECT_THAT(!time->failed, "that the miniport keeps its contracts", "%s", time->failure.text);
    EXPECT_THAT(!time->ended, "that the call returns",
                "it was still waiting after %d simulated seconds", LONGEST_S);
    EXPECT_THAT(result == expected, fs_result_name(expected), "%s%s%s", fs_result_name(result),
                *message.text ? "; the last message was " : "", message.text);
}

void *trial_allocate(Trial *trial, size_t byte_count)
{
    void *memory = calloc(1, byte_count);
    EXPECT_THAT(memory, "memory for the case", NO_MEMORY_TEXT);
    return memory;
}

uint64_t trial_counter(Trial *trial, const char *name)
{
    uint64_t value = 0;
    trial_check(trial, FS_OK, fs_machine_get_counter(trial->machine, name, &value));
    return value;
}

/* Knuth's linear congruential generator for MMIX, of which the high bits are the good ones. */
uint32_t trial_random(Trial *trial)
{
    trial->random = trial->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return high_dword(trial->random);
}

static void count_frame(Tally *tally, const FsProbeFrame *frame)
{
    if (!frame->is_displayed) {
        tally->dropped++;
        return;
    }
    if (tally->displayed++ > 0) {
        const uint64_t hold = frame->refresh - tally->last_refresh;
        tally->shortest_hold = tally->displayed == 2 ? hold : MIN(tally->shortest_hold, hold);
        tally->longest_hold = MAX(tally->longest_hold, hold);
        tally->out_of_order += frame->number <= tally->last_number;
    }
    tally->last_number = frame->number;
    tally->last_refresh = frame->refresh;
    tally->last_displayed_ns = frame->displayed_ns;
}

static void log_event(const FsProbeEvent *event)
{
    const double time_ms = (double)event->time_ns / 1e6;
    if (event->type == FS_PROBE_MESSAGE) {
        fprintf(stderr, "%10.3f ms  %s\n", time_ms, event->message);
    } else if (event->type == FS_PROBE_MINIPORT_CALL) {
        const FsProbeMiniportCall *call = event->miniport_call;
        fprintf(stderr, "%10.3f ms  %s(%u) %s -> %s\n", time_ms, call->name, call->unit,
                call->flag_names, fs_result_name(call->status));
    }
}

static void listen(void *context, const FsProbeEvent *event)
{
    Trial *trial = context;
    Tally *tally = &trial->tally;
    if (event->type == FS_PROBE_FRAME_RETIRED &&
        event->frame->stream.index == trial->watched_stream) {
        count_frame(tally, event->frame);
    } else if (event->type == FS_PROBE_DMA_SUBMITTED) {
        tally->system_buffers += event->dma->is_system && event->dma->end_offset > 0;
    } else if (event->type == FS_PROBE_REFRESH && event->refresh->adapter == 0) {
        tally->refreshes++;
        tally->torn += event->refresh->screen.torn;
        tally->underruns += event->refresh->underrun;
        if (trial->watch) {
            trial->watch(trial, &event->refresh->screen);
        }
    }
    log_event(event);
}

static bool configure(Trial *trial, const Case *chosen, MachineConfig *config, Error *error)
{
    SetupChange *change = trial_allocate(trial, sizeof *change);
    char settings[256] = "host.verifier=on ";
    *change = *trial->work->change;
    text_append(settings, sizeof settings, "%s", chosen->settings ? chosen->settings : "");
    bool valid = monitor_request_parse_mode(&change->monitor,
                                            chosen->mode ? chosen->mode : "320x240@60", error);
    change->monitor.range = chosen->range;
    change->more_monitors[0].mode = change->monitor.mode;
    change->more_monitor_count = chosen->has_second_monitor;
    for (char *rest = settings, *word; valid && (word = strsep(&rest, " ")) && *word;) {
        valid = settings_change_assign(&change->settings, word, error);
    }
    return valid && setup_change_configure(change, DEFAULT_SCREEN_SIZE, config, error);
}

static void start_machine(Trial *trial, const Case *chosen)
{
    const uint32_t mask = FS_PROBE_FRAME_RETIRED | FS_PROBE_DMA_SUBMITTED | FS_PROBE_REFRESH |
                          (trial->work->logs_calls ? FS_PROBE_MESSAGE | FS_PROBE_MINIPORT_CALL : 0);
    MachineConfig *config = trial_allocate(trial, sizeof *config);
    Error error;
    trial_note_call(trial, "fs_machine_create(), which starts the adapter and sets its mode");
    EXPECT_THAT(configure(trial, chosen, config, &error) &&
                    api_machine_create(config, "", &trial->machine, &error) == FS_OK,
                "a machine that starts", "%s", error.text);
    timebase_end_at(&api_machine(trial->machine)->time, LONGEST_S * PS_PER_S);
    const VideoTiming *mode = &config->monitors[0].mode;
    trial->screen = (Size){mode->horizontal.active, mode->vertical.active};
    CALL(fs_machine_set_probe(trial->machine, mask, listen, trial));
    CALL(fs_kmt_query_adapter_info(trial->machine, 0, &trial->adapter));
    CALL(fs_kmt_create_device(trial->machine, 0, FS_PRIORITY_NORMAL, &trial->device));
}

void trial_run(const ConformWork *work, const Case *chosen, CaseResult *result)
{
    Trial state = {work, result, host_time_s(), .random = 1};
    Trial *trial = &state;
    trial_catch_signals(trial);
    start_machine(trial, chosen);
    chosen->run(trial, chosen);
    /* The verifier needs some refreshes to miss a flip. */
    trial->watch = NULL;
    CALL(fs_machine_advance(trial->machine, 200000000));
    trial_note_call(trial, "fs_release(machine), which removes the adapter");
    fs_release(trial->machine);
    conclude(trial, CASE_PASSED);
}
