#include "tests/api/fixture.h"

Fixture fixture_bare(uint32_t monitor_count, const char *setting)
{
    const FsMonitorDesc monitors[] = {
        {.mode = "800x600@60"}, {.mode = "800x600@75"}, {.mode = "800x600@60", .card = 1}};
    const char *const settings[] = {"memory.video_mib=64", "memory.system_mib=256",
                                    "memory.aperture_mib=64", setting, NULL};
    Fixture fixture = {0};
    OK(fs_machine_create(&(FsMachineDesc){NULL, settings, monitors, .monitor_count = monitor_count},
                         &fixture.machine, NULL));
    OK(fs_direct3d_create(fixture.machine, FS_SDK_VERSION, &fixture.direct3d));
    fixture.window = fixture_window(&fixture);
    return fixture;
}

Fixture fixture_open(uint32_t device_type, FsPresentParameters parameters)
{
    Fixture fixture = fixture_bare(1, NULL);
    OK(fs_create_device(fixture.direct3d, 0, device_type, fixture.window, VERTICES, &parameters,
                        &fixture.device));
    return fixture;
}

void fixture_close(const Fixture *fixture)
{
    OK(fs_release(fixture->machine));
}

FsWindow fixture_window(const Fixture *fixture)
{
    const FsRect rect = {WINDOW_LEFT, WINDOW_TOP, WINDOW_LEFT + WINDOW_SIDE,
                         WINDOW_TOP + WINDOW_SIDE};
    FsWindow window = 0;
    OK(fs_window_create(fixture->machine, &rect, &window));
    return window;
}

FsSurface fixture_plain(const Fixture *fixture, uint32_t side, FsFormat format, uint32_t pool)
{
    FsSurface surface = 0;
    OK(fs_create_offscreen_plain_surface(fixture->device, side, side, format, pool, &surface));
    return surface;
}

FsSurface fixture_target(const Fixture *fixture, uint32_t side, FsFormat format)
{
    FsSurface surface = 0;
    OK(fs_create_render_target(fixture->device, side, side, format, 0, 0, false, &surface));
    return surface;
}

FsSurface fixture_level(const Fixture *fixture, uint32_t usage, FsFormat format, uint32_t pool)
{
    FsResource texture = 0;
    FsSurface level = 0;
    OK(fs_create_texture(fixture->device, 16, 16, 1, usage, format, pool, &texture));
    OK(fs_get_level(texture, 0, 0, &level));
    OK(fs_release(texture));
    return level;
}

uint64_t fixture_counter(const Fixture *fixture, const char *name)
{
    uint64_t value = 0;
    OK(fs_machine_get_counter(fixture->machine, name, &value));
    return value;
}

void fixture_show(const Fixture *fixture, uint32_t color)
{
    OK(fs_clear(fixture->device, 0, NULL, FS_CLEAR_TARGET, color, 0, 0));
    OK(fs_present(fixture->device));
}

FsScreen fixture_screen(const Fixture *fixture, uint32_t adapter)
{
    FsScreen screen;
    OK(fs_machine_advance(fixture->machine, 6 * (uint64_t)REFRESH_NS));
    OK(fs_machine_get_screen(fixture->machine, adapter, &screen));
    return screen;
}

uint32_t surface_at(FsSurface surface, uint32_t x, uint32_t y)
{
    FsLocked locked;
    OK(fs_lock_rect(surface, NULL, FS_LOCK_READONLY, &locked));
    const uint32_t pixel = ((const uint32_t *)locked.bits)[(size_t)y * locked.pitch_bytes / 4 + x];
    OK(fs_unlock(surface));
    return pixel;
}
