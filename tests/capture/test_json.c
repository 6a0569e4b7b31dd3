/* CapFrameX sessions. The texts have ' for ". */
#include <string.h>

#include "tests/capture/checks.h"

#define RUN(columns) "{'CaptureData':{" columns "}}"
#define SESSION(runs) "{'Runs':[" runs "]}"

typedef struct Json {
    char text[1024];
} Json;

static Json quote(const char *text)
{
    Json json = {""};
    REQUIRE(strlen(text) < sizeof json.text);
    for (size_t i = 0; text[i]; i++) {
        json.text[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    }
    return json;
}

static const char whole[] =
    "\xef\xbb\xbf{'Hash':'a\\'}',\r\n 'Runs': [{'SensorData':{'Dropped':[[1],{'a':null}]},\n"
    "'CaptureData':{'TimeInSeconds':[0.0,1E-02,0.03],'MsBetweenPresents':[9,10,20],'QPCTime':null,"
    "'MsInPresentAPI':[1,2,3],'MsUntilRenderComplete':[4,0,5],'MsUntilDisplayed':[8,0,9],"
    "'PcLatency':['NaN',NaN],'GpuActive':[3,'NaN',2],'PresentMode':[4,8,5],'CpuActive':[],"
    "'AllowsTearing':[0,1,0],'SyncInterval':[1,0,-1],'Dropped':[false,true,false]},"
    "'PresentMonRuntime':'DXGI'}],'Info':{'Comment':null,'ProcessName':'caf\\u00e9.exe'}}";

static void a_run_reads_like_its_table(void)
{
    Capture json = read_capture(quote(whole).text);
    Capture table = read_capture(
        "Application,Runtime,TimeInSeconds,MsInPresentAPI,MsUntilRenderComplete,MsUntilDisplayed,"
        "msGPUActive,PresentMode,AllowsTearing,SyncInterval,Dropped\n"
        "caf\u00e9.exe,DXGI,0,1,4,8,3,Composed: Flip,0,1,0\n"
        "caf\u00e9.exe,DXGI,0.01,2,0,0,0,Hardware Composed: Independent Flip,1,0,1\n"
        "caf\u00e9.exe,DXGI,0.03,3,5,9,2,Composed: Copy with GPU GDI,0,-1,0\n");
    CHECK_TEXT(json.dialect, "CapFrameX JSON");
    CHECK_EQUAL(json.warning_count, 0);
    check_same_frames(&json, &table);
    check_same_outcomes(&json, &table);
    capture_free(&json);
    capture_free(&table);
}

static void runs_follow_one_another(void)
{
    Capture capture =
        read_capture(quote(SESSION(RUN("'TimeInSeconds':[0,1,2]") "," RUN("") "," RUN(
                               "'TimeInSeconds':[0,0.5]") "," RUN("'TimeInSeconds':[9,10]")))
                         .text);
    REQUIRE(capture.stream_count == 3 && capture.streams[1].frame_count == 2);
    CHECK_EQUAL(capture.streams[1].frames[0].present_ps, 2500 * PS_PER_MS);
    CHECK_EQUAL(capture.streams[1].frames[1].present_ps, 3000 * PS_PER_MS);
    CHECK_EQUAL(capture.streams[2].frames[0].present_ps, 9000 * PS_PER_MS);
    CHECK(has_warning(&capture, "3 runs"));
    capture_free(&capture);
}

static void arrays_that_say_nothing(void)
{
    Capture capture = read_capture(
        quote(SESSION(RUN("'TimeInSeconds':[0.0,0.0],'MsBetweenPresents':[5,7],'Dropped':[true],"
                          "'MsUntilRenderComplete':[0.0,0.0],'PresentMode':[0,0]")))
            .text);
    CHECK_EQUAL(capture.streams[0].frames[1].present_ps, 7 * PS_PER_MS);
    CHECK_EQUAL(capture.streams[0].outcomes[0].fate, FRAME_PENDING);
    CHECK(!capture.has_modes && has_warning(&capture, "no GPU times"));
    capture_free(&capture);
}

static void refusals(void)
{
    static const char *const cases[][2] = {
        {"{'a':1}", "no frames in Runs"},
        {"[{'a':1}]", "no frames in Runs"},
        {"{'Runs':7}", "lacks an array"},
        {SESSION(RUN("'TimeInSeconds':[1 2]")), "after array element"},
        {SESSION(RUN("'TimeInSeconds':[1,[2]]")), "lacks a number"},
        {SESSION(RUN("'TimeInSeconds':[1,'x']")), "run 1, frame 2: TimeInSeconds is \"x\""},
        {SESSION(RUN("'TimeInSeconds':[1],'TimeInSeconds':[2]")), "twice"},
        {SESSION(RUN("'TimeInSeconds':[1,2],'SyncInterval':[1]")), "2 frames but 1 values"},
        {SESSION(RUN("'TimeInSeconds':[1]")) "{}", "more follows"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_refused(quote(cases[i][0]).text, 1, cases[i][1]);
    }
}

static void errors_name_their_line(void)
{
    check_refused(quote("{'Runs':\n[\n{'a':1,,\n}]}").text, 3, "damaged");
    check_refused(quote("{'Runs':\r\n\r\n7\n}").text, 3, "lacks an array");
    check_refused(quote("// mine\n{'Runs':[]}").text, 1, "JSON is damaged");
    check_refused(quote("{'Runs':\n[\n").text, 2, "cut short");
}

static void what_the_parser_holds_is_limited(void)
{
    static const struct {
        const char *start;
        char filler;
        const char *cause;
    } cases[] = {{"{\"a\":", '[', "nested"},
                 {"{\"a\":\"", 'x', "longer than"},
                 {"{\"a\":", '1', "longer than"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[2 * CAPTURE_MAX_ROW_BYTES] = "";
        memset(text, cases[i].filler, sizeof text - 1);
        memcpy(text, cases[i].start, strlen(cases[i].start));
        check_refused(text, 1, cases[i].cause);
    }
}

static void a_name_that_is_not_unicode_is_no_name(void)
{
    Capture capture = read_capture(
        quote("{'Info':{'ProcessName':'a\\udc00'},'Runs':[" RUN("'TimeInSeconds':[1]") "]}").text);
    CHECK_TEXT(capture.streams[0].application, "");
    capture_free(&capture);
}

static void a_file_cut_anywhere_says_so(void)
{
    for (size_t length = strlen("\xef\xbb\xbf{"); length < strlen(whole); length++) {
        Capture capture;
        Error error = {""};
        REQUIRE(!capture_read_bytes(&capture, "in.json", quote(whole).text, length, &error));
        const bool is_within_nan = strchr("Na", whole[length - 1]) != NULL;
        CHECK_CONTAINS(error.text, is_within_nan ? "JSON" : "cut short");
    }
}

int main(void)
{
    const TestCase cases[] = {
        TEST(a_run_reads_like_its_table),
        TEST(runs_follow_one_another),
        TEST(arrays_that_say_nothing),
        TEST(refusals),
        TEST(errors_name_their_line),
        TEST(what_the_parser_holds_is_limited),
        TEST(a_name_that_is_not_unicode_is_no_name),
        TEST(a_file_cut_anywhere_says_so),
    };
    return RUN_TESTS(cases);
}
