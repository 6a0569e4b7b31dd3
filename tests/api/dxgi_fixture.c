#include "tests/api/dxgi_fixture.h"

FsMachine small_machine(const char *mode, const char *setting, const char *another_setting)
{
    const FsMonitorDesc monitors[] = {{.mode = mode}, {.mode = "128x96@60"}};
    const char *const settings[] = {"memory.video_mib=32",
                                    "memory.system_mib=64",
                                    "memory.aperture_mib=16",
                                    "driver.direct_flip=full",
                                    setting,
                                    another_setting,
                                    NULL};
    FsMachine machine = 0;
    OK(fs_machine_create(&(FsMachineDesc){NULL, settings, monitors, .monitor_count = 2}, &machine,
                         NULL));
    return machine;
}

App app_bare(FsMachine machine, FsRect rect)
{
    App app = {.machine = machine};
    OK(fs_kmt_create_device(machine, 0, FS_PRIORITY_NORMAL, &app.device));
    OK(fs_window_create(machine, &rect, &app.window));
    return app;
}

App app_beside(FsMachine machine, FsRect rect, FsDxgiSwapChainDesc1 desc)
{
    App app = app_bare(machine, rect);
    OK(fs_dxgi_create_swap_chain(app.device, app.window, &desc, 0, &app.chain));
    return app;
}

App app_open(FsRect rect, FsDxgiSwapChainDesc1 desc)
{
    return app_beside(small_machine("128x96@60", NULL, NULL), rect, desc);
}

FsAllocation app_buffer(const App *app, uint32_t index)
{
    FsAllocation buffer = 0;
    OK(fs_dxgi_get_buffer(app->chain, index, &buffer));
    return buffer;
}

void app_fill(const App *app, const FsRect *rect, uint32_t color)
{
    const FsAllocation buffer = app_buffer(app, 0);
    OK(fs_kmt_color_fill(app->device, buffer, rect, color));
    OK(fs_release(buffer));
}

void app_show(const App *app, uint32_t color)
{
    app_fill(app, NULL, color);
    OK(fs_dxgi_present(app->chain, 1, 0));
}

uint32_t app_read(const App *app, FsAllocation buffer)
{
    const FsAllocationDesc desc = {1, 1, BGRA, .flags = FS_ALLOCATION_CPU_VISIBLE};
    FsAllocation staging = 0;
    FsLocked locked;
    OK(fs_kmt_create_allocation(app->device, &desc, &staging));
    OK(fs_kmt_blt(app->device, buffer, &(FsRect){0, 0, 1, 1}, staging, NULL, 0, 0));
    OK(fs_kmt_lock(staging, FS_KMT_LOCK_READ_ONLY, &locked));
    const uint32_t pixel = *(const uint32_t *)locked.bits;
    OK(fs_kmt_unlock(staging));
    OK(fs_release(staging));
    return pixel;
}

uint64_t app_time_ns(const App *app)
{
    uint64_t time_ns = 0;
    OK(fs_machine_get_time(app->machine, &time_ns));
    return time_ns;
}

FsScreen app_screen(const App *app)
{
    return fixture_screen(&(Fixture){.machine = app->machine}, 0);
}

FsDxgiPathInfo app_path(const App *app)
{
    FsDxgiPathInfo info;
    app_screen(app);
    OK(fs_dxgi_get_path(app->chain, &info));
    return info;
}

FsMessage app_message(const App *app)
{
    FsMessage message;
    OK(fs_machine_get_message(app->machine, &message));
    return message;
}
