#include "traces/capture/dialect.h"

#define SECONDS 1e9
#define MILLISECONDS 1e6
#define TICKS 0

enum {
    MAX_CHOICES = 4
};

/* In order of preference, as are the other tables. */
static const TimeColumn time_columns[] = {
    {SECONDS, COLUMN_TIME_IN_SECONDS, false},
    {MILLISECONDS, COLUMN_TIME_IN_MS, false},
    {TICKS, COLUMN_TIME_IN_QPC, false},
    {SECONDS, COLUMN_TIME_IN_DATE_TIME, false},
    {MILLISECONDS, COLUMN_CPU_START_TIME, true},
    {MILLISECONDS, COLUMN_CPU_START_TIME_IN_MS, true},
    {SECONDS, COLUMN_CPU_START_TIME_IN_SECONDS, true},
    {MILLISECONDS, COLUMN_CPU_START_QPC_TIME, true},
    {MILLISECONDS, COLUMN_CPU_START_QPC_TIME_IN_MS, true},
    {TICKS, COLUMN_CPU_START_QPC, true},
    {SECONDS, COLUMN_CPU_START_DATE_TIME, true},
    {TICKS, COLUMN_QPC_TIME, false},
};

static const Column choices[ROLE_COUNT][MAX_CHOICES] = {
    [ROLE_INTERVAL] = {COLUMN_FRAME_TIME, COLUMN_MS_BETWEEN_APP_START},
    [ROLE_CPU_BUSY] = {COLUMN_MS_CPU_BUSY, COLUMN_CPU_BUSY, COLUMN_CPU_ACTIVE},
    [ROLE_CPU_WAIT] = {COLUMN_MS_CPU_WAIT, COLUMN_CPU_WAIT},
    [ROLE_IN_PRESENT] = {COLUMN_MS_IN_PRESENT_API, COLUMN_MS_CPU_WAIT, COLUMN_CPU_WAIT},
    [ROLE_GPU_DONE] = {COLUMN_MS_UNTIL_RENDER_COMPLETE, COLUMN_MS_RENDER_PRESENT_LATENCY},
    [ROLE_GPU_LATENCY] = {COLUMN_MS_GPU_LATENCY, COLUMN_GPU_LATENCY},
    [ROLE_GPU_TIME] = {COLUMN_MS_GPU_TIME, COLUMN_GPU_TIME},
    [ROLE_GPU_BUSY] = {COLUMN_MS_GPU_BUSY, COLUMN_GPU_BUSY, COLUMN_MS_GPU_ACTIVE,
                       COLUMN_GPU_ACTIVE},
    [ROLE_GPU_WAIT] = {COLUMN_MS_GPU_WAIT, COLUMN_GPU_WAIT},
    [ROLE_RUNTIME] = {COLUMN_PRESENT_RUNTIME, COLUMN_RUNTIME},
};

/* The first of these columns that a header has identifies the tool. */
static const struct {
    Column column;
    const char *name;
} signatures[] = {
    {COLUMN_FRAME_CRC32, "flipsim"},
    {COLUMN_MOTHERBOARD, "OCAT"},
    {COLUMN_MS_UNTIL_RENDER_COMPLETE, "PresentMon 1.x"},
    {COLUMN_MS_CPU_BUSY, "PresentMon"},
    {COLUMN_CPU_BUSY, "PresentMon 2.x"},
    {COLUMN_DISPLAY_LATENCY, "PresentMon 2.x"},
};

/* PM_PRESENT_MODE, as the PresentMon service numbered it when it wrote 1.x columns. */
static const PresentMode service_modes[] = {
    PRESENT_MODE_LEGACY_FLIP,       PRESENT_MODE_LEGACY_COPY,  PRESENT_MODE_INDEPENDENT_FLIP,
    PRESENT_MODE_COMPOSED_FLIP,     PRESENT_MODE_OVERLAY_FLIP, PRESENT_MODE_COMPOSED_COPY_GPU,
    PRESENT_MODE_COMPOSED_COPY_CPU, PRESENT_MODE_OTHER,
};

ModeNumbers presentmon_mode_numbers(void)
{
    static const PresentMode modes[] = {
        PRESENT_MODE_OTHER,
        PRESENT_MODE_LEGACY_FLIP,
        PRESENT_MODE_LEGACY_COPY,
        PRESENT_MODE_INDEPENDENT_FLIP,
        PRESENT_MODE_COMPOSED_FLIP,
        PRESENT_MODE_COMPOSED_COPY_GPU,
        PRESENT_MODE_COMPOSED_COPY_CPU,
        PRESENT_MODE_COMPOSITION_ATLAS,
        PRESENT_MODE_OVERLAY_FLIP,
        PRESENT_MODE_OTHER,
    };
    return (ModeNumbers){modes, COUNT_OF(modes)};
}

static const char *find_name(const Header *header)
{
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        if (header_has(header, signatures[i].column)) {
            return signatures[i].name;
        }
    }
    if (header_has(header, COLUMN_MS_RENDER_PRESENT_LATENCY)) {
        return header_has(header, COLUMN_DROPPED) ? "FrameView" : "PresentMon";
    }
    return header_has(header, COLUMN_DROPPED) ? "PresentMon 1.x" : "PresentMon";
}

static void assign_roles(Dialect *dialect, const Header *header)
{
    for (size_t i = COUNT_OF(time_columns); i-- > 0;) {
        dialect->time =
            header_has(header, time_columns[i].column) ? time_columns[i] : dialect->time;
    }
    for (Role role = 0; role < ROLE_COUNT; role++) {
        for (size_t i = MAX_CHOICES; i-- > 0;) {
            dialect->roles[role] =
                header_has(header, choices[role][i]) ? choices[role][i] : dialect->roles[role];
        }
    }
    /* Without a frame number, Time (ms) is the length of a benchmark in some tool's summary. */
    if (!dialect->time.column && header_has(header, COLUMN_TIME_MS) &&
        header_has(header, COLUMN_FRAME)) {
        dialect->name = "FRAPS";
        dialect->time = (TimeColumn){MILLISECONDS, COLUMN_TIME_MS, false};
    }
    dialect->roles[ROLE_TIME] = dialect->time.column;
    if (dialect->roles[ROLE_CPU_BUSY] && !header_has(header, COLUMN_DROPPED)) {
        dialect->mode_numbers = presentmon_mode_numbers();
    }
}

/*
 * A generated frame's row may repeat MsBetweenPresents or have its own, but only an application's
 * row has a frame time. So that is the safer one to add up.
 */
static void choose_interval(Dialect *dialect, const Header *header)
{
    Column *roles = dialect->roles;
    const bool has_frame_time =
        roles[ROLE_INTERVAL] || (roles[ROLE_CPU_BUSY] && roles[ROLE_CPU_WAIT]);
    const bool adds_up_among_generated =
        !roles[ROLE_TIME] && roles[ROLE_CPU_BUSY] && header_has(header, COLUMN_FRAME_TYPE);
    const bool has_between_presents = header_has(header, COLUMN_MS_BETWEEN_PRESENTS);
    dialect->interval_follows =
        has_frame_time &&
        (dialect->time.is_start || adds_up_among_generated || !has_between_presents);
    if (!dialect->interval_follows && has_between_presents) {
        roles[ROLE_INTERVAL] = COLUMN_MS_BETWEEN_PRESENTS;
    }
}

static size_t find_last_input_position(const Dialect *dialect, const Header *header)
{
    static const Column always_read[] = {
        COLUMN_APPLICATION,    COLUMN_PROCESS_ID,   COLUMN_SWAP_CHAIN_ADDRESS, COLUMN_SYNC_INTERVAL,
        COLUMN_ALLOWS_TEARING, COLUMN_PRESENT_MODE, COLUMN_FRAME_TYPE,         COLUMN_ELAPSED,
    };
    size_t position = 0;
    for (size_t i = 0; i < COUNT_OF(always_read); i++) {
        position = MAX(position, header->positions[always_read[i]]);
    }
    for (Role role = 0; role < ROLE_COUNT; role++) {
        position = MAX(position, header->positions[dialect->roles[role]]);
    }
    return position;
}

bool dialect_recognise(Dialect *dialect, const Header *header, Error *error)
{
    *dialect = (Dialect){
        .name = find_name(header),
        .mode_numbers = {service_modes, COUNT_OF(service_modes)},
        .is_flipsim = header_has(header, COLUMN_FRAME_CRC32),
    };
    assign_roles(dialect, header);
    choose_interval(dialect, header);
    dialect->last_input_position = find_last_input_position(dialect, header);
    const Column *roles = dialect->roles;
    if (!roles[ROLE_TIME] && !roles[ROLE_CPU_BUSY] &&
        !header_has(header, COLUMN_MS_BETWEEN_PRESENTS) &&
        (header_has(header, COLUMN_FPS) || header_has(header, COLUMN_ELAPSED))) {
        dialect->name = "MangoHud";
        dialect->is_mangohud = true;
        return roles[ROLE_INTERVAL] || header_has(header, COLUMN_FPS) ||
               FAIL(error, "the header has neither frametime nor fps; restore one");
    }
    return roles[ROLE_TIME] || roles[ROLE_INTERVAL] || dialect->interval_follows ||
           FAIL(error, "the header has no TimeInSeconds, CPUStartTime, MsBetweenPresents or other "
                       "column of times; give a log that has a row and a time for each frame");
}

bool dialect_has_gpu_done(const Dialect *dialect)
{
    const Column *roles = dialect->roles;
    return roles[ROLE_GPU_DONE] || (roles[ROLE_CPU_BUSY] && roles[ROLE_GPU_LATENCY] &&
                                    (roles[ROLE_GPU_TIME] || roles[ROLE_GPU_BUSY]));
}
