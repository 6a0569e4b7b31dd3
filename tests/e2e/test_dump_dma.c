/* `dump --dma` on buffers that are refused or that fault. */
#include <stdio.h>
#include <string.h>

#include "tests/e2e/command.h"

static void check_marked(const char *bad_line, const char *heading, const char *mark)
{
    char text[512];
    snprintf(text, sizeof text,
             "monitor 320x200@60\nsurface s 16x16\nbind target s\n"
             "packet FILL width=8 height=8 color=red\n%s\nsubmit-dma\nwait 10ms\n",
             bad_line);
    scratch_text("bad.scenario", text);
    Result result = FLIPSIM("dump --dma %%bad.scenario");
    const char *listing = strstr(result.out, heading);
    REQUIRE(listing);
    CHECK_CONTAINS(listing, "\n  packet +0x0000 SET_SURFACE ");
    CHECK_CONTAINS(listing,
                   "+0x0014 FILL x=0 y=0 width=8 height=8 color=0xffff0000\n  bad packet +0x0024 ");
    CHECK_CONTAINS(listing, mark);
    result_free(&result);
}

static void a_refused_command_buffer_is_shown_up_to_the_bad_packet(void)
{
    const char *refused = "refused command buffer";
    check_marked(
        "dwords 0x1ee", refused,
        "dwords 0x000001ee <-- STATUS_ILLEGAL_INSTRUCTION: the hardware has no such packet\n");
    check_marked("dwords 0x0520 1 2 3", refused, "the header's length is wrong\n");
    check_marked("dwords 0x10420 1 2 3", refused, "a reserved bit is set\n");
    check_marked("dwords 0x0420 7", refused,
                 "dwords 0x00000420 0x00000007 <-- STATUS_INVALID_USER_BUFFER");
    check_marked("packet INTERRUPT tag=5", refused,
                 "INTERRUPT tag=0x5 <-- STATUS_PRIVILEGED_INSTRUCTION");
}

static void a_dma_buffer_that_faults_is_shown_up_to_the_fault(void)
{
    check_marked("packet FILL width=17 height=1", "faulted DMA buffer",
                 "FILL x=0 y=0 width=17 height=1 color=0x0 <-- BAD_RECT: a rectangle");
}

static void a_refused_gdi_command_is_marked(void)
{
    scratch_text(
        "bad.jsonl",
        "{\"name\": \"no-source\", \"op\": \"colorfill\", \"rop3\": 204, \"color\": \"00000000\", "
        "\"dst\": {\"w\": 1, \"h\": 1, \"format\": \"B8G8R8A8\", \"pixels\": [\"00000000\"]}, "
        "\"expect_error\": true}\n");
    Result result = FLIPSIM("dump --dma %%bad.jsonl");
    CHECK_CONTAINS(result.out, "command +0x0000 ColorFill ");
    CHECK_CONTAINS(result.out, "\nbad command +0x0000 dwords 0x00000002 ");
    CHECK_CONTAINS(result.out, " <-- STATUS_INVALID_PARAMETER: ");
    result_free(&result);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_refused_command_buffer_is_shown_up_to_the_bad_packet),
        TEST(a_dma_buffer_that_faults_is_shown_up_to_the_fault),
        TEST(a_refused_gdi_command_is_marked),
    };
    return RUN_TESTS(cases);
}
