/* IDirect3D9, as the rest of the runtime needs it. */
#ifndef DRIVER_D3D9_DIRECT3D_H
#define DRIVER_D3D9_DIRECT3D_H

#include "driver/d3d9/calls.h"
#include "driver/d3d9/formats.h"
#include "driver/handles/refusal.h"

enum {
    MAX_RENDER_TARGETS = 4,
    MAX_VOLUME_EXTENT = 2048,
};

/* An IDirect3D9 object. Each one stands for a process. */
typedef struct Direct3D {
    Object object;
    bool ex;
    Caller caller;             /* its process id is never 0 */
    FsSoftwareDevice software; /* all zeros until one is registered */
} Direct3D;

/* NULL if there is no such adapter, or no `direct3d`. */
Output *direct3d_output(const Direct3D *direct3d, uint32_t adapter);

/* The adapters of a card in order of head; `adapters` has room for MAX_HEADS. Returns the count. */
uint32_t direct3d_group(const Direct3D *direct3d, uint32_t adapter, uint32_t *adapters);

/*
 * Finds a mode that the adapter enumerates, or returns NULL. A refresh rate of 0 selects the rate
 * nearest to the desktop's.
 */
const VideoTiming *output_find_mode(const Output *output, uint32_t width, uint32_t height,
                                    uint32_t rate_hz);

/* Whether the monitor has that mode and its link cannot carry it. `error` then says what would fit.
 */
bool output_link_refuses(const Output *output, uint32_t width, uint32_t height, uint32_t rate_hz,
                         Error *error);

FsDisplayMode output_display_mode(const Host *host, const Output *output);

#endif
