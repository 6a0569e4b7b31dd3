/* One row in the terms that all dialects share, before the file's unit of time is known. */
#ifndef TRACES_CAPTURE_ENTRY_H
#define TRACES_CAPTURE_ENTRY_H

#include "traces/capture/capture.h"

#define NS_PER_MS ((int64_t)(PS_PER_MS / PS_PER_NS))
#define NS_PER_S ((int64_t)(PS_PER_S / PS_PER_NS))
#define MAX_SPAN_NS ((int64_t)(CAPTURE_MAX_SPAN_PS / PS_PER_NS))
#define MAX_SPAN_MS from_ps(CAPTURE_MAX_SPAN_PS, PS_PER_MS)
#define UNKNOWN_NS (-1)

/* The strings are borrowed. */
typedef struct StreamKey {
    const char *application;
    const char *runtime;
    uint32_t process_id; /* where this is 0, the application's name tells processes apart */
    uint64_t swap_chain_address;
    uint32_t frame_latency, buffer_count; /* these and fps_limit come from the stream's first row */
    double fps_limit;
} StreamKey;

/* No duration is negative, or more than a few times MAX_SPAN_NS. */
typedef struct Entry {
    double stamp;        /* the time column's value */
    int64_t cpu_busy_ns; /* from the frame's start to its Present */
    int64_t interval_ns; /* since the Present before, or see interval_follows; 0 if not known */
    int64_t in_present_ns;
    int64_t until_gpu_done_ns; /* from the Present */
    int64_t gpu_busy_ns, own_cpu_ns;
    int64_t until_displayed_ns; /* from the Present, or UNKNOWN_NS */
    uint32_t line;
    uint16_t gpu_clock_mhz;
    uint8_t gpu_load_pct;
    uint8_t mode; /* a PresentMode */
    uint8_t fate; /* a FrameFate */
    int8_t sync_interval;
    bool allows_tearing;
    bool stamp_is_start; /* the stamp is the frame's start rather than its Present */
    bool has_gpu_done;
    bool is_generated;
    bool
        borrows_present; /* it is generated, and has the times of the frame that it was made from */
    bool may_be_repeat;  /* it has no CPU time, like a second row for a frame shown twice */
    bool interval_follows; /* the interval runs from this frame's start to the next one's */
} Entry;

/* The time between two Presents of a stream, according to their durations. */
static inline int64_t entries_apart_ns(const Entry *earlier, const Entry *later)
{
    return later->interval_follows
               ? earlier->interval_ns - earlier->cpu_busy_ns + later->cpu_busy_ns
               : later->interval_ns;
}

/* The time between two entries' stamps, according to their durations. */
static inline int64_t stamps_apart_ns(const Entry *earlier, const Entry *later)
{
    return entries_apart_ns(earlier, later) -
           (later->stamp_is_start ? later->cpu_busy_ns - earlier->cpu_busy_ns : 0);
}

/* Whether the interval that entries_apart_ns() needs was recorded. */
static inline bool entries_have_interval(const Entry *earlier, const Entry *later)
{
    return (later->interval_follows ? earlier : later)->interval_ns > 0;
}

#endif
