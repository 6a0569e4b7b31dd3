/* A frame capture, read from the file that a capture tool wrote. */
#ifndef TRACES_CAPTURE_CAPTURE_H
#define TRACES_CAPTURE_CAPTURE_H

#include "sim/frame_record.h"
#include "sim/util/error.h"
#include "sim/util/rect.h"
#include "sim/util/text_reader.h"

/* A capture past any of these limits is refused. */
#define CAPTURE_MAX_FILE_BYTES (4000 * MIB) /* the limit also applies after unpacking */
#define CAPTURE_MAX_RUN_BYTES (320 * MIB)   /* the text of the values read from one run of JSON */
#define CAPTURE_MAX_JSON_DEPTH 1000
#define CAPTURE_MAX_FILLED_FRAMES 3000000 /* frames interpolated between a log's samples */
#define CAPTURE_MAX_SPAN_HOURS 24 /* from the first Present to the end of all CPU and GPU work */
#define CAPTURE_MAX_SPAN_PS (PS_PER_S * 3600 * CAPTURE_MAX_SPAN_HOURS)
#define CAPTURE_MAX_FRAMES 5000000
#define CAPTURE_MAX_STREAMS 4096
#define CAPTURE_MAX_GROUP_FRAMES 6 /* generated frames beyond this count as rendered ones */
#define CAPTURE_MAX_COLUMNS 1024
#define CAPTURE_MAX_ROW_BYTES 65536
#define CAPTURE_MAX_TITLE_LINES 100 /* above the header, not counting comments and blank lines */

_Static_assert(TEXT_AHEAD_BYTES > CAPTURE_MAX_ROW_BYTES, "the reader's window holds a whole row");

/* What the application did. What became of the frame is for the simulation to find. */
typedef struct CaptureFrame {
    uint64_t present_ps;  /* since the capture's origin */
    uint64_t gpu_done_ps; /* never before present_ps, and equal to it where none was recorded */
    uint64_t in_present_ps;
    uint64_t gpu_busy_ps; /* the GPU's own time on it; 0 if the file does not say */
    /* the CPU's own time, without a limiter's sleep; only flipsim records it */
    uint64_t cpu_busy_ps;
    PresentMode mode;
    uint16_t gpu_clock_mhz; /* this and the load are sampled slowly; 0 if the file does not say */
    uint8_t gpu_load_pct;
    /*
     * A group is a rendered frame and those generated from it, which come first. The first of them
     * has the group's gpu_busy_ps.
     */
    uint8_t group_frames;
    bool is_generated;
    bool has_gpu_done;
    int8_t sync_interval; /* 0 to 4, or -1 for unknown */
    bool allows_tearing;
} CaptureFrame;

/* What the capture tool saw become of a frame. Nothing in CaptureFrame depends on it. */
typedef struct CaptureOutcome {
    /*
     * FRAME_PENDING where the file does not say. Of two frames recorded as displayed at one
     * instant the older is FRAME_DROPPED, and keeps its displayed_ps.
     */
    FrameFate fate;
    uint64_t displayed_ps; /* since the capture's origin; NEVER_PS where it does not say */
} CaptureOutcome;

/* One swap chain of one process. */
typedef struct CaptureStream {
    char *application; /* valid UTF-8; may be empty */
    char *runtime;
    uint32_t process_id;
    uint64_t swap_chain_address;
    bool is_compositor;
    /* recorded only for flipsim's own applications; otherwise 0 */
    uint32_t frame_latency, buffer_count;
    double fps_limit;
    CaptureFrame *frames;     /* in order of present_ps; at least one */
    CaptureOutcome *outcomes; /* one for each frame */
    size_t frame_count;
    size_t generated_count; /* how many of them the file marks as generated */
} CaptureStream;

typedef struct Capture {
    const char *dialect;    /* the tool that wrote it, as a static string */
    bool has_in_present;    /* it says how long Present took */
    bool has_modes;         /* it says how frames were presented */
    bool is_sampled;        /* its rows are samples, from which the frames were filled in */
    Size screen;            /* as the file states it; 0x0 if it does not */
    double origin_s;        /* the earliest Present, on the file's own time axis */
    CaptureStream *streams; /* in order of their first Present */
    size_t stream_count;
    Error *warnings;
    size_t warning_count;
} Capture;

/*
 * Whether `text`, the first 64 KiB or less of a file as UTF-8, begins a capture, or another tool's
 * log that capture_read_file() refuses by name.
 */
bool capture_is_recognised(const char *text);

/* On success at least one stream is an application's. On failure there is nothing to free. */
bool capture_read_file(Capture *capture, const char *path, Error *error);

/* Reads a capture from bytes in memory. `name` stands for the file in messages. */
bool capture_read_bytes(Capture *capture, const char *name, const void *bytes, size_t byte_count,
                        Error *error);

void capture_free(Capture *capture);

#endif
