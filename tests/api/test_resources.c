/* Sizes, pitches, levels, pools, and locks that wait. */
#include <string.h>

#include "tests/api/fixture.h"

static void pitches_are_those_of_windows(void)
{
    static const uint32_t rows[][3] = {
        {FS_FORMAT_R5G6B5, 5, 12},        {FS_FORMAT_R8G8B8, 5, 16}, {FS_FORMAT_L8, 5, 8},
        {FS_FORMAT_DXT1, 12, 24},         {FS_FORMAT_DXT5, 12, 48},  {FS_FORMAT_YUY2, 6, 12},
        {FS_FORMAT_A32B32G32R32F, 3, 48},
    };
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        FsLocked locked;
        OK(fs_lock_rect(fixture_plain(&f, rows[i][1], rows[i][0], FS_POOL_SYSTEMMEM), NULL, 0,
                        &locked));
        CHECK_EQUAL(locked.pitch_bytes, rows[i][2]);
    }
    fixture_close(&f);
}

/* The lower right quarter goes to the upper left, block for block. */
static void check_copy(const Fixture *f, const FsFormatInfo *info)
{
    const FsSurface from = fixture_plain(f, 16, info->format, FS_POOL_SYSTEMMEM);
    const FsSurface to = fixture_plain(f, 16, info->format, FS_POOL_DEFAULT);
    const size_t row_bytes = (size_t)8 / info->block_width * info->block_bytes;
    FsLocked source;
    FsLocked target;
    OK(fs_lock_rect(from, NULL, 0, &source));
    random_fill(&(Random){info->format}, source.bits,
                (size_t)source.pitch_bytes * (16 / info->block_height));
    OK(fs_unlock(from));
    OK(fs_update_surface(f->device, from, &(FsRect){8, 8, 16, 16}, to, NULL));
    OK(fs_lock_rect(to, NULL, 0, &target));
    for (size_t y = 0; y < 8 / info->block_height; y++) {
        const uint8_t *row = (const uint8_t *)target.bits + y * target.pitch_bytes;
        CHECK(memcmp(row,
                     (const uint8_t *)source.bits +
                         (y + 8 / info->block_height) * source.pitch_bytes + row_bytes,
                     row_bytes) == 0);
        CHECK_EQUAL(row[row_bytes], 0);
    }
}

static void every_format_can_be_stored_locked_and_copied(void)
{
    Fixture f = fixture_bare(1, NULL);
    FsFormatInfo info;
    uint32_t copied = 0;
    OK(fs_direct3d_create_ex(f.machine, FS_SDK_VERSION, &f.direct3d));
    OK(fs_create_device(f.direct3d, 0, FS_DEVTYPE_HAL, f.window, VERTICES, &WINDOWED, &f.device));
    for (uint32_t i = 0; fs_format_at(i, &info) == FS_OK; i++) {
        const bool is_depth = (info.name[0] == 'D' && info.name[1] != 'X') || info.name[0] == 'S';
        const bool is_for_textures = info.format == FS_FORMAT_ATI1 || info.format == FS_FORMAT_ATI2;
        if (info.block_bytes > 0 && !is_depth && info.format != FS_FORMAT_NULL &&
            !is_for_textures) {
            check_copy(&f, &info);
            copied++;
        }
    }
    CHECK_EQUAL(copied, 50);
    fixture_close(&f);
}

static void update_texture_pairs_faces_and_the_smallest_levels(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsResource from = 0;
    FsResource to = 0;
    FsResource part = 0;
    FsLocked locked;
    OK(fs_create_cube_texture(f.device, 16, 0, 0, ARGB, FS_POOL_SYSTEMMEM, &from));
    OK(fs_create_cube_texture(f.device, 4, 0, FS_USAGE_DYNAMIC, ARGB, FS_POOL_DEFAULT, &to));
    for (uint32_t i = 0; i < 6 * 5; i++) {
        OK(fs_get_level(from, i / 5, i % 5, &part));
        OK(fs_lock_rect(part, NULL, 0, &locked));
        *(uint32_t *)locked.bits = i;
        OK(fs_unlock(part));
    }
    OK(fs_update_texture(f.device, from, to));
    for (uint32_t i = 0; i < 6 * 3; i++) {
        OK(fs_get_level(to, i / 3, i % 3, &part));
        CHECK_EQUAL(surface_at(part, 0, 0), i / 3 * 5 + 2 + i % 3);
    }
    CHECK_EQUAL(fs_get_level(to, 6, 0, &part), FS_ERR_INVALIDCALL);
    CHECK_EQUAL(fs_get_level(to, 0, 3, &part), FS_ERR_INVALIDCALL);
    fixture_close(&f);
}

static void check_volume(uint32_t device_type)
{
    const Fixture f = fixture_open(device_type, WINDOWED);
    FsResource textures[2] = {0};
    FsResource volumes[2] = {0};
    FsLocked locked;
    for (size_t i = 0; i < 2; i++) {
        OK(fs_create_volume_texture(f.device, 100, 60, 40, 0, i ? FS_USAGE_DYNAMIC : 0,
                                    FS_FORMAT_L16, i ? FS_POOL_DEFAULT : FS_POOL_SYSTEMMEM,
                                    &textures[i]));
        OK(fs_get_level(textures[i], 0, 0, &volumes[i]));
    }
    OK(fs_lock_box(volumes[0], &(FsBox){99, 59, 100, 60, 39, 40}, 0, &locked));
    *(uint16_t *)locked.bits = 0xbeef;
    OK(fs_unlock(volumes[0]));
    OK(fs_update_texture(f.device, textures[0], textures[1]));
    OK(fs_lock_box(volumes[1], NULL, 0, &locked));
    CHECK_EQUAL(locked.slice_pitch_bytes, 100 * 60 * 2);
    CHECK_EQUAL(((const uint16_t *)locked.bits)[100 * 60 * 40 - 1], 0xbeef);
    fixture_close(&f);
}

static void a_volume_is_slice_after_slice(void)
{
    check_volume(FS_DEVTYPE_HAL);
    check_volume(FS_DEVTYPE_REF);
}

static uint64_t available_bytes(const Fixture *f)
{
    uint64_t size_bytes = 0;
    OK(fs_get_available_texture_mem(f->device, &size_bytes));
    return size_bytes;
}

static void samples_cost_memory_and_resolve(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    const FsSurface resolved = fixture_target(&f, 256, ARGB);
    const FsSurface read = fixture_plain(&f, 256, ARGB, FS_POOL_SYSTEMMEM);
    const uint64_t before_bytes = available_bytes(&f);
    FsSurface sampled = 0;
    OK(fs_create_render_target(f.device, 256, 256, ARGB, 4, 0, false, &sampled));
    CHECK_EQUAL(before_bytes - available_bytes(&f), 256 * 256 * 4 * 4);
    OK(fs_color_fill(f.device, sampled, NULL, 0x11223344));
    CHECK_EQUAL(fs_get_render_target_data(f.device, sampled, read), FS_ERR_INVALIDCALL);
    OK(fs_stretch_rect(f.device, sampled, NULL, resolved, NULL, FS_FILTER_NONE));
    OK(fs_get_render_target_data(f.device, resolved, read));
    CHECK_EQUAL(surface_at(read, 255, 255), 0x11223344);
    CHECK_EQUAL(fs_create_render_target(f.device, 2048, 2048, ARGB, 4, 0, false, &(FsSurface){0}),
                FS_ERR_OUTOFVIDEOMEMORY);
    OK(fs_release(sampled));
    CHECK_EQUAL(available_bytes(&f), before_bytes);
    fixture_close(&f);
}

/* How many operations a draw takes beyond its own. */
static uint64_t uploads_of_a_draw(const Fixture *f, FsResource texture)
{
    const uint64_t before = fixture_counter(f, "blit_operations");
    OK(fs_draw_texture(f->device, texture, NULL, FS_FILTER_POINT));
    OK(fs_finish(f->device));
    return fixture_counter(f, "blit_operations") - before - 1;
}

static void managed_levels_are_uploaded_when_used_changed_or_evicted(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsResource texture = 0;
    FsSurface level = 0;
    OK(fs_create_texture(f.device, 4, 4, 0, 0, ARGB, FS_POOL_MANAGED, &texture));
    OK(fs_get_level(texture, 0, 1, &level));
    CHECK_EQUAL(uploads_of_a_draw(&f, texture), 3);
    surface_at(level, 0, 0);
    CHECK_EQUAL(uploads_of_a_draw(&f, texture), 0);
    OK(fs_lock_rect(level, NULL, 0, &(FsLocked){0}));
    OK(fs_unlock(level));
    CHECK_EQUAL(uploads_of_a_draw(&f, texture), 1);
    /* What is written after an upload, under the same lock, is a change too. */
    OK(fs_lock_rect(level, NULL, 0, &(FsLocked){0}));
    CHECK_EQUAL(uploads_of_a_draw(&f, texture), 1);
    OK(fs_unlock(level));
    CHECK_EQUAL(uploads_of_a_draw(&f, texture), 1);
    OK(fs_evict_managed_resources(f.device));
    CHECK_EQUAL(uploads_of_a_draw(&f, texture), 3);
    fixture_close(&f);
}

/* Twice what video memory holds, and each still shows its own pixel. */
static void managed_textures_may_outgrow_video_memory(void)
{
    Fixture f = fixture_bare(1, "memory.video_mib=12");
    FsResource textures[24];
    FsSurface part = 0;
    FsLocked locked;
    OK(fs_create_device(f.direct3d, 0, FS_DEVTYPE_HAL, f.window, VERTICES, &WINDOWED, &f.device));
    for (uint32_t i = 0; i < COUNT_OF(textures); i++) {
        OK(fs_create_texture(f.device, 512, 512, 1, 0, ARGB, FS_POOL_MANAGED, &textures[i]));
        OK(fs_get_level(textures[i], 0, 0, &part));
        OK(fs_lock_rect(part, NULL, 0, &locked));
        memset(locked.bits, (int)i, (size_t)locked.pitch_bytes * 512);
        OK(fs_unlock(part));
        OK(fs_pre_load(textures[i]));
    }
    for (int32_t i = 0; i < (int32_t)COUNT_OF(textures); i++) {
        OK(fs_draw_texture(f.device, textures[i], &(FsRect){i, 0, i + 1, 1}, FS_FILTER_POINT));
    }
    OK(fs_present(f.device));
    const FsScreen screen = fixture_screen(&f, 0);
    for (uint32_t i = 0; i < COUNT_OF(textures); i++) {
        CHECK_EQUAL(screen_at(screen, WINDOW_LEFT + i, WINDOW_TOP), 0xff000000 + i * 0x010101);
    }
    CHECK(fixture_counter(&f, "evictions") >= COUNT_OF(textures) / 2);
    fixture_close(&f);
}

static void a_lock_waits_for_the_gpu_unless_told_not_to(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    const FsSurface surface = fixture_plain(&f, 8, ARGB, FS_POOL_DEFAULT);
    uint64_t now_ns = 0;
    OK(fs_draw_work(f.device, 5000000));
    OK(fs_color_fill(f.device, surface, NULL, 7));
    CHECK_EQUAL(fs_lock_rect(surface, NULL, FS_LOCK_DONOTWAIT, &(FsLocked){0}),
                FS_ERR_WASSTILLDRAWING);
    CHECK_EQUAL(surface_at(surface, 7, 7), 7);
    OK(fs_machine_get_time(f.machine, &now_ns));
    CHECK_NEAR(now_ns, 5100000, 100000);
    fixture_close(&f);
}

static void scratch_has_no_device_limits_and_buffers_have_ranges(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsResource made = 0;
    void *bits[2] = {0};
    CHECK_EQUAL(fs_create_texture(f.device, 20000, 1, 1, 0, ARGB, FS_POOL_MANAGED, &made),
                FS_ERR_INVALIDCALL);
    OK(fs_create_texture(f.device, 20000, 1, 1, 0, ARGB, FS_POOL_SCRATCH, &made));
    CHECK_EQUAL(
        fs_create_texture(f.device, UINT32_MAX, UINT32_MAX, 1, 0, ARGB, FS_POOL_SCRATCH, &made),
        FS_ERR_INVALIDCALL);
    OK(fs_create_vertex_buffer(f.device, 100001, FS_USAGE_DYNAMIC, FS_POOL_DEFAULT, &made));
    OK(fs_lock_buffer(made, 0, 0, FS_LOCK_DISCARD, &bits[0]));
    OK(fs_lock_buffer(made, 100000, 1, FS_LOCK_NOOVERWRITE, &bits[1]));
    CHECK_EQUAL((char *)bits[1] - (char *)bits[0], 100000);
    CHECK_EQUAL(fs_lock_buffer(made, 100000, 2, 0, &bits[1]), FS_ERR_INVALIDCALL);
    fixture_close(&f);
}

static void paint(FsResource texture, uint32_t level, const FsRect *rect, uint32_t flags,
                  uint32_t color)
{
    FsSurface surface = 0;
    FsResourceDesc desc;
    FsLocked locked;
    OK(fs_get_level(texture, 0, level, &surface));
    OK(fs_get_desc(surface, &desc));
    OK(fs_lock_rect(surface, rect, flags, &locked));
    const FsRect area = rect ? *rect : (FsRect){0, 0, (int32_t)desc.width, (int32_t)desc.height};
    for (int32_t y = 0; y < area.bottom - area.top; y++) {
        for (int32_t x = 0; x < area.right - area.left; x++) {
            ((uint32_t *)locked.bits)[(size_t)y * locked.pitch_bytes / 4 + (size_t)x] = color;
        }
    }
    OK(fs_unlock(surface));
}

static uint32_t texel_at(FsResource texture, uint32_t level, uint32_t x, uint32_t y)
{
    FsSurface surface = 0;
    OK(fs_get_level(texture, 0, level, &surface));
    return surface_at(surface, x, y);
}

/* After Microsoft's "Texture Dirty Regions". */
static void check_dirty_regions(uint32_t device_type)
{
    const Fixture f = fixture_open(device_type, WINDOWED);
    FsResource from = 0;
    FsResource to = 0;
    OK(fs_create_texture(f.device, 16, 16, 2, 0, ARGB, FS_POOL_SYSTEMMEM, &from));
    OK(fs_create_texture(f.device, 16, 16, 2, FS_USAGE_DYNAMIC, ARGB, FS_POOL_DEFAULT, &to));
    paint(from, 0, NULL, FS_LOCK_NO_DIRTY_UPDATE, 1);
    OK(fs_update_texture(f.device, from, to));
    CHECK_EQUAL(texel_at(to, 0, 15, 15), 1);
    paint(from, 0, NULL, FS_LOCK_NO_DIRTY_UPDATE, 2);
    paint(from, 1, NULL, 0, 3);
    OK(fs_update_texture(f.device, from, to));
    CHECK_EQUAL(texel_at(to, 0, 15, 15), 1);
    CHECK_EQUAL(texel_at(to, 1, 7, 7), 0);
    paint(from, 0, &(FsRect){1, 1, 3, 3}, 0, 4);
    OK(fs_add_dirty_rect(from, 0, &(FsRect){14, 14, 16, 16}));
    OK(fs_update_texture(f.device, from, to));
    CHECK_EQUAL(texel_at(to, 0, 2, 2), 4);
    CHECK_EQUAL(texel_at(to, 0, 8, 8), 1);
    CHECK_EQUAL(texel_at(to, 0, 15, 15), 2);
    CHECK_EQUAL(texel_at(to, 1, 1, 1), 3);
    CHECK_EQUAL(texel_at(to, 1, 2, 2), 0);
    for (int32_t i = 0; i < 16; i++) {
        paint(from, 0, &(FsRect){i, i, i + 1, i + 1}, 0, 5);
    }
    OK(fs_update_texture(f.device, from, to));
    for (uint32_t i = 0; i < 16; i++) {
        CHECK_EQUAL(texel_at(to, 0, i, i), 5);
    }
    CHECK_EQUAL(fs_add_dirty_rect(from, 1, NULL), FS_ERR_INVALIDCALL);
    CHECK_EQUAL(fs_add_dirty_rect(from, 0, &(FsRect){0, 0, 17, 1}), FS_ERR_INVALIDCALL);
    fixture_close(&f);
}

static void update_texture_copies_only_what_is_dirty(void)
{
    check_dirty_regions(FS_DEVTYPE_HAL);
    check_dirty_regions(FS_DEVTYPE_REF);
}

static uint64_t pixels_of_a_preload(const Fixture *f, FsResource texture)
{
    const uint64_t before = fixture_counter(f, "blit_pixels");
    OK(fs_pre_load(texture));
    OK(fs_finish(f->device));
    return fixture_counter(f, "blit_pixels") - before;
}

static void a_managed_upload_moves_only_the_locked_area(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsResource texture = 0;
    OK(fs_create_texture(f.device, 64, 64, 2, 0, ARGB, FS_POOL_MANAGED, &texture));
    CHECK_EQUAL(pixels_of_a_preload(&f, texture), 64 * 64 + 32 * 32);
    paint(texture, 0, &(FsRect){8, 8, 16, 12}, 0, 1);
    CHECK_EQUAL(pixels_of_a_preload(&f, texture), 8 * 4 + 4 * 2);
    OK(fs_set_priority(texture, 5));
    CHECK_EQUAL(pixels_of_a_preload(&f, texture), 0);
    fixture_close(&f);
}

/* Each draw is queued behind 5 ms of work, and must still see the texels that it was given. */
static void discard_renames_a_busy_texture(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsResource texture = 0;
    uint64_t now_ns = 0;
    OK(fs_create_texture(f.device, 5, 5, 1, FS_USAGE_DYNAMIC, ARGB, FS_POOL_DEFAULT, &texture));
    OK(fs_draw_work(f.device, 5000000));
    for (int32_t i = 0; i < 3; i++) {
        paint(texture, 0, NULL, FS_LOCK_DISCARD, 0xff000010 + (uint32_t)i);
        OK(fs_draw_texture(f.device, texture, &(FsRect){i, 0, i + 1, 1}, FS_FILTER_POINT));
    }
    OK(fs_machine_get_time(f.machine, &now_ns));
    CHECK_EQUAL(now_ns, 0);
    OK(fs_present(f.device));
    const FsScreen screen = fixture_screen(&f, 0);
    for (uint32_t i = 0; i < 3; i++) {
        CHECK_EQUAL(screen_at(screen, WINDOW_LEFT + i, WINDOW_TOP), 0xff000010 + i);
    }
    fixture_close(&f);
}

/* Four buffers of 640x480x4 are 4.7 MiB, of 64. */
static void available_memory_counts_the_flipped_buffers(void)
{
    FsPresentParameters parameters = FULL_SCREEN;
    parameters.back_buffer_count = 3;
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, parameters);
    CHECK_EQUAL(available_bytes(&f), 59 << 20);
    fixture_close(&f);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(pitches_are_those_of_windows),
        TEST(every_format_can_be_stored_locked_and_copied),
        TEST(update_texture_pairs_faces_and_the_smallest_levels),
        TEST(a_volume_is_slice_after_slice),
        TEST(samples_cost_memory_and_resolve),
        TEST(managed_levels_are_uploaded_when_used_changed_or_evicted),
        TEST(managed_textures_may_outgrow_video_memory),
        TEST(a_lock_waits_for_the_gpu_unless_told_not_to),
        TEST(scratch_has_no_device_limits_and_buffers_have_ranges),
        TEST(update_texture_copies_only_what_is_dirty),
        TEST(a_managed_upload_moves_only_the_locked_area),
        TEST(discard_renames_a_busy_texture),
        TEST(available_memory_counts_the_flipped_buffers),
    };
    return RUN_TESTS(cases);
}
