/* The buffers of a swap chain in a run in progress: what each is being used for, and its pixels. */
#ifndef ANALYSIS_LIVE_BUFFERS_H
#define ANALYSIS_LIVE_BUFFERS_H

#include "analysis/runner.h"
#include "sim/pixel/color.h"
#include "sim/surface_layout.h"

enum {
    MAX_CHAIN_BUFFERS = MAX_BUFFERS + 1, /* with the copy model's back buffer */
    THUMBNAIL_WIDTH = 192,
    THUMBNAIL_HEIGHT = 108,
};

typedef enum BufferUse {
    BUFFER_ON_SCREEN,
    BUFFER_RENDERING,
    BUFFER_NEXT_TO_RENDER,
    BUFFER_COMPOSED, /* the compositor draws the window from it */
    BUFFER_QUEUED,
    BUFFER_FREE,
    BUFFER_IDLE,
} BufferUse;

typedef struct BufferState {
    BufferUse use;
    bool is_copy_source; /* the copy model's one back buffer */
    bool has_frame;      /* whether it holds an application's frame */
    uint64_t frame;      /* that frame's number */
    bool is_resident;
    uint32_t card;
    Surface surface;
} BufferState;

/* The copy model's back buffer comes before the surfaces that it is copied to. */
typedef struct ChainBuffers {
    uint32_t count;
    BufferState buffers[MAX_CHAIN_BUFFERS];
} ChainBuffers;

/* `stream` must have just been returned by run_stream_from(). */
ChainBuffers run_stream_buffers(const Run *run, const StreamInfo *stream);
ChainBuffers run_compositor_buffers(const Run *run, uint32_t monitor);

/* It starts as all zeros, and is too large for the stack. */
typedef struct Thumbnail {
    uint8_t rows[THUMBNAIL_HEIGHT][4 * THUMBNAIL_WIDTH]; /* B8G8R8A8 */
    ColorConverter converter; /* keeps its tables from one buffer to the next */
} Thumbnail;

/* Samples a buffer as it is in memory now. Returns false if the buffer is not resident. */
bool run_read_thumbnail(const Run *run, const BufferState *buffer, Thumbnail *thumbnail);

#endif
