#include "app/option_table.h"

#include <string.h>

#include "board/machine_files.h"

enum {
    FOR_SESSIONS = FOR_RUN | FOR_REPLAY,
    FOR_STUDIES = FOR_BENCH | FOR_SWEEP,
    FOR_REPORTS = FOR_SESSIONS | FOR_STUDIES | FOR_COMPARE,
    FOR_TIMED = FOR_REPORTS | FOR_DUMP,
    FOR_ALL = FOR_TIMED | FOR_GOLDEN,
    FOR_PRESENTS = FOR_SESSIONS | FOR_SWEEP | FOR_COMPARE,
    FOR_PICTURES = FOR_PRESENTS | FOR_DUMP,
    FOR_SCENARIOS = FOR_RUN | FOR_SWEEP,
    FOR_CAPTURES = FOR_REPLAY | FOR_STUDIES | FOR_COMPARE,
};

#define AT(member) offsetof(Options, member)

/* clang-format off */
const Option option_table[] = {
    {"--headless", NULL, FOR_ALL | FOR_MEM | FOR_ADAPTERS, VALUE_FLAG, AT(headless), 0, 0,
     "Open no window"},
    {"--timing-only", NULL, FOR_REPORTS, VALUE_FLAG, AT(run.timing_only), 0, 0,
     "Skip the pixels: the same times and counters, sooner; implies --headless"},
    {"--seconds", "S", FOR_TIMED, VALUE_SECONDS, AT(run.duration_ps), 1e-6, 86400,
     "Simulated time (default: what the input says; else 5, or until the window closes; bench has its own)"},
    {"--start", "S", FOR_SESSIONS, VALUE_SECONDS, AT(run.start_ps), 0, 86400,
     "Hurry to this simulated time, and show from there; it is also the default for --warm-up"},
    {"--warm-up", "S", FOR_SESSIONS | FOR_STUDIES, VALUE_WARM_UP, AT(run.warm_up_ps), 0, 86400,
     "Also measure the steady state, from this time on; a study's rows then hold only that"},
    {"--vary", "NAME=VALUES", FOR_SWEEP, VALUE_LIST, AT(axes), 0, MAX_AXES,
     "An axis of the grid: an option or a setting, and A,B,C or 1..8 or 30..120+30 or 64..4096x2"},
    {"--jobs", "N", FOR_REPORTS, VALUE_COUNT, AT(jobs), 1, MAX_JOBS,
     "Processes to run at once, for points or for a capture's trials (default: one for each processor)"},
    {"--shard", "I/N", FOR_SWEEP, VALUE_TEXT, AT(shard), 0, 0,
     "Run only the Ith of N shares, from 1. Their CSV, concatenated in order, is the whole grid's"},
    {"--chart", "COLUMN", FOR_SWEEP, VALUE_TEXT, AT(chart), 0, 0,
     "The figure that the table draws as bars, and --html first (default gb_s)"},
    {"--pixels", NULL, FOR_SWEEP, VALUE_FLAG, AT(pixels), 0, 0,
     "Draw the pixels, for their CRC and for expectations; it is slower"},
    {"--machine", "NAME|FILE", FOR_ALL | FOR_MEM | FOR_ADAPTERS, VALUE_MACHINE, 0, 0, 0,
     "The hardware: " DEFAULT_MACHINE " (default), laptop, handheld, phone, steam-deck, stm32f429, stm32f429-32bit, or an INI file"},
    {"--set", "SECTION.KEY=VALUE", FOR_ALL | FOR_MEM | FOR_ADAPTERS, VALUE_SETTING, 0, 0, 0,
     "Change a setting, after any dram.preset; see `flipsim reference settings`"},
    {"--compression", "RATIO", FOR_TIMED, VALUE_COMPRESSION, 0, 0, 0,
     "Compress the application's and the compositor's surfaces by 1 (default) to 8; a PNG file gives its measured ratio"},
    {"--path", "PATH", FOR_PICTURES, .type = VALUE_APPLICATION},
    {"--sync", "N", FOR_PRESENTS, .type = VALUE_APPLICATION},
    {"--tearing", NULL, FOR_PRESENTS, .type = VALUE_APPLICATION},
    {"--mode", "WxH@HZ", FOR_TIMED | FOR_ADAPTERS, VALUE_MODE, 0, 0, 0,
     "The monitor (default " DEFAULT_MODE "; bench adds 1440p and 4K)"},
    {"--vrr", "LOW-HIGH", FOR_TIMED | FOR_ADAPTERS, VALUE_RANGE, 0, 0, 0,
     "Variable refresh, in Hz; the mode runs at HIGH unless it gives a rate"},
    {"--monitor", "WxH@HZ[+X+Y]", FOR_SCENARIOS | FOR_ADAPTERS, VALUE_MONITOR, 0, 0, 0,
     "One more monitor, to the right unless placed; /card1 after it adds a card; repeatable"},
    {"--edid", "FILE", FOR_TIMED | FOR_ADAPTERS, VALUE_EDID, 0, 0, 0,
     "A real monitor, from its EDID in binary or hex; --mode then picks one of its modes"},
    {"--format", "NAME", FOR_PICTURES, .type = VALUE_APPLICATION},
    {"--present-format", "NAME", FOR_PICTURES, .type = VALUE_APPLICATION},
    {"--render-size", "WxH", FOR_PICTURES, .type = VALUE_APPLICATION},
    {"--scale-late", NULL, FOR_PICTURES, .type = VALUE_APPLICATION},
    {"--window", "WxH", FOR_SCENARIOS, .type = VALUE_APPLICATION},
    {"--damage", "PERCENT", FOR_SCENARIOS, .type = VALUE_APPLICATION},
    {"--rotate", "DEGREES", FOR_PICTURES, .type = VALUE_APPLICATION},
    {"--fps", "N", FOR_REPORTS, .type = VALUE_APPLICATION},
    {"--cpu-ms", "T", FOR_REPORTS, .type = VALUE_APPLICATION},
    {"--gpu-ms", "T", FOR_REPORTS, .type = VALUE_APPLICATION},
    {"--hitch-ms", "T", FOR_SCENARIOS, .type = VALUE_APPLICATION},
    {"--catch-up", NULL, FOR_SCENARIOS, .type = VALUE_APPLICATION},
    {"--inject", "KIND@SECONDS", FOR_SCENARIOS, VALUE_INJECTION, 0, 0, 0,
     "Bring on a fault: hang, wedge, corrupt, lost-interrupt, allocation or stall; may be repeated"},
    {"--buffers", "N", FOR_REPORTS, .type = VALUE_APPLICATION},
    {"--frame-latency", "N", FOR_REPORTS, .type = VALUE_APPLICATION},
    {"--limiter", "PLACE", FOR_REPORTS, .type = VALUE_APPLICATION},
    {"--low-latency", "on|off", FOR_REPORTS, .type = VALUE_APPLICATION},
    {"--frame-generation", "N", FOR_REPORTS, .type = VALUE_APPLICATION},
    {"--generation-ms", "T", FOR_REPORTS, .type = VALUE_APPLICATION},
    {"--process", "NAME|ID", FOR_CAPTURES | FOR_DUMP, VALUE_TEXT, AT(run.process), 0, 0,
     "Replay only this process"},
    {"--closed-loop", NULL, FOR_CAPTURES, VALUE_FLAG, AT(run.closed_loop), 0, 0,
     "Let the application find its own pace, as any change of setting above does"},
    {"--as-recorded", NULL, FOR_CAPTURES, VALUE_FLAG, AT(run.as_recorded), 0, 0,
     "Keep the recorded times even under another path, sync interval or monitor"},
    {"--advise", NULL, FOR_REPLAY, VALUE_FLAG, AT(advise), 0, 0,
     "Try the sensible settings, and rank them; with --vrr, variable refresh too; implies --headless"},
    {"--allow-files", "DIR", FOR_TIMED, VALUE_LIST, AT(allowed_folders), 0, MAX_ALLOWED_FOLDERS,
     "Let a scenario name files under this folder, as well as under its own; may be repeated"},
    {"--debug-layer", NULL, FOR_SESSIONS | FOR_GOLDEN, VALUE_FLAG, AT(debug_layer), 0, 0,
     "Log each miniport call and each GDI command, and explain each refusal"},
    {"--dma", NULL, FOR_DUMP, VALUE_FLAG, AT(dma), 0, 0,
     "Print commands, packets and patch entries, field by field; INPUT may be a raw buffer"},
    {"--json", "FILE", FOR_REPORTS | FOR_MEM | FOR_ADAPTERS, VALUE_TEXT, AT(outputs[OUTPUT_JSON]), 0, 0,
     "Write the results as JSON; - is stdout"},
    {"--csv", "FILE", FOR_STUDIES, VALUE_TEXT, AT(outputs[OUTPUT_CSV]), 0, 0,
     "Write a row a point"},
    {"--html", "FILE", FOR_SESSIONS | FOR_STUDIES, VALUE_TEXT, AT(outputs[OUTPUT_HTML]), 0, 0,
     "Write one self-contained page with charts"},
    {"--frames-csv", "FILE", FOR_SESSIONS, VALUE_TEXT, AT(outputs[OUTPUT_FRAMES_CSV]), 0, 0,
     "Write a row a frame, in PresentMon's 1.x columns"},
    {"--packets-csv", "FILE", FOR_SESSIONS, VALUE_TEXT, AT(outputs[OUTPUT_PACKETS_CSV]), 0, 0,
     "Write a row a DMA buffer: when it was queued, started and completed"},
    {"--screenshot", "FILE", FOR_SESSIONS, VALUE_TEXT, AT(outputs[OUTPUT_SCREENSHOT]), 0, 0,
     "Write the last whole refresh as a PNG"},
    {"--dump-frames", "DIR", FOR_SESSIONS, VALUE_TEXT, AT(frames_directory), 0, 0,
     "Write each refresh as a PNG"},
    {"--record", "FILE", FOR_SESSIONS, VALUE_TEXT, AT(outputs[OUTPUT_TRACE]), 0, 0,
     "Write a trace that `flipsim replay` runs again, keys and all"},
    {"--timeline", "FILE", FOR_SESSIONS, VALUE_TEXT, AT(outputs[OUTPUT_TIMELINE]), 0, 0,
     "Write a Chrome trace, for Perfetto"},
    {"--vcd", "FILE", FOR_SESSIONS, VALUE_TEXT, AT(outputs[OUTPUT_VCD]), 0, 0,
     "Write vsync, engine, interrupt and FIFO waveforms, for GTKWave"},
    {"--mem-trace", "FILE", FOR_SESSIONS, VALUE_TEXT, AT(outputs[OUTPUT_MEM_TRACE]), 0, 0,
     "Write the DRAM traffic as a DRAMsim3 trace: about 370 kB for each MB moved"},
    {0},
};
/* clang-format on */

_Static_assert(COUNT_OF(option_table) <= 64, "Options.given has a bit for each");
_Static_assert(AT(run) == 0, "an offset in the RunDesc is also one in Options");

const Parameter *option_parameter(const Option *option)
{
    const Parameter *parameter = config_parameters;
    while (parameter->name && strcmp(parameter->name, option->name + strlen("--")) != 0) {
        parameter++;
    }
    return option->type == VALUE_APPLICATION ? parameter : NULL;
}
