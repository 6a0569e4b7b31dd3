/*
 * One plane as the mixer has received it: which rows are new in this refresh, and a copy of those
 * that have to wait for other planes. A row whose memory was not written is not received again.
 */
#ifndef DISPLAY_MIXER_INPUT_H
#define DISPLAY_MIXER_INPUT_H

#include "display/line_fetch.h"

enum {
    ROW_HELD = 1,  /* the mixer has what memory holds */
    ROW_FRESH = 2, /* some of it was received in this refresh */
    ROW_LATE = 4,
};

typedef struct MixerInput {
    const LineFetch *fetch;
    PixelQueue *queue;
    PlanePlan plan; /* as the refresh began */
    PixelWatch watch;
    uint8_t rows[2][SURFACE_MAX_SIDE]; /* by whether it is of chroma, and by row */
    SurfaceView copy;                  /* of the crop; it has no pixels until they are needed */
    size_t capacity_bytes;
    Resampler resampler; /* from the copy */
} MixerInput;

static inline bool input_is_on(const MixerInput *input)
{
    return input->plan.source.pixels != NULL;
}

/* Returns whether the plane is laid out as in the last refresh, wherever its surface lies. */
bool input_begin_refresh(MixerInput *input);

void input_forget_rows(MixerInput *input);

/* Call it before receiving a run. It has the pixels made, and forgets the rows that changed. */
void input_settle(MixerInput *input);

/* Returns whether a row of the run is new, and if so notes that it has been received. */
static inline bool input_receives(MixerInput *input, const FetchedRun *run, uint32_t row)
{
    uint8_t *state = &input->rows[run->chroma][run->chroma ? row / 2 : row];
    if (*state == ROW_HELD && !run->late) {
        return false;
    }
    const bool holds = run->starts_row && !input->watch.is_blind;
    *state |= (uint8_t)(ROW_FRESH | (holds ? ROW_HELD : 0) | (run->late ? ROW_LATE : 0));
    return true;
}

/* The states of the rows that go into a line of the plane, ORed together. */
uint8_t input_state_of(const MixerInput *input, Taps rows);

void input_copy_row(MixerInput *input, const FetchedRun *run, uint32_t row);

#endif
