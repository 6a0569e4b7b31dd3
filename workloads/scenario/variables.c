#include "workloads/scenario/variables.h"

#include <string.h>

#include "workloads/scenario/script.h"

static double time_s(const void *process, size_t is_scene)
{
    return from_ps(is_scene ? ((const Process *)process)->app.scene_ps : process_now_ps(process),
                   PS_PER_S);
}

static const FlipQueue *display_of(const Process *process)
{
    return process_output(process)->compositor.display;
}

static double screen_side(const void *process, size_t is_height)
{
    const Rect screen = flip_queue_screen(display_of(process));
    return is_height ? screen.bottom : screen.right;
}

static double side(const void *process, size_t is_height)
{
    const SwapChain *chain = process_chain(process);
    if (!chain) {
        return screen_side(process, is_height);
    }
    return is_height ? chain->back_buffer.height : chain->back_buffer.width;
}

static double refresh_hz(const void *process, size_t unused)
{
    (void)unused;
    return timing_refresh_hz(&display_of(process)->mode);
}

static double frame(const void *process, size_t unused)
{
    (void)unused;
    return process_chain(process) ? (double)process_chain(process)->queue->presented : 0;
}

static double monitors(const void *process, size_t unused)
{
    (void)unused;
    return ((const Process *)process)->script->machine->desktop.output_count;
}

static double path_given(const void *process, size_t unused)
{
    const ConfigChange *overrides = &((const Process *)process)->script->setup->overrides;
    (void)unused;
    return overrides->given & CONFIG_BIT(path) && overrides->config.path != PATH_AUTO;
}

static double count_at(const void *base, size_t offset_bytes)
{
    uint64_t count = 0;
    memcpy(&count, (const char *)base + offset_bytes, sizeof count);
    return (double)count;
}

static double observed_count(const void *process, size_t offset_bytes)
{
    return count_at(&((const Process *)process)->script->expectations, offset_bytes);
}

static double events(const void *process, size_t offset_bytes)
{
    return count_at(&((const Process *)process)->script->events, offset_bytes);
}

/* Sums a counter over the cards. An offset of SIZE_MAX stands for their memory traffic. */
static double counter(const void *process, size_t offset_bytes)
{
    const Machine *machine = ((const Process *)process)->script->machine;
    double sum = 0;
    machine_catch_up(machine);
    for (uint32_t i = 0; i < machine->card_count; i++) {
        const Fabric *fabric = &machine->cards[i]->fabric;
        sum += offset_bytes == SIZE_MAX ? (double)memory_total_bytes(&fabric->memory)
                                        : count_at(&fabric->counters, offset_bytes);
    }
    return sum;
}

const Builtin builtin_variables[] = {
    {"time", "Seconds since the run began", time_s, false},
    {"scene",
     "Seconds of animation: each Present adds the frame time that the settings lead one to expect",
     time_s, true},
    {"frame", "The frames that this window has presented", frame, 0},
    {"width", "The back buffer's width in pixels, or with no window the screen's", side, false},
    {"height", "The back buffer's height in pixels, or with no window the screen's", side, true},
    {"screen_width", "The width of this application's monitor, in pixels", screen_side, false},
    {"screen_height", "The height of this application's monitor, in pixels", screen_side, true},
    {"refresh_hz", "The refresh rate of this application's monitor, in Hz", refresh_hz, 0},
    {"monitors", "The number of monitors", monitors, 0},
    {"path_given", "1 if `--path` or `options` asks for a path", path_given, 0},
    {"events", "The timed events and keys that have run", events, offsetof(Events, run_count)},
    {"popup_events", "The timed events and keys that have shown or hidden the notification", events,
     offsetof(Events, popup_count)},
    {"presented", "The frames that all applications have presented", observed_count,
     offsetof(Expectations, presented)},
    {"displayed", "The frames of all applications that have been displayed", observed_count,
     offsetof(Expectations, displayed)},
    {"dropped", "The frames of all applications that have been dropped", observed_count,
     offsetof(Expectations, dropped)},
    {"refreshes", "The refreshes that have ended, on all monitors", observed_count,
     offsetof(Expectations, refreshes)},
    {"torn", "The refreshes that were torn, on all monitors", observed_count,
     offsetof(Expectations, torn)},
    {"underruns", "The refreshes that had an underrun, on all monitors", observed_count,
     offsetof(Expectations, underruns)},
    {"total_bytes", "The memory traffic of all cards so far, in bytes", counter, SIZE_MAX},
#define X(name, meaning) {#name, NULL, counter, offsetof(Counters, name)},
    COUNTERS(X)
#undef X
        {0},
};
