/*
 * Paging and preemption never change a pixel.
 * usage: test_driver_pressure [first seed] [seeds]
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/driver/workload.h"

static uint64_t first_seed = 1, seed_count = 1;
static bool skips_patching;

/* The linker sends the kernel's calls of miniport_patch() here. */
void real_patch(Miniport *miniport, const DmaContents *dma) __asm__("__real_miniport_patch");
void wrapped_patch(Miniport *miniport, const DmaContents *dma) __asm__("__wrap_miniport_patch");

void wrapped_patch(Miniport *miniport, const DmaContents *dma)
{
    if (!skips_patching) {
        real_patch(miniport, dma);
    }
}

static WorkloadResult run_soundly(uint64_t seed, const char *settings)
{
    const WorkloadResult result = workload_run(seed, settings);
    if (!CHECK_EQUAL(result.failed_calls, 0) || !CHECK_EQUAL(result.wrong_pictures, 0) ||
        !CHECK_EQUAL(result.counters.faults + result.counters.timeouts, 0)) {
        fprintf(stderr, "seed %" PRIu64 ", %s\n", seed, settings);
    }
    return result;
}

static Counters check_like_ample(uint64_t seed, const WorkloadResult *ample, const char *more)
{
    char settings[256];
    snprintf(settings, sizeof settings, QUARTER_MEMORY " %s", more);
    const WorkloadResult result = run_soundly(seed, settings);
    CHECK_EQUAL(result.digest, ample->digest);
    CHECK(result.counters.evictions > 100 && result.counters.split_buffers > 0);
    CHECK(result.counters.paged_in_bytes > 4 * MIB && result.counters.paged_out_bytes > 4 * MIB);
    return result.counters;
}

static void a_quarter_of_the_memory_gives_the_same_pixels(void)
{
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        const WorkloadResult ample = run_soundly(seed, "");
        CHECK_EQUAL(ample.counters.evictions + ample.counters.split_buffers, 0);
        check_like_ample(seed, &ample, "");
        check_like_ample(seed, &ample,
                         "driver.dma_buffer_bytes=256 driver.hardware_queue_depth=16 "
                         "driver.flips=dma driver.time_slice_ms=0.02");
    }
}

static void so_does_preemption_everywhere_while_fence_ids_wrap(void)
{
    static const char *const grains[] = {"none", "buffer", "packet", "work"};
    for (uint64_t seed = first_seed + 1; seed <= first_seed + seed_count; seed++) {
        const WorkloadResult ample = run_soundly(seed, "");
        for (uint32_t i = 0; i < COUNT_OF(grains); i++) {
            char settings[128];
            snprintf(settings, sizeof settings,
                     "driver.preempt_always=on driver.preemption=%s driver.first_fence_id=%u",
                     grains[i], UINT32_MAX - (uint32_t)(seed * 4 + i) % 16);
            const Counters counters = check_like_ample(seed, &ample, settings);
            CHECK(counters.preemptions > (i < 2 ? 50 : counters.blit_operations / 2));
        }
    }
}

static void without_patching_it_goes_wrong(void)
{
    skips_patching = true;
    const WorkloadResult result = workload_run(first_seed, QUARTER_MEMORY);
    skips_patching = false;
    CHECK(result.wrong_pictures > 0 && result.counters.faults > 0);
}

int main(int argc, char **argv)
{
    static const TestCase cases[] = {
        TEST(a_quarter_of_the_memory_gives_the_same_pixels),
        TEST(so_does_preemption_everywhere_while_fence_ids_wrap),
        TEST(without_patching_it_goes_wrong),
    };
    first_seed = argc > 1 ? strtoull(argv[1], NULL, 0) : first_seed;
    seed_count = argc > 2 ? strtoull(argv[2], NULL, 0) : seed_count;
    return RUN_TESTS(cases);
}
