/*
 * A video player for Windows, which knows nothing of flipsim. It writes YUY2 frames into a surface,
 * and has StretchRect convert them and fit them to the back buffer. See docs/guide/wine.md.
 *
 *   x86_64-w64-mingw32-gcc -O2 player.c -o player.exe -ld3d9
 *   player.exe [--full-screen] [FILE WIDTH HEIGHT]
 *
 * FILE is raw YUY2, played in a loop at one frame a refresh. With none it shows colour bars.
 * F switches between a window and full screen, and Escape ends it.
 */
#include <windows.h>

#include <d3d9.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BYTES_PER_PIXEL = 2,
    LARGEST_SIDE = 8192,
    LOST_POLL_MS = 20,
};

typedef struct Player {
    FILE *file; /* NULL for the colour bars */
    UINT width, height;
    bool full_screen, needs_reset, is_lost;
    HWND window;
    IDirect3DDevice9 *device;
    IDirect3DSurface9 *frame; /* in the DEFAULT pool, so it must go before each Reset */
    D3DPRESENT_PARAMETERS parameters;
    UINT frames, losses;
} Player;

static void require(HRESULT result, const char *what)
{
    if (FAILED(result)) {
        fprintf(stderr, "player: %s failed with %#x\n", what, (unsigned)result);
        exit(1);
    }
}

/* BT.601's 75% bars, above a grey ramp that scrolls. A pair of pixels is Y0, U, Y1, V. */
static void draw_row(const Player *self, UINT y, BYTE *row)
{
    static const BYTE bars[8][3] = {{180, 128, 128}, {162, 44, 142}, {131, 156, 44},
                                    {112, 72, 58},   {84, 184, 198}, {65, 100, 212},
                                    {35, 212, 114},  {16, 128, 128}};
    for (UINT x = 0; x < self->width; x += 2, row += 4) {
        const BYTE ramp[3] = {(BYTE)(16 + (x + 2 * self->frames) % 220), 128, 128};
        const BYTE *yuv = y < self->height * 3 / 4 ? bars[x * 8 / self->width] : ramp;
        row[0] = row[2] = yuv[0];
        row[1] = yuv[1];
        row[3] = yuv[2];
    }
}

static bool read_frame(const Player *self, const D3DLOCKED_RECT *locked)
{
    for (UINT y = 0; y < self->height; y++) {
        BYTE *row = (BYTE *)locked->pBits + (size_t)y * (size_t)locked->Pitch;
        if (!self->file) {
            draw_row(self, y, row);
        } else if (fread(row, BYTES_PER_PIXEL, self->width, self->file) != self->width) {
            return false;
        }
    }
    return true;
}

static void decode(Player *self)
{
    if (!self->frame) {
        require(IDirect3DDevice9_CreateOffscreenPlainSurface(self->device, self->width,
                                                             self->height, D3DFMT_YUY2,
                                                             D3DPOOL_DEFAULT, &self->frame, NULL),
                "CreateOffscreenPlainSurface");
    }
    D3DLOCKED_RECT locked;
    require(IDirect3DSurface9_LockRect(self->frame, &locked, NULL, 0), "LockRect");
    if (!read_frame(self, &locked)) {
        rewind(self->file);
        require(read_frame(self, &locked) ? S_OK : E_FAIL, "Reading a whole frame of the file");
    }
    require(IDirect3DSurface9_UnlockRect(self->frame), "UnlockRect");
}

/* The largest rectangle of the video's shape, in the middle of the back buffer. */
static RECT letterbox(const Player *self)
{
    const int width = (int)self->parameters.BackBufferWidth;
    const int height = (int)self->parameters.BackBufferHeight;
    const int x = max(width - MulDiv(height, (int)self->width, (int)self->height), 0) / 2;
    const int y = max(height - MulDiv(width, (int)self->height, (int)self->width), 0) / 2;
    return (RECT){x, y, width - x, height - y};
}

static void show_frame(Player *self)
{
    decode(self);
    const RECT picture = letterbox(self);
    IDirect3DSurface9 *back_buffer = NULL;
    require(IDirect3DDevice9_GetRenderTarget(self->device, 0, &back_buffer), "GetRenderTarget");
    require(IDirect3DDevice9_ColorFill(self->device, back_buffer, NULL, 0), "ColorFill");
    require(IDirect3DDevice9_StretchRect(self->device, self->frame, NULL, back_buffer, &picture,
                                         D3DTEXF_LINEAR),
            "StretchRect");
    IDirect3DSurface9_Release(back_buffer);
    const HRESULT result = IDirect3DDevice9_Present(self->device, NULL, NULL, NULL, NULL);
    require(result == D3DERR_DEVICELOST ? D3D_OK : result, "Present");
    self->frames += SUCCEEDED(result);
}

/* In a window, a size of 0 is that of the client area. */
static D3DPRESENT_PARAMETERS *choose_parameters(Player *self)
{
    self->parameters = (D3DPRESENT_PARAMETERS){
        .BackBufferWidth = self->full_screen ? (UINT)GetSystemMetrics(SM_CXSCREEN) : 0,
        .BackBufferHeight = self->full_screen ? (UINT)GetSystemMetrics(SM_CYSCREEN) : 0,
        .BackBufferFormat = D3DFMT_X8R8G8B8,
        .SwapEffect = D3DSWAPEFFECT_DISCARD,
        .Windowed = !self->full_screen,
        .PresentationInterval = D3DPRESENT_INTERVAL_ONE};
    return &self->parameters;
}

static void release_frame(Player *self)
{
    if (self->frame) {
        IDirect3DSurface9_Release(self->frame);
        self->frame = NULL;
    }
}

/* Returns false for as long as the device is lost. */
static bool make_ready(Player *self)
{
    HRESULT state = IDirect3DDevice9_TestCooperativeLevel(self->device);
    self->losses += FAILED(state) && !self->is_lost;
    if (state == D3DERR_DEVICENOTRESET || (SUCCEEDED(state) && self->needs_reset)) {
        release_frame(self);
        state = IDirect3DDevice9_Reset(self->device, choose_parameters(self));
        self->needs_reset = false;
    }
    self->is_lost = state == D3DERR_DEVICELOST;
    require(self->is_lost ? D3D_OK : state, "Recovering the device");
    return !self->is_lost;
}

static void fit_window_to_video(const Player *self)
{
    RECT rect = {0, 0, (LONG)self->width, (LONG)self->height};
    AdjustWindowRect(&rect, WS_OVERLAPPEDWINDOW, FALSE);
    SetWindowPos(self->window, NULL, 64, 64, rect.right - rect.left, rect.bottom - rect.top,
                 SWP_NOZORDER | SWP_SHOWWINDOW);
}

static LRESULT CALLBACK handle_message(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    Player *self = GetPropA(window, "player");
    if (message == WM_CLOSE || (message == WM_KEYDOWN && wparam == VK_ESCAPE)) {
        PostQuitMessage(0);
        return 0;
    }
    if (self && message == WM_KEYDOWN && wparam == 'F') {
        self->full_screen = !self->full_screen;
        self->needs_reset = true;
        if (make_ready(self) && !self->full_screen) {
            fit_window_to_video(self);
        }
    } else if (self && message == WM_SIZE && wparam != SIZE_MINIMIZED && !self->full_screen) {
        self->needs_reset = true;
    }
    return DefWindowProcA(window, message, wparam, lparam);
}

static void start(Player *self)
{
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = handle_message, .lpszClassName = "player"});
    self->window =
        CreateWindowA("player", "Player", WS_OVERLAPPEDWINDOW, 0, 0, 0, 0, NULL, NULL, NULL, NULL);
    fit_window_to_video(self);
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    require(direct3d ? S_OK : E_FAIL, "Direct3DCreate9");
    require(IDirect3D9_CheckDeviceFormatConversion(direct3d, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL,
                                                   D3DFMT_YUY2, D3DFMT_X8R8G8B8),
            "CheckDeviceFormatConversion");
    require(IDirect3D9_CreateDevice(direct3d, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, self->window,
                                    D3DCREATE_SOFTWARE_VERTEXPROCESSING, choose_parameters(self),
                                    &self->device),
            "CreateDevice");
    IDirect3D9_Release(direct3d);
    SetPropA(self->window, "player", self);
}

static UINT parse_side(const char *text)
{
    char *end = NULL;
    const long side = strtol(text, &end, 10);
    return !*end && side > 0 && side <= LARGEST_SIDE ? (UINT)side : 0;
}

static bool parse_arguments(Player *self, int count, char **arguments)
{
    self->full_screen = count > 0 && strcmp(arguments[0], "--full-screen") == 0;
    count -= self->full_screen;
    arguments += self->full_screen;
    if (count != 3) {
        return count == 0;
    }
    self->file = fopen(arguments[0], "rb");
    if (!self->file) {
        perror(arguments[0]);
    }
    self->width = parse_side(arguments[1]);
    self->height = parse_side(arguments[2]);
    return self->file && self->width && self->width % 2 == 0 && self->height;
}

int main(int argc, char **argv)
{
    Player player = {.width = 640, .height = 360};
    if (!parse_arguments(&player, argc - 1, argv + 1)) {
        fprintf(stderr, "usage: player [--full-screen] [FILE WIDTH HEIGHT], with an even WIDTH\n");
        exit(2);
    }
    start(&player);
    MSG message = {0};
    while (message.message != WM_QUIT) {
        if (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE)) {
            DispatchMessageA(&message);
        } else if (make_ready(&player)) {
            show_frame(&player);
        } else {
            Sleep(LOST_POLL_MS);
        }
    }
    printf("frames shown: %u; devices lost: %u\n", player.frames, player.losses);
    return 0; /* Windows releases the rest. */
}
