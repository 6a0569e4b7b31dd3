/*
 * IDirect3DSwapChain9, on top of a DXGI swap chain. Where the swap effect lets it, the application
 * draws into that chain's buffers, which are flipped. Otherwise the back buffers are ordinary
 * surfaces, and Present copies the first.
 */
#ifndef DRIVER_D3D9_CHAIN_H
#define DRIVER_D3D9_CHAIN_H

#include "driver/d3d9/resource.h"
#include "driver/handles/window_chain.h"

enum {
    MAX_BACK_BUFFERS = 30
};

struct Chain {
    Object object;
    D3dDevice *device;
    FsPresentParameters parameters;
    WindowChain in_window;
    Resource *buffers[MAX_BACK_BUFFERS];
    Storage front; /* the front buffer, which is part of FS_SWAP_FLIP's ring */
    /* The client area, while Presents with rectangles each replace a part of it. */
    Storage canvas;
    Chain *guest; /* the first of the chains, without buffers, that present to other windows */
    PresentArgs presenting; /* the arguments of the Present in progress */
};

/* Returns the underlying DXGI swap chain, or NULL while the device is lost. */
static inline SwapChain *chain_dxgi(const Chain *chain)
{
    return chain->in_window.on_desktop.chain;
}

/*
 * Returns the Direct3D 9 chain that contains `in_window`, or NULL if it is not one of this
 * device's.
 */
static inline Chain *chain_of_device(const WindowChain *in_window, const D3dDevice *device)
{
    return in_window->object->owner == &device->object ? (Chain *)in_window->object : NULL;
}

/* Whether its DXGI chain is of the flip model, which is settled when it is made. */
static inline bool chain_flips(const Chain *chain)
{
    return swap_effect_flips(chain_dxgi(chain)->effect);
}

/*
 * Returns the device window, or else the focus window. Returns NULL if the handle is stale or there
 * is neither.
 */
AppWindow *parameters_window(const D3dDevice *device, const FsPresentParameters *parameters);

/*
 * Validates one head's present parameters, and replaces each 0 with the default that it stands for.
 */
FsResult parameters_validate(const D3dDevice *device, uint32_t head, const char *call,
                             FsPresentParameters *parameters);

/*
 * Creates a chain, with no references, from parameters that have passed parameters_validate(). In
 * full screen it sets the mode, and may return RESULT_PENDING along with the chain. The caller then
 * calls chain_end_mode_change() once the mode is set.
 */
FsResult chain_create(D3dDevice *device, uint32_t head, const FsPresentParameters *parameters,
                      Chain **chain);

/* Finds or makes the chain through which `chain` presents to a window, which may be its own. */
FsResult chain_for_window(Chain *chain, AppWindow *window, Chain **found);

/* Frees the guests whose windows the application has released, and so can never name again. */
void chain_drop_closed_guests(Chain *chain);

/* Gives a chain that copies into a window a presented surface of that window's size. */
Status chain_follow_window(Chain *chain);

FsResult chain_end_mode_change(Chain *chain);

/*
 * DXGI lets only the next buffer be drawn on. For a program that uses a later one, this moves the
 * ring into surfaces of its own, which Present then copies before it flips.
 */
Status chain_stop_lending(Chain *chain);

/* The video memory that a device's chains take, beyond their surfaces in the DEFAULT pool. */
uint64_t chains_video_bytes(const D3dDevice *device);

/*
 * Takes a device's chains off the screen and restores the desktop's modes. Returns false when it
 * has to wait for a mode change; call it again afterwards to continue.
 */
bool chains_hide(D3dDevice *device);

/* The chain that has an output in full screen, or NULL. */
const Chain *chain_owning(const Host *host, const Output *output);

#endif
