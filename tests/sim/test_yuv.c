#include <libyuv.h>
#include <string.h>

#include "tests/sim/yuv_model.h"
#include "tests/support/harness.h"

enum {
    WIDTH = 256,
    HEIGHT = 16,
    PIXELS = WIDTH * HEIGHT,
    FLAG_SETS = 4,
    VARIANTS = 3 * FLAG_SETS,
};

typedef struct Picture {
    Surface surface;
    uint8_t yuv[2 * PIXELS], bgrx[4 * PIXELS];
} Picture;

/* Each variant is one format, matrix and range. */
static void randomise(Picture *picture, uint32_t variant)
{
    static const PixelFormat formats[] = {FORMAT_NV12, FORMAT_YUY2, FORMAT_UYVY};
    const PixelFormat format = formats[variant % VARIANTS / FLAG_SETS];
    const bool packed = format != FORMAT_NV12;
    Random random = {variant};
    picture->surface = (Surface){0,      packed ? 2 * WIDTH : WIDTH,      WIDTH, HEIGHT,
                                 format, .yuv_flags = variant % FLAG_SETS};
    random_fill(&random, picture->yuv, sizeof picture->yuv);
    random_fill(&random, picture->bgrx, sizeof picture->bgrx);
    for (size_t i = 0; i < (size_t)4 * WIDTH; i++) {
        picture->bgrx[i] = picture->bgrx[i] & 1 ? UINT8_MAX : 0;
    }
}

static SurfaceView view_of(Picture *picture)
{
    return surface_view_at(picture->yuv, &picture->surface, surface_rect(&picture->surface));
}

static void decode(Picture *picture, bool use_simd)
{
    const YuvConverter converter = yuv_converter(picture->surface.yuv_flags, use_simd);
    const SurfaceView view = view_of(picture);
    /* The second call starts within a pair of rows. */
    const size_t pitch_bytes = (size_t)4 * WIDTH;
    yuv_read(&converter, &view, (Interval){0, WIDTH}, (Interval){0, 1}, picture->bgrx, pitch_bytes);
    yuv_read(&converter, &view, (Interval){0, WIDTH}, (Interval){1, HEIGHT},
             picture->bgrx + pitch_bytes, pitch_bytes);
}

static void yuv_write_bytes(const YuvConverter *converter, YuvLine kind, uint8_t *line,
                            uint32_t offset_bytes, uint32_t byte_count, const uint8_t *bgrx)
{
    const PixelRows row = one_row(line, bgrx, WIDTH);
    yuv_write(converter, kind, &row, (Interval){offset_bytes, offset_bytes + byte_count});
}

static void encode(Picture *picture, bool use_simd)
{
    const YuvConverter converter = yuv_converter(picture->surface.yuv_flags, use_simd);
    const SurfaceView view = view_of(picture);
    const bool packed = view.format != FORMAT_NV12;
    for (uint32_t y = 0; y < HEIGHT; y++) {
        const uint8_t *row = picture->bgrx + (size_t)4 * WIDTH * y;
        yuv_write_bytes(&converter, yuv_luma_line(view.format), view_row(&view, y), 0,
                        view.pitch_bytes, row);
        if (!packed && y % 2 == 0) {
            yuv_write_bytes(&converter, YUV_LINE_CHROMA, view_row(&view, HEIGHT + y / 2), 0, WIDTH,
                            row);
        }
    }
}

static void decoding_is_real_arithmetic_rounded(void)
{
    Picture picture;
    for (uint32_t variant = 0; variant < 2 * VARIANTS; variant++) {
        randomise(&picture, variant);
        decode(&picture, variant >= VARIANTS);
        for (size_t i = 0; i < PIXELS; i++) {
            const Triple bgr =
                model_bgr_of(picture.surface.yuv_flags,
                             model_yuv_at(&picture.surface, picture.yuv, i % WIDTH, i / WIDTH));
            for (size_t c = 0; c < 4; c++) {
                REQUIRE(
                    CHECK_NEAR(picture.bgrx[4 * i + c], c < 3 ? bgr.at[c] : 255, YUV_TOLERANCE));
            }
        }
    }
}

static void encoding_is_real_arithmetic_rounded(void)
{
    Picture picture;
    for (uint32_t variant = 0; variant < 2 * VARIANTS; variant++) {
        randomise(&picture, variant);
        encode(&picture, variant >= VARIANTS);
        const Surface *surface = &picture.surface;
        for (size_t i = 0; i < PIXELS; i++) {
            const size_t y = i / WIDTH;
            const size_t first = i - i % 2 - (surface->format == FORMAT_NV12 ? y % 2 * WIDTH : 0);
            const Triple stored = model_yuv_at(surface, picture.yuv, i % WIDTH, y);
            for (size_t c = 0; c < 3; c++) {
                const Triple real =
                    model_yuv_of(surface->yuv_flags, picture.bgrx + 4 * (c ? first : i));
                REQUIRE(CHECK_NEAR(stored.at[c], real.at[c], YUV_TOLERANCE));
            }
        }
    }
}

static void decode_by_libyuv(const Picture *picture, uint8_t *bgrx)
{
    const struct YuvConstants *const matrices[] = {&kYuvJPEGConstants, &kYuvI601Constants,
                                                   &kYuvF709Constants, &kYuvH709Constants};
    const struct YuvConstants *matrix = matrices[picture->surface.yuv_flags];
    if (picture->surface.format == FORMAT_NV12) {
        NV12ToARGBMatrix(picture->yuv, WIDTH, picture->yuv + PIXELS, WIDTH, bgrx, 4 * WIDTH, matrix,
                         WIDTH, HEIGHT);
        return;
    }
    uint8_t y[PIXELS];
    uint8_t u[PIXELS / 2];
    uint8_t v[PIXELS / 2];
    (picture->surface.format == FORMAT_YUY2 ? YUY2ToI422 : UYVYToI422)(
        picture->yuv, 2 * WIDTH, y, WIDTH, u, WIDTH / 2, v, WIDTH / 2, WIDTH, HEIGHT);
    I422ToARGBMatrix(y, WIDTH, u, WIDTH / 2, v, WIDTH / 2, bgrx, 4 * WIDTH, matrix, WIDTH, HEIGHT);
}

/*
 * Its coefficients have 6 bits of fraction. By default it also caps blue's at 2, where the nominal
 * range of BT.709 needs 2.112: that is 14.4 levels at the end of U's range.
 */
static void decoding_agrees_with_libyuv(void)
{
    Picture picture;
    uint8_t theirs[4 * PIXELS];
    for (uint32_t variant = 0; variant < VARIANTS; variant++) {
        randomise(&picture, variant);
        decode(&picture, true);
        decode_by_libyuv(&picture, theirs);
        const bool capped = picture.surface.yuv_flags == (YUV_BT709 | YUV_NOMINAL_RANGE);
        for (size_t i = 0; i < sizeof theirs; i++) {
            REQUIRE(CHECK_NEAR(picture.bgrx[i], theirs[i], capped && i % 4 == 0 ? 15 : 3));
        }
    }
}

/* It averages chroma, so each 2 x 2 block here has one colour. */
static void encoding_agrees_with_libyuv(void)
{
    Picture picture;
    uint8_t theirs[2 * PIXELS];
    for (uint32_t packed = 0; packed < 2; packed++) {
        randomise(&picture, packed * FLAG_SETS + YUV_NOMINAL_RANGE);
        for (size_t i = 0; i < PIXELS; i++) {
            memmove(picture.bgrx + 4 * i, picture.bgrx + 4 * (i - i % 2 - i / WIDTH % 2 * WIDTH),
                    4);
        }
        encode(&picture, true);
        if (packed) {
            ARGBToYUY2(picture.bgrx, 4 * WIDTH, theirs, 2 * WIDTH, WIDTH, HEIGHT);
        } else {
            ARGBToNV12(picture.bgrx, 4 * WIDTH, theirs, WIDTH, theirs + PIXELS, WIDTH, WIDTH,
                       HEIGHT);
        }
        for (size_t i = 0; i < (packed ? 2 * PIXELS : PIXELS * 3 / 2); i++) {
            REQUIRE(CHECK_NEAR(picture.yuv[i], theirs[i], 1));
        }
    }
}

static void simd_gives_the_same_bytes_for_any_span(void)
{
    Picture picture;
    Random random = {3};
    for (uint32_t round = 0; round < 1000 * VARIANTS; round++) {
        if (round % 1000 == 0) {
            randomise(&picture, round / 1000);
        }
        const SurfaceView view = view_of(&picture);
        const uint32_t x = random_below(&random, WIDTH);
        const uint32_t y = random_below(&random, HEIGHT);
        const uint32_t count = random_below(&random, MIN(WIDTH - x, 70) + 1);
        const YuvLine kind = (YuvLine)random_below(&random, YUV_LINE_SWAPPED + 1);
        uint8_t read[2][4 * WIDTH] = {0};
        uint8_t written[2][2 * WIDTH] = {0};
        for (size_t simd = 0; simd < 2; simd++) {
            const YuvConverter converter = yuv_converter(view.yuv_flags, simd);
            yuv_read_row(&converter, &view, x, y, count, read[simd]);
            yuv_write_bytes(&converter, kind, written[simd], x, count,
                            picture.bgrx + (size_t)4 * WIDTH * (y % 2));
        }
        REQUIRE(memcmp(read[0], read[1], sizeof read[0]) == 0);
        REQUIRE(memcmp(written[0], written[1], sizeof written[0]) == 0);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(decoding_is_real_arithmetic_rounded),
        TEST(encoding_is_real_arithmetic_rounded),
        TEST(decoding_agrees_with_libyuv),
        TEST(encoding_agrees_with_libyuv),
        TEST(simd_gives_the_same_bytes_for_any_span),
    };
    return RUN_TESTS(cases);
}
