/* The device's methods, which are spread over several files. Their types come from its vtable. */
#ifndef BRIDGES_D3D9_DEVICE_METHODS_H
#define BRIDGES_D3D9_DEVICE_METHODS_H

#include "bridges/d3d9/bridge.h"
#include "bridges/d3d9/unsupported.h"

#define DEVICE_METHODS(X)            \
    X(TestCooperativeLevel)          \
    X(GetAvailableTextureMem)        \
    X(EvictManagedResources)         \
    X(GetDirect3D)                   \
    X(GetDeviceCaps)                 \
    X(GetDisplayMode)                \
    X(GetCreationParameters)         \
    X(SetCursorProperties)           \
    X(SetCursorPosition)             \
    X(ShowCursor)                    \
    X(CreateAdditionalSwapChain)     \
    X(GetSwapChain)                  \
    X(GetNumberOfSwapChains)         \
    X(Reset)                         \
    X(Present)                       \
    X(GetBackBuffer)                 \
    X(GetRasterStatus)               \
    X(SetGammaRamp)                  \
    X(GetGammaRamp)                  \
    X(CreateTexture)                 \
    X(CreateVolumeTexture)           \
    X(CreateCubeTexture)             \
    X(CreateVertexBuffer)            \
    X(CreateIndexBuffer)             \
    X(CreateRenderTarget)            \
    X(CreateDepthStencilSurface)     \
    X(UpdateSurface)                 \
    X(UpdateTexture)                 \
    X(GetRenderTargetData)           \
    X(GetFrontBufferData)            \
    X(StretchRect)                   \
    X(ColorFill)                     \
    X(CreateOffscreenPlainSurface)   \
    X(SetRenderTarget)               \
    X(GetRenderTarget)               \
    X(SetDepthStencilSurface)        \
    X(GetDepthStencilSurface)        \
    X(BeginScene)                    \
    X(EndScene)                      \
    X(Clear)                         \
    X(SetViewport)                   \
    X(GetViewport)                   \
    X(GetSoftwareVertexProcessing)   \
    X(GetNPatchMode)                 \
    X(CreateQuery)                   \
    X(PresentEx)                     \
    X(WaitForVBlank)                 \
    X(SetMaximumFrameLatency)        \
    X(GetMaximumFrameLatency)        \
    X(CheckDeviceState)              \
    X(CreateRenderTargetEx)          \
    X(CreateOffscreenPlainSurfaceEx) \
    X(CreateDepthStencilSurfaceEx)   \
    X(ResetEx)                       \
    X(GetDisplayModeEx)

#define DECLARE_METHOD(name) __typeof__(*((IDirect3DDevice9ExVtbl *)0)->name) device_##name;
#define DECLARE_UNSUPPORTED_METHOD(name, ...) DECLARE_METHOD(name)
DEVICE_METHODS(DECLARE_METHOD)
UNSUPPORTED_DEVICE_METHODS(DECLARE_UNSUPPORTED_METHOD)

#endif
