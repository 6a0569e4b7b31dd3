/* The DLL's exports. The interface identifiers are defined here too. */
#define INITGUID
#include "bridges/d3d9/direct3d.h"
#include "bridges/d3d9/machine.h"

BOOL WINAPI DllMain(HINSTANCE instance, DWORD reason, void *reserved);

BOOL WINAPI DllMain(HINSTANCE instance, DWORD reason, void *reserved)
{
    (void)reserved;
    if (reason == DLL_PROCESS_ATTACH) {
        InitializeCriticalSection(&bridge.lock);
        /* The machine, its trace, and our timers and window procedures outlive a FreeLibrary. */
        HMODULE pinned;
        GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                           (const char *)instance, &pinned);
    } else if (reason == DLL_PROCESS_DETACH) {
        machine_stop_recording();
    }
    return TRUE;
}

IDirect3D9 *WINAPI Direct3DCreate9(UINT sdk_version)
{
    IDirect3D9Ex *direct3d = NULL;
    direct3d_create(sdk_version, false, &direct3d);
    return (IDirect3D9 *)direct3d;
}

HRESULT WINAPI Direct3DCreate9Ex(UINT sdk_version, IDirect3D9Ex **d3d9ex)
{
    return direct3d_create(sdk_version, true, d3d9ex);
}

/* The D3DPERF functions talk to PIX. These answer as Windows does when it is not attached. */

int WINAPI D3DPERF_BeginEvent(D3DCOLOR color, const WCHAR *name)
{
    (void)color, (void)name;
    return -1;
}

int WINAPI D3DPERF_EndEvent(void)
{
    return -1;
}

DWORD WINAPI D3DPERF_GetStatus(void)
{
    return 0;
}

BOOL WINAPI D3DPERF_QueryRepeatFrame(void)
{
    return FALSE;
}

void WINAPI D3DPERF_SetMarker(D3DCOLOR color, const WCHAR *name)
{
    (void)color, (void)name;
}

void WINAPI D3DPERF_SetOptions(DWORD options)
{
    (void)options;
}

void WINAPI D3DPERF_SetRegion(D3DCOLOR color, const WCHAR *name)
{
    (void)color, (void)name;
}
