/* `golden` and `dump --dma`, on vectors whose answers can be worked by hand. */
#include <stdio.h>
#include <string.h>

#include "tests/e2e/results.h"

#define EXAMPLES SOURCE_DIR "/docs/examples/vectors.jsonl"
#define TARGET                                                                            \
    "\"dst\": {\"w\": 2, \"h\": 1, \"format\": \"B8G8R8A8\", \"pixels\": [\"00000010\", " \
    "\"00000010\"]}"
#define FILL                                                                            \
    "{\"name\": \"f\", \"op\": \"colorfill\", \"color\": \"00000020\", \"sub_rects\": " \
    "[[0,0,1,1]], " TARGET

static Result golden(const char *text)
{
    scratch_text("v.jsonl", text);
    return FLIPSIM("golden %%v.jsonl");
}

static void the_manual_s_examples_pass(void)
{
    Result result = FLIPSIM("golden " EXAMPLES);
    CHECK_EQUAL(result.status, 0);
    CHECK_CONTAINS(result.err, " 0 fail, 0 advisory ones differ, 0 have no expectation");
    CHECK_CONTAINS(
        result.out,
        "STATUS_INVALID_PARAMETER: RenderKm: ColorFill at byte 0: ROP3 0xcc needs a source");
    result_free(&result);
}

static void costs_are_the_operation_s_alone(void)
{
    json_t *plain = result_json(golden(FILL ", \"rop3\": 240}"));
    json_t *xored = result_json(golden("\xef\xbb\xbf\r\n" FILL ", \"rop3\": 90}\r\n"));
    CHECK_TEXT(text_at(plain, "pixels.0"), "00000020");
    CHECK_TEXT(text_at(xored, "pixels.0"), "00000030");
    CHECK_EQUAL(number_at(plain, "read_bytes"), 0);
    CHECK_EQUAL(number_at(xored, "read_bytes"), 4);
    CHECK_EQUAL(number_at(xored, "write_bytes"), 4);
    CHECK(number_at(plain, "cycles") > 32 &&
          number_at(xored, "cycles") > number_at(plain, "cycles"));
    json_decref(plain);
    json_decref(xored);
}

static void expectations_set_the_exit_status(void)
{
#define EXPECT(a, b) FILL ", \"rop3\": 240, \"expect\": [\"" a "\", \"" b "\"]"
    static const struct {
        const char *line;
        int status;
    } cases[] = {
        {EXPECT("00000020", "00000010") "}", 0},
        {EXPECT("00000021", "00000010") "}", 1},
        {EXPECT("00000021", "00000010") ", \"check\": \"tolerance\"}", 0},
        {EXPECT("00000022", "00000010") ", \"tolerance\": 1}", 1},
        {EXPECT("00000020", "00000011") ", \"tolerance\": 1}", 1},
        {EXPECT("ff000020", "00000010") ", \"mask\": \"00ffffff\"}", 0},
        {EXPECT("00000020", "ff000010") ", \"mask\": \"00ffffff\"}", 1},
        {EXPECT("00000077", "00000010") ", \"check\": \"advisory\"}", 0},
        {FILL ", \"rop3\": 240, \"expect_error\": true}", 1},
        {FILL ", \"rop3\": 204}", 0},
        {FILL ", \"rop3\": 204, \"expect\": [\"0\", \"0\"]}", 1},
        {FILL ", \"rop3\": 256}", 2},
        {"", 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Result result = golden(cases[i].line);
        check_equal(result.status, cases[i].status, cases[i].line, __FILE__, __LINE__);
        result_free(&result);
    }
}

static void check_golden(const char *text, int status, const char *message)
{
    Result result = golden(text);
    check_equal(result.status, status, text, __FILE__, __LINE__);
    CHECK_CONTAINS(result.err, message);
    result_free(&result);
}

static void no_mistake_passes_for_a_check(void)
{
#define COPY FILL ", \"rop3\": 240, "
    static const char *const rows[][2] = {
        {"\n# only a note\n", "holds no vectors"},
        {"{}", "\"op\" is missing"},
        {COPY "\"expected\": [\"0\", \"0\"]}", "v.jsonl:1: f: \"expected\" is not a field; did you "
                                               "mean \"expect\"?"},
        {COPY "\"Expect\": [\"0\", \"0\"]}", "did you mean \"expect\"?"},
        {COPY "\"dstrect\": [0, 0, 1, 1]}", "did you mean \"dst_rect\"?"},
        {COPY "\"zzzzzz\": 1}", "start its name with _"},
        {COPY "\"mirror_x\": true}", "\"mirror_x\" has no effect in colorfill"},
        {COPY "\"src\": \"same\"}", "\"src\" has no effect in colorfill"},
        {COPY "\"source\": {}}", "did you mean \"src\"?"},
        {COPY "\"rop3\": 90}", "duplicate"},
        {COPY "\"expect\": [\"0\", \"0\"], \"expect_error\": true}", "no effect beside"},
        {COPY "\"expect\": [\"0\", \"10\"], \"mask\": \"ff00000000\"}", "no bit to compare"},
        {COPY "\"expect_error\": \"no\"}", "must be true, or a status"},
        {"{\"op\": \"rop3\", \"rop3\": 0, \"color\": \"0\", \"src_rect\": [0,0,1,1], " TARGET "}",
         "\"src_rect\" has no effect without"},
        {"{\"op\": \"convert\", \"dst\": {\"w\": 1, \"pixel\": []}}",
         "in \"dst\", \"pixel\" is not a field; did you mean \"pixels\"?"},
        {"{\"op\": \"convert\", \"dst\": {\"w\": 1, \"w\": 2}}", "duplicate"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        check_golden(rows[i][0], 2, rows[i][1]);
    }
    check_golden(COPY "\"_id\": 7, \"comment\": \"c\", \"source\": \"s\", \"src\": null}", 0,
                 "1 have no expectation");
    check_golden(FILL ", \"rop3\": 204}", 0, "1 of those without one were refused");
}

/* ROP3 0xcc needs a source, which a fill lacks: STATUS_INVALID_PARAMETER, or 0xC000000D. */
static void a_refusal_must_have_the_expected_status(void)
{
#define REFUSED(status) FILL ", \"rop3\": 204, \"expect_error\": " status "}"
    check_golden(REFUSED("true"), 0, "1 pass");
    check_golden(REFUSED("\"STATUS_INVALID_PARAMETER\""), 0, "1 pass");
    check_golden(REFUSED("\"0xc000000d\""), 0, "1 pass");
    check_golden(REFUSED("3221225485"), 0, "1 pass");
    check_golden(REFUSED("-1073741811"), 0, "1 pass");
    check_golden(REFUSED("\"E_INVALIDARG\""), 1,
                 "refused with STATUS_INVALID_PARAMETER (0xC000000D), not E_INVALIDARG");
    check_golden(REFUSED("\"E_NOTIMPL\""), 1, "not E_NOTIMPL");
    check_golden(REFUSED("\"0x80070057\""), 1, "not 0x80070057");
}

/* Opaque red in B8G8R8A8 becomes `red` in the format. */
static void check_format(const char *name, const char *red, int status)
{
    char line[512];
    snprintf(line, sizeof line,
             "{\"op\": \"convert\", \"expect\": [\"%s\"], \"src\": {\"w\": 1, \"h\": 1, "
             "\"format\": \"B8G8R8A8\", \"pixels\": [\"ffff0000\"]}, \"dst\": {\"w\": 1, \"h\": 1, "
             "\"format\": \"%s\", \"pixels\": [\"0\"]}}",
             red, name);
    check_golden(line, status, status == 0 ? "1 pass" : "\"format\" is unknown");
}

static void formats_have_the_names_of_windows_headers(void)
{
    static const char *const real[][2] = {
        {"D3DFMT_A8R8G8B8", "ffff0000"},
        {"d3dddifmt_a8b8g8r8", "ff0000ff"},
        {"D3DDDIFMT_R5G6B5", "f800"},
        {"D3DFMT_A1R5G5B5", "fc00"},
        {"D3DFMT_A2B10G10R10", "c00003ff"},
        {"D3DFMT_A2B10G10R10_XR_BIAS", "d806037e"},
        {"D3DFMT_A16B16G16R16F", "3c00000000003c00"},
        {"DXGI_FORMAT_R8G8B8A8_UNORM", "ff0000ff"},
        {"DXGI_FORMAT_B8G8R8A8_UNORM_SRGB", "ffff0000"},
        {"DXGI_FORMAT_B5G6R5", "f800"},
    };
    static const char *const invented[] = {
        "D3DFMT_B8G8R8A8",  "D3DDDIFMT_R8G8B8A8",         "D3DFMT_S8D24",
        "D3DFMT_D32_FLOAT", "DXGI_FORMAT_A8R8G8B8",       "DXGI_FORMAT_D24S8",
        "DXGI_FORMAT_D16",  "DXGI_FORMAT_R8G8B8X8_UNORM",
    };
    for (size_t i = 0; i < COUNT_OF(real); i++) {
        check_format(real[i][0], real[i][1], 0);
    }
    for (size_t i = 0; i < COUNT_OF(invented); i++) {
        check_format(invented[i], "0", 2);
    }
    check_golden(
        "{\"op\": \"depthcopy\", \"expect\": [\"77abcdab\"], \"src\": {\"w\": 1, \"h\": 1, "
        "\"format\": \"D3DFMT_D16_LOCKABLE\", \"pixels\": [\"abcd\"]}, \"dst\": {\"w\": 1, "
        "\"h\": 1, \"format\": \"D3DDDIFMT_S8D24\", \"pixels\": [\"77000000\"]}}",
        0, "1 pass");
}

static void vectors_may_come_through_a_pipe(void)
{
    scratch_text("pipe.sh", "{ cat \"$2\"; echo '{'; } | \"$1\" golden -\n");
    Result result = process_wait(process_start("sh %%pipe.sh %s %s", FLIPSIM_COMMAND, EXAMPLES));
    CHECK_EQUAL(result.status, 2);
    CHECK_CONTAINS(result.out, "\"name\":\"upload-depth\",\"pixels\":[\"abcdab77\"]");
    CHECK_CONTAINS(result.err, "stdin:11: bad JSON");
    result_free(&result);
}

static void a_bad_line_is_named_and_the_rest_run(void)
{
    Result result = golden(FILL ", \"rop3\": 240}\n{\"name\": \"cut\n" FILL ", \"rop3\": 90}\n");
    CHECK_EQUAL(result.status, 2);
    CHECK_CONTAINS(result.err, "v.jsonl:2: bad JSON");
    CHECK_TEXT(strchr(result.err, '\n'), "\n");
    CHECK_CONTAINS(result.out,
                   "\"verdict\":\"malformed\"}\n{\"name\":\"f\",\"pixels\":[\"00000030\"");
    result_free(&result);
}

static void the_debug_layer_logs_opcodes_and_sizes(void)
{
    Result result = FLIPSIM("golden --debug-layer " EXAMPLES);
    CHECK_CONTAINS(result.err, "RenderKm: BitBlt (opcode 1), 112 bytes");
    CHECK_CONTAINS(result.err, "RenderKm: ClearTypeBlend (opcode 7), 96 bytes");
    CHECK_CONTAINS(result.err, "needs a source");
    result_free(&result);
}

static void dump_shows_commands_packets_and_patches(void)
{
    Result vectors = FLIPSIM("dump --dma " EXAMPLES);
    CHECK_EQUAL(vectors.status, 0);
    CHECK_CONTAINS(vectors.out, "ColorFill OpCode=2 CommandSize=96 DstRect=[0,0,3,1] "
                                "DstAllocationIndex=1 NumSubRects=1 Color=0xff00ff Rop=2");
    CHECK_CONTAINS(vectors.out, "ROP x=1 y=0 width=2 height=1 source_x=0 source_y=0 rop3=0x5a");
    CHECK_CONTAINS(
        vectors.out,
        "patch AllocationIndex=1 SlotId=0 DriverId=0 AllocationOffset=0 PatchOffset=0x0004");
    result_free(&vectors);

    Result scenario = FLIPSIM("dump --dma app --path composed --mode 64x64");
    CHECK_CONTAINS(scenario.out, "WORK draws=1 tint=0 duration_ns=1000000 frame=2");
    CHECK_CONTAINS(scenario.out, "sender=system");
    result_free(&scenario);

    scratch_text(
        "c.csv",
        "Application,Dropped,TimeInSeconds,PresentMode\na,0,1,Composed: Copy with GPU GDI\n");
    Result capture = FLIPSIM("dump --dma %%c.csv");
    CHECK_CONTAINS(capture.out, "COPY x=0 y=0 width=1920 height=1080");
    result_free(&capture);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_manual_s_examples_pass),
        TEST(costs_are_the_operation_s_alone),
        TEST(expectations_set_the_exit_status),
        TEST(no_mistake_passes_for_a_check),
        TEST(a_refusal_must_have_the_expected_status),
        TEST(formats_have_the_names_of_windows_headers),
        TEST(vectors_may_come_through_a_pipe),
        TEST(a_bad_line_is_named_and_the_rest_run),
        TEST(the_debug_layer_logs_opcodes_and_sizes),
        TEST(dump_shows_commands_packets_and_patches),
    };
    return RUN_TESTS(cases);
}
