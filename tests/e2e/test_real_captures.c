/* Real captures, against what really happened. */
#include "tests/e2e/results.h"

static json_t *replay(const char *name, const char *refresh_hz)
{
    return FLIPSIM_JSON("replay %s --timing-only --mode 320x200@%s", shared_data_path(name).text,
                        refresh_hz);
}

static void check_copy_stream(const char *name, const char *refresh_hz, double frames,
                              double dropped_pct, double latency_ms)
{
    json_t *run = replay(name, refresh_hz);
    CHECK_EQUAL(number_at(run, "streams.0.presented"), frames);
    CHECK_EQUAL(number_at(run, "streams.0.displayed") + number_at(run, "streams.0.dropped"),
                frames);
    CHECK_NEAR(100 * number_at(run, "streams.0.dropped") / frames, dropped_pct, 1);
    CHECK_NEAR(number_at(run, "streams.0.latency_ms.mean"), latency_ms, 1);
    json_decref(run);
}

static void copied_streams_drop_and_lag_as_they_did(void)
{
    check_copy_stream("captures/csgo_d3d9_copy.csv", "60", 4265, 49.1, 21.74);
    check_copy_stream("captures/re2_capframex.csv", "119.838", 7285, 58.1, 15.29);
}

static void a_tearing_stream_lags_as_it_did(void)
{
    json_t *run = replay("captures/metro_ocat.csv", "60");
    CHECK_EQUAL(number_at(run, "streams.0.displayed"), 2502);
    CHECK_NEAR(number_at(run, "streams.0.latency_ms.mean"), 11.06, 0.1);
    json_decref(run);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(copied_streams_drop_and_lag_as_they_did),
        TEST(a_tearing_stream_lags_as_it_did),
    };
    return RUN_TESTS(cases);
}
