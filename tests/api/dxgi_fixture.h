/* A small machine with a kernel device and a DXGI swap chain, made through the public API alone. */
#ifndef TESTS_API_DXGI_FIXTURE_H
#define TESTS_API_DXGI_FIXTURE_H

#include "tests/api/kmt_fixture.h"

enum {
    SCREEN_WIDTH = 128,
    SCREEN_HEIGHT = 96,
    DISCARD = FS_DXGI_SWAP_EFFECT_DISCARD,
    SEQUENTIAL = FS_DXGI_SWAP_EFFECT_SEQUENTIAL,
    FLIP_SEQUENTIAL = FS_DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL,
    FLIP_DISCARD = FS_DXGI_SWAP_EFFECT_FLIP_DISCARD,
    WAITABLE = FS_DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT,
    TEARING = FS_DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING,
    INVALID = FS_DXGI_ERROR_INVALID_CALL,
};

#define RED 0xffff0000U
#define GREEN 0xff00ff00U
#define BLUE 0xff0000ffU
#define WHOLE_SCREEN ((FsRect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT})
#define SMALL_WINDOW ((FsRect){16, 8, 80, 40})

/* The arguments are the effect, the count, and then any other members by name. */
#define CHAIN(effect, ...)                           \
    ((FsDxgiSwapChainDesc1){.format = BGRA,          \
                            .sample_desc = {1, 0},   \
                            .swap_effect = (effect), \
                            .buffer_count = __VA_ARGS__})

typedef struct App {
    FsMachine machine;
    FsKmtDevice device;
    FsWindow window;
    FsDxgiSwapChain chain;
} App;

/* It has overlay planes, and a second monitor to the right. A setting may be NULL. */
FsMachine small_machine(const char *mode, const char *setting, const char *another_setting);

/* A new device and window, with no chain yet. */
App app_bare(FsMachine machine, FsRect rect);
App app_beside(FsMachine machine, FsRect rect, FsDxgiSwapChainDesc1 desc);

/* On a machine of its own. */
App app_open(FsRect rect, FsDxgiSwapChainDesc1 desc);

FsAllocation app_buffer(const App *app, uint32_t index);
void app_fill(const App *app, const FsRect *rect, uint32_t color); /* of the back buffer */
void app_show(const App *app, uint32_t color);                     /* fills and presents */
uint32_t app_read(const App *app, FsAllocation buffer);            /* its first pixel */
uint64_t app_time_ns(const App *app);

/* These let a few refreshes pass first. */
FsScreen app_screen(const App *app);
FsDxgiPathInfo app_path(const App *app);

/* Checks a result, and a part of the debug layer's words. */
#define CHECK_REFUSAL(app, call, result, words) \
    (CHECK_EQUAL(call, result), CHECK_CONTAINS(app_message(app).text, words))

FsMessage app_message(const App *app);

#endif
