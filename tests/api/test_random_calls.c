/*
 * Seeded random calls of the whole API, with live, stale and extreme arguments. Each must give a
 * result that it documents, and the sanitizers watch the rest. Each program is recorded, and must
 * replay with the same results, CRCs and traffic. FLIPSIM_SEEDS="FIRST COUNT" runs other seeds.
 */
#include <stdlib.h>

#include "tests/api/random_steps.h"
#include "tests/e2e/results.h"

enum {
    SEED_COUNT = 6,
    STEP_COUNT = 1500,
};

static bool runs_alike(const World *w, const char *command, bool has_pixels)
{
    uint64_t time_ns = 0;
    OK(fs_machine_get_time(w->machine, &time_ns));
    json_t *report = FLIPSIM_JSON("%s %s", command, has_pixels ? "--headless" : "--timing-only");
    const double second_card_bytes = json_object_get(report, "more_cards")
                                         ? number_at(report, "more_cards.0.memory.total_bytes")
                                         : 0;
    const bool same =
        CHECK(json_is_true(member_at(report, "checks.binding"))) &&
        CHECK_EQUAL(number_at(report, "checks.refreshes_same") > 0, has_pixels) &&
        CHECK_NEAR(number_at(report, "simulated_s"), (double)time_ns / 1e9, 1e-6) &&
        CHECK_EQUAL(number_at(report, "memory.total_bytes") + second_card_bytes,
                    fixture_counter(&(Fixture){.machine = w->machine}, "total_bytes"));
    json_decref(report);
    return same;
}

static bool replays(const World *w, bool has_pixels)
{
    OK(fs_machine_stop_recording(w->machine, NULL));
    Result dump = FLIPSIM("dump %%trace");
    scratch_text("dump.scenario", dump.out);
    result_free(&dump);
    return runs_alike(w, "replay %trace", has_pixels) &&
           runs_alike(w, "run %dump.scenario", has_pixels);
}

static bool run(uint64_t seed)
{
    const FsMonitorDesc monitors[] = {{.mode = "640x480@60"},
                                      {.mode = "800x600@75", .card = seed % 5 == 4}};
    const bool cramped = seed % 3 == 2;
    const char *const settings[] = {cramped ? "memory.video_mib=12" : "memory.video_mib=32",
                                    cramped ? "memory.system_mib=20" : "memory.system_mib=128",
                                    cramped ? "memory.aperture_mib=4" : "memory.aperture_mib=32",
                                    "driver.tdr_delay_ms=20", NULL};
    World world = {{seed}, seed, .may_inject = seed % 2};
    World *w = &world;
    OK(fs_machine_create(&(FsMachineDesc){NULL, settings, monitors, 2, seed % 4 < 2}, &w->machine,
                         NULL));
    OK(fs_machine_record(w->machine, scratch_path("trace").text, NULL));
    OK(fs_direct3d_create(w->machine, FS_SDK_VERSION, &w->direct3ds[0]));
    OK(fs_direct3d_create_ex(w->machine, FS_SDK_VERSION, &w->direct3ds[1]));
    for (size_t i = 0; i < COUNT_OF(w->windows); i++) {
        w->windows[i] = fixture_window(&(Fixture){.machine = w->machine});
    }
    for (; w->step < STEP_COUNT && !w->failed; w->step++) {
        Client *c = &w->clients[below(w, 4) ? w->step * COUNT_OF(w->clients) / STEP_COUNT : 0];
        random_step(w, c);
    }
    w->failed |= !replays(w, seed % 4 >= 2);
    OK(fs_release(w->machine));
    for (size_t i = 0; i < COUNT_OF(w->clients); i++) {
        CHECK_EQUAL(fs_release(w->clients[i].device), FS_ERR_INVALIDCALL);
    }
    return !w->failed;
}

static void random_calls_give_documented_results(void)
{
    const char *chosen = getenv("FLIPSIM_SEEDS");
    char *rest = NULL;
    const uint64_t first = chosen ? strtoull(chosen, &rest, 10) : 0;
    const uint64_t count = chosen ? strtoull(rest, NULL, 10) : SEED_COUNT;
    for (uint64_t seed = first; seed < first + count; seed++) {
        CHECK(run(seed));
    }
}

int main(void)
{
    static const TestCase cases[] = {TEST(random_calls_give_documented_results)};
    return RUN_TESTS(cases);
}
