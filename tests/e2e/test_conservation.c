/* The reports' figures must agree with each other, and with the trace, whatever the workload. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/text.h"
#include "tests/e2e/results.h"

#define PICK(random, ...)                                                                       \
    ((const char *[]){__VA_ARGS__}[random_below(random, sizeof((const char *[]){__VA_ARGS__}) / \
                                                            sizeof(char *))])

enum {
    ROUNDS = 16,
    BURST_BYTES = 64
};

typedef struct Arguments {
    char text[512];
} Arguments;

static void add(Arguments *arguments, const char *option, const char *value)
{
    text_append(arguments->text, sizeof arguments->text, " %s%s", option, value);
}

static Arguments random_run(Random *random)
{
    Arguments run = {"--seconds 0.035"};
    add(&run, "", PICK(random, "app", "desktop", "video-window", "contention", "depth"));
    add(&run, "--machine ", PICK(random, "discrete", "laptop", "handheld"));
    add(&run, "--mode ", PICK(random, "640x480@60", "800x600@144", "1000x404@240"));
    add(&run, "--path ", PICK(random, "auto", "copy", "composed", "overlay"));
    add(&run, "--set dram.preset=", PICK(random, "ddr4", "ddr4-bgi", "lpddr4", "gddr5"));
    add(&run, "--set dram.channels=", PICK(random, "1", "1", "2", "8"));
    add(&run, "--set arbiter.policy=", PICK(random, "round-robin", "priority", "deadline"));
    add(&run, "--set display.fifo_bytes=", PICK(random, "300", "2048", "65536"));
    add(&run, "--set background.gb_s=", PICK(random, "0", "0.7", "12"));
    add(&run, "--set background.write_pct=", PICK(random, "0", "30", "100"));
    add(&run, "--set blit.pixels_per_clock=", PICK(random, "1", "4"));
    return run;
}

static double sum_over_clients(json_t *run, const char *member)
{
    double sum = 0;
    const char *name = NULL;
    json_t *client = NULL;
    json_object_foreach(member_at(run, "memory.clients"), name, client)
    {
        sum += number_at(client, member);
    }
    return sum;
}

static double sum_over_channels(json_t *run, const char *member)
{
    json_t *channels = member_at(run, "memory.channels");
    double sum = 0;
    for (size_t i = 0; i < json_array_size(channels); i++) {
        sum += number_at(json_array_get(channels, i), member);
    }
    return sum;
}

static bool totals_agree(json_t *run)
{
    const double total_bytes = number_at(run, "memory.total_bytes");
    const double dram_bytes = total_bytes - number_at(run, "memory.link_bytes");
    const double burst_bytes = sum_over_channels(run, "bytes");
    const double gb_s = total_bytes / number_at(run, "simulated_s") / 1e9;
    const double energy_mj = number_at(run, "memory.energy_mj");
    /* Channels move whole bursts, and narrow rectangles such as glyphs use only a part of theirs.
     */
    return CHECK_EQUAL(sum_over_clients(run, "read_bytes") + sum_over_clients(run, "write_bytes"),
                       total_bytes) &&
           CHECK(burst_bytes >= dram_bytes && burst_bytes < 1.15 * dram_bytes) &&
           CHECK_NEAR(sum_over_clients(run, "gb_s"), gb_s, 1e-6) &&
           CHECK_NEAR(number_at(run, "memory.total_gb_s"), gb_s, 1e-6) &&
           CHECK_NEAR(sum_over_channels(run, "energy_mj.total"), energy_mj, 1e-6);
}

static bool is_share(double pct)
{
    return pct >= 0 && pct <= 100;
}

static bool channels_are_within_bounds(json_t *run)
{
    json_t *channels = member_at(run, "memory.channels");
    const double peak_bytes = number_at(run, "memory.dram_peak_gb_s") * 1e9 *
                              number_at(run, "simulated_s") / (double)json_array_size(channels);
    bool held = true;
    for (size_t i = 0; held && i < json_array_size(channels); i++) {
        json_t *channel = json_array_get(channels, i);
        const double used_pct = 100 * number_at(channel, "bytes") / peak_bytes;
        const double parts_mj =
            number_at(channel, "energy_mj.activate") + number_at(channel, "energy_mj.burst") +
            number_at(channel, "energy_mj.refresh") + number_at(channel, "energy_mj.background");
        held = CHECK(is_share(used_pct) && is_share(number_at(channel, "row_hit_pct"))) &&
               CHECK_NEAR(number_at(channel, "utilisation_pct"), used_pct, 0.01) &&
               CHECK_NEAR(number_at(channel, "energy_mj.total"), parts_mj, 1e-6);
    }
    return held;
}

static bool times_are_within_bounds(json_t *run)
{
    bool held = true;
    const char *name = NULL;
    json_t *item = NULL;
    json_object_foreach(member_at(run, "engines"), name, item)
    {
        const double busy_pct = number_at(item, "busy_pct");
        const double stalled_pct = number_at(item, "stalled_pct");
        held &= CHECK(is_share(busy_pct) && is_share(stalled_pct) && stalled_pct <= busy_pct);
    }
    json_object_foreach(member_at(run, "memory.clients"), name, item)
    {
        held &= CHECK(number_at(item, "mean_wait_ns") <= number_at(item, "worst_wait_ns")) &&
                CHECK(number_at(item, "worst_wait_ns") < 1e9 * number_at(run, "simulated_s"));
    }
    return held;
}

static bool pixels_change_nothing(json_t *timed, const Arguments *arguments)
{
    static const char *const paths[] = {"memory", "engines", "counters", "heads.0.fifo",
                                        "heads.0.first_underruns"};
    json_t *drawn = FLIPSIM_JSON("run --headless %s", arguments->text);
    bool held = true;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        held &= CHECK(json_equal(member_at(timed, paths[i]), member_at(drawn, paths[i])));
    }
    json_decref(drawn);
    return held;
}

static void random_runs_conserve_their_counts(void)
{
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        const Arguments arguments = random_run(&(Random){seed});
        json_t *run = FLIPSIM_JSON("run --timing-only %s", arguments.text);
        if (!totals_agree(run) || !channels_are_within_bounds(run) ||
            !times_are_within_bounds(run) ||
            (seed % 4 == 0 && !pixels_change_nothing(run, &arguments))) {
            printf("flipsim run %s\n", arguments.text);
        }
        json_decref(run);
    }
}

typedef struct TraceSums {
    double bursts[2]; /* indexed by `write` */
    uint64_t last_cycle;
    size_t file_bytes;
} TraceSums;

static TraceSums sum_trace(Path path)
{
    TraceSums sums = {0};
    char *text = read_whole_file(path.text, &sums.file_bytes);
    REQUIRE(text);
    for (char *at = text; *at; at++) {
        REQUIRE(at[0] == '0' && at[1] == 'x');
        const uint64_t address = strtoull(at, &at, 16);
        const bool write = strncmp(at, " WRITE ", 7) == 0;
        REQUIRE(write || strncmp(at, " READ ", 6) == 0);
        const uint64_t cycle = strtoull(at + 6, &at, 10);
        REQUIRE(*at == '\n' && address % BURST_BYTES == 0 && cycle >= sums.last_cycle);
        sums.bursts[write]++;
        sums.last_cycle = cycle;
    }
    free(text);
    return sums;
}

static void the_trace_holds_what_the_channels_moved(void)
{
    json_t *run = FLIPSIM_JSON("run app --timing-only --mode 640x480@60 --seconds 0.02 --machine "
                               "handheld --set background.gb_s=0.1 --mem-trace %s",
                               "%run.trace");
    const TraceSums sums = sum_trace(scratch_path("run.trace"));
    const double bytes = sum_over_channels(run, "bytes");
    CHECK_EQUAL(BURST_BYTES * (sums.bursts[false] + sums.bursts[true]), bytes);
    CHECK_NEAR(BURST_BYTES * sums.bursts[true] / sum_over_clients(run, "write_bytes"), 1, 0.001);
    CHECK_NEAR((double)sums.last_cycle * 0.83e-9, 0.02, 2e-5);
    CHECK_NEAR((double)sums.file_bytes / bytes, 0.4, 0.05); /* as --help says */

    json_t *again = FLIPSIM_JSON("mem %s --machine handheld", "%run.trace");
    CHECK_NEAR(number_at(again, "total_gb_s") / number_at(run, "memory.total_gb_s"), 1, 0.01);
    CHECK_NEAR(number_at(again, "energy_pj_per_byte") * bytes / 1e9 /
                   number_at(run, "memory.energy_mj"),
               1, 0.01);
    json_decref(again);
    json_decref(run);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(random_runs_conserve_their_counts),
        TEST(the_trace_holds_what_the_channels_moved),
    };
    return RUN_TESTS(cases);
}
