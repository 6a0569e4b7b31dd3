/*
 * Captures of an imaginary machine, made by plain arithmetic and not by flipsim: a game whose
 * frames vary, on a display with its own rate, phase and stamping jitter.
 */
#ifndef TESTS_E2E_MADE_CAPTURE_H
#define TESTS_E2E_MADE_CAPTURE_H

#include "tests/support/harness.h"

typedef struct MadeGame {
    double refresh_hz;
    bool variable, composed;
    int sync_interval;
    int frame_latency; /* at which a vsynced Present blocks */
    double cpu_ms, gpu_ms;
    int stall_every, slow_gpu_every; /* in frames; 0 for never */
    double fps_limit;
    bool limits_in_present; /* else the limiter sleeps before the frame */
    bool has_gpu_load;      /* the file has FrameView's utilisation */
    int standing_frames;    /* refreshes for which the first frame is held, which fills the queue */
    int process_id;         /* for the second of two games in one file */
    bool hides_gpu_times;
    bool asks_to_tear; /* and the driver takes no notice */
    int time_digits;   /* significant ones; 0 for all */
    bool scrambled;    /* outcomes after the first quarter are nonsense */
    uint64_t seed;
} MadeGame;

/* As a PresentMon 1.x file in the scratch directory. A game with a process id is added to it. */
void make_capture(const char *name, MadeGame game);

#endif
