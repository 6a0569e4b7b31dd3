/* A short scenario that names a gigabyte of pixels costs the host little in a timing-only run. */
#include <png.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "tests/e2e/results.h"

enum {
    MAX_KIB = 200 * 1024
};

#define MONITOR "monitor 320x200@60\n"
#define REF_DEVICE                                                       \
    MONITOR "fs_window_create 0,0,64,64 as=w\nfs_direct3d_create as=d\n" \
            "present-parameters windowed effect=discard\n"               \
            "fs_create_device d 0 ref w hardware_vertexprocessing as=v\n"

static Path write_black_png(const char *name, uint32_t side)
{
    static const uint8_t row[16384 / 8];
    const Path path = scratch_path(name);
    FILE *file = fopen(path.text, "wb");
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_info *info = png_create_info_struct(png);
    REQUIRE(file && info);
    png_init_io(png, file);
    png_set_IHDR(png, info, side, side, 1, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (uint32_t y = 0; y < side; y++) {
        png_write_row(png, row);
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return path;
}

/* The measure is the largest of all children so far, so this case comes first. */
static void no_pixels_are_touched_in_a_timing_only_run(void)
{
    static const char *const scenarios[] = {
        MONITOR "surface s png=large.png\nflush\nwait flushes=1\n",
        REF_DEVICE
        "fs_create_render_target v 16384 16000 A8R8G8B8 as=s\nfs_color_fill v s color=red\n",
        REF_DEVICE "fs_create_offscreen_plain_surface v 16384 16384 A8R8G8B8 scratch as=s\n"
                   "fs_lock_rect s\nwrite s png=large.png\n",
        REF_DEVICE "fs_create_offscreen_plain_surface v 64 64 A8R8G8B8 systemmem as=s\n"
                   "fs_get_dc s as=c\nfs_dc_draw_text c 0,0,16384,16000\n",
        "repeat 100000\nwindow\nclose\nend\n",
        "repeat 600\nsurface s 1920x1080 system\nrelease s\nend\n",
    };
    write_black_png("large.png", 16384);
    setenv("ASAN_OPTIONS", "quarantine_size_mb=1", 1); /* which would hold on to what is freed */
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        scratch_text("large.scenario", scenarios[i]);
        json_decref(FLIPSIM_JSON("run %s --timing-only", "%large.scenario"));
        struct rusage usage;
        REQUIRE(getrusage(RUSAGE_CHILDREN, &usage) == 0 && usage.ru_maxrss < MAX_KIB);
    }
}

static void a_picture_takes_the_same_time_and_traffic_without_pixels(void)
{
    write_black_png("small.png", 300);
    scratch_text("small.scenario",
                 MONITOR "surface s 64x64 png=small.png\nflush\nwait flushes=1\n");
    json_t *with = FLIPSIM_JSON("run %s --headless", "%small.scenario");
    json_t *without = FLIPSIM_JSON("run %s --timing-only", "%small.scenario");
    CHECK_EQUAL(number_at(without, "counters.blit_pixels"), 64 * 64);
    CHECK(json_equal(member_at(with, "counters"), member_at(without, "counters")));
    CHECK(json_equal(member_at(with, "memory"), member_at(without, "memory")));
    json_decref(with);
    json_decref(without);
}

static void damage_is_found_without_decoding(void)
{
    size_t byte_count = 0;
    char *bytes = read_whole_file(write_black_png("whole.png", 300).text, &byte_count);
    REQUIRE(bytes);
    scratch_text("damaged.scenario", MONITOR "surface s png=damaged.png\n");
    for (size_t cut_bytes = 0; cut_bytes <= 20; cut_bytes += 20) {
        bytes[byte_count - 24] ^= 1;
        scratch_file("damaged.png", bytes, byte_count - cut_bytes);
        Result result = FLIPSIM("run %%damaged.scenario --timing-only");
        CHECK(result.status != 0);
        CHECK_CONTAINS(result.err, "the PNG is damaged");
        result_free(&result);
    }
    free(bytes);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(no_pixels_are_touched_in_a_timing_only_run),
        TEST(a_picture_takes_the_same_time_and_traffic_without_pixels),
        TEST(damage_is_found_without_decoding),
    };
    return RUN_TESTS(cases);
}
