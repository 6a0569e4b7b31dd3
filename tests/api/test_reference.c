/* HAL and REF agree with each other on seeded random calls, and with Windows on float formats. */
#include <stdio.h>
#include <string.h>

#include "tests/api/fixture.h"

enum {
    SIDE = 24,
    SEEDS = 25,
    CALLS = 250,
};

static const FsFormat formats[] = {
    ARGB,
    XRGB,
    FS_FORMAT_A8B8G8R8,
    FS_FORMAT_X8B8G8R8,
    FS_FORMAT_R5G6B5,
    FS_FORMAT_A1R5G5B5,
    FS_FORMAT_A2B10G10R10,
    FS_FORMAT_A16B16G16R16F,
    FS_FORMAT_YUY2,
    FS_FORMAT_DXT1,
    FS_FORMAT_R8G8B8,
};

enum {
    TARGET_FORMATS = 8,
    FORMATS = COUNT_OF(formats),
};

typedef struct Player {
    Fixture fixture;
    Random random;
    FsSurface targets[TARGET_FORMATS], plains[FORMATS], systems[FORMATS], depth;
    FsResource texture;
    uint64_t hash; /* of all that the application can see */
    uint32_t successes;
} Player;

static void note(Player *player, uint64_t value)
{
    player->hash = (player->hash ^ value) * UINT64_C(0x100000001b3);
}

static void note_result(Player *player, FsResult result)
{
    note(player, (uint32_t)result);
    player->successes += result == FS_OK;
}

static void read_or_write(Player *player, FsSurface surface, bool writes)
{
    FsResourceDesc desc;
    FsFormatInfo info;
    FsLocked locked;
    OK(fs_get_desc(surface, &desc));
    OK(fs_format_info(desc.format, &info));
    OK(fs_lock_rect(surface, NULL, writes ? 0 : FS_LOCK_READONLY, &locked));
    const size_t size_bytes = (size_t)locked.pitch_bytes * (desc.height / info.block_height);
    if (writes) {
        random_fill(&player->random, locked.bits, size_bytes);
    }
    for (size_t i = 0; i < size_bytes; i++) {
        note(player, ((const uint8_t *)locked.bits)[i]);
    }
    OK(fs_unlock(surface));
}

static uint32_t below(Player *player, uint32_t limit)
{
    return random_below(&player->random, limit);
}

/* Mostly on a grid of blocks and of one size, so that most calls are legal. */
static FsRect any_rect(Player *player)
{
    const int32_t grid = below(player, 3) ? 4 : 1;
    const int32_t left = (int32_t)below(player, SIDE / 2) / grid * grid;
    const int32_t top = (int32_t)below(player, SIDE / 2) / grid * grid;
    const int32_t width = grid == 4 ? 8 : (int32_t)below(player, SIDE / 2 + 2);
    return (FsRect){left, top, left + width,
                    top + (grid == 4 ? 8 : 1 + (int32_t)below(player, SIDE / 2))};
}

static FsSurface any_default(Player *player)
{
    const uint32_t index = below(player, TARGET_FORMATS + FORMATS);
    return index < TARGET_FORMATS ? player->targets[index] : player->plains[index - TARGET_FORMATS];
}

static FsResult call_at_random(Player *player)
{
    const FsDevice device = player->fixture.device;
    const FsRect from = any_rect(player);
    const FsRect to = any_rect(player);
    const FsSurface source = any_default(player);
    const FsSurface target = player->targets[below(player, TARGET_FORMATS)];
    const uint32_t format = below(player, FORMATS);
    const uint32_t color = (uint32_t)random_next(&player->random);
    switch (below(player, 8)) {
    case 0:
        return fs_color_fill(device, source, &to, color);
    case 1:
        read_or_write(player, player->systems[format], true);
        return fs_update_surface(device, player->systems[format], &from, player->plains[format],
                                 &(FsPoint){to.left, to.top});
    case 2:
        OK(fs_set_render_target(device, color % 2, target));
        return fs_clear(device, 2, (FsRect[]){from, to}, FS_CLEAR_TARGET | FS_CLEAR_ZBUFFER, color,
                        (float)(color % 1000) / 900, 0);
    case 3:
        return fs_draw_texture(device, player->texture, &to, color % 3);
    case 4:
        return fs_stretch_rect(device, source, &from, player->plains[format], &to, FS_FILTER_NONE);
    default:
        return fs_stretch_rect(device, source, &from, target, &to, color % 3);
    }
}

static void equip(Player *player)
{
    const Fixture *fixture = &player->fixture;
    FsSurface level = 0;
    for (size_t i = 0; i < FORMATS; i++) {
        player->plains[i] = fixture_plain(fixture, SIDE, formats[i], FS_POOL_DEFAULT);
        player->systems[i] = fixture_plain(fixture, SIDE, formats[i], FS_POOL_SYSTEMMEM);
        read_or_write(player, player->plains[i], true);
    }
    for (size_t i = 0; i < TARGET_FORMATS; i++) {
        player->targets[i] = fixture_target(fixture, SIDE, formats[i]);
    }
    OK(fs_create_depth_stencil_surface(fixture->device, SIDE, SIDE, FS_FORMAT_D16_LOCKABLE, 0, 0,
                                       false, &player->depth));
    OK(fs_set_depth_stencil_surface(fixture->device, player->depth));
    OK(fs_create_texture(fixture->device, 8, 8, 0, 0, ARGB, FS_POOL_MANAGED, &player->texture));
    OK(fs_get_level(player->texture, 0, 0, &level));
    read_or_write(player, level, true);
}

static void look_at_everything(Player *player)
{
    const FsDevice device = player->fixture.device;
    FsSurface back = 0;
    for (size_t i = 0; i < TARGET_FORMATS; i++) {
        OK(fs_get_render_target_data(device, player->targets[i], player->systems[i]));
        read_or_write(player, player->systems[i], false);
    }
    for (size_t i = 0; i < FORMATS; i++) {
        read_or_write(player, player->plains[i], false);
    }
    read_or_write(player, player->depth, false);
    OK(fs_get_back_buffer(device, 0, 0, &back));
    OK(fs_stretch_rect(device, player->targets[0], NULL, back, NULL, FS_FILTER_LINEAR));
    OK(fs_present(device));
    note(player, fixture_screen(&player->fixture, 0).crc32);
}

static uint64_t play(uint32_t device_type, uint64_t seed)
{
    Player player = {fixture_open(device_type, WINDOWED), .random = {seed}};
    equip(&player);
    for (int i = 0; i < CALLS; i++) {
        note_result(&player, call_at_random(&player));
    }
    look_at_everything(&player);
    CHECK(player.successes > CALLS / 2);
    /* Only the Present and its composition are the GPU's work on a software device. */
    CHECK_EQUAL(fixture_counter(&player.fixture, "blit_operations") > CALLS / 2,
                device_type == FS_DEVTYPE_HAL);
    fixture_close(&player.fixture);
    return player.hash;
}

static void hal_equals_ref(void)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        if (!CHECK_EQUAL(play(FS_DEVTYPE_HAL, seed), play(FS_DEVTYPE_REF, seed))) {
            fprintf(stderr, "with seed %u\n", (unsigned)seed);
            return;
        }
    }
    CHECK(play(FS_DEVTYPE_NULLREF, 1) != play(FS_DEVTYPE_REF, 1));
}

/* Of a plain surface or a render target in A16B16G16R16F. */
static uint64_t float_pixel_at(const Fixture *f, FsSurface surface, uint32_t x)
{
    const FsSurface copy = fixture_plain(f, 8, FS_FORMAT_A16B16G16R16F, FS_POOL_SYSTEMMEM);
    FsLocked locked;
    if (fs_lock_rect(surface, NULL, FS_LOCK_READONLY, &locked) != FS_OK) {
        OK(fs_get_render_target_data(f->device, surface, copy));
        surface = copy;
        OK(fs_lock_rect(surface, NULL, FS_LOCK_READONLY, &locked));
    }
    const uint64_t pixel = ((const uint64_t *)locked.bits)[x];
    OK(fs_unlock(surface));
    return pixel;
}

static void check_float_fills(const Fixture *f)
{
    const FsSurface plain = fixture_plain(f, 8, FS_FORMAT_A16B16G16R16F, FS_POOL_DEFAULT);
    const FsSurface target = fixture_target(f, 8, FS_FORMAT_A16B16G16R16F);
    const FsSurface bytes = fixture_target(f, 8, ARGB);
    const FsSurface read = fixture_plain(f, 8, ARGB, FS_POOL_SYSTEMMEM);
    OK(fs_color_fill(f->device, plain, NULL, 0xdeadbeef));
    CHECK_EQUAL(float_pixel_at(f, plain, 7), 0x3af63b7f39f5396d);
    OK(fs_set_render_target(f->device, 0, target));
    OK(fs_clear(f->device, 0, NULL, FS_CLEAR_TARGET, 0xff808080, 0, 0));
    CHECK_EQUAL(float_pixel_at(f, target, 7), 0x3c00380438043804); /* 128 / 255 is 1028.02 / 2048 */
    for (uint32_t level = 0; level < 256; level++) {
        OK(fs_color_fill(f->device, bytes, NULL, level * 0x01010101));
        OK(fs_stretch_rect(f->device, bytes, &(FsRect){0, 0, 3, 3}, target, NULL, level % 3));
        OK(fs_stretch_rect(f->device, target, NULL, bytes, NULL, FS_FILTER_NONE));
        OK(fs_get_render_target_data(f->device, bytes, read));
        CHECK_EQUAL(surface_at(read, 4, 4), level * 0x01010101);
    }
}

/* Red goes from 4 to 12, green from -2 to 2, blue is 65504, and alpha is 0.5. */
static void check_float_stretches(const Fixture *f)
{
    static const uint64_t pair[] = {0x38007bffc0004400, 0x38007bff40004a00};
    const FsSurface source = fixture_plain(f, 8, FS_FORMAT_A16B16G16R16F, FS_POOL_DEFAULT);
    const FsSurface target = fixture_target(f, 8, FS_FORMAT_A16B16G16R16F);
    const FsRect from = {0, 0, 2, 1};
    const FsRect to = {0, 0, 4, 8};
    FsLocked locked;
    OK(fs_lock_rect(source, NULL, 0, &locked));
    memcpy(locked.bits, pair, sizeof pair);
    OK(fs_unlock(source));
    OK(fs_stretch_rect(f->device, source, &from, target, &to, FS_FILTER_LINEAR));
    CHECK_EQUAL(float_pixel_at(f, target, 0), pair[0]);
    CHECK_EQUAL(float_pixel_at(f, target, 1), 0x38007bffbc004600); /* red 6, green -1 */
    OK(fs_stretch_rect(f->device, source, &from, target, &to, FS_FILTER_POINT));
    CHECK_EQUAL(float_pixel_at(f, target, 1), pair[0]);
    CHECK_EQUAL(float_pixel_at(f, target, 2), pair[1]);
}

static void float_has_no_srgb_curve_and_keeps_its_range(void)
{
    for (uint32_t type = FS_DEVTYPE_HAL; type <= FS_DEVTYPE_REF; type++) {
        const Fixture f = fixture_open(type, WINDOWED);
        check_float_fills(&f);
        check_float_stretches(&f);
        fixture_close(&f);
    }
}

int main(void)
{
    static const TestCase cases[] = {TEST(hal_equals_ref),
                                     TEST(float_has_no_srgb_curve_and_keeps_its_range)};
    return RUN_TESTS(cases);
}
