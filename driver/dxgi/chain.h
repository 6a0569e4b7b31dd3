/*
 * What an FsDxgiSwapChain names: the runtime's swap chain, in a window. The rules are the
 * runtime's, and its Status is the FsResult of the same number. These calls add only what concerns
 * handles, windows and monitors.
 */
#ifndef DRIVER_DXGI_CHAIN_H
#define DRIVER_DXGI_CHAIN_H

#include "driver/dxgi/calls.h"
#include "driver/handles/window_chain.h"
#include "driver/kmt/objects.h"

typedef struct DxgiChain DxgiChain;

/* While it has a handle, a buffer or the waitable object holds its chain. */
typedef struct DxgiBuffer {
    KmtAllocation allocation;
    DxgiChain *chain;
    Allocation *held; /* from swap_chain_get_buffer(), which bars a resize until it is released */
} DxgiBuffer;

struct DxgiChain {
    Object object;
    KmtDevice *device;
    FsDxgiSwapChainDesc1 desc;
    WindowChain in_window;
    DisplayClient display_client;
    DxgiBuffer buffers[MAX_BUFFERS];
    KmtEvent waitable;
    uint64_t present_duration_ps;
    FsDxgiGammaControl *gamma; /* NULL unless a curve is set */
};

static inline DxgiChain *dxgi_chain_find(FsDxgiSwapChain handle)
{
    return object_find(handle, OBJECT_DXGI_SWAP_CHAIN);
}

static inline SwapChain *runtime_chain(const DxgiChain *chain)
{
    return chain->in_window.on_desktop.chain;
}

/* Between frames, takes the path of the what-if, or else the one that it asked for. */
void dxgi_chain_follow_path(DxgiChain *chain);

/* Of the monitors on the device's card, the one that shows most of the window. */
uint32_t dxgi_output_for(const KmtDevice *device, const AppWindow *window);

/* window_chain_move(), after which the application's handles name the new buffers. */
Status dxgi_chain_move(DxgiChain *chain, uint32_t output);

/* With these it leaves full screen when it must. */
extern const DisplayClientOps dxgi_display_ops;

/* Takes its gamma curve off the monitor, if it has set one. */
void dxgi_chain_end_gamma(DxgiChain *chain);

#endif
