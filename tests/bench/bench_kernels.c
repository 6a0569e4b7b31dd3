/*
 * Times the blit engine's data path beside pixman, libyuv and memcpy, and prints Markdown tables.
 * usage: bench_kernels [part of a row's name]
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "gpu/blit_pixels.h"
#include "tests/bench/bench.h"

enum {
    ROUNDS = 200,
    REFERENCE_ROUNDS = 2 /* it is slow, and no goal depends on it */
};

typedef enum Column {
    FASTEST,
    REFERENCE,
    PIXMAN,
    LIBYUV,
    MEMCPY,
    COLUMN_COUNT
} Column;

typedef struct Size {
    uint32_t width, height;
    uint32_t repeats; /* to a timing, so that it dwarfs reading the clock */
    bool has_goals;
} Size;

static double now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void run_engine(BlitPixels *pixels, const BlitPlan *plan)
{
    blit_pixels_prepare(pixels, plan);
    for (uint32_t row = 0; row < plan->target.height; row++) {
        blit_pixels_produce(pixels, row, 0, view_row_bytes(&plan->target));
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
        pixels->kernels = pixel_kernels(column == FASTEST);
        const double start_us = now_us();
        for (uint32_t i = 0; i < repeats; i++) {
            if (is_engine) {
                run_engine(pixels, &scene->plan);
            } else {
                peers[column](scene);
            }
        }
        const double took_us = (now_us() - start_us) / repeats;
        best_us[column] = MIN(best_us[column], took_us);
    }
}

static void print_row(const Case *row, const Size *size, const double best_us[COLUMN_COUNT])
{
    printf("| %-20s | %7.*f |", row->name, best_us[FASTEST] < 100 ? 2 : 0, best_us[FASTEST]);
    for (uint32_t column = REFERENCE; column < COLUMN_COUNT; column++) {
        if (isinf(best_us[column])) {
            printf(" %9s |", "");
        } else {
            printf(" %9.2f |", best_us[column] / best_us[FASTEST]);
        }
    }
    if (size->has_goals && row->goal > 0) {
        const double rival_us =
            row->goal_includes_libyuv ? MIN(best_us[PIXMAN], best_us[LIBYUV]) : best_us[PIXMAN];
        printf(" %.2f of %s: %s", row->goal, row->goal_includes_libyuv ? "both" : "pixman",
               rival_us / best_us[FASTEST] >= row->goal ? "met" : "missed");
    }
    printf(" |\n");
}

static bool print_table(const Size *size, const char *filter, BlitPixels *pixels)
{
    printf("\n%ux%u, %s kernels. A ratio is the other's time over flipsim's.\n\n", size->width,
           size->height, pixel_kernels(true).name);
    printf("| Operation            | Time/us | Reference |    pixman |    libyuv |    memcpy "
           "| Target |\n|---|--:|--:|--:|--:|--:|---|\n");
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
        print_row(row, size, best_us);
        scene_fini(&scene);
    }
    return true;
}

int main(int argc, char **argv)
{
    static const Size sizes[] = {{1920, 1080, 1, true}, {64, 64, 50, false}};
    BlitPixels *pixels = malloc(sizeof *pixels);
    bool ok = pixels != NULL;
    for (size_t i = 0; ok && i < COUNT_OF(sizes); i++) {
        ok = print_table(&sizes[i], argc > 1 ? argv[1] : "", pixels);
    }
    free(pixels);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
