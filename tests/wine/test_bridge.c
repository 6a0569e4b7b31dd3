/* What the DLL does that the chosen functions of Wine's tests do not look at. */
#include <windows.h>

#include <d3d9.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == D3D_OK)
#define WINDOWED (&(D3DPRESENT_PARAMETERS){.SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE})

enum {
    PATIENCE_MS = 10000
};

static void check(bool holds, const char *text, int line)
{
    if (!holds) {
        fprintf(stderr, "test_bridge.c:%d: %s\n", line, text);
        exit(1);
    }
}

static void show(IDirect3DDevice9 *device, D3DCOLOR color)
{
    OK(IDirect3DDevice9_Clear(device, 0, NULL, D3DCLEAR_TARGET, color, 0, 0));
    OK(IDirect3DDevice9_Present(device, NULL, NULL, NULL, NULL));
}

/* Handles messages, and presents nothing, until the window's last pixel has that colour. */
static bool corner_becomes(HWND window, COLORREF expected)
{
    RECT client;
    GetClientRect(window, &client);
    COLORREF color = CLR_INVALID;
    for (const DWORD start_ms = GetTickCount();
         color != expected && GetTickCount() - start_ms < PATIENCE_MS; Sleep(10)) {
        for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE);) {
            DispatchMessageA(&message);
        }
        HDC dc = GetDC(window);
        color = GetPixel(dc, client.right - 1, client.bottom - 1);
        ReleaseDC(window, dc);
    }
    return color == expected;
}

static void a_lone_present_reaches_a_window_that_has_moved(IDirect3DDevice9 *device, HWND window)
{
    show(device, 0xff102030);
    CHECK(corner_becomes(window, RGB(0x10, 0x20, 0x30)));
    MoveWindow(window, 300, 200, 333, 222, TRUE);
    show(device, 0xff405060);
    CHECK(corner_becomes(window, RGB(0x40, 0x50, 0x60)));
}

static void a_bound_surface_outlives_its_references(IDirect3DDevice9 *device)
{
    IDirect3DTexture9 *texture = NULL;
    IDirect3DSurface9 *level = NULL;
    DWORD data = 42;
    OK(IDirect3DDevice9_CreateTexture(device, 8, 8, 1, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8,
                                      D3DPOOL_DEFAULT, &texture, NULL));
    OK(IDirect3DTexture9_GetSurfaceLevel(texture, 0, &level));
    OK(IDirect3DSurface9_SetPrivateData(level, &IID_IUnknown, &data, sizeof data, 0));
    OK(IDirect3DDevice9_SetRenderTarget(device, 0, level));
    CHECK(IDirect3DTexture9_Release(texture) == 1);
    CHECK(IDirect3DSurface9_Release(level) == 0);

    IDirect3DSurface9 *target = NULL;
    void *container = NULL;
    OK(IDirect3DDevice9_GetRenderTarget(device, 0, &target));
    OK(IDirect3DSurface9_GetContainer(target, &IID_IDirect3DTexture9, &container));
    CHECK(target == level && container == texture);
    data = 0;
    OK(IDirect3DSurface9_GetPrivateData(target, &IID_IUnknown, &data, &(DWORD){sizeof data}));
    CHECK(data == 42);

    IDirect3DTexture9_Release(texture);
    CHECK(IDirect3DDevice9_Reset(device, WINDOWED) == D3DERR_INVALIDCALL);
    IDirect3DSurface9_Release(target);
    OK(IDirect3DDevice9_Reset(device, WINDOWED));
}

static void gdi_draws_in_the_surface(IDirect3DDevice9 *device)
{
    IDirect3DSurface9 *surface = NULL;
    HDC dc = NULL;
    D3DLOCKED_RECT locked;
    const RECT pixel = {3, 1, 4, 2};
    OK(IDirect3DDevice9_CreateOffscreenPlainSurface(device, 5, 5, D3DFMT_X8R8G8B8, D3DPOOL_DEFAULT,
                                                    &surface, NULL));
    OK(IDirect3DDevice9_ColorFill(device, surface, NULL, 0xff0000ff));
    OK(IDirect3DSurface9_GetDC(surface, &dc));
    CHECK(GetPixel(dc, 4, 4) == RGB(0, 0, 255));
    SetPixel(dc, 3, 1, RGB(1, 2, 3));
    OK(IDirect3DSurface9_ReleaseDC(surface, dc));
    OK(IDirect3DSurface9_LockRect(surface, &locked, &pixel, D3DLOCK_READONLY));
    CHECK((*(D3DCOLOR *)locked.pBits & 0xffffff) == 0x010203);
    OK(IDirect3DSurface9_UnlockRect(surface));
    IDirect3DSurface9_Release(surface);
}

/* tests/wine/check counts the messages. */
static void unsupported_methods_fail_and_clear_their_outputs(IDirect3DDevice9 *device)
{
    for (int i = 0; i < 3; i++) {
        IDirect3DPixelShader9 *shader = (void *)device;
        CHECK(IDirect3DDevice9_GetPixelShader(device, &shader) == D3DERR_NOTAVAILABLE && !shader);
    }
}

static void only_event_queries_exist(IDirect3DDevice9 *device)
{
    IDirect3DQuery9 *query = NULL;
    BOOL is_done = FALSE;
    CHECK(IDirect3DDevice9_CreateQuery(device, D3DQUERYTYPE_OCCLUSION, NULL) ==
          D3DERR_NOTAVAILABLE);
    OK(IDirect3DDevice9_CreateQuery(device, D3DQUERYTYPE_EVENT, &query));
    OK(IDirect3DQuery9_Issue(query, D3DISSUE_END));
    OK(IDirect3DQuery9_GetData(query, &is_done, sizeof is_done, D3DGETDATA_FLUSH));
    CHECK(is_done);
    CHECK(IDirect3DQuery9_Release(query) == 0);
}

static void the_beam_moves_while_a_program_polls(IDirect3DDevice9 *device)
{
    D3DRASTER_STATUS first;
    D3DRASTER_STATUS now;
    const DWORD start_ms = GetTickCount();
    OK(IDirect3DDevice9_GetRasterStatus(device, 0, &first));
    do {
        CHECK(GetTickCount() - start_ms < PATIENCE_MS);
        OK(IDirect3DDevice9_GetRasterStatus(device, 0, &now));
    } while (now.ScanLine == first.ScanLine);
}

static DWORD WINAPI show_fifteen_frames(void *device)
{
    for (D3DCOLOR i = 0; i < 15; i++) {
        show(device, i);
    }
    return 0;
}

/* Of thirty frames at 60 Hz, the last few are still queued when Present returns. */
static void two_threads_are_held_to_the_refresh_rate(IDirect3DDevice9 *device)
{
    const DWORD start_ms = GetTickCount();
    HANDLE thread = CreateThread(NULL, 0, show_fifteen_frames, device, 0, NULL);
    show_fifteen_frames(device);
    CHECK(WaitForSingleObject(thread, PATIENCE_MS) == WAIT_OBJECT_0);
    CHECK(GetTickCount() - start_ms > 24 * 1000 / 60);
    CloseHandle(thread);
}

/* The program makes no call while it is in the background, and so only messages can tell. */
static void a_switch_away_and_back_loses_the_device(IDirect3DDevice9 *device, HWND window)
{
    const int desktop_width = GetSystemMetrics(SM_CXSCREEN);
    D3DPRESENT_PARAMETERS full_screen = {.BackBufferWidth = 640,
                                         .BackBufferHeight = 480,
                                         .BackBufferFormat = D3DFMT_X8R8G8B8,
                                         .SwapEffect = D3DSWAPEFFECT_DISCARD};
    OK(IDirect3DDevice9_Reset(device, &full_screen));
    show(device, 0xff708090);
    CHECK(GetSystemMetrics(SM_CXSCREEN) == 640 && corner_becomes(window, RGB(0x70, 0x80, 0x90)));
    SetForegroundWindow(GetDesktopWindow());
    CHECK(GetSystemMetrics(SM_CXSCREEN) == desktop_width && IsIconic(window));
    ShowWindow(window, SW_RESTORE);
    SetForegroundWindow(window);
    CHECK(IDirect3DDevice9_TestCooperativeLevel(device) == D3DERR_DEVICENOTRESET);
    OK(IDirect3DDevice9_Reset(device, WINDOWED));
}

int main(void)
{
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = DefWindowProcA, .lpszClassName = "test"});
    HWND window = CreateWindowA("test", "Test", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 20, 30, 200, 150,
                                NULL, NULL, NULL, NULL);
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    IDirect3DDevice9 *device = NULL;
    CHECK(direct3d != NULL);
    OK(IDirect3D9_CreateDevice(direct3d, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, window,
                               D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_MULTITHREADED,
                               WINDOWED, &device));
    a_lone_present_reaches_a_window_that_has_moved(device, window);
    a_bound_surface_outlives_its_references(device);
    gdi_draws_in_the_surface(device);
    unsupported_methods_fail_and_clear_their_outputs(device);
    only_event_queries_exist(device);
    the_beam_moves_while_a_program_polls(device);
    two_threads_are_held_to_the_refresh_rate(device);
    a_switch_away_and_back_loses_the_device(device, window);
    CHECK(IDirect3DDevice9_Release(device) == 0);
    CHECK(IDirect3D9_Release(direct3d) == 0);
    return 0;
}
