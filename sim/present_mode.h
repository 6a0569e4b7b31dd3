/* The ways in which a frame reaches the screen, under the names that PresentMon gives them. */
#ifndef SIM_PRESENT_MODE_H
#define SIM_PRESENT_MODE_H

#include "sim/util/base.h"

/* DXGI's limits on a swap chain and its Presents. */
enum {
    MIN_FLIP_BUFFERS = 2,
    MAX_BUFFERS = 16,
    MAX_SYNC_INTERVAL = 4,
    DEFAULT_FRAME_LATENCY = 3,
    MAX_FRAME_LATENCY = 16,
};

/* X(id, PresentMon's name, flipsim's path, whether the display scans the application's buffer) */
#define PRESENT_MODES(X)                                                       \
    X(OTHER, "Other", "composed", false)                                       \
    X(LEGACY_FLIP, "Hardware: Legacy Flip", "exclusive", true)                 \
    X(LEGACY_COPY, "Hardware: Legacy Copy to front buffer", "exclusive", true) \
    X(INDEPENDENT_FLIP, "Hardware: Independent Flip", "direct", true)          \
    X(COMPOSED_FLIP, "Composed: Flip", "composed", false)                      \
    X(COMPOSED_COPY_GPU, "Composed: Copy with GPU GDI", "copy", false)         \
    X(COMPOSED_COPY_CPU, "Composed: Copy with CPU GDI", "copy", false)         \
    X(COMPOSITION_ATLAS, "Composed: Composition Atlas", "composed", false)     \
    X(OVERLAY_FLIP, "Hardware Composed: Independent Flip", "overlay", true)

typedef enum PresentMode {
#define X(id, name, path, scanned) PRESENT_MODE_##id,
    PRESENT_MODES(X)
#undef X
    PRESENT_MODE_COUNT
} PresentMode;

typedef struct PresentModeInfo {
    const char *name;
    const char *path;
    bool scanned_directly;
} PresentModeInfo;

const PresentModeInfo *present_mode_info(PresentMode mode);

#endif
