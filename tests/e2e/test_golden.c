/* `golden` and `dump --dma`, on vectors whose answers can be worked by hand. */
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
        TEST(a_bad_line_is_named_and_the_rest_run),
        TEST(the_debug_layer_logs_opcodes_and_sizes),
        TEST(dump_shows_commands_packets_and_patches),
    };
    return RUN_TESTS(cases);
}
