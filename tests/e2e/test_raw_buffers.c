/* `dump --dma` on raw buffers, and the miniport calls that `--debug-layer` prints. */
#include <string.h>

#include "tests/e2e/command.h"

/* DXGK_RENDERKM_COMMAND for a ColorFill with PATCOPY, and its one sub-rectangle. */
#define COLOR_FILL(pointer_low, pointer_high)                                                    \
    2, 96, 0, 0, 30, 10, 1, 1, pointer_low, pointer_high, 0xff102030, 1, 0, 0, 0, 0, 0, 0, 0, 0, \
        4, 5, 6, 7
#define FILL_PACKET 0x0420, 0x00020001, 0x00080007, 0xffff0000

#define DUMP(...) dump((const uint32_t[]){__VA_ARGS__}, sizeof(const uint32_t[]){__VA_ARGS__})

static Result dump(const void *bytes, size_t byte_count)
{
    scratch_file("buffer.bin", bytes, byte_count);
    return FLIPSIM("dump --dma %%buffer.bin");
}

static void check(Result result, bool succeeds, const char *out, const char *err)
{
    CHECK_EQUAL(result.status == 0, succeeds);
    CHECK(result.status >= 0);
    CHECK_CONTAINS(result.out, out);
    CHECK_CONTAINS(result.err, err);
    result_free(&result);
}

static void a_command_buffer_is_listed_whatever_address_it_was_saved_from(void)
{
    Result result = DUMP(COLOR_FILL(0x1050, 0x7ffc), 5, 24, 0, 0, 0, 0, COLOR_FILL(0, 0));
    CHECK_CONTAINS(result.out, "RenderKm command buffer bytes=216\ncommand +0x0000 ColorFill "
                               "OpCode=2 CommandSize=96 DstRect=[0,0,30,10] ");
    CHECK_CONTAINS(result.out, " Color=0xff102030 ");
    CHECK_CONTAINS(result.out, "\n  sub-rectangle 0 [4,5,6,7]\ncommand +0x0060 Escape ");
    check(result, true, "\ncommand +0x0078 ColorFill ", "");
    /* Here the list follows the arguments at once, and the pointer is its offset in the file. */
    check(DUMP(2, 96, 0, 0, 30, 10, 1, 1, 48, 0, 0, 1, 9, 8, 11, 10, 0, 0, 0, 0, 0, 0, 0, 0), true,
          "sub-rectangle 0 [9,8,11,10]\n", "");
}

static void a_dma_buffer_is_listed(void)
{
    check(DUMP(0x0101, FILL_PACKET), true,
          "DMA buffer bytes=20\n  packet +0x0000 NOP tag=0x0\n"
          "  packet +0x0004 FILL x=1 y=2 width=7 height=8 color=0xffff0000\n",
          "");
}

static void a_bad_dword_is_marked(void)
{
    check(DUMP(FILL_PACKET, 0x01ee), false,
          "color=0xffff0000\n  bad packet +0x0010 dwords 0x000001ee <-- BAD_OPCODE: ",
          "buffer.bin: at byte 16, no packet has this opcode");
    check(DUMP(FILL_PACKET, 0x0420, 0), false,
          "bad packet +0x0010 dwords 0x00000420 0x00000000 <-- TRUNCATED: ", "at byte 16");
    check(DUMP(COLOR_FILL(0, 0), 9, 96), false,
          "]\nbad command +0x0060 dwords 0x00000009 0x00000060 <-- STATUS_ILLEGAL_INSTRUCTION: ",
          "at byte 96, there is no opcode 9");
    check(DUMP(2, 96, 0, 0), false, " <-- STATUS_INVALID_USER_BUFFER: ", "the 16 bytes left");
}

static void what_is_neither_or_either_is_explained(void)
{
    check(DUMP(2, 0), false, "", "either a RenderKm opcode with no possible CommandSize");
    check(DUMP(0xee, 0, 0, 0x80000000), false, "", "neither a RenderKm opcode");
    check(DUMP(0x0101), true, "NOP", "");
    check(FLIPSIM("dump --dma %%buffer.bin --seconds 1"), false, "", "listed, not run");
    check(FLIPSIM("dump %%buffer.bin"), false, "", "give --dma");
}

static void a_scenario_in_utf16_is_still_run(void)
{
    const char *text =
        "monitor 320x200@60\nsurface s 16x16\nbind target s\npacket FILL width=8 height=8\n"
        "submit-dma\nwait 10ms\n";
    char wide[256] = "\xff\xfe";
    for (size_t i = 0; text[i]; i++) {
        wide[2 + 2 * i] = text[i];
    }
    check(dump(wide, 2 + 2 * strlen(text)), true, "DMA buffer time_ms=", "");
}

static void the_debug_layer_shows_each_pass_and_resume(void)
{
    Result result = FLIPSIM("run desktop --headless --timing-only --seconds 0.05 --debug-layer "
                            "--set driver.dma_buffer_bytes=512");
    const char *full = "DxgkDdiRenderKm -> STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER ";
    const char *first = strstr(result.err, full);
    REQUIRE(first);
    const char *offset = first + strlen(full);
    const char *resume = strstr(offset, "DxgkDdiRenderKm resumes at ");
    REQUIRE(resume);
    CHECK(strncmp(resume + strlen("DxgkDdiRenderKm resumes at "), offset, strcspn(offset, "\n")) ==
          0);
    CHECK_CONTAINS(result.err, "DxgkDdiBuildPagingBuffer Operation=MapApertureSegment\n");
    CHECK_CONTAINS(result.err, "DxgkDdiSubmitCommand NodeOrdinal=1 Flags=Paging\n");
    CHECK_CONTAINS(result.err,
                   "DxgkDdiSetVidPnSourceAddress VidPnSourceId=0 Flags=FlipOnNextVSync");
    check(result, true, "", " DxgkDdiInterruptRoutine*");
}

static void listening_changes_no_result(void)
{
    static const char *const members[] = {"counters", "streams", "memory"};
    json_t *plain = FLIPSIM_JSON("run %s --headless --timing-only --seconds 0.1", "demo");
    json_t *heard =
        FLIPSIM_JSON("run %s --headless --timing-only --seconds 0.1 --debug-layer", "demo");
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        CHECK(json_equal(json_object_get(plain, members[i]), json_object_get(heard, members[i])));
    }
    json_decref(plain);
    json_decref(heard);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_command_buffer_is_listed_whatever_address_it_was_saved_from),
        TEST(a_dma_buffer_is_listed),
        TEST(a_bad_dword_is_marked),
        TEST(what_is_neither_or_either_is_explained),
        TEST(a_scenario_in_utf16_is_still_run),
        TEST(the_debug_layer_shows_each_pass_and_resume),
        TEST(listening_changes_no_result),
    };
    return RUN_TESTS(cases);
}
