/* --edid and `adapters`, with a television built by hand. */
#include "tests/display/made_edid.h"
#include "tests/e2e/results.h"

#define RUN "run --timing-only --seconds 0.1 --edid %%tv.bin"

/* It prefers 1080i at 50 Hz, has 720p at 50, 60 and 120 and 1080p at 24, and varies from 48 to 120.
 */
static void make_television(void)
{
    MadeEdid edid = made_edid();
    made_put(&edid, FIRST_DESCRIPTOR, BYTES(DETAILED_1080I));
    made_cta(&edid, BYTES(0x44, 4, 19, 47, 32, 0x68, 0x1a, 0, 0, 1, 1, 48, 120, 0));
    scratch_file("tv.bin", edid.bytes, edid.byte_count);
}

static void adapters_lists_the_modes(void)
{
    make_television();
    json_t *document = FLIPSIM_JSON("adapters --edid %s", "%tv.bin");
    json_t *adapter = member_at(document, "adapters.0");
    CHECK_EQUAL(json_array_size(member_at(adapter, "modes")), 5);
    CHECK_EQUAL(number_at(adapter, "modes.4.height"), 1080);
    CHECK_NEAR(number_at(adapter, "modes.4.refresh_hz"), 50, 1e-9);
    CHECK(json_is_true(member_at(adapter, "modes.4.interlaced")));
    CHECK(json_is_true(member_at(adapter, "modes.4.preferred")));
    CHECK_EQUAL(number_at(adapter, "monitor.variable_refresh.most_hz"), 120);
    json_decref(document);

    Result result = FLIPSIM("adapters --mode 800x600@75");
    CHECK_EQUAL(result.status, 0);
    CHECK_CONTAINS(result.out, "640x480");
    result_free(&result);
}

static void options_choose_a_listed_mode(void)
{
    static const struct {
        const char *options;
        double height, refresh_hz;
    } rows[] = {
        {"", 720, 50},
        {"--mode 1280x720@60", 720, 60},
        {"--mode 1280x720@59.94", 720, 60 / 1.001},
        {"--mode 1920x1080@23.976", 1080, 24 / 1.001},
        {"--mode 1280x720@49.95", 720, 50},
        {"--mode 1920x1080", 1080, 24},
        {"--vrr 48-120", 720, 120},
    };
    make_television();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        json_t *document = FLIPSIM_JSON(RUN " %s", rows[i].options);
        CHECK_EQUAL(number_at(document, "heads.0.mode.height"), rows[i].height);
        CHECK_NEAR(number_at(document, "heads.0.mode.refresh_hz"), rows[i].refresh_hz, 1e-6);
        json_decref(document);
    }
    Result result = FLIPSIM(RUN);
    CHECK_CONTAINS(result.err, "prefers 1920x1080i@50");
    result_free(&result);
}

static void refusals_say_what_there_is(void)
{
    static const char *const rows[][2] = {
        {"--mode 1280x720@75", "50, 60, 120 Hz"},
        {"--mode 800x600", "1920x1080, 1280x720"},
        {"--mode 1920x1080@50", "interlaced fields; use --mode 1280x720@50"},
        {"--mode 1920x1080i", "interlaced fields; use --mode 1280x720@50"},
        {"--vrr 40-120", "from 48 to 120 Hz"},
        {"--vrr 48-144", "from 48 to 120 Hz"},
        {"--vrr 48-120 --mode 1920x1080", "below the range"},
        {"--edid %absent", "cannot open"},
    };
    make_television();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Result result = FLIPSIM(RUN " %s", rows[i][0]);
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, rows[i][1]);
        result_free(&result);
    }
}

static void a_range_that_the_edid_lacks_is_assumed(void)
{
    MadeEdid edid = made_edid();
    made_cta(&edid, BYTES(0x41, 63)); /* 1080p at 120 Hz */
    scratch_file("tv.bin", edid.bytes, edid.byte_count);
    Result result = FLIPSIM("run app --timing-only --seconds 0.3 --edid %%tv.bin --vrr 48-120 "
                            "--path direct --fps 80 --json -");
    CHECK_CONTAINS(result.err, "states no variable refresh, so 48-120 Hz is assumed");
    json_t *document = result_json(result);
    CHECK_NEAR(number_at(document, "heads.0.refresh_interval_ms.most"), 12.5, 0.5);
    json_decref(document);

    result = FLIPSIM(RUN " --vrr 48-144");
    CHECK_EQUAL(result.status, 2);
    CHECK_CONTAINS(result.err, "runs at up to 120 Hz");
    result_free(&result);
}

static void an_edid_may_come_through_a_pipe(void)
{
    make_television();
    scratch_text("pipe.sh", "od -An -v -tx1 \"$2\" | gzip | \"$1\" adapters --edid - --json -\n");
    json_t *document =
        result_json(process_wait(process_start("sh %%pipe.sh %s %%tv.bin", FLIPSIM_COMMAND)));
    CHECK_EQUAL(json_array_size(member_at(document, "adapters.0.modes")), 5);
    json_decref(document);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(adapters_lists_the_modes),        TEST(options_choose_a_listed_mode),
        TEST(refusals_say_what_there_is),      TEST(a_range_that_the_edid_lacks_is_assumed),
        TEST(an_edid_may_come_through_a_pipe),
    };
    return RUN_TESTS(cases);
}
