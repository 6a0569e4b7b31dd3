/* Deferred pixel jobs, against a second memory in which every byte moves at once. */
#include <stdio.h>
#include <string.h>

#include "sim/address_map.h"
#include "sim/memory/pixel_queue.h"
#include "tests/support/harness.h"

enum {
    PITCH_BYTES = 8,
    SURFACE_ROWS = 4,
    SURFACE_BYTES = PITCH_BYTES * SURFACE_ROWS,
    SURFACES = 16,
    ENGINES = 3,
};

/* A job adds its colour to its source, if it has one, and to its target unless it replaces that. */
typedef struct Plan {
    Extent target, source;
    bool replaces;
    uint8_t color;
} Plan;

typedef struct Bench {
    Sim sim;
    PixelQueue queue;
    PixelPainter painter;
    uint8_t lazy[SURFACES * SURFACE_BYTES], eager[SURFACES * SURFACE_BYTES];
    uint64_t painted_bytes;
    struct {
        PixelJob *job;
        Plan plan;
        uint32_t done_bytes;
    } engines[ENGINES];
} Bench;

static void move_byte(uint8_t *memory, const Plan *plan, uint32_t row, uint32_t x)
{
    const uint64_t at = row * PITCH_BYTES + x - VIDEO_MEMORY_BASE;
    uint8_t *target = memory + (plan->target.address + at);
    *target = (uint8_t)((plan->replaces ? 0 : 3 * *target) + plan->color +
                        (plan->source.bytes ? memory[plan->source.address + at] : 0));
}

static void paint(void *context, const void *stored, PixelSpan span)
{
    Bench *bench = context;
    const Plan *plan = stored;
    for (uint32_t row = span.rows.begin; row < span.rows.end; row++) {
        for (uint32_t x = span.bytes.begin; x < MIN(span.bytes.end, plan->target.bytes); x++) {
            move_byte(bench->lazy, plan, row, x);
            bench->painted_bytes++;
        }
    }
}

static void bench_init(Bench *bench)
{
    *bench = (Bench){{.has_pixels = true, .settings.host_lazy_pixels = true},
                     .painter = {.paint = paint, .context = bench}};
    pixel_queue_init(&bench->queue, &bench->sim);
}

static Extent whole(uint32_t surface)
{
    return (Extent){VIDEO_MEMORY_BASE + (uint64_t)surface * SURFACE_BYTES, PITCH_BYTES,
                    SURFACE_ROWS, PITCH_BYTES};
}

static void start(Bench *bench, size_t engine, Plan plan)
{
    const PixelWork work = {&bench->painter,
                            &plan,
                            sizeof plan,
                            plan.target,
                            {plan.source.bytes ? extent_range(&plan.source) : (AddressRange){0}},
                            plan.replaces};
    bench->engines[engine].job = pixel_job_open(&bench->queue, &work, 0);
    bench->engines[engine].plan = plan;
    bench->engines[engine].done_bytes = 0;
}

static void advance(Bench *bench, size_t engine, uint32_t bytes, bool then_aborts)
{
    const Plan *plan = &bench->engines[engine].plan;
    const uint32_t width = plan->target.bytes;
    uint32_t *done = &bench->engines[engine].done_bytes;
    for (; bytes > 0 && *done < width * plan->target.lines; bytes--, ++*done) {
        move_byte(bench->eager, plan, *done / width, *done % width);
    }
    pixel_job_reach(&bench->queue, bench->engines[engine].job,
                    (PixelPlace){*done / width, *done % width});
    const bool is_whole = *done == width * plan->target.lines;
    if (is_whole || then_aborts) {
        pixel_job_close(&bench->queue, bench->engines[engine].job, is_whole);
        bench->engines[engine].job = NULL;
    }
}

static Plan random_plan(Random *random)
{
    Plan plan = {whole(random_below(random, SURFACES)), whole(random_below(random, SURFACES)),
                 random_below(random, 4) > 0, (uint8_t)random_next(random)};
    if (random_below(random, 2)) {
        const uint32_t left = random_below(random, 2) * random_below(random, PITCH_BYTES);
        const uint32_t top = random_below(random, SURFACE_ROWS);
        plan.target.address += top * PITCH_BYTES + left;
        plan.source.bytes = plan.target.bytes = PITCH_BYTES - left;
        plan.source.lines = plan.target.lines = 1 + random_below(random, SURFACE_ROWS - top);
    }
    plan.source.bytes *= random_below(random, 2);
    return plan;
}

static bool agrees_in(const Bench *bench, AddressRange range)
{
    const uint64_t offset = range.begin - VIDEO_MEMORY_BASE;
    return memcmp(bench->lazy + offset, bench->eager + offset, range.end - range.begin) == 0;
}

/* A watcher's copy is right if it takes only what the watch says has changed. */
static bool watcher_agrees(Bench *bench, PixelWatch *watch, AddressRange range, uint8_t *copy)
{
    pixel_watch_set(&bench->queue, watch, range);
    pixel_watch_settle(&bench->queue, watch);
    for (uint64_t at = range.begin; at < range.end; at++) {
        if (at >= watch->changed.begin && at < watch->changed.end) {
            copy[at - range.begin] = bench->lazy[at - VIDEO_MEMORY_BASE];
        }
    }
    watch->changed = (AddressRange){0};
    return memcmp(copy, bench->eager + (range.begin - VIDEO_MEMORY_BASE), SURFACE_BYTES) == 0;
}

static bool agrees_for_seed(Bench *bench, uint64_t seed)
{
    Random random = {seed};
    PixelWatch watch = {0};
    uint8_t copy[SURFACE_BYTES];
    Extent watched = whole(0);
    const uint32_t steps_a_look = 2U << seed % 10;
    bool agrees = true;
    for (uint32_t step = 0; agrees && step < 3000; step++) {
        const size_t engine = random_below(&random, 1 + low_dword(seed % ENGINES));
        const Extent surface = whole(random_below(&random, SURFACES));
        const uint32_t look = random_below(&random, 2 * steps_a_look);
        if (look == 0) {
            pixel_queue_admit(&bench->queue, extent_range(&surface), false);
            agrees = agrees_in(bench, extent_range(&surface));
        } else if (look == 1) {
            watched = random_below(&random, 8) ? watched : surface;
            agrees = watcher_agrees(bench, &watch, extent_range(&watched), copy);
        } else if (bench->engines[engine].job) {
            advance(bench, engine, random_below(&random, 50), random_below(&random, 20) == 0);
        } else {
            start(bench, engine, random_plan(&random));
        }
    }
    const AddressRange all = {VIDEO_MEMORY_BASE, VIDEO_MEMORY_BASE + sizeof bench->lazy};
    pixel_queue_expose(&bench->queue, all);
    return agrees && agrees_in(bench, all);
}

static void every_look_sees_what_eager_painting_gives(void)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        Bench bench;
        bench_init(&bench);
        const bool agrees = CHECK(agrees_for_seed(&bench, seed));
        pixel_queue_fini(&bench.queue);
        if (!agrees) {
            fprintf(stderr, "seed %d\n", (int)seed);
            break;
        }
    }
}

static void only_the_frame_that_is_looked_at_is_painted(void)
{
    Bench bench;
    bench_init(&bench);
    for (uint32_t frame = 0; frame < 1000; frame++) {
        start(&bench, 0, (Plan){whole(frame % 3), .replaces = true, (uint8_t)frame});
        advance(&bench, 0, SURFACE_BYTES, false);
        start(&bench, 0, (Plan){whole(3 + frame % 2), whole(frame % 3), .replaces = true});
        advance(&bench, 0, SURFACE_BYTES, false);
    }
    const Extent shown = whole(4);
    pixel_queue_admit(&bench.queue, extent_range(&shown), false);
    CHECK(agrees_in(&bench, extent_range(&shown)));
    CHECK_EQUAL(bench.painted_bytes, 2 * SURFACE_BYTES);
    pixel_queue_fini(&bench.queue);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(every_look_sees_what_eager_painting_gives),
        TEST(only_the_frame_that_is_looked_at_is_painted),
    };
    return RUN_TESTS(cases);
}
