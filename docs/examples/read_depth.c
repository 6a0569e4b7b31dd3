/* Reads an opaque depth buffer back, as Direct3D 9Ex allows: through a lockable surface. */
#include "example.h"

static double read_corner(Example example, FsDevice device, FsSurface depth, FsFormat format)
{
    FsSurface lockable = 0;
    FsLocked locked;
    check(example, fs_create_offscreen_plain_surface(device, 320, 200, format, FS_POOL_SYSTEMMEM,
                                                     &lockable));
    check(example, fs_update_surface(device, depth, NULL, lockable, NULL));
    check(example,
          fs_lock_rect(lockable, NULL, FS_LOCK_READONLY, &locked)); /* waits for the copy */
    const double value = format == FS_FORMAT_S8_LOCKABLE ? (double)*(const uint8_t *)locked.bits
                                                         : (double)*(const float *)locked.bits;
    check(example, fs_unlock(lockable));
    check(example, fs_release(lockable));
    return value;
}

int main(void)
{
    const Example example = example_start();
    FsPresentParameters parameters = {.swap_effect = FS_SWAP_DISCARD,
                                      .windowed = true,
                                      .enable_auto_depth_stencil = true,
                                      .auto_depth_stencil_format = FS_FORMAT_D24S8};
    FsDirect3D direct3d = 0;
    FsDevice device = 0;
    FsSurface depth = 0;
    check(example, fs_direct3d_create_ex(example.machine, FS_SDK_VERSION, &direct3d));
    check(example, fs_create_device(direct3d, 0, FS_DEVTYPE_HAL, example.window,
                                    FS_CREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device));
    check(example, fs_clear(device, 0, NULL, FS_CLEAR_ZBUFFER | FS_CLEAR_STENCIL, 0, 0.25F, 42));
    check(example, fs_get_depth_stencil_surface(device, &depth));

    const double z = read_corner(example, device, depth, FS_FORMAT_D32F_LOCKABLE);
    const double stencil = read_corner(example, device, depth, FS_FORMAT_S8_LOCKABLE);
    printf("depth %.8f, stencil %g\n", z, stencil);
    fs_release(example.machine);
    return z > 0.2499999 && z < 0.2500001 && stencil == 42 ? EXIT_SUCCESS : EXIT_FAILURE;
}
