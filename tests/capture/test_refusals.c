/* Each refusal names the line, the cause and a remedy. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/capture/checks.h"

static void other_formats_are_named(void)
{
    check_refused("name,age\nAda,36\n", 1, "no header");
}

static void there_must_be_an_application_frame(void)
{
    check_refused("\n\n", 1, "empty");
    check_refused("Dropped,TimeInSeconds\n", 1, "no complete frame");
    check_refused("Application,TimeInSeconds\ndwm.exe,1\n", 2, "compositor");
    check_refused("Application,Dropped\na,0\n", 1, "no TimeInSeconds");
    check_refused("TimeInSeconds,time_in_seconds\n1,2\n", 1, "columns 1 and 2");
}

static void bad_values(void)
{
    static const char *const cases[][3] = {
        {"MsUntilRenderComplete", "NaN", "not a finite number"},
        {"MsUntilRenderComplete", "-inf", "not a finite number"},
        {"MsUntilRenderComplete", "1e999", "not a finite number"},
        {"MsUntilRenderComplete", "1.23,5", "thousands separators"},
        {"MsUntilRenderComplete", "1e300", "more than 24 hours"},
        {"MsUntilRenderComplete", "1,024", "decimals or thousands"},
        {"MsInPresentAPI", "-0.1", "negative"},
        {"ProcessID", "4294967296", "from 0 to 4294967295"},
        {"ProcessID", "", "no value"},
        {"SyncInterval", "5", "from -1 to 4"},
        {"SyncInterval", "0.5", "whole number"},
        {"AllowsTearing", "2", "write 1 or 0"},
        {"PresentMode", "8", "from 0 to 7"},
        {"PresentMode", "Hardware: Legcy Flip", "\"Hardware: Legacy Flip\""},
        {"SwapChainAddress", "1.93E+11", "spreadsheet"},
        {"SwapChainAddress", "0x10000000000000000", "64-bit"},
        {"SwapChainAddress", "0x", "64-bit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[128];
        snprintf(text, sizeof text, "%s;TimeInSeconds\n%s;1\n", cases[i][0], cases[i][1]);
        check_refused(text, 2, cases[i][2]);
    }
}

static void bad_times(void)
{
    check_refused("TimeInSeconds\n1\nNA\n", 3, "no value");
    check_refused("TimeInSeconds\n-1e300\n", 2, "century");
    check_refused("TimeInSeconds\n-4e9\n4e9\n", 3, "24 hours");
    check_refused("TimeInSeconds,MsUntilRenderComplete\n86399,1001\n0,0\n", 3, "24 hours");
    check_refused("TimeInSeconds;MsInPresentAPI\n0,5;1\n0,6;1.024\n", 3, "line 2 has a comma");
}

static void misshapen_rows(void)
{
    check_refused("TimeInSeconds,MsUntilDisplayed\n1\n2,3\n", 2, "1 of the header's 2 cells");
    check_refused("TimeInSeconds,MsInPresentAPI,QPCTime\n1,5,0,25,9\n", 2, "decimal comma");
    check_refused("TimeInSeconds,Note\n1,\"a\n2,b\n3,c\n", 2, "quote");
    check_refused("TimeInSeconds,Note\n1,\"a\n2,\"b\"\n", 2, "quote");
    check_refused("TimeInSeconds,Note\n1,\"a\nb\"\n\nx,c\n", 5, "\"x\"");
}

static void check_repeats_refused(const char *start, const char *part, size_t count,
                                  const char *ending, size_t line, const char *cause)
{
    char *text = malloc(strlen(start) + count * strlen(part) + strlen(ending) + 1);
    REQUIRE(text);
    char *end = stpcpy(text, start);
    for (size_t i = 0; i < count; i++) {
        end = stpcpy(end, part);
    }
    stpcpy(end, ending);
    check_refused(text, line, cause);
    free(text);
}

static void limits(void)
{
    const char *header = "TimeInSeconds\n";
    check_repeats_refused(header, "1", CAPTURE_MAX_ROW_BYTES + 1, "", 2, "longer than");
    check_repeats_refused(header, "1,", CAPTURE_MAX_COLUMNS, "1\n", 2, "columns");
    check_repeats_refused("", "title\n", CAPTURE_MAX_TITLE_LINES + 1, header, 1, "no header");
    check_repeats_refused(header, "1\n", CAPTURE_MAX_FRAMES + 1, "", CAPTURE_MAX_FRAMES + 2,
                          "frames");

    const Path sparse = scratch_text("large.csv", header);
    REQUIRE(truncate(sparse.text, CAPTURE_MAX_FILE_BYTES + 1) == 0);
    Capture capture;
    Error error = {""};
    CHECK(!capture_read_file(&capture, sparse.text, &error));
    CHECK_CONTAINS(error.text, "4000 MiB");
}

int main(void)
{
    const TestCase cases[] = {
        TEST(other_formats_are_named),
        TEST(there_must_be_an_application_frame),
        TEST(bad_values),
        TEST(bad_times),
        TEST(misshapen_rows),
        TEST(limits),
    };
    return RUN_TESTS(cases);
}
