/* A small machine with a window and a device, made through the public API alone. */
#ifndef TESTS_API_FIXTURE_H
#define TESTS_API_FIXTURE_H

#include "flipsim/flipsim.h"
#include "tests/support/harness.h"

enum {
    WINDOW_LEFT = 100,
    WINDOW_TOP = 50,
    WINDOW_SIDE = 64,
    ARGB = FS_FORMAT_A8R8G8B8,
    XRGB = FS_FORMAT_X8R8G8B8,
    VERTICES = FS_CREATE_HARDWARE_VERTEXPROCESSING,
    REFRESH_NS = 16666667,
};

#define OK(call) REQUIRE(CHECK_EQUAL(call, FS_OK))
#define WINDOWED ((FsPresentParameters){.swap_effect = FS_SWAP_DISCARD, .windowed = true})
#define FULL_SCREEN ((FsPresentParameters){640, 480, XRGB, .swap_effect = FS_SWAP_DISCARD})

typedef struct Fixture {
    FsMachine machine;
    FsDirect3D direct3d;
    FsWindow window;
    FsDevice device;
} Fixture;

/* With no device yet. Its monitors are 800x600, the third on a second card, and `setting` may be
 * NULL. */
Fixture fixture_bare(uint32_t monitor_count, const char *setting);
Fixture fixture_open(uint32_t device_type, FsPresentParameters parameters);
void fixture_close(const Fixture *fixture);

FsWindow fixture_window(const Fixture *fixture);
FsSurface fixture_plain(const Fixture *fixture, uint32_t side, FsFormat format, uint32_t pool);
FsSurface fixture_target(const Fixture *fixture, uint32_t side, FsFormat format);

/* The top level of a new texture, which lives as long as that. */
FsSurface fixture_level(const Fixture *fixture, uint32_t usage, FsFormat format, uint32_t pool);

uint64_t fixture_counter(const Fixture *fixture, const char *name);
void fixture_show(const Fixture *fixture, uint32_t color); /* clears and presents */

/* Lets a few refreshes pass first. */
FsScreen fixture_screen(const Fixture *fixture, uint32_t adapter);

static inline uint32_t screen_at(FsScreen screen, uint32_t x, uint32_t y)
{
    return screen.pixels[(size_t)y * screen.width + x];
}

/* Of a lockable surface with 32-bit pixels. */
uint32_t surface_at(FsSurface surface, uint32_t x, uint32_t y);

#endif
