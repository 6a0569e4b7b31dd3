/* RenderKm on a program's own bytes. Layouts are d3dkmddi.h's on x64, and pixels worked by hand. */
#include <string.h>

#include "tests/api/kmt_fixture.h"

#define SIZE(type, bytes) _Static_assert(sizeof(type) == (bytes), #type)
#define AT(type, member, byte) _Static_assert(offsetof(type, member) == (byte), #type "." #member)

SIZE(FsGdiArgBitBlt, 72);
AT(FsGdiArgBitBlt, dst_rect, 16);
AT(FsGdiArgBitBlt, src_allocation_index, 32);
AT(FsGdiArgBitBlt, dst_allocation_index, 36);
AT(FsGdiArgBitBlt, num_sub_rects, 40);
AT(FsGdiArgBitBlt, sub_rects, 48);
AT(FsGdiArgBitBlt, rop, 56);
AT(FsGdiArgBitBlt, rop3, 58);
AT(FsGdiArgBitBlt, src_pitch, 60);
AT(FsGdiArgBitBlt, dst_pitch, 64);

SIZE(FsGdiArgColorFill, 40);
AT(FsGdiArgColorFill, dst_allocation_index, 16);
AT(FsGdiArgColorFill, num_sub_rects, 20);
AT(FsGdiArgColorFill, sub_rects, 24);
AT(FsGdiArgColorFill, color, 32);
AT(FsGdiArgColorFill, rop, 36);
AT(FsGdiArgColorFill, rop3, 38);

SIZE(FsGdiArgAlphaBlend, 64);
AT(FsGdiArgAlphaBlend, dst_rect, 16);
AT(FsGdiArgAlphaBlend, src_allocation_index, 32);
AT(FsGdiArgAlphaBlend, dst_allocation_index, 36);
AT(FsGdiArgAlphaBlend, num_sub_rects, 40);
AT(FsGdiArgAlphaBlend, sub_rects, 48);
AT(FsGdiArgAlphaBlend, source_constant_alpha, 56);
AT(FsGdiArgAlphaBlend, source_has_alpha, 57);
AT(FsGdiArgAlphaBlend, src_pitch, 60);

SIZE(FsGdiArgStretchBlt, 64);
AT(FsGdiArgStretchBlt, dst_rect, 16);
AT(FsGdiArgStretchBlt, dst_allocation_index, 32);
AT(FsGdiArgStretchBlt, src_allocation_index, 36);
AT(FsGdiArgStretchBlt, num_sub_rects, 40);
AT(FsGdiArgStretchBlt, sub_rects, 48);
AT(FsGdiArgStretchBlt, flags, 56);
AT(FsGdiArgStretchBlt, src_pitch, 60);

SIZE(FsGdiArgTransparentBlt, 64);
AT(FsGdiArgTransparentBlt, dst_rect, 16);
AT(FsGdiArgTransparentBlt, src_allocation_index, 32);
AT(FsGdiArgTransparentBlt, dst_allocation_index, 36);
AT(FsGdiArgTransparentBlt, color, 40);
AT(FsGdiArgTransparentBlt, num_sub_rects, 44);
AT(FsGdiArgTransparentBlt, sub_rects, 48);
AT(FsGdiArgTransparentBlt, flags, 56);
AT(FsGdiArgTransparentBlt, src_pitch, 60);

SIZE(FsGdiArgClearTypeBlend, 72);
AT(FsGdiArgClearTypeBlend, tmp_surf_allocation_index, 16);
AT(FsGdiArgClearTypeBlend, gamma_surf_allocation_index, 20);
AT(FsGdiArgClearTypeBlend, alpha_surf_allocation_index, 24);
AT(FsGdiArgClearTypeBlend, dst_allocation_index, 28);
AT(FsGdiArgClearTypeBlend, dst_to_alpha_offset_x, 32);
AT(FsGdiArgClearTypeBlend, dst_to_alpha_offset_y, 36);
AT(FsGdiArgClearTypeBlend, color, 40);
AT(FsGdiArgClearTypeBlend, gamma, 44);
AT(FsGdiArgClearTypeBlend, num_sub_rects, 48);
AT(FsGdiArgClearTypeBlend, sub_rects, 56);
AT(FsGdiArgClearTypeBlend, alpha_surf_pitch, 64);
AT(FsGdiArgClearTypeBlend, color2, 68);

SIZE(FsRenderKmCommand, 80);
AT(FsRenderKmCommand, command_size, 4);
AT(FsRenderKmCommand, command, 8);

SIZE(FsPatchLocation, 24);
AT(FsPatchLocation, slot_id, 4);
AT(FsPatchLocation, driver_id, 8);
AT(FsPatchLocation, allocation_offset, 12);
AT(FsPatchLocation, patch_offset, 16);
AT(FsPatchLocation, split_offset, 20);

enum {
    TARGET = 1,
    SOURCE,
    GAMMA,
    PITCH_BYTES = 64,
    MAX_RECTS = 16,
};

#define ROW(width)     \
    {                  \
        0, 0, width, 1 \
    }
#define INSUFFICIENT FS_STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER

typedef struct Command {
    FsRenderKmCommand header;
    FsRect rects[MAX_RECTS];
} Command;

typedef struct Stage {
    Fixture f;
    FsAllocationListEntry list[4];
    Command command;
    FsCommandBuffer buffer;
} Stage;

static void stage_open(Stage *s, const char *setting)
{
    *s = (Stage){.f = kmt_open(1, setting)};
    s->list[TARGET] = (FsAllocationListEntry){
        kmt_allocate(&s->f, (FsAllocationDesc){16, 2, BGRA, .gdi_type = FS_GDISURFACE_TEXTURE}),
        true};
    s->list[SOURCE].allocation = kmt_allocate(
        &s->f, (FsAllocationDesc){16, 2, BGRA, .gdi_type = FS_GDISURFACE_STAGING_CPUVISIBLE});
    s->list[GAMMA].allocation =
        kmt_allocate(&s->f, (FsAllocationDesc){512, 16, FS_DXGI_FORMAT_A8_UNORM,
                                               .gdi_type = FS_GDISURFACE_LOOKUPTABLE});
    s->buffer = (FsCommandBuffer){&s->command, 0, s->list, COUNT_OF(s->list)};
}

/* A fill of the first pixels of the top row, with a sub-rectangle for each. */
static FsGdiArgColorFill *write_fill(Stage *s, uint32_t rect_count, uint32_t color)
{
    s->buffer.command_length = (uint32_t)(sizeof(FsRenderKmCommand) + rect_count * sizeof(FsRect));
    s->command.header = (FsRenderKmCommand){
        FS_GDIOP_COLORFILL, s->buffer.command_length,
        .command.color_fill = {
            ROW(16), TARGET, rect_count, {s->command.rects}, color, .rop = FS_GDIROPCF_PATCOPY}};
    for (int32_t x = 0; x < MAX_RECTS; x++) {
        s->command.rects[x] = (FsRect){x, 0, x + 1, 1};
    }
    return &s->command.header.command.color_fill;
}

/* Runs a command with one sub-rectangle on a target of one colour, and gives its first pixel. */
static uint32_t draw(Stage *s, uint32_t under, int32_t width, FsRenderKmCommand command)
{
    command.command_size = s->buffer.command_length = sizeof command + sizeof(FsRect);
    s->command = (Command){command, {ROW(width)}};
    OK(fs_kmt_color_fill(s->f.device, s->list[TARGET].allocation, NULL, under));
    OK(fs_kmt_render_km(s->f.device, &s->buffer));
    return kmt_pixel(&s->f, s->list[TARGET].allocation, 0, 0);
}

static uint32_t target_at(const Stage *s, int32_t x)
{
    return kmt_pixel(&s->f, s->list[TARGET].allocation, x, 0);
}

static void raster_operations_and_blends_read_the_public_structures(void)
{
    Stage s;
    stage_open(&s, NULL);
    const FsRect *rects = s.command.rects;
    kmt_write(s.list[SOURCE].allocation, (uint32_t[]){0x80402010, 0xFFFF0000, 0x000080FF}, 12);
    CHECK_EQUAL(draw(&s, 0xFF00FF00, 1,
                     (FsRenderKmCommand){
                         FS_GDIOP_COLORFILL,
                         .command.color_fill =
                             {ROW(1), TARGET, 1, {rects}, 0x0F0F0F0F, FS_GDIROPCF_ROP3, 0x5A}}),
                0xF00FF00F);
    CHECK_EQUAL(
        draw(&s, 0x0000000F, 1,
             (FsRenderKmCommand){FS_GDIOP_BITBLT, .command.bit_blt = {ROW(1),
                                                                      ROW(1),
                                                                      SOURCE,
                                                                      TARGET,
                                                                      1,
                                                                      {rects},
                                                                      FS_GDIROP_SRCOR,
                                                                      .src_pitch = PITCH_BYTES}}),
        0x8040201F);
    CHECK_EQUAL(draw(&s, 0xFFC8C8C8, 1,
                     (FsRenderKmCommand){
                         FS_GDIOP_ALPHABLEND,
                         .command.alpha_blend =
                             {ROW(1), ROW(1), SOURCE, TARGET, 1, {rects}, 128, true, PITCH_BYTES}}),
                0xFFB6A69E);
    CHECK_EQUAL(
        draw(&s, 0xFF0000FF, 1,
             (FsRenderKmCommand){
                 FS_GDIOP_ALPHABLEND,
                 .command.alpha_blend =
                     {{1, 0, 2, 1}, ROW(1), SOURCE, TARGET, 1, {rects}, 128, false, PITCH_BYTES}}),
        0xFF80007F);

    FsRenderKmCommand keyed = {
        FS_GDIOP_TRANSPARENTBLT,
        .command.transparent_blt = {
            ROW(1), ROW(1), SOURCE, TARGET, 0x402010, 1, {rects}, 0, PITCH_BYTES}};
    CHECK_EQUAL(draw(&s, 5, 1, keyed), 5);
    keyed.command.transparent_blt.flags = FS_TRANSPARENTBLT_HONOR_ALPHA;
    CHECK_EQUAL(draw(&s, 5, 1, keyed), 0x80402010);
    fixture_close(&s.f);
}

static void stretches_and_text_read_the_public_structures(void)
{
    Stage s;
    stage_open(&s, NULL);
    const FsRect *rects = s.command.rects;
    kmt_write(s.list[SOURCE].allocation, (uint32_t[]){10, 11, 12, 0x00804000}, 16);
    FsRenderKmCommand stretch = {
        FS_GDIOP_STRETCHBLT,
        .command.stretch_blt = {
            ROW(3), ROW(5), TARGET, SOURCE, 1, {rects}, FS_STRETCH_COLORONCOLOR, PITCH_BYTES}};
    draw(&s, 0, 5, stretch);
    for (int32_t x = 0; x < 5; x++) {
        CHECK_EQUAL(target_at(&s, x), ((int[]){10, 10, 11, 12, 12}[x]));
    }
    stretch.command.stretch_blt.flags |= FS_STRETCH_MIRROR_X;
    CHECK_EQUAL(draw(&s, 0, 5, stretch), 12);

    FsRenderKmCommand text = {FS_GDIOP_CLEARTYPEBLEND,
                              .command.clear_type_blend = {ROW(1),
                                                           0,
                                                           GAMMA,
                                                           SOURCE,
                                                           TARGET,
                                                           3,
                                                           0,
                                                           0xFF00FF80,
                                                           FS_INVALID_GAMMA_INDEX,
                                                           1,
                                                           {rects},
                                                           .alpha_surf_pitch = PITCH_BYTES}};
    CHECK_EQUAL(draw(&s, 0xFF804080, 1, text), 0xFF60A080);

    /* With a table of zeros, partial coverage gives 0 and none leaves the channel alone. */
    text.command.clear_type_blend.gamma = 15;
    CHECK_EQUAL(draw(&s, 0xFF804080, 1, text), 0xFF000080);
    fixture_close(&s.f);
}

static void sub_rectangles_may_be_given_by_offset_and_the_buffer_is_left_alone(void)
{
    Stage s;
    stage_open(&s, NULL);
    write_fill(&s, 1, 0xff123456);
    struct {
        uint32_t escape[2];
        Command command;
    } moved = {{FS_GDIOP_ESCAPE, 8}, s.command};
    uint8_t before[sizeof moved];
    const FsCommandBuffer buffer = {&moved, 8 + s.buffer.command_length, s.list, COUNT_OF(s.list)};
    CHECK_EQUAL(fs_kmt_render_km(s.f.device, &buffer), FS_STATUS_INVALID_USER_BUFFER);
    CHECK_CONTAINS(last_message(&s.f).text, "pSubRects");
    moved.command.header.command.color_fill.sub_rects_offset = 8 + sizeof(FsRenderKmCommand);
    memcpy(before, &moved, sizeof before);
    OK(fs_kmt_render_km(s.f.device, &buffer));
    CHECK(memcmp(before, buffer.commands, sizeof before) == 0);
    CHECK_EQUAL(target_at(&s, 0), 0xff123456);
    fixture_close(&s.f);
}

/* Both calls must refuse the stage's buffer. It is then made good again. */
static void refuses(Stage *s, FsResult expected)
{
    uint8_t dma[256];
    FsPatchLocation patches[4];
    FsRenderKmPass pass = {dma, sizeof dma, patches, COUNT_OF(patches), .dma_bytes_written = 1};
    CHECK_EQUAL(fs_kmt_render_km(s->f.device, &s->buffer), expected);
    CHECK_EQUAL(fs_kmt_render_km_pass(s->f.device, &s->buffer, &pass), expected);
    CHECK_EQUAL(pass.dma_bytes_written, 0);
    write_fill(s, 2, 1);
}

static void a_bad_command_gets_its_status_and_draws_nothing(void)
{
    Stage s;
    stage_open(&s, NULL);
    FsGdiArgColorFill *fill = write_fill(&s, 2, 1);
    s.command.header.op_code = 8;
    refuses(&s, FS_STATUS_ILLEGAL_INSTRUCTION);
    s.command.header.command_size -= 4;
    refuses(&s, FS_STATUS_INVALID_USER_BUFFER);
    s.buffer.command_length += 4;
    refuses(&s, FS_STATUS_INVALID_USER_BUFFER);
    s.buffer.command_length = FS_MAX_COMMAND_LENGTH + 8;
    refuses(&s, FS_STATUS_INVALID_USER_BUFFER);
    fill->sub_rects = NULL;
    refuses(&s, FS_STATUS_INVALID_USER_BUFFER);
    fill->sub_rects++;
    refuses(&s, FS_STATUS_INVALID_USER_BUFFER);
    fill->dst_allocation_index = 0;
    refuses(&s, FS_STATUS_INVALID_HANDLE);
    fill->dst_allocation_index = COUNT_OF(s.list);
    refuses(&s, FS_STATUS_INVALID_HANDLE);
    fill->rop = 0;
    refuses(&s, FS_STATUS_INVALID_PARAMETER);
    s.command.rects[1].right = 17;
    refuses(&s, FS_STATUS_INVALID_PARAMETER);
    CHECK_EQUAL(target_at(&s, 0), 0);
    OK(fs_kmt_render_km(s.f.device, &(FsCommandBuffer){0}));
    fixture_close(&s.f);
}

static void a_bad_allocation_list_is_refused(void)
{
    Stage s;
    stage_open(&s, NULL);
    write_fill(&s, 2, 1);
    s.list[GAMMA].allocation = 0;
    refuses(&s, FS_ERR_INVALIDCALL);
    s.list[GAMMA] = s.list[TARGET];
    refuses(&s, FS_STATUS_INVALID_PARAMETER);
    s.buffer.allocation_list_size = FS_MAX_ALLOCATION_LIST_SIZE + 1;
    refuses(&s, FS_STATUS_INVALID_PARAMETER);
    s.buffer.allocation_list_size = 2;
    s.list[TARGET].write_operation = false;
    refuses(&s, FS_STATUS_INVALID_PARAMETER);
    s.buffer.allocation_list = &s.list[TARGET];
    refuses(&s, FS_STATUS_INVALID_PARAMETER);
    s.buffer.allocation_list = NULL;
    refuses(&s, FS_ERR_INVALIDCALL);
    fixture_close(&s.f);
}

static uint32_t count_fills(const FsRenderKmPass *pass)
{
    FsMessage packet;
    uint32_t offset = 0;
    uint32_t count = 0;
    while (fs_kmt_disassemble_packet(pass->dma_buffer, pass->dma_bytes_written, &offset, &packet) ==
           FS_OK) {
        count += strncmp(packet.text, "FILL", 4) == 0;
    }
    CHECK_EQUAL(offset, pass->dma_bytes_written);
    return count;
}

static void passes_of_any_size_give_each_sub_rectangle_once_and_draw_nothing(void)
{
    Stage s;
    stage_open(&s, NULL);
    write_fill(&s, MAX_RECTS, 1);
    uint8_t dma[512];
    FsPatchLocation patch;
    for (uint32_t size_bytes = 64; size_bytes <= sizeof dma; size_bytes += 28) {
        FsRenderKmPass pass = {dma, size_bytes, &patch, .patch_location_list_out_size = 1};
        uint32_t fills = 0;
        for (FsResult result = INSUFFICIENT; result != FS_OK;) {
            CHECK_EQUAL(pass.multipass_offset, fills);
            result = fs_kmt_render_km_pass(s.f.device, &s.buffer, &pass);
            REQUIRE((result == FS_OK || result == INSUFFICIENT) && count_fills(&pass) > 0);
            fills += count_fills(&pass);
            CHECK(pass.dma_bytes_written <= size_bytes && pass.patch_locations_written == 1);
            CHECK(patch.allocation_index == TARGET && patch.patch_offset < pass.dma_bytes_written);
        }
        CHECK_EQUAL(fills, MAX_RECTS);
    }
    CHECK_EQUAL(fixture_counter(&s.f, "gdi_commands"), 0);
    CHECK_EQUAL(target_at(&s, 0), 0);

    FsRenderKmPass pass = {dma, .dma_size = sizeof dma};
    CHECK_EQUAL(fs_kmt_render_km_pass(s.f.device, &s.buffer, &pass), INSUFFICIENT);
    CHECK_EQUAL(pass.dma_bytes_written, 0);
    pass.multipass_offset = MAX_RECTS;
    CHECK_EQUAL(fs_kmt_render_km_pass(s.f.device, &s.buffer, &pass), FS_STATUS_INVALID_PARAMETER);
    pass.dma_buffer = NULL;
    CHECK_EQUAL(fs_kmt_render_km_pass(s.f.device, &s.buffer, &pass), FS_ERR_INVALIDCALL);
    fixture_close(&s.f);
}

static void the_kernel_makes_its_own_passes_when_it_submits(void)
{
    Stage s;
    stage_open(&s, "driver.dma_buffer_bytes=128");
    write_fill(&s, MAX_RECTS, 0xffabcdef);
    OK(fs_kmt_render_km(s.f.device, &s.buffer));
    for (int32_t x = 0; x < MAX_RECTS; x++) {
        CHECK_EQUAL(target_at(&s, x), 0xffabcdef);
    }
    fixture_close(&s.f);
}

static void the_disassembler_stops_at_the_end_and_at_nonsense(void)
{
    const uint32_t nonsense = UINT32_MAX;
    FsMessage text;
    uint32_t offset = 0;
    CHECK_EQUAL(fs_kmt_disassemble_packet(&nonsense, 4, &offset, &text),
                FS_STATUS_ILLEGAL_INSTRUCTION);
    CHECK_EQUAL(fs_kmt_disassemble_packet(NULL, 4, &offset, &text), FS_ERR_INVALIDCALL);
    CHECK_EQUAL(offset, 0);
    offset = 5;
    CHECK_EQUAL(fs_kmt_disassemble_packet(&nonsense, 4, &offset, &text), FS_ERR_NOTFOUND);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(raster_operations_and_blends_read_the_public_structures),
        TEST(stretches_and_text_read_the_public_structures),
        TEST(sub_rectangles_may_be_given_by_offset_and_the_buffer_is_left_alone),
        TEST(a_bad_command_gets_its_status_and_draws_nothing),
        TEST(a_bad_allocation_list_is_refused),
        TEST(passes_of_any_size_give_each_sub_rectangle_once_and_draw_nothing),
        TEST(the_kernel_makes_its_own_passes_when_it_submits),
        TEST(the_disassembler_stops_at_the_end_and_at_nonsense),
    };
    return RUN_TESTS(cases);
}
