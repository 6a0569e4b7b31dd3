/* Draws text on the back buffer with GDI, and prints what the monitor shows. */
#include "example.h"

enum {
    COLUMNS = 11,
    ROWS = 5
};

static const char *const glyphs[ROWS] = {
    "### ##  ###", "#   # #  # ", "# # # #  # ", "# # # #  # ", "### ##  ###",
};

int main(void)
{
    const Example example = example_start();
    FsPresentParameters parameters = {
        .swap_effect = FS_SWAP_COPY, .windowed = true, .flags = FS_PRESENTFLAG_LOCKABLE_BACKBUFFER};
    FsDirect3D direct3d = 0;
    FsDevice device = 0;
    FsSurface back_buffer = 0;
    FsDc dc = 0;
    check(example, fs_direct3d_create(example.machine, FS_SDK_VERSION, &direct3d));
    check(example, fs_create_device(direct3d, 0, FS_DEVTYPE_HAL, example.window,
                                    FS_CREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device));
    check(example, fs_get_back_buffer(device, 0, 0, &back_buffer));

    /* A font rasteriser would give each of the three subpixels a coverage of its own. */
    uint32_t coverage[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        coverage[i] = glyphs[i / COLUMNS][i % COLUMNS] == '#' ? 0xffffff : 0;
    }
    check(example, fs_get_dc(back_buffer, &dc));
    check(example, fs_dc_fill(dc, &(FsRect){0, 0, 320, 200}, 0xffffffff, 0xf0 /* PATCOPY */));
    check(example,
          fs_dc_draw_text(dc, &(FsRect){8, 8, 8 + COLUMNS, 8 + ROWS}, coverage, 0xff000000));
    check(example, fs_release(dc));
    check(example, fs_present(device));

    const FsScreen screen = example_look(example);
    int wrong = 0;
    for (uint32_t y = 0; y < ROWS; y++) {
        for (uint32_t x = 0; x < COLUMNS; x++) {
            const char seen =
                screen.pixels[(8 + y) * screen.width + 8 + x] == 0xff000000 ? '#' : ' ';
            wrong += seen != glyphs[y][x];
            putchar(seen);
        }
        putchar('\n');
    }
    fs_release(example.machine);
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
