/* The link to the monitor, against published rates and what real equipment is known to run. */
#include "tests/display/made_edid.h"
#include "tests/e2e/results.h"

#define LINK " --set output.link="
#define DEPTH " --set output.bits_per_component="
#define DSC_AT " --set output.dsc=on --set output.dsc_bits="

/* A NULL `refusal` means that the mode must fit. */
static void check_fit(const char *options, const char *refusal)
{
    Result result = FLIPSIM("adapters %s", options);
    CHECK_EQUAL(result.status != 0, refusal != NULL);
    CHECK_CONTAINS(result.err, refusal ? refusal : "");
    result_free(&result);
}

/* A report to acidanthera/bugtracker. Four lanes carry 25.92 Gbit/s, less 2.77% with DSC. */
static void hbr3_carries_4k240_at_10_bits_and_not_12(void)
{
    check_fit("--mode 3840x2160@240" LINK "hbr3" DSC_AT "12",
              "carries 25.20; it would fit with output.dsc_bits=10, or output.link=uhbr10");
    check_fit("--mode 3840x2160@240" LINK "hbr3" DSC_AT "10", NULL);
}

/* CTA-861 clocks 4K at 297, 594 and 1188 MHz, and 1080p60 at 148.5. */
static void known_modes_fit_known_links(void)
{
    static const char *const rows[][2] = {
        {"--mode 3840x2160@30" LINK "hdmi-1.4"},
        {"--mode 3840x2160@60" LINK "hdmi-1.4",
         "output.link=hdmi-2.0, or output.encoding=ycbcr420, or at most 34.3 Hz"},
        {"--mode 3840x2160@60" LINK "hdmi-2.0" DEPTH "10",
         "output.link=frl6, or output.bits_per_component=8, or output.encoding=ycbcr422"},
        {"--mode 3840x2160@120" LINK "frl10" DEPTH "10"},
        {"--mode 3840x2160@120" LINK "frl10" DEPTH "12", "output.link=frl12"},
        {"--mode 3840x2160@60" LINK "hbr2 --set output.lanes=2", "carries 8.64"},
        {"--mode 7680x4320@60" LINK "uhbr10", "carries 38.68"},
        {"--monitor 3840x2160@60" LINK "hbr", "needs 14.26 Gbit/s"},
        {LINK "rbr --set output.lanes=1", "output.lanes=4"},
        {LINK "hdmi-2.0 --set output.dsc=on", "hdmi-2.0 has no DSC"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        check_fit(rows[i][0], rows[i][1]);
    }
}

/* The monitor takes 10 bits, and TMDS up to 300 MHz. It lists 4K at 30 and 60 Hz. */
static void make_television(void)
{
    MadeEdid edid = made_edid();
    made_cta(&edid, BYTES(0x42, 95, 97, 0x67, 0x03, 0x0c, 0, 0x10, 0, 0x10, 60));
    scratch_file("tv.bin", edid.bytes, edid.byte_count);
}

static void an_edid_limits_only_a_named_link(void)
{
    make_television();
    check_fit("--edid %tv.bin --mode 3840x2160@60", NULL);
    check_fit("--edid %tv.bin --mode 3840x2160@60" LINK "hbr2", NULL);
    check_fit("--edid %tv.bin --mode 3840x2160@60" LINK "frl12", "7.20 to this monitor");
    check_fit("--edid %tv.bin --mode 3840x2160@60" LINK "edid", "the monitor's mode at 30 Hz");
}

static void frl_and_dsc_come_from_an_edid(void)
{
    MadeEdid edid = made_edid();
    made_cta(&edid,
             BYTES(0x41, 201, 0x6d, 0xd8, 0x5d, 0xc4, 1, 120, 0, 0x60, 0, 0, 0, 0x80, 0x50, 0));
    scratch_file("8k.bin", edid.bytes, edid.byte_count);
    json_t *document = FLIPSIM_JSON(
        "adapters --edid %s --mode 7680x4320@120 --set output.dsc=auto" LINK "edid", "%8k.bin");
    CHECK_EQUAL(number_at(document, "adapters.0.modes.1.pixel_clock_hz"), 4752e6);
    CHECK_CONTAINS(text_at(document, "adapters.0.monitor.input.link"), "frl12");
    CHECK_CONTAINS(text_at(document, "adapters.0.link.named.name"), "frl10");
    CHECK_EQUAL(number_at(document, "adapters.0.link.named.bits_per_pixel"), 8);
    json_decref(document);
}

static void a_trace_keeps_the_monitors_limits(void)
{
    make_television();
    json_decref(FLIPSIM_JSON("run idle --timing-only --seconds 0.02 --edid %s --record %s" LINK
                             "edid" DEPTH "12",
                             "%tv.bin", "%tv.trace"));
    json_t *document = FLIPSIM_JSON("replay %s --timing-only", "%tv.trace");
    CHECK_NEAR(number_at(document, "heads.0.link.needed_gbit_s"), 0.1485 * 30, 1e-9);
    CHECK_NEAR(number_at(document, "heads.0.link.named.capacity_gbit_s"), 0.3 * 24, 1e-9);
    json_decref(document);
}

static void direct3d_is_told_what_would_fit(void)
{
    static const char scenario[] =
        "fs_window_create rect=0,0,64,64 as=window\n"
        "fs_direct3d_create as=d3d\n"
        "present-parameters width=3840 height=2160 hz=60 format=X8R8G8B8 effect=discard\n"
        "fs_create_device d3d device_type=hal focus_window=window "
        "behavior_flags=hardware_vertexprocessing as=device\n";
    make_television();
    scratch_file("full.scenario", scenario, sizeof scenario - 1);
    Result result =
        FLIPSIM("run %%full.scenario --timing-only --seconds 0.05 --edid %%tv.bin" LINK "edid");
    CHECK(result.status != 0);
    CHECK_CONTAINS(result.err, "the monitor's mode at 30 Hz");
    result_free(&result);
}

/* Samsung's Odyssey Neo G9 runs this over UHBR13.5 or HDMI 2.1, with DSC. */
static void a_pixel_clock_may_exceed_32_bits(void)
{
    json_decref(FLIPSIM_JSON(
        "run idle --timing-only --seconds 0.02 --mode 7680x2160@240 --record %s", "%wide.trace"));
    json_t *document = FLIPSIM_JSON("replay %s --timing-only", "%wide.trace");
    CHECK_NEAR(number_at(document, "heads.0.refresh_interval_ms.most"), 1000.0 / 240, 1e-6);
    CHECK_EQUAL(number_at(document, "heads.0.underruns"), 0);
    CHECK(json_is_null(member_at(document, "heads.0.link.named")));
    CHECK(json_is_true(member_at(document, "heads.0.link.least_displayport.dsc")));
    CHECK_CONTAINS(text_at(document, "heads.0.link.least_hdmi.name"), "frl12");
    json_decref(document);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(hbr3_carries_4k240_at_10_bits_and_not_12), TEST(known_modes_fit_known_links),
        TEST(an_edid_limits_only_a_named_link),         TEST(frl_and_dsc_come_from_an_edid),
        TEST(a_trace_keeps_the_monitors_limits),        TEST(direct3d_is_told_what_would_fit),
        TEST(a_pixel_clock_may_exceed_32_bits),
    };
    return RUN_TESTS(cases);
}
