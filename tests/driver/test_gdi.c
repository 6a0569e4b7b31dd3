/* The GDI layer and RenderKm together, against a model, however the work is cut up or cached. */
#include <stdio.h>
#include <string.h>

#include "driver/miniport/fragment_cache.h"
#include "tests/driver/gdi_model.h"
#include "tests/support/delays.h"

#define WHOLE rect_at(0, 0, SIDE, SIDE)

static int32_t between(Random *random, int32_t low, int32_t high)
{
    return low + (int32_t)random_below(random, (uint32_t)(high - low + 1));
}

static Rect random_rect(Random *random, int32_t low, int32_t high)
{
    const int32_t x = between(random, low, high - 1);
    const int32_t y = between(random, low, high - 1);
    const int32_t right = between(random, x + 1, high);
    return (Rect){x, y, right, between(random, y + 1, high)};
}

/* Cuts the surface into pinwheels within pinwheels, which no list of bands describes. */
static void random_clip(Random *random, GdiOperation *op, uint32_t cuts)
{
    op->clip[0] = (Rect){-2, -2, SIDE + 2, SIDE + 2};
    op->clip_count = 1;
    for (; cuts > 0; cuts--) {
        Rect *chosen = &op->clip[random_below(random, op->clip_count)];
        const Rect r = *chosen;
        const int32_t x0 = between(random, r.left, r.right);
        const int32_t x1 = between(random, x0, r.right);
        const int32_t y0 = between(random, r.top, r.bottom);
        const int32_t y1 = between(random, y0, r.bottom);
        *chosen = (Rect){x0, y0, random_below(random, 4) ? x1 : x0, y1};
        op->clip[op->clip_count++] = (Rect){r.left, r.top, x1, y0};
        op->clip[op->clip_count++] = (Rect){x1, r.top, r.right, y1};
        op->clip[op->clip_count++] = (Rect){x0, y1, r.right, r.bottom};
        op->clip[op->clip_count++] = (Rect){r.left, y0, x0, r.bottom};
    }
}

static GdiOperation random_operation(const Bench *bench, Random *random)
{
    static const GdiOpcode opcodes[] = {GDI_BITBLT,     GDI_COLORFILL,  GDI_CLEARTYPEBLEND,
                                        GDI_ALPHABLEND, GDI_STRETCHBLT, GDI_TRANSPARENTBLT};
    const uint32_t kind = random_below(random, COUNT_OF(opcodes));
    const uint64_t bits = random_next(random);
    GdiOperation op = {opcodes[kind],
                       .within_target = kind == 0 && bits & 1,
                       .uses_alpha = bits & 2,
                       .mirror_x = bits & 4,
                       .mirror_y = bits & 8,
                       .alpha = bits & 16 ? 255 : (uint8_t)(bits >> 8),
                       .color2 = (uint32_t)(bits >> 32)};
    op.color = bench->pixels[SOURCE][random_below(random, AREA)] & (bits & 32 ? ~0U : 0xffffff);
    op.gamma = bits & 64 ? UINT32_MAX : random_below(random, 16);
    op.mode = 1 + random_below(random, 3);
    const uint32_t table = random_below(random, 16);
    op.rop3 = (uint8_t)(kind == 0 ? table * 0x11 : (table & 3) * 0x05 + (table >> 2) * 0x50);
    op.from = kind < 3 ? random_rect(random, -4, SIDE + 4) : random_rect(random, 0, SIDE);
    op.to = random_rect(random, -8, SIDE + 8);
    if (kind < 3 || bits & 128) {
        op.to = rect_at(op.to.left / 2, op.to.top / 2, rect_width(op.from), rect_height(op.from));
    }
    random_clip(random, &op, random_below(random, 5));
    return op;
}

/* Operations repeat, so that there is something to reuse. */
static Counters run_sequence(uint64_t seed, uint32_t buffer_bytes, uint32_t switches)
{
    char settings[128];
    snprintf(settings, sizeof settings,
             "driver.dma_buffer_bytes=%u driver.reuse_state=%s driver.reuse_fragments=%s",
             buffer_bytes, switches & 1 ? "on" : "off", switches & 2 ? "on" : "off");
    Bench *bench = bench_create(settings);
    uint32_t expected[AREA];
    memcpy(expected, bench->pixels[TARGET], sizeof expected);
    Random random = {seed};
    for (uint32_t i = 1; i <= 200; i++) {
        const GdiOperation op =
            random_operation(bench, &(Random){seed << 8 | random_below(&random, 60)});
        model_and_draw(bench, &op, expected);
        if (i % 10 == 0 && !CHECK(bench_shows(bench, TARGET, expected))) {
            fprintf(stderr, "seed %u, operation %u, %s\n", (unsigned)seed, i, settings);
            break;
        }
    }
    const Counters counters = *bench->rig->sim->counters;
    bench_destroy(bench);
    return counters;
}

static void any_buffer_size_gives_the_pixels_of_the_model(void)
{
    static const uint32_t sizes[] = {128, 129, 132, 148, 176, 256, 1000, 4096};
    for (uint32_t i = 0; i < 4 * COUNT_OF(sizes); i++) {
        CHECK_EQUAL(run_sequence(i, sizes[i / 4], i % 4).faults, 0);
    }
}

static void the_savings_are_the_difference_in_dma_bytes(void)
{
    const uint64_t plain_bytes = run_sequence(99, 65536, 0).dma_bytes;
    for (uint32_t switches = 0; switches < 4; switches++) {
        const Counters counters = run_sequence(99, 65536, switches);
        CHECK_EQUAL(counters.dma_bytes_saved_state > 0, switches & 1);
        CHECK_EQUAL(counters.dma_bytes_saved_fragments > 0, switches >> 1);
        CHECK_EQUAL(counters.dma_bytes_saved_state + counters.dma_bytes_saved_fragments,
                    plain_bytes - counters.dma_bytes);
    }
}

static void an_overlapping_blit_reads_everything_first(void)
{
    for (uint32_t seed = 0; seed < 2; seed++) {
        Bench *bench = bench_create(seed ? "driver.dma_buffer_bytes=128" : NULL);
        Random random = {seed};
        uint32_t expected[AREA];
        for (int32_t i = 0; i < 11 * 11 * 2; i++) {
            random_fill(&random, expected, sizeof expected);
            memcpy(bench->pixels[TARGET], expected, sizeof expected);
            GdiOperation op = {GDI_BITBLT, true,
                               .from = rect_at(i % 11 - 5, i / 11 % 11 - 5, SIDE, SIDE),
                               .to = WHOLE, .rop3 = i % 2 ? 0xcc : 0x66};
            random_clip(&random, &op, 1 + random_below(&random, 15));
            model_and_draw(bench, &op, expected);
            model_and_draw(bench, &op, expected);
            REQUIRE(bench_shows(bench, TARGET, expected));
        }
        bench_destroy(bench);
    }
}

/* Each is a fragment of its own, and an odd number of them shows in the pixels. */
static void invert_scattered_pixels(Bench *bench, uint64_t seed, uint32_t *expected)
{
    Random random = {seed};
    GdiOperation op = {GDI_COLORFILL, .to = WHOLE, .color = (uint32_t)random_next(&random),
                       .rop3 = 0x5a, .clip_count = SIDE};
    for (int32_t y = 0; y < SIDE; y++) {
        op.clip[y] = rect_at(between(&random, 0, SIDE - 1), y, 1, 1);
    }
    for (uint32_t i = 0; i < 3; i++) {
        model_and_draw(bench, &op, expected);
    }
}

/* Time stands still during a round, so the GPU finishes nothing while both halves fill. */
static void a_fragment_outlives_the_buffers_that_call_it(void)
{
    Bench *bench = bench_create(NULL);
    uint32_t expected[AREA];
    memcpy(expected, bench->pixels[TARGET], sizeof expected);
    const uint64_t fragment_bytes = (uint64_t)SIDE * packet_bytes(OP_ROP);
    const uint64_t capacity = FRAGMENT_CACHE_BYTES / fragment_bytes;
    uint64_t *saved = &bench->rig->sim->counters->dma_bytes_saved_fragments;
    for (uint64_t round = 0; round < 3; round++) {
        *saved = 0;
        for (uint64_t i = 0; i < 2 * capacity; i++) {
            invert_scattered_pixels(bench, round << 16 | i, expected);
        }
        CHECK(bench_shows(bench, TARGET, expected));
        const uint64_t stored = *saved / (fragment_bytes - packet_bytes(OP_INDIRECT)) / 2;
        CHECK_EQUAL(stored, capacity);
    }
    bench_destroy(bench);
}

static void preemption_inside_a_fragment_repeats_and_loses_nothing(void)
{
    Bench *bench = bench_create(NO_DELAYS);
    Device *urgent = rig_device(bench->rig, PRIORITY_COMPOSITOR);
    Allocation *canvas = rig_canvas(bench->rig, SIDE, SIDE);
    uint32_t expected[AREA];
    memcpy(expected, bench->pixels[TARGET], sizeof expected);
    uint32_t inside = 0;
    for (uint64_t round = 0; round < 40; round++) {
        invert_scattered_pixels(bench, round % 4, expected);
        REQUIRE(gdi_flush(bench->gdi) == STATUS_SUCCESS);
        rig_run_to(bench->rig, sim_now_ps(bench->rig->sim) + round * PS_PER_US);
        inside += bench->rig->machine->cards[0]->nodes[NODE_GRAPHICS].level == 2;
        CHECK_EQUAL(device_rop(urgent, canvas, WHOLE, NULL, (Point){0}, RED, 0x5a), STATUS_SUCCESS);
        CHECK_EQUAL(BLOCKING(device_finish, urgent), STATUS_SUCCESS);
        REQUIRE(bench_shows(bench, TARGET, expected));
    }
    CHECK(inside > 0 && bench->rig->sim->counters->preemptions >= inside);
    allocation_release(canvas);
    device_destroy(urgent);
    bench_destroy(bench);
}

static void extreme_coordinates_are_clipped(void)
{
    const Rect plane = {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX};
    const Rect low = {INT32_MIN, INT32_MIN, 9, 9};
    const Rect high = {-10, -10, INT32_MAX, INT32_MAX};
    const GdiOperation cases[] = {
        {GDI_COLORFILL, .to = plane, .color = RED, .rop3 = 0x5a},
        {GDI_BITBLT, false, .from = plane, .to = plane, .rop3 = 0x66},
        {GDI_BITBLT, false, .from = low, .to = high, .rop3 = 0xcc},
        {GDI_BITBLT, false, .from = high, .to = low, .rop3 = 0xcc},
        {GDI_BITBLT, true, .from = {INT32_MIN + 3, INT32_MIN, 12, 9}, .to = low, .rop3 = 0xcc},
        {GDI_ALPHABLEND, false, .from = WHOLE, .to = plane, .alpha = 99},
        {GDI_TRANSPARENTBLT, false, .from = WHOLE, .to = low, .color = 0},
        {GDI_STRETCHBLT, false, .from = WHOLE, .to = high, .mode = 1, .mirror_x = true},
        {GDI_COLORFILL, .to = {9, 9, 2, 2}, .rop3 = 0xf0},
    };
    Bench *bench = bench_create(NULL);
    uint32_t expected[AREA];
    memcpy(expected, bench->pixels[TARGET], sizeof expected);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GdiOperation op = cases[i];
        op.clip[op.clip_count++] = plane;
        model_and_draw(bench, &op, expected);
        CHECK(bench_shows(bench, TARGET, expected));
    }
    bench_destroy(bench);
}

static void pixels_come_back_as_they_were_uploaded(void)
{
    Bench *bench = bench_create("driver.dma_buffer_bytes=128");
    static const Entry entries[] = {TARGET, LINEAR, TABLE, MASK};
    static const size_t sizes[] = {4096, 4096, 8192, 1024};
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        uint8_t sent[8192];
        uint8_t received[8192] = {0};
        random_fill(&(Random){i + 2}, sent, sizeof sent);
        CHECK_EQUAL(gdi_upload(bench->gdi, bench->surfaces[entries[i]], sent), STATUS_SUCCESS);
        CHECK_EQUAL(BLOCKING(gdi_read_back, bench->gdi, bench->surfaces[entries[i]], received),
                    STATUS_SUCCESS);
        CHECK(memcmp(sent, received, sizes[i]) == 0);
    }
    bench_destroy(bench);
}

static void user_mode_has_all_256_raster_operations(void)
{
    Bench *bench = bench_create("driver.dma_buffer_bytes=128");
    uint32_t expected[AREA];
    memcpy(expected, bench->pixels[TARGET], sizeof expected);
    for (int32_t code = 0; code < 256; code++) {
        const int32_t at = 4 * code;
        const uint32_t color = 0x9e3779b9 * (uint32_t)(code + 1);
        CHECK_EQUAL(device_rop(bench->device, bench->surfaces[TARGET],
                               rect_at(at % SIDE, at / SIDE, 3, 1), bench->surfaces[SOURCE],
                               (Point){1, 0}, color, (uint8_t)code),
                    STATUS_SUCCESS);
        for (int32_t x = 0; x < 3; x++) {
            expected[at + x] = gdi_model_rop3((uint8_t)code, color, bench->pixels[SOURCE][1 + x],
                                              expected[at + x]);
        }
    }
    CHECK(bench_shows(bench, TARGET, expected));
    CHECK_EQUAL(
        device_rop(bench->device, bench->surfaces[TARGET], WHOLE, NULL, (Point){0}, 0, 0xcc),
        E_INVALIDARG);
    bench_destroy(bench);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(any_buffer_size_gives_the_pixels_of_the_model),
        TEST(the_savings_are_the_difference_in_dma_bytes),
        TEST(an_overlapping_blit_reads_everything_first),
        TEST(a_fragment_outlives_the_buffers_that_call_it),
        TEST(preemption_inside_a_fragment_repeats_and_loses_nothing),
        TEST(extreme_coordinates_are_clipped),
        TEST(pixels_come_back_as_they_were_uploaded),
        TEST(user_mode_has_all_256_raster_operations),
    };
    return RUN_TESTS(cases);
}
