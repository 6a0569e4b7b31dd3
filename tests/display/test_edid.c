/* Each way in which an EDID names a mode. The expected rates are those that edid-decode prints. */
#include "display/edid/edid.h"
#include "tests/display/made_edid.h"
#include "tests/support/harness.h"

/* DisplayID's detailed timing for 2560x1440, with totals of 2720 and 1500, after its clock. */
#define FLAGGED_1440P 0x80, 0xff, 9, 159, 0, 47, 0x80, 31, 0, 0x9f, 5, 59, 0, 2, 0, 4, 0

typedef struct Expected {
    uint32_t width, height;
    double refresh_hz;
    bool interlaced;
} Expected;

#define P(width, height, hz)     \
    {                            \
        width, height, hz, false \
    }
#define CHECK_MODES(edid, ...) \
    check_modes(edid, (const Expected[]){__VA_ARGS__}, COUNT_OF(((const Expected[]){__VA_ARGS__})))

static MonitorInfo parse(const MadeEdid *edid)
{
    MonitorInfo monitor;
    Error error;
    REQUIRE(edid_parse("made", edid->bytes, edid->byte_count, &monitor, &error));
    return monitor;
}

static void check_modes(const MadeEdid *edid, const Expected *expected, size_t count)
{
    const MonitorInfo monitor = parse(edid);
    CHECK_TEXT(monitor.warnings, "");
    CHECK_EQUAL(monitor.mode_count, count);
    for (size_t i = 0; i < MIN(count, monitor.mode_count); i++) {
        const MonitorMode *mode = &monitor.modes[i];
        CHECK_EQUAL(mode->timing.horizontal.active, expected[i].width);
        CHECK_EQUAL(mode->timing.vertical.active, expected[i].height);
        CHECK_NEAR(monitor_mode_hz(mode), expected[i].refresh_hz, 0.001);
        CHECK_EQUAL(mode->interlaced, expected[i].interlaced);
    }
}

static void a_detailed_timing_keeps_its_porches(void)
{
    MadeEdid edid = made_edid();
    const VideoTiming expected = {148500000, {1920, 88, 44, 148}, {1080, 4, 5, 36}};
    MonitorInfo monitor = parse(&edid);
    CHECK(memcmp(&monitor.modes[0].timing, &expected, sizeof expected) == 0);
    CHECK_TEXT(monitor.name, "ABC1234");

    made_put(&edid, FIRST_DESCRIPTOR + 8, BYTES(0xff, 0xff)); /* a pulse beyond the blanking */
    made_put(&edid, SECOND_DESCRIPTOR, BYTES(DETAILED_1080I));
    made_put(&edid, THIRD_DESCRIPTOR, BYTES(0, 0, 0, 0xfc, 0, 'T', 0xe9, ' ', '\n', 'x'));
    CHECK_MODES(&edid, {1920, 1080, 50, true}, P(1920, 1080, 60));
    monitor = parse(&edid);
    CHECK_TEXT(monitor.name, "T?");
}

static void established_timings(void)
{
    MadeEdid edid = made_edid();
    made_put(&edid, 0x23, BYTES(0x80, 0x10, 0x80));
    made_put(&edid, SECOND_DESCRIPTOR, BYTES(0, 0, 0, 0xf7, 0, 10, 0x80, 0, 0, 0, 0, 0x10));
    CHECK_MODES(&edid, P(640, 350, 85.080), P(720, 400, 70.082), {1024, 768, 86.958, true},
                P(1152, 870, 75.062), P(1920, 1080, 60), P(1920, 1440, 75));
}

static void standard_timings_follow_version_and_range(void)
{
    MadeEdid edid = made_edid();
    made_put(&edid, 0x26, BYTES(0x81, 0x80, 1, 1));
    made_put(&edid, SECOND_DESCRIPTOR, BYTES(0, 0, 0, 0xfa, 0, 0x8b, 0xc0));
    CHECK_MODES(&edid, P(1280, 1024, 60.020), P(1360, 765, 60), P(1920, 1080, 60));

    made_put(&edid, SECOND_DESCRIPTOR + 5, BYTES(0x71, 0x00));
    made_put(&edid, THIRD_DESCRIPTOR, BYTES(0, 0, 0, 0xfd, 0, 50, 90, 30, 90, 20, 4));
    CHECK_MODES(&edid, P(1152, 720, 59.972), P(1152, 720, 60), P(1280, 1024, 60.020),
                P(1920, 1080, 60));

    made_put(&edid, 0x13, BYTES(2));
    CHECK_MODES(&edid, P(1152, 1152, 60), P(1280, 1024, 60.020), P(1920, 1080, 60));

    made_put(&edid, SECOND_DESCRIPTOR + 5, BYTES(0x71, 0x68));
    const VideoTiming gtf = {143472000, {1152, 80, 128, 208}, {864, 1, 3, 47}};
    const MonitorInfo monitor = parse(&edid);
    CHECK(memcmp(&monitor.modes[0].timing, &gtf, sizeof gtf) == 0);
}

static void cvt_codes(void)
{
    MadeEdid edid = made_edid();
    made_put(&edid, SECOND_DESCRIPTOR,
             BYTES(0, 0, 0, 0xf8, 0, 1, 0x57, 0x28, 0x0d, 0xef, 0x04, 0x11, 0x7f, 0x14, 0x08));
    CHECK_MODES(&edid, P(848, 480, 49.242), P(848, 480, 59.524), P(1360, 768, 59.799),
                P(1920, 1080, 60), P(1920, 1200, 59.885), P(1920, 1200, 59.950),
                P(1920, 1200, 74.930));
}

static void cta_codes_and_descriptors(void)
{
    MadeEdid edid = made_edid();
    made_cta(&edid, BYTES(0x45, 0x84, 6, 16, 193, 250,                            /* video */
                          0xe2, 0x0e, 97,                                         /* 4:2:0 */
                          0x6d, 3, 0x0c, 0, 0, 0, 0, 0, 0xa0, 9, 9, 0, 0x20, 4)); /* HDMI */
    made_put(&edid, MADE_BLOCK_BYTES + edid.bytes[MADE_BLOCK_BYTES + 2], BYTES(DETAILED_1080I));
    CHECK_MODES(&edid, P(1280, 720, 60), {1440, 480, 59.940, true}, {1920, 1080, 50, true},
                P(1920, 1080, 60), P(3840, 2160, 60), P(4096, 2160, 24), P(5120, 2160, 120));
}

static void displayid_timings(void)
{
    MadeEdid edid = made_edid();
    made_displayid(&edid, BYTES(0x03, 0, 20, 0x3f, 0xbf, 0, FLAGGED_1440P,    /* 489.6 MHz */
                                0x05, 0, 3, 0x15, 239, 59,                    /* 16:10, reduced */
                                0x06, 0x41, 1, 19,                            /* a VIC */
                                0x07, 0, 2, 0, 1,                             /* DMT 9 */
                                0x08, 0, 1, 1));                              /* VIC 1 */
    made_displayid(&edid, BYTES(0x22, 0, 20, 0xff, 0xf0, 0x0e, FLAGGED_1440P, /* 979.2 MHz */
                                0x24, 0, 6, 2, 0x7f, 7, 0x37, 4, 143, 0x81, 0, 2, 0x41, 95));
    CHECK_MODES(&edid, P(640, 480, 59.940), P(800, 600, 60.317), P(1280, 720, 50),
                P(1920, 1080, 60), P(1920, 1080, 144), P(1920, 1200, 59.950), P(2560, 1440, 120),
                P(2560, 1440, 240), P(3840, 2160, 30));
}

static uint32_t preferred_height(const MadeEdid *edid)
{
    const MonitorInfo monitor = parse(edid);
    return monitor_preferred_mode(&monitor)->timing.vertical.active;
}

static void the_strongest_claim_is_preferred(void)
{
    MadeEdid edid = made_edid();
    made_put(&edid, FIRST_DESCRIPTOR, BYTES(0, 0, 0, 0x10));
    made_put(&edid, 0x23, BYTES(0x21));
    CHECK_EQUAL(preferred_height(&edid), 600);
    made_cta(&edid, BYTES(0x42, 4, 97));
    CHECK_EQUAL(preferred_height(&edid), 720);
    made_displayid(&edid, BYTES(0x03, 0, 20, 0x3f, 0xbf, 0, FLAGGED_1440P));
    CHECK_EQUAL(preferred_height(&edid), 1440);
    made_put(&edid, SECOND_DESCRIPTOR, BYTES(DETAILED_1080P));
    CHECK_EQUAL(preferred_height(&edid), 1080);
}

static void check_range(const MadeEdid *edid, double least_hz, double most_hz)
{
    const MonitorInfo monitor = parse(edid);
    CHECK_EQUAL(monitor.variable_refresh.least_hz, least_hz);
    CHECK_EQUAL(monitor.variable_refresh.most_hz, most_hz);
}

static void variable_refresh(void)
{
    MadeEdid edid = made_edid();
    made_put(&edid, SECOND_DESCRIPTOR, BYTES(0, 0, 0, 0xfd, 2, 48, 105, 30, 255, 90, 1));
    made_put(&edid, 0x18, BYTES(1));
    check_range(&edid, 0, 0);
    made_put(&edid, 0x14, BYTES(0x85));
    check_range(&edid, 48, 360);

    edid = made_edid();
    made_cta(&edid, BYTES(0x68, 0x1a, 0, 0, 1, 1, 48, 144, 0));
    check_range(&edid, 48, 144);
    made_cta(&edid, BYTES(0x6a, 0xd8, 0x5d, 0xc4, 1, 0, 0, 0, 0, 0x40 | 40, 44));
    check_range(&edid, 40, 300);

    edid = made_edid();
    made_displayid(&edid, BYTES(0x25, 1, 9, 0, 0, 0, 0, 0, 0, 30, 120, 0x80));
    check_range(&edid, 30, 120);
    made_displayid(&edid, BYTES(0x2b, 0, 6, 0, 0, 60, 0xdf, 1, 0));
    check_range(&edid, 60, 480);
}

/* A DisplayPort monitor whose fixed rates go down to 30 Hz, and whose variable ones do not. */
static void a_stated_range_overrides_the_range_limits(void)
{
    MadeEdid edid = made_edid();
    made_put(&edid, SECOND_DESCRIPTOR, BYTES(0, 0, 0, 0xfd, 0, 30, 144, 170, 170, 35, 1));
    made_put(&edid, 0x14, BYTES(0xa5));
    made_put(&edid, 0x18, BYTES(1));
    check_range(&edid, 30, 144);
    MadeEdid stated = edid;
    made_cta(&stated, BYTES(0x6d, 0x1a, 0, 0, 2, 1, 48, 144, 0, 0, 0, 0, 0, 0));
    check_range(&stated, 48, 144);
    stated = edid;
    made_displayid(&stated, BYTES(0x2b, 0, 6, 0, 0, 60, 119, 0, 0));
    check_range(&stated, 60, 120);

    /* Version 2 of AMD's block has no room for 360 Hz. */
    made_put(&edid, SECOND_DESCRIPTOR + 4, BYTES(2, 30, 105));
    made_cta(&edid, BYTES(0x68, 0x1a, 0, 0, 2, 1, 48, 240, 0));
    check_range(&edid, 48, 360);
}

/*
 * 1152x864 at 100 Hz has 915 lines of 10.93 us. With C = 30, M = 400, K = 128 and J = 20, GTF
 * blanks 25 - 0.2 * 10.93 = 22.81% of a line: 340.5 pixels, rounded to 336. Its default curve gives
 * 416.
 */
static void gtf_has_a_secondary_curve(void)
{
    MadeEdid edid = made_edid();
    made_put(&edid, 0x26, BYTES(0x71, 0x68));
    made_put(&edid, SECOND_DESCRIPTOR,
             BYTES(0, 0, 0, 0xfd, 0, 50, 120, 30, 120, 30, 2, 0, 45, 60, 0x90, 1, 128, 40));
    MonitorInfo monitor = parse(&edid);
    CHECK_EQUAL(timing_blank(monitor.modes[0].timing.horizontal), 336);
    CHECK_NEAR(monitor_mode_hz(&monitor.modes[0]), 100, 0.001);
    made_put(&edid, SECOND_DESCRIPTOR + 12, BYTES(46)); /* It now starts above this 91.5 kHz. */
    monitor = parse(&edid);
    CHECK_EQUAL(timing_blank(monitor.modes[0].timing.horizontal), 416);
}

static void joined_edids_are_not_mixed(void)
{
    MadeEdid first = made_edid();
    uint8_t joined[3 * MADE_BLOCK_BYTES];
    MonitorInfo monitor;
    Error error = {""};
    memcpy(joined, first.bytes, MADE_BLOCK_BYTES);
    memcpy(joined + MADE_BLOCK_BYTES, first.bytes, MADE_BLOCK_BYTES);
    REQUIRE(edid_parse("made", joined, sizeof joined - MADE_BLOCK_BYTES, &monitor, &error));
    CHECK_TEXT(monitor.warnings, "");

    MadeEdid second = made_edid();
    made_put(&second, 0x0a, BYTES(0x78, 0x56));
    made_cta(&second, BYTES(0x41, 97));
    memcpy(joined + MADE_BLOCK_BYTES, second.bytes, second.byte_count);
    CHECK(!edid_parse("made", joined, sizeof joined, &monitor, &error));
    CHECK_CONTAINS(error.text, "several monitors, ABC1234 and ABC5678");
}

static void check_warning(const MadeEdid *edid, const char *part, uint32_t mode_count)
{
    const MonitorInfo monitor = parse(edid);
    CHECK_CONTAINS(monitor.warnings, part);
    CHECK_EQUAL(monitor.mode_count, mode_count);
}

static void faults_are_warnings(void)
{
    MadeEdid edid = made_edid();
    /* VIC 4, and a DisplayID type X code for 16384x16384 at 256 Hz. */
    made_cta(&edid, BYTES(0x41, 4, 0xe8, 0x2a, 0, 2, 0xff, 0x3f, 0xff, 0x3f, 0xff));
    check_warning(&edid, "pixel clock above", 2);
    edid.bytes[255]++;
    check_warning(&edid, "block 1 has a wrong checksum", 2);
    edid.byte_count = 200;
    check_warning(&edid, "1 announced, 0 found", 1);
    edid.byte_count = 256;
    made_put(&edid, 126, BYTES(0));
    check_warning(&edid, "0 announced, 1 found", 2);
    made_put(&edid, 0, BYTES(1));
    check_warning(&edid, "header", 2);
}

static void what_is_no_edid_is_refused(void)
{
    MadeEdid edid = made_edid();
    MonitorInfo monitor;
    Error error = {""};
    CHECK(!edid_parse("made", edid.bytes, 0, &monitor, &error));
    CHECK_CONTAINS(error.text, "made: the file is empty");
    CHECK(!edid_parse("made", edid.bytes, 127, &monitor, &error));
    CHECK_CONTAINS(error.text, "after 127 bytes");
    CHECK(!edid_parse("made", edid.bytes + 8, 128, &monitor, &error));
    CHECK_CONTAINS(error.text, "neither text nor an EDID");
    made_put(&edid, FIRST_DESCRIPTOR, BYTES(0, 0));
    CHECK(!edid_parse("made", edid.bytes, 128, &monitor, &error));
    CHECK_CONTAINS(error.text, "no modes");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_detailed_timing_keeps_its_porches),
        TEST(established_timings),
        TEST(standard_timings_follow_version_and_range),
        TEST(cvt_codes),
        TEST(cta_codes_and_descriptors),
        TEST(displayid_timings),
        TEST(the_strongest_claim_is_preferred),
        TEST(variable_refresh),
        TEST(a_stated_range_overrides_the_range_limits),
        TEST(gtf_has_a_secondary_curve),
        TEST(joined_edids_are_not_mixed),
        TEST(faults_are_warnings),
        TEST(what_is_no_edid_is_refused),
    };
    return RUN_TESTS(cases);
}
