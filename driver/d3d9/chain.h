/*
 * IDirect3DSwapChain9, on top of a DXGI swap chain. Where the swap effect lets it, the application
 * draws into that chain's buffers, which are flipped. Otherwise the back buffers are ordinary
 * surfaces, and Present copies the first.
 *
 * Each chain is a window to the compositor. Those that share an application's window are stacked
 * so that the one whose finished frame was presented last is on top.
 */
#ifndef DRIVER_D3D9_CHAIN_H
#define DRIVER_D3D9_CHAIN_H

#include "driver/d3d9/resource.h"

enum {
    MAX_BACK_BUFFERS = MAX_BUFFERS - 1
};

struct Chain {
    Object object;
    ListNode link;
    D3dDevice *device;
    uint32_t adapter;
    FsPresentParameters parameters;
    AppWindow *window;
    Resource *buffers[MAX_BACK_BUFFERS];
    Storage front; /* which takes part in FS_SWAP_FLIP's ring */

    SwapChain *shown; /* NULL while the device is lost */
    Window on_desktop;
    StreamInfo *stream;     /* NULL for scenery */
    PresentArgs presenting; /* of the Present in progress */

    /* Presents are numbered from 1 within the window. */
    uint64_t present_numbers[MAX_FRAME_LATENCY]; /* a ring, by frame */
    uint64_t presented_frames, rendered_frames;
    uint64_t rendered_number; /* of its last finished frame */
    Timer restack;
    bool is_released; /* it stays only to show its last frame, until a later one covers that */
};

/* Whether its DXGI chain is of the flip model. */
static inline bool chain_flips(const Chain *chain)
{
    return swap_effect_flips(chain->shown->effect);
}

/* The device window, or else the focus window. NULL if it is stale, or there is neither. */
AppWindow *parameters_window(const D3dDevice *device, const FsPresentParameters *parameters);

/* Checks them for one head, and writes back what it chooses for a 0. */
FsResult parameters_settle(const D3dDevice *device, uint32_t head, const char *call,
                           FsPresentParameters *parameters);

/*
 * The parameters are settled. Nothing holds the new chain yet. In full screen it sets the mode, and
 * may then give RESULT_PENDING with the chain; chain_end_mode_change() follows once the mode is
 * set.
 */
FsResult chain_create(D3dDevice *device, uint32_t head, const FsPresentParameters *parameters,
                      Chain **chain);

FsResult chain_end_mode_change(Chain *chain);

/* How the user wants it to present, whatever its application asks for. */
const WhatIf *chain_what_if(const Chain *chain);

/* Between frames. Whether it copies or flips was settled when it was made. */
void chain_follow_what_if(Chain *chain);

/* Notes a successful Present, so that its frame comes to the top of the window once it is drawn. */
void chain_note_present(Chain *chain);

/*
 * DXGI lets only the next buffer be drawn on. For a program that uses a later one, this moves the
 * ring into surfaces of its own, which Present then copies before it flips.
 */
Status chain_stop_lending(Chain *chain);

/* The video memory that a device's chains take, beyond their surfaces in the DEFAULT pool. */
uint64_t chains_video_bytes(const D3dDevice *device);

/*
 * Takes a device's chains off the screen, and brings back the desktop's modes. It stops with false
 * at each change of mode that takes time, and goes on when it is called again.
 */
bool chains_hide(D3dDevice *device);

/* After a window has moved. */
void chains_follow(const AppWindow *window);

/* The chain that has an output in full screen, or NULL. */
const Chain *chain_owning(const Host *host, const Output *output);

#endif
