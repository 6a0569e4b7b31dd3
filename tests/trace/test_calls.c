/* Recordings of the C API. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/trace/chunks.h"
#include "tests/trace/recorded_program.h"
#include "tests/trace/replays.h"

static void fill_with_noise(FsSurface surface, FsRect rect, Random *random)
{
    FsLocked locked;
    OK(fs_lock_rect(surface, &rect, 0, &locked));
    for (size_t y = 0; y < (size_t)(rect.bottom - rect.top); y++) {
        random_fill(random, (uint8_t *)locked.bits + y * locked.pitch_bytes,
                    4 * (size_t)(rect.right - rect.left));
    }
    OK(fs_unlock(surface));
}

static void write_text(FsSurface surface, Random *random)
{
    uint32_t coverage[12 * 9];
    FsHandle dc = 0;
    random_fill(random, coverage, sizeof coverage);
    OK(fs_get_dc(surface, &dc));
    OK(fs_dc_draw_text(dc, &(FsRect){3, 40, 15, 49}, coverage, 0xffc08040));
    OK(fs_release(dc));
}

/* The surface is large enough for its data to take several chunks. */
static void locked_data_and_text_replay(void)
{
    const Fixture f = recorded_program_open("trace", WINDOWED);
    const FsSurface source = fixture_plain(&f, 600, XRGB, FS_POOL_SYSTEMMEM);
    FsSurface back = 0;
    Random random = {1};
    fill_with_noise(source, (FsRect){0, 0, 600, 600}, &random);
    fill_with_noise(source, (FsRect){9, 5, 30, 20}, &random);
    write_text(source, &random);
    OK(fs_get_back_buffer(f.device, 0, 0, &back));
    OK(fs_update_surface(f.device, source, &(FsRect){0, 0, 64, 32}, back, NULL));
    OK(fs_update_surface(f.device, source, &(FsRect){0, 36, 64, 52}, back, &(FsPoint){0, 32}));
    OK(fs_update_surface(f.device, source, &(FsRect){536, 584, 600, 600}, back, &(FsPoint){0, 48}));
    OK(fs_present(f.device));
    const FsScreen screen = fixture_screen(&f, 0);
    CHECK_EQUAL(screen_at(screen, 63, 63) << 8, surface_at(source, 599, 599) << 8);
    OK(fs_machine_stop_recording(f.machine, NULL));

    json_decref(check_replays("trace"));
    check_result(FLIPSIM("replay %%trace --headless --screenshot %%last.png"), 0, "");
    Picture picture = picture_read(scratch_path("last.png"));
    CHECK(memcmp(picture.pixels, screen.pixels, (size_t)4 * WINDOW_SIDE * WINDOW_SIDE) == 0);
    free(picture.pixels);
    fixture_close(&f);
}

static void times_and_traffic_replay(void)
{
    const Fixture f = recorded_program_open("trace", WINDOWED);
    uint64_t time_ns = 0;
    for (uint32_t frame = 0; frame < 40; frame++) {
        OK(fs_draw_work(f.device, 700000 * frame));
        fixture_show(&f, frame);
    }
    OK(fs_machine_get_time(f.machine, &time_ns));
    const uint64_t total_bytes = fixture_counter(&f, "total_bytes");
    fixture_close(&f);
    json_t *report = check_replays("trace");
    CHECK_NEAR(number_at(report, "simulated_s"), (double)time_ns / 1e9, 1e-6);
    CHECK_EQUAL(number_at(report, "memory.total_bytes"), total_bytes);
    json_decref(report);
}

/* It thinks for 5 ms a frame, so it makes 200 a second unless Present holds it back. */
static void waits_stay_waits_on_another_design(void)
{
    static const struct {
        const char *options, *mode;
        double frame_s;
    } rows[] = {
        {"", "Composed: Copy with GPU GDI", 1.0 / 60},
        {"--path composed", "Composed: Flip", 1.0 / 60},
        {"--path direct", "Hardware: Independent Flip", 1.0 / 60},
        {"--path exclusive --sync 2", "Hardware: Legacy Flip", 2.0 / 60},
        {"--path exclusive --sync 0 --tearing", "Hardware: Legacy Flip", 0.005},
        {"--path direct --mode 64x64@100 --machine handheld", "Hardware: Independent Flip", 0.01},
    };
    const Fixture f = recorded_program_open("trace", WINDOWED);
    for (uint32_t frame = 0; frame < 60; frame++) {
        OK(fs_machine_advance(f.machine, 5000000));
        fixture_show(&f, frame);
    }
    fixture_close(&f);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        check_result(FLIPSIM("replay %%trace --headless --frames-csv %%f.csv %s", rows[i].options),
                     0, "");
        Table table = table_read(scratch_path("f.csv"));
        REQUIRE(table.rows > 50);
        CHECK_TEXT(table_text(&table, 50, "PresentMode"), rows[i].mode);
        CHECK_NEAR(table_number(&table, 50, "TimeInSeconds") -
                       table_number(&table, 20, "TimeInSeconds"),
                   30 * rows[i].frame_s, 0.002);
        table_free(&table);
    }
}

static void another_result_is_a_mismatch(void)
{
    const Fixture f = recorded_program_open("trace", WINDOWED);
    CHECK_EQUAL(fs_end_scene(f.device), FS_ERR_INVALIDCALL);
    fixture_close(&f);
    Pieces pieces = pieces_read(scratch_path("trace"));
    *pieces_find(&pieces, 1, "expect=") = '#';
    pieces_write(&pieces, "changed");
    check_result(FLIPSIM("replay %%changed --headless"), 1, "fs_end_scene answered");
    check_result(FLIPSIM("replay %%changed --headless --sync 2"), 0, "unlike the recording");
    pieces_free(&pieces);
}

static void a_program_that_crashes_leaves_a_prefix(void)
{
    const Fixture f = recorded_program_open("trace", WINDOWED);
    for (uint32_t frame = 0; frame < 45; frame++) {
        fixture_show(&f, frame);
        OK(fs_machine_advance(f.machine, frame % 9 ? 0 : 100000000));
        if (frame % 11 == 0) {
            check_result(FLIPSIM("replay %%trace --headless"), 0, "cut short");
        }
    }
    fixture_close(&f);
}

static void misuse_and_failure_are_explained(void)
{
    const Path path = scratch_path("trace");
    FsMachine machine = 0;
    FsMessage why;
    OK(fs_machine_create(&(FsMachineDesc){.timing_only = true}, &machine, NULL));
    CHECK_EQUAL(fs_machine_stop_recording(machine, &why), FS_ERR_INVALIDCALL);
    CHECK_EQUAL(fs_machine_record(machine, NULL, &why), FS_ERR_INVALIDCALL);
    CHECK_EQUAL(fs_machine_record(machine, scratch_path("no/trace").text, &why),
                FS_ERR_NOTAVAILABLE);
    CHECK_CONTAINS(why.text, "No such file");
    CHECK_EQUAL(fs_machine_record(machine, "/dev/full", &why), FS_ERR_NOTAVAILABLE);
    CHECK_CONTAINS(why.text, "No space left");
    OK(fs_machine_record(machine, path.text, &why));
    CHECK_EQUAL(fs_machine_record(machine, path.text, &why), FS_ERR_INVALIDCALL);
    OK(fs_machine_advance(machine, 1));
    OK(fs_machine_stop_recording(machine, &why));
    CHECK_EQUAL(fs_machine_record(machine, path.text, &why), FS_ERR_INVALIDCALL);
    CHECK_CONTAINS(why.text, "right after fs_machine_create");
    OK(fs_release(machine));
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(locked_data_and_text_replay),
        TEST(times_and_traffic_replay),
        TEST(waits_stay_waits_on_another_design),
        TEST(another_result_is_a_mismatch),
        TEST(a_program_that_crashes_leaves_a_prefix),
        TEST(misuse_and_failure_are_explained),
    };
    return RUN_TESTS(cases);
}
