/* Rules of resources and parameters that Windows has, as Wine's tests and Microsoft's pages record.
 */
#include <string.h>

#include "api/locked_bytes.h"
#include "tests/api/fixture.h"

#define BAD(call) CHECK_EQUAL(call, FS_ERR_INVALIDCALL)

static FsResource level_of(FsResource texture, uint32_t face, uint32_t level)
{
    FsResource part = 0;
    OK(fs_get_level(texture, face, level, &part));
    return part;
}

static intptr_t address_of(FsSurface surface, const FsRect *rect)
{
    FsLocked locked;
    OK(fs_lock_rect(surface, rect, 0, &locked));
    OK(fs_unlock(surface));
    return (intptr_t)locked.bits;
}

static void levels_follow_one_another_outside_default(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    for (uint32_t pool = FS_POOL_MANAGED; pool <= FS_POOL_SCRATCH; pool++) {
        FsResource cube = 0;
        OK(fs_create_cube_texture(f.device, 8, 0, 0, ARGB, pool, &cube));
        const intptr_t base = address_of(level_of(cube, 0, 0), NULL);
        CHECK_EQUAL(address_of(level_of(cube, 0, 1), NULL) - base, 256);
        CHECK_EQUAL(address_of(level_of(cube, 0, 3), NULL) - base, 256 + 64 + 16);
        /* A face's 340 bytes round up to a multiple of 16. */
        CHECK_EQUAL(address_of(level_of(cube, 1, 0), NULL) - base, 352);
    }
    fixture_close(&f);
}

static void only_default_checks_a_locks_rectangle(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    const FsSurface scratch = fixture_plain(&f, 128, ARGB, FS_POOL_SCRATCH);
    const intptr_t base = address_of(scratch, NULL);
    FsResource volume = 0;
    FsLocked locked;
    CHECK_EQUAL(address_of(scratch, &(FsRect){60, 60, 60, 68}) - base, 60 * 512 + 240);
    CHECK_EQUAL(address_of(scratch, &(FsRect){60, -8, 68, 0}) - base, -8 * 512 + 240);
    BAD(fs_lock_rect(fixture_plain(&f, 128, ARGB, FS_POOL_DEFAULT), &(FsRect){60, 60, 60, 68}, 0,
                     &locked));
    OK(fs_create_volume_texture(f.device, 8, 8, 2, 1, 0, FS_FORMAT_DXT1, FS_POOL_SCRATCH, &volume));
    BAD(fs_lock_box(level_of(volume, 0, 0), &(FsBox){2, 0, 4, 4, 0, 1}, 0, &locked));
    CHECK(!locked.bits);
    fixture_close(&f);
}

static void calls_that_windows_takes_are_taken(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsResource made[3];
    FsLocked locked;
    OK(fs_direct3d_create(f.machine, 31, &made[0]));
    fixture_plain(&f, 1, FS_FORMAT_YUY2, FS_POOL_DEFAULT);
    OK(fs_create_vertex_buffer(f.device, 64, FS_USAGE_DYNAMIC, FS_POOL_DEFAULT, &made[0]));
    OK(fs_lock_buffer(made[0], 0, 0, 0xdeadbeef, &locked.bits));
    OK(fs_create_texture(f.device, 4, 4, 2, 0, XRGB, FS_POOL_SYSTEMMEM, &made[1]));
    OK(fs_create_texture(f.device, 4, 4, 2, 0, XRGB, FS_POOL_DEFAULT, &made[2]));
    OK(fs_lock_rect(level_of(made[1], 0, 1), NULL, 0, &locked));
    BAD(fs_update_surface(f.device, level_of(made[1], 0, 1), NULL, level_of(made[2], 0, 1), NULL));
    OK(fs_update_texture(f.device, made[1], made[2]));
    fixture_close(&f);
}

static FsResult try_device(const Fixture *f, FsDirect3D direct3d, FsPresentParameters *parameters)
{
    FsDevice device = 0;
    const FsResult result =
        fs_create_device(direct3d, 0, FS_DEVTYPE_HAL, f->window, VERTICES, parameters, &device);
    fs_release(device);
    return result;
}

static void present_parameters_follow_windows(void)
{
    const Fixture f = fixture_bare(1, NULL);
    FsDirect3D ex = 0;
    OK(fs_direct3d_create_ex(f.machine, FS_SDK_VERSION, &ex));
    FsPresentParameters given = WINDOWED;
    given.back_buffer_count = 31;
    BAD(try_device(&f, ex, &given));
    CHECK_EQUAL(given.back_buffer_count, 30);
    OK(try_device(&f, ex, &given));
    BAD(try_device(&f, f.direct3d, &given));
    CHECK_EQUAL(given.back_buffer_count, 3);
    OK(try_device(&f, f.direct3d, &given));
    given.flags = FS_PRESENTFLAG_NOAUTOROTATE | FS_PRESENTFLAG_UNPRUNEDMODE;
    OK(try_device(&f, ex, &given));
    given.swap_effect = FS_SWAP_FLIPEX;
    given.flags = FS_PRESENTFLAG_DEVICECLIP;
    BAD(try_device(&f, ex, &given));
    given.flags = FS_PRESENTFLAG_LOCKABLE_BACKBUFFER;
    BAD(try_device(&f, ex, &given));
    fixture_close(&f);
}

static void a_dc_excludes_its_whole_texture(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsResource cube = 0;
    FsLocked locked;
    OK(fs_create_cube_texture(f.device, 8, 0, 0, FS_FORMAT_R5G6B5, FS_POOL_MANAGED, &cube));
    const FsSurface one = level_of(cube, 0, 0);
    const FsSurface other = level_of(cube, 3, 2);
    OK(fs_get_dc_memory(one, &locked));
    BAD(fs_get_dc_memory(other, &locked));
    BAD(fs_lock_rect(other, NULL, 0, &locked));
    OK(fs_unlock(one));
    BAD(fs_release_dc_memory(other));
    OK(fs_release_dc_memory(one));
    BAD(fs_release_dc_memory(one));
    BAD(fs_unlock(one));
    OK(fs_unlock_level(cube, 0, 0));
    OK(fs_lock_rect(other, NULL, 0, &locked));
    BAD(fs_get_dc_memory(one, &locked));
    BAD(fs_get_dc_memory(fixture_plain(&f, 8, FS_FORMAT_A8B8G8R8, FS_POOL_SYSTEMMEM), &locked));
    fixture_close(&f);
}

/* The first four are what Windows' drivers give. The others follow from each format's definition.
 */
static void color_fill_encodes_every_kind_of_format(void)
{
    static const uint32_t rows[][4] = {
        {FS_FORMAT_G16R16, 0xdeadbeef, 0xbebeadad, 0xbebeadad},
        {FS_FORMAT_A16B16G16R16, 0xdeadbeef, 0xbebeadad, 0xdedeefef},
        {FS_FORMAT_G16R16F, 0xdeadbeef, 0x39f5396d, 0x39f5396d},
        {FS_FORMAT_P8, 0xdeadbeef, 0xefefefef, 0xefefefef},
        {FS_FORMAT_G32R32F, 0x00ff0000, 0x3f800000, 0},
        {FS_FORMAT_A4R4G4B4, 0x11223344, 0x12341234, 0x12341234},
        {FS_FORMAT_R8G8B8, 0x00112233, 0x33112233, 0x22331122},
        {FS_FORMAT_V8U8, 0x00ff0000, 0x007f007f, 0x007f007f},
        {FS_FORMAT_DXT1, 0xffff0000, 0xf800f800, 0},
        {FS_FORMAT_YUY2, 0xffffffff, 0x80eb80eb, 0x80eb80eb},
        {FS_FORMAT_UYVY, 0xff000000, 0x10801080, 0x10801080},
    };
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const FsSurface surface = fixture_plain(&f, 16, rows[i][0], FS_POOL_DEFAULT);
        OK(fs_color_fill(f.device, surface, NULL, rows[i][1]));
        CHECK_EQUAL(surface_at(surface, 0, 3), rows[i][2]);
        CHECK_EQUAL(surface_at(surface, 1, 3), rows[i][3]);
    }
    BAD(fs_color_fill(f.device, fixture_plain(&f, 16, FS_FORMAT_DXT1, FS_POOL_DEFAULT),
                      &(FsRect){5, 5, 7, 7}, 0));
    fixture_close(&f);
}

static void clear_keeps_to_the_viewport(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsSurface targets[2];
    FsRect viewport;
    float z = 0;
    for (uint32_t i = 0; i < 2; i++) {
        OK(fs_create_render_target(f.device, 4U << i, 4U << i, ARGB, 0, 0, true, &targets[i]));
        OK(fs_set_render_target(f.device, i, targets[i]));
    }
    OK(fs_get_viewport(f.device, &viewport, &z, &z));
    CHECK_EQUAL(viewport.right, 4);
    OK(fs_set_viewport(f.device, &(FsRect){2, 0, 640, 640}, 0, 1));
    OK(fs_clear(f.device, 0, NULL, FS_CLEAR_TARGET, 0xff123456, 0, 0));
    CHECK_EQUAL(surface_at(targets[0], 1, 0), 0);
    CHECK_EQUAL(surface_at(targets[0], 2, 0), 0xff123456);
    CHECK_EQUAL(surface_at(targets[1], 7, 7), 0xff123456);
    fixture_close(&f);
}

static void only_9ex_keeps_the_depth_range_over_reset(void)
{
    for (int ex = 0; ex < 2; ex++) {
        Fixture f = fixture_bare(1, NULL);
        FsRect rect;
        float min_z = 0;
        float max_z = 0;
        OK((ex ? fs_direct3d_create_ex : fs_direct3d_create)(f.machine, FS_SDK_VERSION,
                                                             &f.direct3d));
        OK(fs_create_device(f.direct3d, 0, FS_DEVTYPE_HAL, f.window, VERTICES, &WINDOWED,
                            &f.device));
        OK(fs_get_viewport(f.device, &rect, &min_z, &max_z));
        CHECK(min_z == 0 && max_z == 1);
        OK(fs_set_viewport(f.device, &(FsRect){1, 1, 2, 2}, 0.25F, 0.5F));
        OK(fs_reset(f.device, &WINDOWED));
        OK(fs_get_viewport(f.device, &rect, &min_z, &max_z));
        CHECK_EQUAL(rect.right, WINDOW_SIDE);
        CHECK(ex ? min_z == 0.25F && max_z == 0.5F : min_z == 0 && max_z == 1);
        fixture_close(&f);
    }
}

static void checks_judge_arguments_as_windows_does(void)
{
    const Fixture f = fixture_bare(1, NULL);
    const FsFormat no_format = 65536;
    BAD(fs_check_device_format(f.direct3d, 0, FS_DEVTYPE_SW, FS_FORMAT_UNKNOWN, 0, FS_RTYPE_SURFACE,
                               ARGB));
    CHECK_EQUAL(
        fs_check_device_format(f.direct3d, 0, FS_DEVTYPE_SW, XRGB, 0, FS_RTYPE_SURFACE, ARGB),
        FS_ERR_NOTAVAILABLE);
    OK(fs_check_device_multi_sample_type(f.direct3d, 0, FS_DEVTYPE_HAL, no_format, true,
                                         FS_MULTISAMPLE_NONE, NULL));
    CHECK_EQUAL(
        fs_check_device_multi_sample_type(f.direct3d, 0, FS_DEVTYPE_HAL, no_format, true, 2, NULL),
        FS_ERR_NOTAVAILABLE);
    fixture_close(&f);
}

/* Draws a texture into one pixel with point sampling, and returns that pixel's blue. */
static uint32_t drawn_small(const Fixture *f, FsResource texture)
{
    FsSurface target = 0;
    OK(fs_create_render_target(f->device, 1, 1, ARGB, 0, 0, true, &target));
    OK(fs_set_render_target(f->device, 0, target));
    OK(fs_draw_texture(f->device, texture, NULL, FS_FILTER_POINT));
    return surface_at(target, 0, 0) & 0xff;
}

static void write_first_row(FsResource texture, uint32_t level, int value)
{
    FsLocked locked;
    OK(fs_lock_rect(level_of(texture, 0, level), NULL, 0, &locked));
    memset(locked.bits, value, locked.pitch_bytes);
    OK(fs_unlock_level(texture, 0, level));
}

static void generated_levels_are_means_and_follow_changes(void)
{
    for (uint32_t type = FS_DEVTYPE_HAL; type <= FS_DEVTYPE_REF; type++) {
        const Fixture f = fixture_open(type, WINDOWED);
        FsResource texture = 0;
        OK(fs_create_texture(f.device, 4, 4, 0, FS_USAGE_AUTOGENMIPMAP, ARGB, FS_POOL_MANAGED,
                             &texture));
        write_first_row(texture, 0, 200);
        CHECK_EQUAL(drawn_small(&f, texture), 200 / 4);
        write_first_row(texture, 0, 80);
        CHECK_EQUAL(drawn_small(&f, texture), 80 / 4);
        OK(fs_set_auto_gen_filter_type(texture, FS_FILTER_POINT));
        CHECK_EQUAL(drawn_small(&f, texture), 0);
        BAD(fs_set_auto_gen_filter_type(texture, FS_FILTER_NONE));
        fixture_close(&f);
    }
}

static void update_texture_fills_a_generating_texture_from_the_level_of_its_size(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsResource from = 0;
    FsResource to = 0;
    OK(fs_create_texture(f.device, 8, 8, 0, 0, ARGB, FS_POOL_SYSTEMMEM, &from));
    OK(fs_create_texture(f.device, 4, 4, 0, FS_USAGE_AUTOGENMIPMAP, ARGB, FS_POOL_DEFAULT, &to));
    write_first_row(from, 1, 200);
    OK(fs_update_texture(f.device, from, to));
    CHECK_EQUAL(drawn_small(&f, to), 200 / 4);
    fixture_close(&f);
}

static void check_color(FsSurface surface, uint32_t x, uint32_t y, uint32_t color)
{
    for (unsigned shift = 0; shift < 24; shift += 8) {
        CHECK_NEAR(surface_at(surface, x, y) >> shift & 0xff, color >> shift & 0xff, 2);
    }
}

/* In BT.601, red is Y 81, U 90 and V 240. */
static void yv12_is_filled_copied_and_converted(void)
{
    for (uint32_t type = FS_DEVTYPE_HAL; type <= FS_DEVTYPE_REF; type++) {
        const Fixture f = fixture_open(type, WINDOWED);
        const FsSurface written = fixture_plain(&f, 10, FS_FORMAT_YV12, FS_POOL_SYSTEMMEM);
        const FsSurface video = fixture_plain(&f, 10, FS_FORMAT_YV12, FS_POOL_DEFAULT);
        const FsSurface target = fixture_target(&f, 10, XRGB);
        const FsSurface result = fixture_plain(&f, 10, XRGB, FS_POOL_SYSTEMMEM);
        FsLocked locked;
        OK(fs_lock_rect(written, NULL, 0, &locked));
        uint8_t *bytes = locked.bits;
        CHECK_EQUAL(locked.pitch_bytes, 12);
        memset(bytes, 81, 120);
        memset(bytes + 120, 240, 30);
        memset(bytes + 150, 90, 30);
        OK(fs_unlock(written));
        OK(fs_color_fill(f.device, video, NULL, 0x0000ff));
        OK(fs_update_surface(f.device, written, &(FsRect){2, 2, 8, 6}, video, &(FsPoint){4, 6}));
        OK(fs_stretch_rect(f.device, video, NULL, target, NULL, FS_FILTER_POINT));
        OK(fs_get_render_target_data(f.device, target, result));
        check_color(result, 8, 9, 0xff0000);
        check_color(result, 0, 9, 0x0000ff);
        check_color(result, 8, 2, 0x0000ff);
        fixture_close(&f);
    }
}

static void ati2_has_a_byte_a_pixel_and_room_for_its_last_block(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsResource texture = 0;
    FsLocked locked;
    for (uint32_t pool = FS_POOL_DEFAULT; pool <= FS_POOL_SCRATCH; pool++) {
        OK(fs_create_texture(f.device, 8, 8, 0, 0, FS_FORMAT_ATI2, pool, &texture));
        OK(fs_lock_rect(level_of(texture, 0, 0), NULL, 0, &locked));
        CHECK_EQUAL(locked.pitch_bytes, 8);
        OK(fs_lock_rect(level_of(texture, 0, 3), NULL, 0, &locked));
        memset(locked.bits, 0xff, 16);
    }
    BAD(fs_create_offscreen_plain_surface(f.device, 8, 8, FS_FORMAT_ATI2, FS_POOL_DEFAULT,
                                          &texture));
    fixture_close(&f);
}

static void the_top_levels_lock_writes_and_records_the_others(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsResource texture = 0;
    FsLocked locked;
    OK(fs_create_texture(f.device, 4, 4, 0, 0, ARGB, FS_POOL_MANAGED, &texture));
    const FsSurface top = level_of(texture, 0, 0);
    OK(fs_lock_rect(top, NULL, 0, &locked));
    memset((uint8_t *)locked.bits + 64 + 16, 77, 4);
    CHECK_EQUAL(locked_bytes_find(top).writable_to_bytes, 64 + 16 + 4);
    OK(fs_unlock(top));
    OK(fs_set_lod(texture, 2));
    CHECK_EQUAL(drawn_small(&f, texture), 77);
    fixture_close(&f);
}

static void lod_chooses_a_managed_textures_level(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsResource texture = 0;
    uint32_t value = 0;
    OK(fs_create_texture(f.device, 4, 4, 0, 0, ARGB, FS_POOL_MANAGED, &texture));
    write_first_row(texture, 2, 77);
    CHECK_EQUAL(drawn_small(&f, texture), 0);
    OK(fs_set_lod(texture, 9));
    OK(fs_get_lod(texture, &value));
    CHECK_EQUAL(value, 2);
    CHECK_EQUAL(drawn_small(&f, texture), 77);
    OK(fs_set_priority(texture, 5));
    OK(fs_get_priority(texture, &value));
    CHECK_EQUAL(value, 5);
    fixture_close(&f);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(levels_follow_one_another_outside_default),
        TEST(only_default_checks_a_locks_rectangle),
        TEST(calls_that_windows_takes_are_taken),
        TEST(present_parameters_follow_windows),
        TEST(a_dc_excludes_its_whole_texture),
        TEST(color_fill_encodes_every_kind_of_format),
        TEST(clear_keeps_to_the_viewport),
        TEST(only_9ex_keeps_the_depth_range_over_reset),
        TEST(checks_judge_arguments_as_windows_does),
        TEST(generated_levels_are_means_and_follow_changes),
        TEST(update_texture_fills_a_generating_texture_from_the_level_of_its_size),
        TEST(yv12_is_filled_copied_and_converted),
        TEST(ati2_has_a_byte_a_pixel_and_room_for_its_last_block),
        TEST(the_top_levels_lock_writes_and_records_the_others),
        TEST(lod_chooses_a_managed_textures_level),
    };
    return RUN_TESTS(cases);
}
