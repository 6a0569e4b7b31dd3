/* Scan-out against other traffic: underruns, the FIFO's size, the machines and the driver's check.
 */
#include <stdio.h>

#include "tests/e2e/results.h"

#define UHD_ON_LPDDR4 "--mode 3840x2160@60 --set dram.preset=lpddr4 "
#define BESIDE_A_COPY "contention " UHD_ON_LPDDR4
#define SHORT "--timing-only --seconds 0.017 "

/* A member of heads[0]. */
static double head_number(const char *arguments, unsigned fifo_bytes, const char *path)
{
    json_t *run =
        FLIPSIM_JSON("run " SHORT "%s --set memory.stall_us=0 --set display.fifo_bytes=%u",
                     arguments, fifo_bytes);
    const double number = number_at(member_at(run, "heads.0"), path);
    json_decref(run);
    return number;
}

static void a_small_fifo_underruns_although_the_mean_bandwidth_suffices(void)
{
#define STARVED "run " BESIDE_A_COPY SHORT "--seconds 0.034 --set arbiter.policy=round-robin "
    json_t *run = FLIPSIM_JSON(STARVED "--set display.fifo_bytes=%d", 2048);
    CHECK(number_at(run, "memory.dram_peak_gb_s") > 4 * (3840 * 2160 * 4 * 60.0 / 1e9));
    CHECK_EQUAL(number_at(run, "heads.0.underruns"), 2);
    CHECK_EQUAL(number_at(run, "heads.0.first_underruns.1.refresh"), 1);
    CHECK_TEXT(text_at(run, "heads.0.first_underruns.1.held_by"), "blit");
    CHECK(json_is_null(member_at(run, "heads.0.fifo.recommended_bytes")));
    json_decref(run);
    Result summary = FLIPSIM(STARVED "--set display.fifo_bytes=2048");
    CHECK_EQUAL(summary.status, 0);
    CHECK_CONTAINS(summary.out, "in refresh 1, at line 0 of plane 0: blit held the memory");
    result_free(&summary);
}

static void a_large_fifo_with_priority_does_not(void)
{
    json_t *run = FLIPSIM_JSON("run " BESIDE_A_COPY SHORT "--set arbiter.policy=priority "
                               "--set display.fifo_bytes=%d",
                               65536);
    CHECK_EQUAL(number_at(run, "heads.0.underruns"), 0);
    CHECK(number_at(run, "heads.0.fifo.least_margin_ns") > 0);
    CHECK(number_at(run, "memory.channels.0.utilisation_pct") > 85);
    json_decref(run);
}

static void the_recommended_fifo_suffices_and_half_of_it_does_not(void)
{
    static const struct {
        const char *arguments;
        unsigned fifo_bytes;
    } cases[] = {
        {BESIDE_A_COPY "--set arbiter.policy=priority", 65536},
        {BESIDE_A_COPY "--set arbiter.policy=round-robin", 65536},
        /* A large FIFO's few runs miss the worst moments. */
        {"contention --machine discrete", 65536},
        /* The first fill is long, and a cursor fetches beside it. */
        {"idle --machine handheld --set background.gb_s=4", 1048576},
        /* The level sinks to the watermark, however large the FIFO. */
        {BESIDE_A_COPY "--mode 3840x2160@120 --set arbiter.policy=deadline --set background.gb_s=3",
         262144},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *arguments = cases[i].arguments;
        const unsigned bytes =
            (unsigned)head_number(arguments, cases[i].fifo_bytes, "fifo.recommended_bytes");
        if (!CHECK(head_number(arguments, bytes, "underruns") == 0 &&
                   head_number(arguments, bytes / 2, "underruns") > 0)) {
            printf("%u bytes for %s\n", bytes, arguments);
        }
    }
}

static void no_more_is_recommended_than_has_just_sufficed(void)
{
    const char *path = "fifo.recommended_bytes";
    const unsigned less_bytes = (unsigned)head_number("app --set dram.sleep=none", 65536, path) - 1;
    CHECK(head_number("app --set dram.sleep=none", less_bytes, path) <= less_bytes);
}

static void deadline_lets_the_level_sink_to_the_watermark(void)
{
    /* Scan-out needs half of the bandwidth, and taking turns gives it less. */
#define CROWDED                                                         \
    BESIDE_A_COPY "--mode 3840x2160@120 --set background.gb_s=9 --set " \
                  "background.run_bytes=4096 --set arbiter.policy="
    const double fifo_ns = 65536 / (3840 * 2160 * 4 * 120.0 / 1e9);
    const char *margin = "fifo.least_margin_ns";
    const double low_ns =
        head_number(CROWDED "deadline --set display.watermark_pct=25", 65536, margin);
    const double high_ns =
        head_number(CROWDED "deadline --set display.watermark_pct=45", 65536, margin);
    CHECK_NEAR(high_ns - low_ns, 0.2 * fifo_ns, 0.05 * fifo_ns);
    CHECK(head_number(CROWDED "priority", 65536, margin) > high_ns);
    CHECK(head_number(CROWDED "round-robin", 65536, "underruns") > 0);
}

static void each_machine_scans_out_beside_a_copy(void)
{
    static const struct {
        const char *name;
        double peak_gb_s;
        bool unified;
    } machines[] = {{"discrete", 192, false}, {"laptop", 51.2, true}, {"handheld", 19.2, true}};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        json_t *run = FLIPSIM_JSON("run contention " SHORT "--mode 3840x2160@60 --machine %s",
                                   machines[i].name);
        const double command_bytes = number_at(run, "memory.clients.command.read_bytes") +
                                     number_at(run, "memory.clients.command.write_bytes");
        CHECK_EQUAL(number_at(run, "heads.0.underruns"), 0);
        CHECK_NEAR(number_at(run, "memory.dram_peak_gb_s") / machines[i].peak_gb_s, 1, 0.01);
        CHECK(command_bytes > 0);
        CHECK(machines[i].unified ? number_at(run, "memory.link_bytes") == 0
                                  : number_at(run, "memory.link_bytes") >= command_bytes);
        json_decref(run);
    }
}

static void the_driver_refuses_a_mode_that_memory_cannot_feed(void)
{
#define TOO_FAST "idle --set dram.preset=lpddr4 --mode 3840x2160@300 "
    Result refused = FLIPSIM("run " SHORT TOO_FAST);
    CHECK_EQUAL(refused.status, 2);
    /* 90% of 64 bytes in 8 cycles of 0.83 ns, less 392 cycles of refresh in every 8660. */
    CHECK_CONTAINS(refused.err, "GB/s for scan-out, and the driver allows 8.28 on this memory");
    result_free(&refused);
    CHECK(head_number(TOO_FAST "--set driver.scanout_limit_pct=200", 65536, "underruns") > 0);
    CHECK_EQUAL(head_number(TOO_FAST "--set dram.channels=2", 65536, "underruns"), 0);

    /* With one bank group, tCCD_L does not apply. */
    CHECK_EQUAL(
        head_number("idle --set dram.preset=gddr5 --set dram.tccd_l=999", 65536, "underruns"), 0);
}

static void a_plane_that_memory_cannot_feed_is_composed(void)
{
#define OVERLAY                                                                    \
    "run video-window --timing-only --seconds 0.2 --set dram.preset=lpddr4 --set " \
    "driver.direct_flip=full --set driver.scanout_limit_pct=%d"
    json_t *run = FLIPSIM_JSON(OVERLAY, 90);
    CHECK(number_at(run, "streams.0.displayed_by_path.overlay") > 0);
    json_decref(run);
    /* That allows 0.55 GB/s, and the primary plane takes 0.52. */
    run = FLIPSIM_JSON(OVERLAY, 6);
    CHECK(!json_object_get(member_at(run, "streams.0.displayed_by_path"), "overlay"));
    CHECK_CONTAINS(text_at(run, "streams.0.direct_flip_refusal"), "lacks the bandwidth");
    json_decref(run);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_small_fifo_underruns_although_the_mean_bandwidth_suffices),
        TEST(a_large_fifo_with_priority_does_not),
        TEST(the_recommended_fifo_suffices_and_half_of_it_does_not),
        TEST(no_more_is_recommended_than_has_just_sufficed),
        TEST(deadline_lets_the_level_sink_to_the_watermark),
        TEST(each_machine_scans_out_beside_a_copy),
        TEST(the_driver_refuses_a_mode_that_memory_cannot_feed),
        TEST(a_plane_that_memory_cannot_feed_is_composed),
    };
    return RUN_TESTS(cases);
}
