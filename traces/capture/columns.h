/* The columns that capture tools write, and where one file's header puts them. */
#ifndef TRACES_CAPTURE_COLUMNS_H
#define TRACES_CAPTURE_COLUMNS_H

#include "traces/capture/table.h"

/*
 * X(id, name, whether a dialect may read its values)
 *
 * The others are markers, which tell a file's dialect and the shape of its rows. Their cells are
 * out of reach, so what became of a frame cannot leak into the simulation that is to predict it.
 */
#define COLUMNS(X)                                                \
    X(APPLICATION, "Application", true)                           \
    X(PROCESS_ID, "ProcessID", true)                              \
    X(SWAP_CHAIN_ADDRESS, "SwapChainAddress", true)               \
    X(RUNTIME, "Runtime", true)                                   \
    X(SYNC_INTERVAL, "SyncInterval", true)                        \
    X(ALLOWS_TEARING, "AllowsTearing", true)                      \
    X(PRESENT_MODE, "PresentMode", true)                          \
    X(TIME_IN_SECONDS, "TimeInSeconds", true)                     \
    X(MS_IN_PRESENT_API, "MsInPresentAPI", true)                  \
    X(MS_UNTIL_RENDER_COMPLETE, "MsUntilRenderComplete", true)    \
    X(MS_RENDER_PRESENT_LATENCY, "MsRenderPresentLatency", true)  \
    X(DROPPED, "Dropped", false)                                  \
    X(MS_UNTIL_DISPLAYED, "MsUntilDisplayed", false)              \
    X(MS_BETWEEN_DISPLAY_CHANGE, "MsBetweenDisplayChange", false) \
    X(MS_BETWEEN_PRESENTS, "MsBetweenPresents", false)            \
    X(DISPLAY_LATENCY, "DisplayLatency", false)                   \
    X(CPU_BUSY, "CPUBusy", false)                                 \
    X(MS_CPU_BUSY, "MsCPUBusy", false)                            \
    X(TIME_IN_MS, "TimeInMs", false)                              \
    X(TIME_IN_QPC, "TimeInQPC", false)                            \
    X(FPS, "fps", false)                                          \
    X(FRAME_TIME, "frametime", false)

typedef enum Column {
#define X(id, name, is_value) COLUMN_##id,
    COLUMNS(X)
#undef X
    COLUMN_COUNT
} Column;

typedef struct Header {
    size_t positions[COLUMN_COUNT]; /* the first cell is 1; 0 for a column that is absent */
    size_t cell_count;
    size_t last_known_position;
    size_t last_value_position;
} Header;

const char *column_name(Column column);

/* Compares only letters and digits, in either case: "time_in_seconds" is "TimeInSeconds". */
bool names_match(const char *a, const char *b);

bool row_is_header(const Row *row);
bool header_parse(Header *header, const Row *row, Error *error);

static inline bool header_has(const Header *header, Column column)
{
    return header->positions[column] != 0;
}

/* NULL for a column that the file or the row lacks, and for a marker. */
const char *header_cell(const Header *header, const Row *row, Column column);

#endif
