/* In this dialect a row is a Present call, and its durations count from that call. */
#include "traces/capture/dialect.h"

enum {
    UNKNOWN_SYNC_INTERVAL = -1,
    LONGEST_SYNC_INTERVAL = 4
};

/* The second is FrameView's name for the first. */
static Column gpu_done_column(const Header *header)
{
    return header_has(header, COLUMN_MS_UNTIL_RENDER_COMPLETE) ? COLUMN_MS_UNTIL_RENDER_COMPLETE
                                                               : COLUMN_MS_RENDER_PRESENT_LATENCY;
}

static const char *caveat(const Header *header)
{
    const bool has_gpu_done = header_has(header, gpu_done_column(header));
    if (header_has(header, COLUMN_PRESENT_MODE)) {
        return has_gpu_done ? NULL
                            : "there is no MsUntilRenderComplete column; frames count as rendered "
                              "when they are presented";
    }
    return has_gpu_done ? "there is no PresentMode column; frames count as composed"
                        : "there is no PresentMode or MsUntilRenderComplete column; frames count "
                          "as composed, and as rendered when they are presented";
}

/* A default here would move the frame to another stream, so a gap is an error. */
static bool read_identity(Cells *cells, FrameRecord *record, Error *error)
{
    int64_t process_id = 0;
    if (!cells_require(cells, COLUMN_PROCESS_ID, error) ||
        !cells_integer(cells, COLUMN_PROCESS_ID, 0, UINT32_MAX, &process_id, error)) {
        return false;
    }
    record->process_id = (uint32_t)process_id;
    record->application = cells_text(cells, COLUMN_APPLICATION);
    record->runtime = cells_text(cells, COLUMN_RUNTIME);
    return cells_require(cells, COLUMN_SWAP_CHAIN_ADDRESS, error) &&
           cells_address(cells, COLUMN_SWAP_CHAIN_ADDRESS, &record->swap_chain_address, error);
}

static bool read_request(Cells *cells, FrameRecord *record, Error *error)
{
    int64_t sync_interval = UNKNOWN_SYNC_INTERVAL;
    if (!cells_integer(cells, COLUMN_SYNC_INTERVAL, UNKNOWN_SYNC_INTERVAL, LONGEST_SYNC_INTERVAL,
                       &sync_interval, error)) {
        return false;
    }
    record->sync_interval = (int8_t)sync_interval;
    return cells_flag(cells, COLUMN_ALLOWS_TEARING, &record->allows_tearing, error) &&
           cells_mode(cells, COLUMN_PRESENT_MODE, &record->mode, error);
}

/* The GPU can finish a frame before it is presented. */
static bool read_times(Cells *cells, FrameRecord *record, Error *error)
{
    return cells_require(cells, COLUMN_TIME_IN_SECONDS, error) &&
           cells_instant(cells, COLUMN_TIME_IN_SECONDS, NS_PER_S, &record->present_ns, error) &&
           cells_duration(cells, COLUMN_MS_IN_PRESENT_API, false, &record->in_present_ps, error) &&
           cells_duration(cells, gpu_done_column(&cells->header), true, &record->until_gpu_done_ps,
                          error);
}

static bool read_frame(Cells *cells, FrameRecord *record, Error *error)
{
    *record = (FrameRecord){.mode = PRESENT_MODE_OTHER};
    return read_times(cells, record, error) && read_identity(cells, record, error) &&
           read_request(cells, record, error);
}

const Dialect presentmon_v1_dialect = {COLUMN_TIME_IN_SECONDS, caveat, read_frame};
