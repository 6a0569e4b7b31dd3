/*
 * Times the engines' data paths beside pixman, libyuv and memcpy, and prints Markdown tables.
 * usage: bench_kernels [part of a row's name]
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "gpu/blit_pixels.h"
#include "sim/pixel/depth.h"
#include "tests/bench/bench.h"

enum {
    YUV_BAND_ROWS = 16,
    ROUNDS = 200,
    REFERENCE_ROUNDS = 2 /* the reference kernels are too slow for more */
};

typedef enum Column {
    FASTEST,
    REFERENCE,
    PIXMAN,
    LIBYUV,
    MEMCPY,
    COLUMN_COUNT
} Column;

typedef struct BenchSize {
    uint32_t width, height;
    uint32_t repeats; /* to a timing, so that it dwarfs reading the clock */
} BenchSize;

static double now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void run_blit(BlitPixels *pixels, const BlitPlan *plan, bool use_simd)
{
    if (!pixels->kernels || pixels->use_simd != use_simd) {
        blit_pixels_init(pixels, use_simd);
    }
    pixels->painter.prepare(pixels, plan);
    pixels->painter.paint(pixels, plan, (PixelSpan){{0, plan->target.height}, {0, UINT32_MAX}});
}

/* The kernel alone: both surfaces are taken as linear. */
static void run_depth(const BlitPlan *plan, bool use_simd)
{
    const DepthConverter converter =
        depth_converter(plan->source.format, plan->target.format, use_simd);
    for (uint32_t row = 0; row < plan->target.height; row++) {
        depth_convert(&converter, view_row(&plan->target, row), view_row(&plan->source, row),
                      plan->target.width);
    }
}

static void run_yuv(const BlitPlan *plan, bool use_simd)
{
    const SurfaceView *target = &plan->target;
    const YuvConverter converter = yuv_converter(target->yuv_flags, use_simd);
    const bool packed = target->format == FORMAT_YUY2;
    const Interval bytes = {0, view_row_bytes(target)};
    for (uint32_t top = 0; top < target->height; top += YUV_BAND_ROWS) {
        PixelRows rows = {view_row(target, top), view_row(&plan->source, top),
                          target->pitch_bytes,   plan->source.pitch_bytes,
                          target->width,         MIN(YUV_BAND_ROWS, target->height - top)};
        yuv_write(&converter, packed ? YUV_LINE_PACKED : YUV_LINE_LUMA, &rows, bytes);
        if (!packed) {
            rows.target = target->pixels + view_line_offset(target, top, true);
            rows.source_pitch_bytes *= 2;
            rows.height /= 2;
            yuv_write(&converter, YUV_LINE_CHROMA, &rows, bytes);
        }
    }
}

static void run_engine(BlitPixels *pixels, const BlitPlan *plan, bool use_simd)
{
    if (format_supports(plan->target.format, SUPPORT_DEPTH_STENCIL)) {
        run_depth(plan, use_simd);
    } else if (format_is_yuv(plan->target.format)) {
        run_yuv(plan, use_simd);
    } else {
        run_blit(pixels, plan, use_simd);
    }
}

static void by_memcpy(const Scene *scene)
{
    const SurfaceView *target = &scene->plan.target;
    memcpy(target->pixels, scene->memory, (size_t)target->pitch_bytes * target->height);
}

/* The best of many rounds, interleaved so that a busy host slows all alike. INFINITY if absent. */
static void measure(const Case *row, const Scene *scene, BlitPixels *pixels, uint32_t repeats,
                    double best_us[COLUMN_COUNT])
{
    const Blit *blit = &scene->plan.blit;
    const bool holds_target = (uint64_t)blit->source.pitch_bytes * blit->source.height >=
                              (uint64_t)blit->target.pitch_bytes * blit->target.height;
    Contestant *const peers[COLUMN_COUNT] = {
        [PIXMAN] = row->pixman, [LIBYUV] = row->libyuv, [MEMCPY] = holds_target ? by_memcpy : NULL};
    for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
        best_us[column] = INFINITY;
    }
    for (uint32_t turn = 0; turn < ROUNDS * COLUMN_COUNT; turn++) {
        /* Each inherits the caches from the one before, so the order varies: 5 is prime. */
        const uint32_t round = turn / COLUMN_COUNT;
        const uint32_t column = turn * (1 + round % (COLUMN_COUNT - 1)) % COLUMN_COUNT;
        const bool is_engine = column == FASTEST || column == REFERENCE;
        if (column == REFERENCE ? round >= REFERENCE_ROUNDS : !is_engine && !peers[column]) {
            continue;
        }
        const double start_us = now_us();
        for (uint32_t i = 0; i < repeats; i++) {
            if (is_engine) {
                run_engine(pixels, &scene->plan, column == FASTEST);
            } else {
                peers[column](scene);
            }
        }
        const double took_us = (now_us() - start_us) / repeats;
        best_us[column] = MIN(best_us[column], took_us);
    }
}

static void print_row(const Case *row, const double best_us[COLUMN_COUNT])
{
    printf("| %-22s | %7.*f |", row->name, best_us[FASTEST] < 100 ? 2 : 0, best_us[FASTEST]);
    for (uint32_t column = REFERENCE; column < COLUMN_COUNT; column++) {
        if (isinf(best_us[column])) {
            printf(" %9s |", "");
        } else {
            printf(" %9.2f |", best_us[column] / best_us[FASTEST]);
        }
    }
    putchar('\n');
}

static bool print_table(const BenchSize *size, const char *filter, BlitPixels *pixels)
{
    printf("\n%ux%u, %s kernels. A ratio is the other's time over flipsim's.\n\n", size->width,
           size->height, pixel_kernels(true)->name);
    printf("| Operation              | Time/us | Reference |    pixman |    libyuv |    memcpy "
           "|\n|---|--:|--:|--:|--:|--:|\n");
    for (const Case *row = bench_cases; row < bench_cases + bench_case_count; row++) {
        if (!strstr(row->name, filter)) {
            continue;
        }
        Scene scene;
        if (!scene_init(&scene, row, size->width, size->height)) {
            fprintf(stderr, "bench_kernels: cannot set up \"%s\"\n", row->name);
            return false;
        }
        double best_us[COLUMN_COUNT];
        measure(row, &scene, pixels, size->repeats, best_us);
        print_row(row, best_us);
        scene_fini(&scene);
    }
    return true;
}

int main(int argc, char **argv)
{
    static const BenchSize sizes[] = {{1920, 1080, 1}, {64, 64, 50}};
    BlitPixels *pixels = calloc(1, sizeof *pixels);
    bool ok = pixels != NULL;
    for (size_t i = 0; ok && i < COUNT_OF(sizes); i++) {
        ok = print_table(&sizes[i], argc > 1 ? argv[1] : "", pixels);
    }
    free(pixels);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
