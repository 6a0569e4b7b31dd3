/* IDirect3DSwapChain9 and IDirect3DSwapChain9Ex, and Present. */
#ifndef BRIDGES_D3D9_SWAP_CHAIN_H
#define BRIDGES_D3D9_SWAP_CHAIN_H

#include "bridges/d3d9/device.h"

/* As object_create(), with the back buffers as its parts. */
Object *swap_chain_create(Device *device, FsSwapChain handle, HWND window);

typedef struct PresentCall {
    const RECT *source, *target;
    HWND window; /* in place of the swap chain's own; or NULL */
    DWORD flags;
} PresentCall;

/* Presents a swap chain or a device, and returns when the simulated call does. */
HRESULT present(Object *presenter, const PresentCall *call);

#endif
