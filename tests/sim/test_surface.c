/* Surface layouts, linear and tiled, and the check that bounds them. */
#include <stdlib.h>
#include <string.h>

#include "sim/surface.h"
#include "tests/support/harness.h"

enum {
    MAX_SIDE = 40,
    ROUNDS = 40 * (FORMAT_NV12 - 1) /* YUV has rules of its own */
};

/* A random surface that exactly fills a memory, and a random rectangle of it. */
typedef struct Fixture {
    Surface surface;
    uint64_t span_bytes;
    Rect rect;
    SurfaceView whole, part;
} Fixture;

static Fixture fixture_create(uint32_t seed)
{
    Random random = {seed};
    Fixture fixture = {.surface = {VIDEO_MEMORY_BASE, .format = 1 + seed % (FORMAT_NV12 - 1)}};
    Surface *surface = &fixture.surface;
    const uint32_t side = format_is_tiled(surface->format) ? TILE_SIDE : 1;
    surface->width = 1 + random_below(&random, MAX_SIDE);
    surface->height = 1 + random_below(&random, MAX_SIDE);
    surface->pitch_bytes = low_dword(align_up(surface->width + random_below(&random, 12), side)) *
                           format_info(surface->format)->pixel_bytes;
    const uint32_t left = random_below(&random, surface->width);
    const uint32_t top = random_below(&random, surface->height);
    const uint32_t width = 1 + random_below(&random, surface->width - left);
    const uint32_t height = 1 + random_below(&random, surface->height - top);
    fixture.rect = rect_at((int32_t)left, (int32_t)top, width, height);

    REQUIRE(surface_measure(surface, &fixture.span_bytes) == SURFACE_OK && fixture.span_bytes > 0);
    const Memory memory = {
        .video = {VIDEO_MEMORY_BASE, fixture.span_bytes, calloc(fixture.span_bytes, 1)}};
    REQUIRE(surface_view(&memory, surface, surface_rect(surface), &fixture.whole) == SURFACE_OK);
    REQUIRE(surface_view(&memory, surface, fixture.rect, &fixture.part) == SURFACE_OK);
    return fixture;
}

static void for_random_surfaces(void (*check)(const Fixture *fixture))
{
    for (uint32_t seed = 0; seed < ROUNDS; seed++) {
        const Fixture fixture = fixture_create(seed);
        check(&fixture);
        free(fixture.whole.pixels);
    }
}

static uint64_t offset_of(const Fixture *fixture, const SurfaceView *view, uint32_t x, uint32_t y)
{
    return (uint64_t)(view_pixel(view, x, y) - fixture->whole.pixels);
}

/* With the pixels that pad its tiles, and without spare pitch, they fill the span. */
static void check_bijection(const Fixture *fixture)
{
    const SurfaceView *view = &fixture->whole;
    const uint64_t width = align_up(view->width, view->tiled ? TILE_SIDE : 1);
    const uint64_t height = align_up(view->height, view->tiled ? TILE_SIDE : 1);
    uint64_t end = 0;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            const uint64_t offset = offset_of(fixture, view, x, y);
            REQUIRE(offset < fixture->span_bytes && offset % view->pixel_bytes == 0);
            REQUIRE(view->pixels[offset]++ == 0);
            end = MAX(end, offset + view->pixel_bytes);
        }
    }
    CHECK_EQUAL(fixture->span_bytes, end);
    if (view->pitch_bytes == width * view->pixel_bytes) {
        CHECK_EQUAL(fixture->span_bytes, width * height * view->pixel_bytes);
    }
}

static void every_pixel_has_its_own_place_within_the_span(void)
{
    for_random_surfaces(check_bijection);
}

static void check_part(const Fixture *fixture)
{
    const SurfaceView *part = &fixture->part;
    for (uint32_t y = 0; y < part->height; y++) {
        for (uint32_t x = 0; x < part->width; x++) {
            REQUIRE(view_pixel(part, x, y) == view_pixel(&fixture->whole,
                                                         (uint32_t)fixture->rect.left + x,
                                                         (uint32_t)fixture->rect.top + y));
        }
    }
}

static void a_rectangle_sees_the_pixels_of_the_whole(void)
{
    for_random_surfaces(check_part);
}

static void check_rows(const Fixture *fixture)
{
    const SurfaceView *part = &fixture->part;
    const size_t pixel_bytes = part->pixel_bytes;
    const uint32_t y = part->height / 2;
    const uint32_t first = part->width / 3;
    uint8_t written[8 * MAX_SIDE];
    uint8_t read[sizeof written];
    random_fill(&(Random){y}, written, sizeof written);
    view_write_row(part, y, written);
    view_read_row(part, first, y, part->width - first, read);
    CHECK(memcmp(read, written + first * pixel_bytes, (part->width - first) * pixel_bytes) == 0);
    for (uint32_t x = 0; x < part->width; x++) {
        REQUIRE(memcmp(view_pixel(part, x, y), written + x * pixel_bytes, pixel_bytes) == 0);
        memset(view_pixel(part, x, y), 0, pixel_bytes);
    }
    for (size_t i = 0; i < fixture->span_bytes; i++) {
        REQUIRE(fixture->whole.pixels[i] == 0);
    }
}

static void rows_move_their_own_pixels_and_no_others(void)
{
    for_random_surfaces(check_rows);
}

/* Marks the tiles under some rows, a linear surface's being single pixels, and counts them off. */
static void check_extent(const Fixture *fixture)
{
    const SurfaceView *part = &fixture->part;
    const uint32_t side = part->tiled ? TILE_SIDE : 1;
    const uint32_t top = part->height / 3;
    for (uint32_t y = top; y < part->height; y++) {
        for (uint32_t x = 0; x < part->width; x++) {
            memset(view_pixel(&fixture->whole, ((uint32_t)fixture->rect.left + x) / side * side,
                              ((uint32_t)fixture->rect.top + y) / side * side),
                   1, (size_t)side * side * part->pixel_bytes);
        }
    }
    const Extent extent = view_rows_extent(part, top, part->height);
    for (uint64_t line = 0; line < extent.lines; line++) {
        const uint64_t start = extent.address - VIDEO_MEMORY_BASE + line * extent.pitch_bytes;
        for (uint64_t at = start; at < start + extent.bytes; at++) {
            REQUIRE(at < fixture->span_bytes && fixture->whole.pixels[at]-- == 1);
        }
    }
    CHECK(!memchr(fixture->whole.pixels, 1, fixture->span_bytes));
}

static void an_extent_is_exactly_the_tiles_touched(void)
{
    for_random_surfaces(check_extent);
}

static void tiles_hold_their_pixels_row_by_row(void)
{
    uint8_t bytes[16 * 96];
    const Surface surface = {VIDEO_MEMORY_BASE, 96, 13, 11, .format = FORMAT_D24S8};
    const SurfaceView view = surface_view_at(bytes, &surface, surface_rect(&surface));
    CHECK_EQUAL(view_pixel(&view, 1, 0) - bytes, 4);
    CHECK_EQUAL(view_pixel(&view, 0, 1) - bytes, 32);
    CHECK_EQUAL(view_pixel(&view, 8, 0) - bytes, 256);
    CHECK_EQUAL(view_pixel(&view, 10, 9) - bytes, 8 * 96 + 256 + 32 + 8);
}

static void bad_surfaces_are_refused(void)
{
    static const struct {
        Surface surface;
        SurfaceError error;
    } cases[] = {
        {{VIDEO_MEMORY_BASE, 64, 9, 9, .format = FORMAT_D24S8}, SURFACE_OK},
        {{VIDEO_MEMORY_BASE, 36, 9, 9, .format = FORMAT_D32_LOCKABLE}, SURFACE_OK},
        {{VIDEO_MEMORY_BASE, 64, 9, 9, .format = FORMAT_COUNT}, SURFACE_BAD_FORMAT},
        {{VIDEO_MEMORY_BASE, 32, 9, 9, .format = FORMAT_D24S8}, SURFACE_BAD_LAYOUT},
        {{VIDEO_MEMORY_BASE, 68, 9, 9, .format = FORMAT_D24S8}, SURFACE_BAD_LAYOUT},
        {{VIDEO_MEMORY_BASE + 2, 64, 9, 9, .format = FORMAT_D24S8}, SURFACE_BAD_LAYOUT},
        {{VIDEO_MEMORY_BASE, 64, 0, 9, .format = FORMAT_D24S8}, SURFACE_BAD_LAYOUT},
        {{VIDEO_MEMORY_BASE, 64, 9, SURFACE_MAX_SIDE + 1, .format = FORMAT_D24S8},
         SURFACE_BAD_LAYOUT},
        {{VIDEO_MEMORY_BASE, 64, 8, 9, .format = FORMAT_D24S8}, SURFACE_BAD_RECT},
        {{VIDEO_MEMORY_BASE + 4, 64, 9, 9, .format = FORMAT_D24S8}, SURFACE_BAD_ADDRESS},
    };
    uint8_t bytes[16 * 64];
    const Memory memory = {.video = {VIDEO_MEMORY_BASE, sizeof bytes, bytes}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SurfaceView view;
        CHECK_EQUAL(surface_view(&memory, &cases[i].surface, rect_at(0, 0, 9, 9), &view),
                    cases[i].error);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(every_pixel_has_its_own_place_within_the_span),
        TEST(a_rectangle_sees_the_pixels_of_the_whole),
        TEST(rows_move_their_own_pixels_and_no_others),
        TEST(an_extent_is_exactly_the_tiles_touched),
        TEST(tiles_hold_their_pixels_row_by_row),
        TEST(bad_surfaces_are_refused),
    };
    return RUN_TESTS(cases);
}
