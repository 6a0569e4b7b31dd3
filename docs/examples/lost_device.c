/* The loop that survives Alt+Tab: DEFAULT resources are made again, and MANAGED ones stay. */
#include "example.h"

static FsResource make_texture(Example example, FsDevice device, uint32_t color)
{
    FsResource texture = 0;
    FsSurface level = 0;
    FsLocked locked;
    check(example,
          fs_create_texture(device, 1, 1, 1, 0, FS_FORMAT_A8R8G8B8, FS_POOL_MANAGED, &texture));
    check(example, fs_get_level(texture, 0, 0, &level));
    check(example, fs_lock_rect(level, NULL, 0, &locked));
    *(uint32_t *)locked.bits = color;
    check(example, fs_unlock(level));
    check(example, fs_release(level));
    return texture;
}

int main(void)
{
    const Example example = example_start();
    FsPresentParameters parameters = {640, 480, FS_FORMAT_X8R8G8B8, .swap_effect = FS_SWAP_DISCARD};
    FsDirect3D direct3d = 0;
    FsDevice device = 0;
    FsWindow other = 0;
    FsSurface back_buffer = 0;
    check(example, fs_direct3d_create(example.machine, FS_SDK_VERSION, &direct3d));
    check(example, fs_window_create(example.machine, &(FsRect){0, 0, 100, 100}, &other));
    check(example, fs_create_device(direct3d, 0, FS_DEVTYPE_HAL, example.window,
                                    FS_CREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device));
    check(example, fs_get_back_buffer(device, 0, 0, &back_buffer));
    const FsResource texture = make_texture(example, device, 0xff3366cc);

    int resets = 0;
    for (int frame = 0; frame < 30; frame++) {
        if (frame == 10 || frame == 20) {
            check(example, fs_window_focus(frame == 10 ? other : example.window));
        }
        const FsResult level = fs_test_cooperative_level(device);
        if (level == FS_ERR_DEVICELOST) {
            check(example, fs_machine_advance(example.machine, 10000000));
            continue;
        }
        if (level == FS_ERR_DEVICENOTRESET) {
            check(example, fs_release(back_buffer));
            check(example, fs_reset(device, &parameters));
            check(example, fs_get_back_buffer(device, 0, 0, &back_buffer));
            resets++;
        }
        check(example, fs_color_fill(device, back_buffer, NULL, 0xff000000));
        check(example, fs_draw_texture(device, texture, &(FsRect){0, 0, 64, 64}, FS_FILTER_POINT));
        check(example, fs_present(device));
    }

    const uint32_t shown = example_look(example).pixels[0];
    printf("after %d reset the texture shows as %08x\n", resets, shown);
    fs_release(example.machine);
    return resets == 1 && shown == 0xff3366cc ? EXIT_SUCCESS : EXIT_FAILURE;
}
