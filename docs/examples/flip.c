/* Chooses a mode and a device, and flips sixty frames in full screen. */
#include "example.h"

int main(void)
{
    const Example example = example_start();
    FsDirect3D direct3d = 0;
    check(example, fs_direct3d_create(example.machine, FS_SDK_VERSION, &direct3d));

    /* Modes come smallest first. Take the first that is 1280 wide. */
    FsDisplayMode mode = {0};
    for (uint32_t i = 0; mode.width < 1280; i++) {
        check(example, fs_enum_adapter_modes(direct3d, 0, FS_FORMAT_X8R8G8B8, i, &mode));
    }
    check(example,
          fs_check_device_type(direct3d, 0, FS_DEVTYPE_HAL, mode.format, mode.format, false));

    FsPresentParameters parameters = {mode.width, mode.height, mode.format,
                                      .swap_effect = FS_SWAP_DISCARD,
                                      .full_screen_refresh_rate_hz = mode.refresh_rate};
    FsDevice device = 0;
    check(example, fs_create_device(direct3d, 0, FS_DEVTYPE_HAL, example.window,
                                    FS_CREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device));
    for (uint32_t frame = 1; frame <= 60; frame++) {
        check(example, fs_draw_work(device, 4000000));
        check(example, fs_clear(device, 0, NULL, FS_CLEAR_TARGET, 0xff000000 + frame, 1, 0));
        check(example, fs_present(device));
    }

    const FsScreen screen = example_look(example);
    const uint32_t shown = screen.pixels[0] & 0xff;
    printf("%ux%u at %u Hz shows frame %u\n", screen.width, screen.height, mode.refresh_rate,
           shown);
    fs_release(example.machine);
    return shown == 60 && screen.width == mode.width ? EXIT_SUCCESS : EXIT_FAILURE;
}
