/* IDirect3DDevice9 and IDirect3DDevice9Ex. */
#ifndef BRIDGES_D3D9_DEVICE_H
#define BRIDGES_D3D9_DEVICE_H

#include "bridges/d3d9/device_methods.h"
#include "bridges/d3d9/object.h"

typedef struct Device {
    Object object;
    D3DDEVICE_CREATION_PARAMETERS creation;
    HWND window; /* the implicit swap chain's */
    /*
     * What the library's device keeps alive is held here too. An object that the program releases
     * and gets again thus has the same address, container and private data.
     */
    Object *swap_chain, *auto_depth, *depth, *targets[D3D_MAX_SIMULTANEOUS_RENDERTARGETS];
    HCURSOR cursor;
    POINT cursor_position; /* the last that the library was given */
} Device;

/* `out` is the address of either interface's pointer. */
HRESULT device_create(Object *direct3d, const D3DDEVICE_CREATION_PARAMETERS *creation,
                      D3DPRESENT_PARAMETERS *parameters, void *out);

/* The window that a swap chain with these parameters presents to. */
HWND device_window_for(const Device *self, const D3DPRESENT_PARAMETERS *parameters);

/* Moves the simulated cursor, if it is shown, to where the mouse has moved Wine's. */
void device_follow_cursor(Device *self);

#endif
