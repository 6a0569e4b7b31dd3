#include <string.h>

#include "bridges/d3d9/device_methods.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

/* A program that ignores the failure must not go on to release or use whatever was there. */
static void zero(void *output, size_t size_bytes)
{
    if (output) {
        memset(output, 0, size_bytes);
    }
}

#define ZERO(output, count) zero(output, (count) * sizeof *(output))
#define NO_OUTPUT (void)0
#define DEVICE IDirect3DDevice9Ex *iface
#define DEFINE_METHOD(name, clear_outputs, ...)                \
    HRESULT WINAPI device_##name(__VA_ARGS__)                  \
    {                                                          \
        clear_outputs;                                         \
        return bridge_unsupported("IDirect3DDevice9::" #name); \
    }

/* NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter, bugprone-sizeof-*) */
UNSUPPORTED_DEVICE_METHODS(DEFINE_METHOD)

/* The rest have no result to fail with. */

BOOL WINAPI device_GetSoftwareVertexProcessing(IDirect3DDevice9Ex *iface)
{
    bridge_unsupported("IDirect3DDevice9::GetSoftwareVertexProcessing");
    return FALSE;
}

float WINAPI device_GetNPatchMode(IDirect3DDevice9Ex *iface)
{
    bridge_unsupported("IDirect3DDevice9::GetNPatchMode");
    return 0;
}

void WINAPI device_SetGammaRamp(IDirect3DDevice9Ex *iface, UINT head, DWORD flags,
                                const D3DGAMMARAMP *ramp)
{
    bridge_unsupported("IDirect3DDevice9::SetGammaRamp");
}

/* No ramp can be set, so it is always the identity. */
void WINAPI device_GetGammaRamp(IDirect3DDevice9Ex *iface, UINT head, D3DGAMMARAMP *ramp)
{
    for (size_t i = 0; ramp && i < ARRAYSIZE(ramp->red); i++) {
        ramp->red[i] = ramp->green[i] = ramp->blue[i] = (WORD)(i << 8 | i);
    }
}
/* NOLINTEND(misc-unused-parameters, readability-non-const-parameter, bugprone-sizeof-*) */
