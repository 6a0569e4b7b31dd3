#include <string.h>

#include "tests/gpu/drawing.h"

static void traffic_follows_the_operation_with_or_without_pixels(void)
{
    const Packet packets[] = {PACKET(FILL, fill, 3, 1, 701, 33, 0),
                              PACKET(COPY, copy, 3, 1, 701, 33, 9, 2),
                              PACKET(BLEND, blend, 3, 1, 701, 33, 9, 2, .fade = 0)};
    const uint64_t bytes = UINT64_C(4) * 701 * 33;
    for (uint32_t reads = 0; reads < 3; reads++) {
        uint64_t took_ps[3];
        for (uint32_t variant = 0; variant < 3; variant++) {
            Rig *rig = rig_create(variant == 2 ? "host.simd=off" : "", variant > 0);
            bind(rig, rig_surface(0, 800, 40), rig_surface(MIB, 800, 40));
            rig_write(rig, CP_BASE + CP_BLIT_CLIENT, variant % 2);
            took_ps[variant] = run(rig, packets[reads]);
            const ClientTraffic traffic =
                rig->fabric.memory.traffic[variant % 2 ? CLIENT_COMPOSITOR : CLIENT_BLIT];
            CHECK_EQUAL(traffic.read_bytes, reads * bytes);
            CHECK_EQUAL(traffic.write_bytes, bytes);
            CHECK_EQUAL(rig->fabric.counters.blit_pixels, bytes / 4);
            CHECK_EQUAL(took_ps[variant], took_ps[0]);
            rig_destroy(rig);
        }
    }
}

static void a_slow_engine_sets_the_pace(void)
{
    Rig *rig = rig_create("blit.pixels_per_clock=2 gpu.clock_mhz=100", true);
    bind(rig, rig_surface(0, 200, 100), rig_surface(MIB, 200, 100));
    run(rig, PACKET(COPY, copy, 0, 0, 200, 100, 0, 0));
    CHECK_NEAR(rig->fabric.counters.blit_cycles, 32 + 10000, 40);
    rig_destroy(rig);
}

static void overlapping_copies_read_before_they_write(void)
{
    enum {
        WIDTH = 333,
        HEIGHT = 24,
        BYTES = 4 * WIDTH * HEIGHT
    };
    Rig *rig = rig_create("dram.row_bytes=512", true);
    bind(rig, rig_surface(0, WIDTH, HEIGHT), rig_surface(0, WIDTH, HEIGHT));
    uint8_t *pixels = rig_bytes(rig, VIDEO_MEMORY_BASE, BYTES);
    uint8_t expected[BYTES];
    Random random = {5};
    for (uint32_t i = 0; i < 25; i++) {
        const uint32_t x = i % 5;
        const uint32_t y = i / 5;
        random_fill(&random, pixels, BYTES);
        memcpy(expected, pixels, BYTES);
        for (size_t row = 0; row < 20; row++) {
            memcpy(expected + 4 * ((y + row) * WIDTH + x), pixels + 4 * ((2 + row) * WIDTH + 2),
                   1200);
        }
        run(rig, PACKET(COPY, copy, x, y, 300, 20, 2, 2));
        CHECK(memcmp(pixels, expected, BYTES) == 0);
    }
    rig_destroy(rig);
}

static void a_source_without_alpha_is_opaque(void)
{
    Rig *rig = rig_create("", true);
    Surface source = rig_surface(MIB, 2, 1);
    source.format = FORMAT_B8G8R8X8;
    memset(rig_bytes(rig, source.address, 8), 0x12, 8);
    bind(rig, rig_surface(0, 3, 1), source);
    run(rig, PACKET(FILL, fill, 0, 0, 3, 1, 0x40404040));
    run(rig, PACKET(COPY, copy, 0, 0, 1, 1, 0, 0));
    run(rig, PACKET(BLEND, blend, 1, 0, 1, 1, .fade = 0));
    CHECK_EQUAL(rig_dword(rig, VIDEO_MEMORY_BASE), 0xff121212);
    CHECK_EQUAL(rig_dword(rig, VIDEO_MEMORY_BASE + 4), 0xff121212);
    CHECK_EQUAL(rig_dword(rig, VIDEO_MEMORY_BASE + 8), 0x40404040);
    rig_destroy(rig);
}

static void timed_work_takes_its_time_and_writes_each_pixel_once(void)
{
    static const uint32_t sizes[][2] = {{1, 1}, {7, 300}, {641, 3}, {641, 360}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Rig *rig = rig_create("", true);
        Surface target = rig_surface(0, sizes[i][0], sizes[i][1]);
        target.pitch_bytes += 4;
        bind(rig, target, target);
        const uint64_t overhead_ps = run(rig, PACKET(WORK, work, .duration_ns = 0));
        CHECK_EQUAL(run(rig, PACKET(WORK, work, 1, 2, 1000000, 12345, .scene_us = 777777)) -
                        overhead_ps,
                    PS_PER_MS);
        CHECK_EQUAL(rig->fabric.memory.traffic[CLIENT_RENDER].write_bytes,
                    UINT64_C(4) * target.width * target.height);
        uint32_t wrong = 0;
        for (uint32_t at = 0; at < target.pitch_bytes * (target.height + 1); at += 4) {
            const bool inside = at % target.pitch_bytes < 4 * target.width &&
                                at / target.pitch_bytes < target.height;
            wrong += rig_dword(rig, target.address + at) >> 24 != (inside ? 0xff : 0);
        }
        CHECK_EQUAL(wrong, 0);
        rig_destroy(rig);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(traffic_follows_the_operation_with_or_without_pixels),
        TEST(a_slow_engine_sets_the_pace),
        TEST(overlapping_copies_read_before_they_write),
        TEST(a_source_without_alpha_is_opaque),
        TEST(timed_work_takes_its_time_and_writes_each_pixel_once),
    };
    return RUN_TESTS(cases);
}
