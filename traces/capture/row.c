#include "traces/capture/row.h"

#include <math.h>
#include <string.h>

#include "sim/util/text.h"

enum {
    UNKNOWN_SYNC_INTERVAL = -1,
};

Entry entry_blank(size_t line)
{
    return (Entry){
        .until_displayed_ns = UNKNOWN_NS,
        .line = (uint32_t)MIN(line, UINT32_MAX),
        .mode = PRESENT_MODE_OTHER,
        .fate = FRAME_PENDING,
        .sync_interval = UNKNOWN_SYNC_INTERVAL,
    };
}

/* flipsim puts an apostrophe before a name that a spreadsheet would run as a formula. */
static const char *read_name(const Cells *cells, const Dialect *dialect, Column column)
{
    const char *text = cells_text(cells, column);
    return text + (dialect->is_flipsim && text[0] == '\'' && text[1] && strchr("=+-@", text[1]));
}

/* A default here would move the frame to another stream, so a gap is an error. */
static bool read_key(Cells *cells, const Dialect *dialect, StreamKey *key, Error *error)
{
    int64_t process_id = 0;
    if (!cells_require(cells, COLUMN_PROCESS_ID, error) ||
        !cells_integer(cells, COLUMN_PROCESS_ID, 0, UINT32_MAX, &process_id, error)) {
        return false;
    }
    *key = (StreamKey){
        .application = read_name(cells, dialect, COLUMN_APPLICATION),
        .runtime = read_name(cells, dialect, dialect->roles[ROLE_RUNTIME]),
        .process_id = (uint32_t)process_id,
    };
    return cells_require(cells, COLUMN_SWAP_CHAIN_ADDRESS, error) &&
           cells_address(cells, COLUMN_SWAP_CHAIN_ADDRESS, &key->swap_chain_address, error);
}

static bool read_request(Cells *cells, const Dialect *dialect, Entry *entry, Error *error)
{
    int64_t sync_interval = UNKNOWN_SYNC_INTERVAL;
    int64_t flags = 0;
    PresentMode mode = PRESENT_MODE_OTHER;
    if (!cells_integer(cells, COLUMN_PRESENT_FLAGS, INT32_MIN, UINT32_MAX, &flags, error) ||
        !cells_integer(cells, COLUMN_SYNC_INTERVAL, UNKNOWN_SYNC_INTERVAL, MAX_SYNC_INTERVAL,
                       &sync_interval, error) ||
        !cells_flag(cells, COLUMN_ALLOWS_TEARING, &entry->allows_tearing, error) ||
        !cells_mode(cells, COLUMN_PRESENT_MODE, dialect->mode_numbers, &mode, error)) {
        return false;
    }
    /* A composed frame cannot tear, so only DXGI_PRESENT_ALLOW_TEARING says that it asked to. */
    entry->allows_tearing |= mode == PRESENT_MODE_COMPOSED_FLIP && flags & PRESENT_ALLOW_TEARING;
    entry->sync_interval = (int8_t)sync_interval;
    entry->mode = (uint8_t)mode;
    return true;
}

static bool is_generated(const Cells *cells)
{
    const char *type = cells_text(cells, COLUMN_FRAME_TYPE);
    return !text_is_gap(type) && !names_match(type, "Application") && !names_match(type, "NotSet");
}

bool row_names_generator(const Cells *cells)
{
    static const char *const types[] = {"Intel XeSS-FG", "Intel_XEFG", "AMD AFMF", "Repeated",
                                        "Generated"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (names_match(cells_text(cells, COLUMN_FRAME_TYPE), types[i])) {
            return true;
        }
    }
    return false;
}

/* For a duration that is often absent, and that tools derive and let fall a little below 0. */
static bool read_optional(Cells *cells, Column column, int64_t *value_ns, Error *error)
{
    if (!text_is_gap(cells_text(cells, column)) &&
        !cells_duration(cells, column, true, value_ns, error)) {
        return false;
    }
    *value_ns = MAX(*value_ns, 0);
    return true;
}

/* If the Present's time depends on this cell, a gap is counted for a warning. */
static bool read_cpu_busy(Cells *cells, const Dialect *dialect, Entry *entry, Error *error)
{
    const Column column = dialect->roles[ROLE_CPU_BUSY];
    if (dialect->time.is_start && !entry->is_generated && text_is_gap(cells_text(cells, column))) {
        return cells_duration(cells, column, true, &entry->cpu_busy_ns, error);
    }
    return read_optional(cells, column, &entry->cpu_busy_ns, error);
}

static bool read_interval(Cells *cells, const Dialect *dialect, Entry *entry, Error *error)
{
    const Column column = dialect->roles[ROLE_INTERVAL];
    entry->interval_follows = dialect->interval_follows;
    if (!column) {
        if (!read_optional(cells, dialect->roles[ROLE_CPU_WAIT], &entry->interval_ns, error)) {
            return false;
        }
        entry->interval_ns =
            dialect->interval_follows ? entry->interval_ns + entry->cpu_busy_ns : 0;
        return true;
    }
    if (!dialect->roles[ROLE_TIME] && !entry->is_generated) {
        return cells_duration(cells, column, false, &entry->interval_ns, error);
    }
    /* Here the interval only checks the time column, so a bad one is ignored. */
    double interval_ms = 0;
    if (text_to_loose_number(cells_text(cells, column), &interval_ms) && interval_ms > 0 &&
        interval_ms < MAX_SPAN_MS) {
        entry->interval_ns = llround(interval_ms * (double)NS_PER_MS);
    }
    return true;
}

static bool read_cpu_times(Cells *cells, const Dialect *dialect, Entry *entry, Error *error)
{
    const Column *roles = dialect->roles;
    if (entry->is_generated && roles[ROLE_TIME] &&
        text_is_gap(cells_text(cells, roles[ROLE_TIME]))) {
        entry->stamp = NAN;
        return true;
    }
    if (!cells_require(cells, roles[ROLE_TIME], error) ||
        !cells_stamp(cells, roles[ROLE_TIME], &entry->stamp, error) ||
        !read_cpu_busy(cells, dialect, entry, error)) {
        return false;
    }
    entry->may_be_repeat = roles[ROLE_CPU_BUSY] && entry->cpu_busy_ns == 0 &&
                           header_has(&cells->header, COLUMN_FRAME_TYPE);
    return read_interval(cells, dialect, entry, error);
}

/* The 2.x metrics count from the frame's start: a latency, then time busy and time waiting. */
static bool read_gpu_span(Cells *cells, const Dialect *dialect, Entry *entry, Error *error)
{
    const Column *roles = dialect->roles;
    const bool has_parts = roles[ROLE_GPU_BUSY] && (roles[ROLE_GPU_WAIT] || !roles[ROLE_GPU_TIME]);
    if (text_is_gap(cells_text(cells, roles[ROLE_GPU_LATENCY]))) {
        return true;
    }
    int64_t latency_ns = 0;
    int64_t rest_ns = 0;
    if (!read_optional(cells, roles[ROLE_GPU_LATENCY], &latency_ns, error) ||
        !read_optional(cells, roles[has_parts ? ROLE_GPU_WAIT : ROLE_GPU_TIME], &rest_ns, error)) {
        return false;
    }
    const int64_t since_start_ns = latency_ns + rest_ns + (has_parts ? entry->gpu_busy_ns : 0);
    entry->has_gpu_done = since_start_ns > 0;
    entry->until_gpu_done_ns = MAX(since_start_ns - entry->cpu_busy_ns, 0);
    return true;
}

/* The GPU can finish a frame before it is presented. Exactly 0 is the tools' "no value". */
static bool read_gpu_times(Cells *cells, const Dialect *dialect, Entry *entry, Error *error)
{
    const Column done_column = dialect->roles[ROLE_GPU_DONE];
    if (!read_optional(cells, dialect->roles[ROLE_GPU_BUSY], &entry->gpu_busy_ns, error)) {
        return false;
    }
    if (!done_column) {
        return !dialect_has_gpu_done(dialect) || read_gpu_span(cells, dialect, entry, error);
    }
    int64_t until_done_ns = 0;
    if (!cells_duration(cells, done_column, true, &until_done_ns, error)) {
        return false;
    }
    entry->has_gpu_done = until_done_ns != 0 || dialect->is_flipsim;
    entry->until_gpu_done_ns = MAX(until_done_ns, 0);
    return true;
}

/* Reads the columns that flipsim adds for its own applications. A bad rate means no limiter. */
static bool read_own_columns(Cells *cells, StreamKey *key, Entry *entry, Error *error)
{
    int64_t frame_latency = 0;
    int64_t buffer_count = 0;
    double fps = 0;
    if (!read_optional(cells, COLUMN_MS_CPU, &entry->own_cpu_ns, error) ||
        !cells_integer(cells, COLUMN_MAX_FRAME_LATENCY, 0, MAX_FRAME_LATENCY, &frame_latency,
                       error) ||
        !cells_integer(cells, COLUMN_BUFFER_COUNT, 0, MAX_BUFFERS, &buffer_count, error)) {
        return false;
    }
    key->frame_latency = header_has(&cells->header, COLUMN_MS_CPU) ? (uint32_t)frame_latency : 0;
    key->buffer_count = (uint32_t)buffer_count;
    if (text_to_loose_number(cells_text(cells, COLUMN_FPS_LIMIT), &fps) && fps >= 0.01) {
        key->fps_limit = fps;
    }
    return true;
}

/* A sensor's reading is often missing or stale, so one that makes no sense is only ignored. */
static double read_sensor(const Cells *cells, Column first, Column second, double most)
{
    const Column column = header_has(&cells->header, first) ? first : second;
    const char *text = header_cell(&cells->header, cells->row, column, KIND_NOTE);
    char digits[32] = "";
    double value = 0;
    if (text) { /* a spreadsheet adds a percent sign */
        text_append(digits, sizeof digits, "%.*s", (int)strcspn(text, "%"), text);
    }
    return text_to_loose_number(digits, &value) && value > 0 && value <= most ? round(value) : 0;
}

bool row_read(Cells *cells, const Dialect *dialect, StreamKey *key, Entry *entry, Error *error)
{
    *entry = entry_blank(cells->line);
    entry->is_generated = is_generated(cells);
    entry->stamp_is_start = dialect->time.is_start;
    if (!read_cpu_times(cells, dialect, entry, error) || !read_key(cells, dialect, key, error) ||
        (dialect->is_flipsim && !read_own_columns(cells, key, entry, error))) {
        return false;
    }
    entry->borrows_present =
        entry->is_generated && (dialect->time.is_start || !dialect->roles[ROLE_TIME] ||
                                text_is_gap(cells_text(cells, dialect->roles[ROLE_IN_PRESENT])));
    entry->gpu_load_pct =
        (uint8_t)read_sensor(cells, COLUMN_GPU0_UTIL, COLUMN_GPU_UTILIZATION, 100);
    entry->gpu_clock_mhz =
        (uint16_t)read_sensor(cells, COLUMN_GPU0_CLOCK, COLUMN_GPU_FREQUENCY, UINT16_MAX);
    return entry->borrows_present || (cells_duration(cells, dialect->roles[ROLE_IN_PRESENT], false,
                                                     &entry->in_present_ns, error) &&
                                      read_gpu_times(cells, dialect, entry, error) &&
                                      read_request(cells, dialect, entry, error));
}
