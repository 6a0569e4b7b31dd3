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
    MAX_BACK_BUFFERS = MAX_BUFFERS - 1
};

struct Chain {
    Object object;
    D3dDevice *device;
    FsPresentParameters parameters;
    WindowChain in_window;
    Resource *buffers[MAX_BACK_BUFFERS];
    Storage front;          /* which takes part in FS_SWAP_FLIP's ring */
    PresentArgs presenting; /* of the Present in progress */
};

/* NULL while the device is lost. */
static inline SwapChain *chain_dxgi(const Chain *chain)
{
    return chain->in_window.on_desktop.chain;
}

/* NULL unless it is a Direct3D 9 chain of that device. */
static inline Chain *chain_of_device(const WindowChain *in_window, const D3dDevice *device)
{
    return in_window->object->owner == &device->object ? (Chain *)in_window->object : NULL;
}

/* Whether its DXGI chain is of the flip model, which is settled when it is made. */
static inline bool chain_flips(const Chain *chain)
{
    return swap_effect_flips(chain_dxgi(chain)->effect);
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

/* The chain that has an output in full screen, or NULL. */
const Chain *chain_owning(const Host *host, const Output *output);

#endif
