#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/pixel/resample.h"
#include "tests/support/harness.h"

enum {
    MAX_SIDE = 300
};

static AxisMap random_axis(Random *random, uint32_t source_length, uint32_t longest)
{
    const uint32_t mapped =
        random_below(random, 4) ? 1 + random_below(random, longest) : source_length;
    return (AxisMap){source_length, mapped, random_below(random, 2) * random_below(random, mapped),
                     .mirror = random_below(random, 2)};
}

/* Buffers have their exact sizes, so that a sanitizer sees any overrun. */
static bool both_agree(Resampler resamplers[2], PixelFormat from, PixelFormat to, Random *random)
{
    const uint32_t step = format_is_yuv(from) ? 2 : 1;
    const uint32_t width = step * (1 + random_below(random, MAX_SIDE / step));
    const uint32_t height = step * (1 + random_below(random, 3));
    const Surface surface = {0,    width * format_info(from)->pixel_bytes, width, height,
                             from, .yuv_flags = random_below(random, 4)};
    const size_t source_bytes = (size_t)surface.pitch_bytes * surface_lines(from, height);
    uint8_t *source = malloc(source_bytes);
    REQUIRE(source);
    random_fill(random, source, source_bytes);
    Resampling job = {surface_view_at(source, &surface, surface_rect(&surface)),
                      .transposed = random_below(random, 4) == 0, .target_format = to};
    job.x = random_axis(random, job.transposed ? height : width, MAX_SIDE);
    job.y = random_axis(random, job.transposed ? width : height, 8);
    job.width = job.x.mapped_length - job.x.first;
    resampler_prepare(&resamplers[0], &job, false);
    resampler_prepare(&resamplers[1], &job, true);

    bool same = true;
    for (uint32_t y = 0; y < MIN(job.y.mapped_length - job.y.first, 8); y++) {
        const Interval columns = {y % 2 * random_below(random, job.width), job.width};
        const size_t bytes = (size_t)(columns.end - columns.begin) * format_info(to)->pixel_bytes;
        uint8_t *rows[] = {malloc(bytes), malloc(bytes)};
        REQUIRE(rows[0] && rows[1]);
        resampler_row(&resamplers[0], rows[0], y, columns);
        resampler_row(&resamplers[1], rows[1], y, columns);
        same &= memcmp(rows[0], rows[1], bytes) == 0;
        free(rows[0]);
        free(rows[1]);
    }
    free(source);
    return same;
}

static void simd_gives_the_same_bits_for_every_pair_of_formats(void)
{
    Resampler *resamplers = calloc(2, sizeof *resamplers);
    REQUIRE(resamplers);
    for (uint32_t seed = 0; seed < 10 * FORMAT_COUNT * FORMAT_COUNT; seed++) {
        const PixelFormat from = seed % FORMAT_COUNT;
        const PixelFormat to = seed / FORMAT_COUNT % FORMAT_COUNT;
        if (format_holds_pictures(from) && format_supports(to, SUPPORT_RENDER_TARGET) &&
            !CHECK(both_agree(resamplers, from, to, &(Random){seed}))) {
            fprintf(stderr, "seed %u\n", seed);
            break;
        }
    }
    free(resamplers);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(simd_gives_the_same_bits_for_every_pair_of_formats),
    };
    return RUN_TESTS(cases);
}
