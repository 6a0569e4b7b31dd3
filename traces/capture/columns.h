/* The columns that capture tools write, and where one file's header puts them. */
#ifndef TRACES_CAPTURE_COLUMNS_H
#define TRACES_CAPTURE_COLUMNS_H

#include "traces/capture/table.h"

/*
 * The cells of each kind have their own accessor, so what became of a frame cannot leak into the
 * simulation that is to predict it.
 */
typedef enum ColumnKind {
    KIND_INPUT,     /* what the application did */
    KIND_OUTCOME,   /* what became of the frame */
    KIND_NOTE,      /* a frame can do without it, so a row may leave it out */
    KIND_SIGNATURE, /* only tells which tool wrote the file */
} ColumnKind;

/* X(id, name, kind) */
#define COLUMNS(X)                                                  \
    X(APPLICATION, "Application", INPUT)                            \
    X(PROCESS_ID, "ProcessID", INPUT)                               \
    X(SWAP_CHAIN_ADDRESS, "SwapChainAddress", INPUT)                \
    X(RUNTIME, "Runtime", INPUT)                                    \
    X(PRESENT_RUNTIME, "PresentRuntime", INPUT)                     \
    X(SYNC_INTERVAL, "SyncInterval", INPUT)                         \
    X(PRESENT_FLAGS, "PresentFlags", INPUT)                         \
    X(ALLOWS_TEARING, "AllowsTearing", INPUT)                       \
    X(PRESENT_MODE, "PresentMode", INPUT)                           \
    X(FRAME_TYPE, "FrameType", INPUT)                               \
    X(TIME_IN_SECONDS, "TimeInSeconds", INPUT)                      \
    X(TIME_IN_MS, "TimeInMs", INPUT)                                \
    X(TIME_IN_QPC, "TimeInQPC", INPUT)                              \
    X(TIME_IN_DATE_TIME, "TimeInDateTime", INPUT)                   \
    X(TIME_MS, "Time (ms)", INPUT)                                  \
    X(QPC_TIME, "QPCTime", INPUT)                                   \
    X(CPU_START_TIME, "CPUStartTime", INPUT)                        \
    X(CPU_START_TIME_IN_MS, "CPUStartTimeInMs", INPUT)              \
    X(CPU_START_TIME_IN_SECONDS, "CPUStartTimeInSeconds", INPUT)    \
    X(CPU_START_QPC, "CPUStartQPC", INPUT)                          \
    X(CPU_START_QPC_TIME, "CPUStartQPCTime", INPUT)                 \
    X(CPU_START_QPC_TIME_IN_MS, "CPUStartQPCTimeInMs", INPUT)       \
    X(CPU_START_DATE_TIME, "CPUStartDateTime", INPUT)               \
    X(MS_BETWEEN_PRESENTS, "MsBetweenPresents", INPUT)              \
    X(MS_BETWEEN_APP_START, "MsBetweenAppStart", INPUT)             \
    X(FRAME_TIME, "FrameTime", INPUT)                               \
    X(MS_IN_PRESENT_API, "MsInPresentAPI", INPUT)                   \
    X(CPU_BUSY, "CPUBusy", INPUT)                                   \
    X(MS_CPU_BUSY, "MsCPUBusy", INPUT)                              \
    X(CPU_ACTIVE, "CpuActive", INPUT)                               \
    X(CPU_WAIT, "CPUWait", INPUT)                                   \
    X(MS_CPU_WAIT, "MsCPUWait", INPUT)                              \
    X(MS_UNTIL_RENDER_COMPLETE, "MsUntilRenderComplete", INPUT)     \
    X(MS_RENDER_PRESENT_LATENCY, "MsRenderPresentLatency", INPUT)   \
    X(GPU_LATENCY, "GPULatency", INPUT)                             \
    X(MS_GPU_LATENCY, "MsGPULatency", INPUT)                        \
    X(GPU_TIME, "GPUTime", INPUT)                                   \
    X(MS_GPU_TIME, "MsGPUTime", INPUT)                              \
    X(GPU_BUSY, "GPUBusy", INPUT)                                   \
    X(MS_GPU_BUSY, "MsGPUBusy", INPUT)                              \
    X(GPU_ACTIVE, "GpuActive", INPUT)                               \
    X(MS_GPU_ACTIVE, "MsGPUActive", INPUT)                          \
    X(GPU_WAIT, "GPUWait", INPUT)                                   \
    X(MS_GPU_WAIT, "MsGPUWait", INPUT)                              \
    X(FPS, "fps", INPUT)                                            \
    X(ELAPSED, "elapsed", INPUT)                                    \
    X(MS_CPU, "MsCpu", INPUT)                                       \
    X(MAX_FRAME_LATENCY, "MaxFrameLatency", INPUT)                  \
    X(BUFFER_COUNT, "BufferCount", INPUT)                           \
    X(FPS_LIMIT, "FpsLimit", INPUT)                                 \
    X(FRAME, "Frame", NOTE)                                         \
    X(RESOLUTION, "Resolution", NOTE)                               \
    X(WIDTH, "Width", NOTE)                                         \
    X(HEIGHT, "Height", NOTE)                                       \
    X(GPU0_UTIL, "GPU0Util(%)", NOTE)                               \
    X(GPU_UTILIZATION, "GPUUtilization", NOTE)                      \
    X(GPU0_CLOCK, "GPU0Clk(MHz)", NOTE)                             \
    X(GPU_FREQUENCY, "GPUFrequency", NOTE)                          \
    X(DROPPED, "Dropped", OUTCOME)                                  \
    X(MS_UNTIL_DISPLAYED, "MsUntilDisplayed", OUTCOME)              \
    X(DISPLAY_LATENCY, "DisplayLatency", OUTCOME)                   \
    X(DISPLAYED_TIME, "DisplayedTime", OUTCOME)                     \
    X(MS_BETWEEN_DISPLAY_CHANGE, "MsBetweenDisplayChange", OUTCOME) \
    X(MOTHERBOARD, "Motherboard", SIGNATURE)                        \
    X(FRAME_CRC32, "FrameCrc32", SIGNATURE)

typedef enum Column {
    COLUMN_NONE, /* which no header has */
#define X(id, name, kind) COLUMN_##id,
    COLUMNS(X)
#undef X
    COLUMN_COUNT
} Column;

typedef struct Header {
    size_t positions[COLUMN_COUNT]; /* the first cell is 1; 0 for a column that is absent */
    size_t cell_count;
    size_t last_known_position;
} Header;

const char *column_name(Column column);
ColumnKind column_kind(Column column);

/* COLUMN_NONE for an unknown name. */
Column column_find(const char *name);

/* Compares only letters and digits, in either case: "time_in_seconds" is "TimeInSeconds". */
bool names_match(const char *a, const char *b);

bool row_is_header(const Row *row);
bool header_parse(Header *header, const Row *row, Error *error);

static inline bool header_has(const Header *header, Column column)
{
    return header->positions[column] != 0;
}

/* NULL for a column that the file or the row lacks, or that is of another kind. */
const char *header_cell(const Header *header, const Row *row, Column column, ColumnKind kind);

#endif
