/*
 * The verbs that C code makes typed statements of, and the structures of their arguments. Each
 * enumeration indexes the table above it, and gives the type of arguments of the verbs in use.
 */
#ifndef WORKLOADS_SCENARIO_VERBS_ARGUMENTS_H
#define WORKLOADS_SCENARIO_VERBS_ARGUMENTS_H

#include "workloads/scenario/process.h"

extern const Verb setup_verbs[];
enum {
    VERB_MACHINE,
    VERB_SET,
    VERB_MONITOR,
    VERB_OFFER,
    VERB_VIDEO_MEMORY,
    VERB_DURATION,
    VERB_OPTIONS, /* ApplicationConfig */
    VERB_FAULT,
    VERB_RECORDED,
    VERB_MACHINE_SET,
    VERB_TIME_ORIGIN,
};

extern const Verb flow_verbs[];
enum {
    VERB_WAIT,        /* WaitArgs */
    VERB_APPLICATION, /* ProcessDesc */
    VERB_PROCESS,
    VERB_USE, /* ApplicationConfig */
    VERB_REPEAT,
    VERB_IF,
    VERB_ELSE,
    VERB_END,
    VERB_LET,
    VERB_TRACK, /* uint32_t */
};

extern const Verb frame_verbs[];
enum {
    VERB_WINDOW, /* WindowArgs */
    VERB_BEGIN_FRAME,
    VERB_PRESENT, /* PresentStatementArgs */
    VERB_CPU,     /* uint64_t picoseconds */
    VERB_PACE,    /* uint64_t picoseconds */
    VERB_SUBMIT,  /* SubmitArgs */
    VERB_MOVE,
    VERB_RAISE,
    VERB_CLOSE,
};

extern const Verb draw_verbs[];
enum {
    VERB_TEST_CARD, /* DrawArgs */
    VERB_WORK,      /* DrawArgs */
    VERB_FLUSH,
};

extern const Verb picture_verbs[]; /* only `picture`, with PictureArgs */

extern const Verb event_verbs[];
enum {
    VERB_AT,       /* uint64_t picoseconds */
    VERB_OVERRIDE, /* ApplicationConfig */
    VERB_POPUP,    /* bool */
    VERB_VRR,      /* VrrChange */
    VERB_LOAD,     /* double */
    VERB_INJECT,
    VERB_STOP,
};

typedef struct WaitArgs {
    uint64_t duration_ps, until_ps;
    uint32_t frames, rendering, flushes;
} WaitArgs;

typedef struct WindowArgs {
    Size size;
    MaybePoint position, shift;
    bool straddles, translucent, at_the_back, is_cursor, grows;
    uint32_t swap_effect;
} WindowArgs;

typedef struct PresentStatementArgs {
    uint32_t sync_interval, flags;
    bool tearing, never_tear, is_relaxed;
    MaybeRect dirty;
    uint64_t target_ps;

    /* These describe a capture's row. */
    uint64_t queued_ps;
    uint32_t group_frames;
    bool is_generated, is_last;
    FrameNotes notes;
} PresentStatementArgs;

typedef struct SubmitArgs {
    uint64_t ready_ps, gpu_ps, delay_ps;
} SubmitArgs;

/* A frame's pixels: as a statement's text has them, or else as rows of B, G, R and A. */
typedef struct FramePixels {
    const char *text;
    const uint8_t *bytes;
    Size size; /* of `bytes` */
} FramePixels;

typedef struct PictureArgs {
    Size size;
    uint64_t duration_ps;
    FramePixels pixels;
} PictureArgs;

typedef struct DrawArgs {
    Allocation *target, *source;
    MaybeRect rect, source_rect;
    uint32_t color, quarter_turns, stencil, tint;
    double depth;
    uint64_t duration_ps, scene_ps;
    bool nearest, spins;
} DrawArgs;

#endif
