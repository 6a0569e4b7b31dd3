/* RenderKm, given Windows' own structures. Opcodes, Rop values and flags are Microsoft's numbers.
 */
#include <stdlib.h>
#include <string.h>

#include "sim/util/endian.h"
#include "tests/driver/gdi_args.h"
#include "tests/driver/gdi_bench.h"

enum {
    AT_SPOT = 2 * SIDE + 3,
    AT_FROM = SIDE + 5
};

static Status render(Bench *bench, const void *commands, uint32_t bytes)
{
    return context_render_km(bench->device->context, commands, bytes, &bench->list);
}

static void check_draws(Bench *bench, const Record *r, uint32_t before, uint32_t after)
{
    uint32_t expected[AREA];
    bench->pixels[TARGET][AT_SPOT] = before;
    memcpy(expected, bench->pixels[TARGET], sizeof expected);
    expected[AT_SPOT] = after;
    CHECK_EQUAL(render(bench, r, sizeof *r), STATUS_SUCCESS);
    CHECK(bench_shows(bench, TARGET, expected));
}

static void every_rop_value_has_its_meaning(void)
{
    Bench *bench = bench_create(NULL);
    const uint32_t s = bench->pixels[SOURCE][AT_FROM] = 0x12cc3456;
    const uint32_t d = 0x9aaabcde;
    const uint32_t p = 0x47f0e1d2;
    const uint32_t blits[] = {s, d ^ s, d & s, d | s, s & ~d};
    const uint32_t fills[] = {p, d ^ p, ~(d ^ p), ~d, d & p, d | p, p & ~d};
    Record r;
    for (size_t i = 0; i < COUNT_OF(blits); i++) {
        BIT_BLT(r, FROM(SOURCE), TO(TARGET), .Rop = (uint16_t)(i + 1), .Rop3 = 0x44);
        check_draws(bench, &r, d, blits[i]);
    }
    for (size_t i = 0; i < COUNT_OF(fills); i++) {
        COLOR_FILL(r, TO(TARGET), .Color = p, .Rop = (uint16_t)(i + 1), .Rop3 = 0x50);
        check_draws(bench, &r, d, fills[i]);
    }
    bench_destroy(bench);
}

static void blends_and_keys_read_their_fields(void)
{
    Bench *bench = bench_create(NULL);
    Record r;
    bench->pixels[SOURCE][AT_FROM] = RED;
    ALPHA_BLEND(r, FROM(SOURCE), TO(TARGET), .SourceConstantAlpha = 128);
    check_draws(bench, &r, BLUE, 0xff80007f);
    bench->pixels[LINEAR][AT_FROM] = 0x80402010;
    ALPHA_BLEND(r, FROM(LINEAR), TO(TARGET), .SourceConstantAlpha = 128, .SourceHasAlpha = 2,
                .SrcPitch = PITCH);
    check_draws(bench, &r, 0xffc8c8c8, 0xffb6a69e);
    for (uint32_t i = 0; i < 4; i++) {
        TRANSPARENT_BLT(r, FROM(LINEAR), TO(TARGET), .Color = i & 2 ? 0x80402010 : 0x402010,
                        .Flags = i & 1, .SrcPitch = PITCH);
        check_draws(bench, &r, BLUE, i == 0 || i == 3 ? BLUE : 0x80402010);
    }
    bench_destroy(bench);
}

static void stretch_reads_its_mode_and_mirrors(void)
{
    Bench *bench = bench_create(NULL);
    uint32_t *source = bench->pixels[LINEAR];
    source[0] = 0x11, source[1] = 0x12, source[SIDE] = 0x14, source[SIDE + 1] = 0x18;
    Record r;
    for (uint32_t mode = 1; mode <= 3; mode++) {
        STRETCH_BLT(r, .SrcRect = {0, 0, 2, 2}, .SrcAllocationIndex = LINEAR, TO(TARGET),
                    .Flags = mode, .SrcPitch = PITCH);
        check_draws(bench, &r, 0, (uint32_t[]){0, 0x10, 0x1f, 0x18}[mode]);
    }
    r.command.StretchBlt.DstRect = rect_at(3, 2, 2, 2);
    for (uint32_t mirrors = 0; mirrors < 4; mirrors++) {
        r.command.StretchBlt.Flags = 3 | mirrors << 16;
        check_draws(bench, &r, 0, 0x10 | 1U << mirrors);
    }
    bench_destroy(bench);
}

static void text_reads_its_table_offset_and_colors(void)
{
    Bench *bench = bench_create(NULL);
    uint8_t *row = (uint8_t *)bench->pixels[TABLE] + (size_t)7 * 512;
    for (uint32_t i = 0; i < 512; i++) {
        row[i] = (uint8_t)i;
    }
    Record r;
    CLEARTYPE_BLEND(r, TO(TARGET), .GammaSurfAllocationIndex = TABLE,
                    .AlphaSurfAllocationIndex = LINEAR, .DstToAlphaOffsetX = 2,
                    .DstToAlphaOffsetY = -1, .Color = 0xffffffff, .Gamma = 7,
                    .AlphaSurfPitch = PITCH, .Color2 = 0xffffffee);
    bench->pixels[LINEAR][AT_FROM] = 0x0080ff;
    check_draws(bench, &r, 0xff204060, 0xff20a0ee);
    r.command.ClearTypeBlend.Gamma = 0xffffffff;
    r.command.ClearTypeBlend.GammaSurfAllocationIndex = 0;
    r.command.ClearTypeBlend.Color = 0xff00ff80;
    bench->pixels[LINEAR][AT_FROM] = 0x804000;
    check_draws(bench, &r, 0xff804080, 0xff60a080);
    bench_destroy(bench);
}

static void escape_is_stepped_over_and_no_rectangles_draw_nothing(void)
{
    Bench *bench = bench_create(NULL);
    Record r[3];
    memset(r, 0xff, sizeof r);
    r[0].command.OpCode = 5;
    r[0].command.CommandSize = sizeof *r;
    COLOR_FILL(r[1], TO(TARGET), .Color = RED, .Rop = 1);
    r[2].command =
        (DXGK_RENDERKM_COMMAND){2, 80, .ColorFill = {SPOT, TARGET, .Color = BLUE, .Rop = 1}};
    CHECK_EQUAL(render(bench, r, sizeof r - sizeof(Rect)), STATUS_SUCCESS);
    CHECK_EQUAL(BLOCKING(gdi_finish, bench->gdi), STATUS_SUCCESS);
    CHECK_EQUAL(bench->pixels[TARGET][AT_SPOT], RED);
    bench_destroy(bench);
}

static void caps_have_the_bit_positions_of_the_header(void)
{
    Rig *rig = rig_create(NULL);
    CHECK_EQUAL(rig->kernel->adapter.presentation_caps, 1 << 2 | 1 << 6 | 1 << 7 | 2 << 10 |
                                                            3 << 14 | 3 << 17 | 1 << 20 | 1 << 21 |
                                                            1 << 22 | 1 << 27);
    rig_destroy(rig);
}

static void surface_types_decide_formats_and_visibility(void)
{
    static const PixelFormat formats[] = {FORMAT_A8, FORMAT_B8G8R8A8, FORMAT_B8G8R8X8,
                                          FORMAT_R8G8B8A8, FORMAT_R8G8B8X8};
    static const uint32_t allowed[] = {
        [1] = 0x1e, [2] = 0x1f, [3] = 0x1f, [4] = 1, [5] = 0x1f, [7] = 0x1e, [9] = 0};
    Rig *rig = rig_create(NULL);
    for (uint32_t type = 1; type < COUNT_OF(allowed); type++) {
        for (size_t i = 0; i < COUNT_OF(formats); i++) {
            const AllocationDesc desc = {512, 16, formats[i], .gdi_type = (GdiSurfaceType)type};
            AllocationInfo info;
            CHECK_EQUAL(miniport_create_allocation(&rig->kernel->miniport, &desc, &info),
                        allowed[type] >> i & 1 ? STATUS_SUCCESS : STATUS_INVALID_PARAMETER);
            CHECK_EQUAL(info.desc.cpu_visible, type == 2 || type == 5);
        }
    }
    rig_destroy(rig);
}

static void only_linear_surfaces_use_the_pitch_of_the_command(void)
{
    Bench *bench = bench_create(NULL);
    Allocation *wrapped = NULL;
    Surface layout = {8, 48, 8, 8, .format = FORMAT_B8G8R8A8};
    REQUIRE(gdi_wrap_memory(bench->gdi, bench->surfaces[LINEAR], layout, &wrapped) ==
            STATUS_SUCCESS);
    Allocation *narrow = NULL;
    REQUIRE(gdi_create_surface(bench->gdi, 2, 8, 8, FORMAT_B8G8R8A8, &narrow) == STATUS_SUCCESS);
    const uint32_t type_5 = allocation_list_add(&bench->list, wrapped, true);
    const uint32_t type_2 = allocation_list_add(&bench->list, narrow, true);
    Record r;
    BIT_BLT(r, FROM(type_5), TO(TARGET), .Rop = 1, .SrcPitch = 40, .DstPitch = 7);
    check_draws(bench, &r, 0, bench->pixels[LINEAR][2 + 10 + 5]);
    BIT_BLT(r, FROM(SOURCE), TO(type_2), .Rop = 1, .SrcPitch = 7, .DstPitch = 100);
    CHECK_EQUAL(render(bench, &r, sizeof r), STATUS_SUCCESS);
    CHECK_EQUAL(BLOCKING(gdi_finish, bench->gdi), STATUS_SUCCESS);
    CHECK_EQUAL(load_le32(allocation_map(&bench->rig->kernel->memory, narrow) + 212),
                bench->pixels[SOURCE][AT_FROM]);
    allocation_release(wrapped);
    allocation_release(narrow);
    CHECK_EQUAL(gdi_wrap_memory(bench->gdi, bench->surfaces[TARGET], layout, &wrapped),
                STATUS_INVALID_PARAMETER);
    const Surface bad[] = {{2, 48, 8, 8, .format = FORMAT_A8},
                           {0, 46, 8, 8, .format = FORMAT_A8},
                           {4, 512, 8, 8, .format = FORMAT_A8},
                           {1ULL << 32, 48, 8, 8, .format = FORMAT_A8}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        CHECK_EQUAL(gdi_wrap_memory(bench->gdi, bench->surfaces[LINEAR], bad[i], &wrapped),
                    STATUS_INVALID_PARAMETER);
    }
    bench_destroy(bench);
}

/* Puts a sound command before `r[1]`, to show that not even that one runs. */
static void check_refused(Bench *bench, Record *r, Status status, const char *words)
{
    COLOR_FILL(r[0], TO(TARGET), .Color = RED, .Rop = 1);
    bench->rig->message[0] = 0;
    CHECK_EQUAL(render(bench, r, 2 * sizeof *r), status);
    CHECK_CONTAINS(bench->rig->message, words);
    CHECK_CONTAINS(bench->rig->message, "at byte 96");
    CHECK_EQUAL(bench->rig->sim->counters->dma_bytes, 0);
}

#define REFUSED(change, status, words) ((void)(change), check_refused(bench, r, status, words))
#define INVALID(change, words) REFUSED(change, STATUS_INVALID_PARAMETER, words)
#define COPY_WITH(change) (BIT_BLT(r[1], FROM(SOURCE), TO(TARGET), .Rop = 1), r[1].change)

static void malformed_commands_are_refused(void)
{
    Bench *bench = bench_create(NULL);
    Record r[2];
    REFUSED(COPY_WITH(command.OpCode = 0), STATUS_ILLEGAL_INSTRUCTION, "no opcode 0");
    REFUSED(COPY_WITH(command.OpCode = 8), STATUS_ILLEGAL_INSTRUCTION, "no opcode 8");
    static const uint32_t sizes[] = {0, 72, 80, 92, 104, 0xfffffff8};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        REFUSED(COPY_WITH(command.CommandSize = sizes[i]), STATUS_INVALID_USER_BUFFER,
                "CommandSize");
    }
    REFUSED(COPY_WITH(command.BitBlt.NumSubRects = 0), STATUS_INVALID_USER_BUFFER, "not suit");
    REFUSED(COPY_WITH(command.BitBlt.NumSubRects = 0x10000001), STATUS_INVALID_USER_BUFFER,
            "not suit");
    const Rect *lists[] = {NULL, &r[0].rect, &r[1].command.BitBlt.DstRect, &r[1].rect + 1};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        REFUSED(COPY_WITH(command.BitBlt.pSubRects = lists[i]), STATUS_INVALID_USER_BUFFER,
                "pSubRects");
    }
    REFUSED(COPY_WITH(command.BitBlt.SrcAllocationIndex = 0), STATUS_INVALID_HANDLE, "source");
    REFUSED(COPY_WITH(command.BitBlt.DstAllocationIndex = ENTRY_END), STATUS_INVALID_HANDLE,
            "destination");
    REFUSED(CLEARTYPE_BLEND(r[1], TO(TARGET), .AlphaSurfAllocationIndex = SOURCE),
            STATUS_INVALID_HANDLE, "gamma");
    CHECK_EQUAL(render(bench, r, sizeof *r + 4), STATUS_INVALID_USER_BUFFER);
    CHECK_CONTAINS(bench->rig->message, "header");
    uint32_t *large = calloc(1, 512 * KIB + 8);
    REQUIRE(large);
    large[0] = 5, large[1] = 512 * KIB;
    CHECK_EQUAL(render(bench, large, 512 * KIB), STATUS_SUCCESS);
    large[1] += 8;
    CHECK_EQUAL(render(bench, large, 512 * KIB + 8), STATUS_INVALID_USER_BUFFER);
    CHECK_CONTAINS(bench->rig->message, "MultipassOffset");
    free(large);
    bench_destroy(bench);
}

static void broken_guarantees_are_refused(void)
{
    Bench *bench = bench_create(NULL);
    Record r[2];
    INVALID(COPY_WITH(command.BitBlt.Rop = 0), "no raster operation");
    INVALID(COPY_WITH(command.BitBlt.Rop = 6), "no raster operation");
    INVALID(COLOR_FILL(r[1], TO(TARGET), .Rop = 8), "no raster operation");
    INVALID(COLOR_FILL(r[1], TO(TARGET), .Rop = 7, .Rop3 = 0x1f0), "no raster operation");
    INVALID(COLOR_FILL(r[1], TO(TARGET), .Rop = 7, .Rop3 = 0xcc), "needs a source");
    INVALID(BIT_BLT(r[1], FROM(SOURCE), TO(TARGET), .Rop = 5, .Rop3 = 0xf0), "needs a colour");
    INVALID(STRETCH_BLT(r[1], FROM(SOURCE), TO(TARGET), .Flags = 0), "mode 0");
    INVALID(STRETCH_BLT(r[1], FROM(SOURCE), TO(TARGET), .Flags = 4), "mode 4");
    INVALID(CLEARTYPE_BLEND(r[1], TO(TARGET), .AlphaSurfAllocationIndex = SOURCE, .Gamma = 16),
            "Gamma 16");
    INVALID(CLEARTYPE_BLEND(r[1], TO(TARGET), .AlphaSurfAllocationIndex = SOURCE,
                            .GammaSurfAllocationIndex = MASK),
            "not a lookup table");
    INVALID(COLOR_FILL(r[1], TO(SOURCE), .Rop = 1), "not listed for writing");
    INVALID(COLOR_FILL(r[1], TO(LINEAR), .Rop = 1), "CPU-visible");
    INVALID(BIT_BLT(r[1], FROM(MASK), TO(TABLE), .Rop = 1), "lookup table");
    INVALID(BIT_BLT(r[1], FROM(MASK), TO(TARGET), .Rop = 1), "8-bit channels");
    for (uint32_t pitch = PITCH - 4; pitch <= PITCH + 4; pitch += pitch < PITCH ? 6 : 2) {
        INVALID(BIT_BLT(r[1], FROM(LINEAR), TO(TARGET), .Rop = 1, .SrcPitch = pitch), "pitch");
    }
    INVALID(COPY_WITH(command.BitBlt.SrcRect.right = 0), "comes before");
    INVALID(COPY_WITH(command.BitBlt.SrcRect.left = -1), "reads outside");
    INVALID(COPY_WITH(rect.right = 0), "not well ordered");
    INVALID(COPY_WITH(rect.right = 5), "leaves DstRect");
    INVALID(COPY_WITH(rect.right = r[1].command.BitBlt.DstRect.right = SIDE + 1),
            "or the destination");
    INVALID(ALPHA_BLEND(r[1], .SrcRect = {0, 0, 33, 1}, .SrcAllocationIndex = SOURCE, TO(TARGET)),
            "leaves the source");
    INVALID(
        TRANSPARENT_BLT(r[1], .SrcRect = {0, 0, 33, 1}, .SrcAllocationIndex = SOURCE, TO(TARGET)),
        "leaves the source");
    INVALID(ALPHA_BLEND(r[1], .SrcAllocationIndex = SOURCE, TO(TARGET)), "reads outside");
    INVALID(ALPHA_BLEND(r[1], .SrcRect = SPOT, .SrcAllocationIndex = TARGET, TO(TARGET)),
            "overlap");
    bench_destroy(bench);
}

static void a_full_patch_list_ends_the_pass_and_resident_entries_are_patched(void)
{
    Bench *bench = bench_create(NULL);
    Miniport *miniport = &bench->rig->kernel->miniport;
    const AllocationInfo *info = &bench->surfaces[TARGET]->info;
    const AllocationListEntry entries[] = {
        {0}, {info, 0x123456000, SEGMENT_VIDEO, true}, {info, 0x7000, SEGMENT_NONE, true}};
    Record r[2];
    COLOR_FILL(r[0], TO(1), .Rop = 1);
    COLOR_FILL(r[1], TO(2), .Rop = 1);
    uint32_t offset = 0;
    for (uint32_t pass = 0; pass < 2; pass++) {
        uint8_t bytes[256];
        PatchLocation patch;
        DmaContents dma = {bytes, 0, sizeof bytes, &patch, 0, 1, entries, .allocation_count = 3};
        CHECK_EQUAL(miniport_render_km(miniport, (uint8_t *)r, sizeof r, &offset, &dma),
                    pass ? STATUS_SUCCESS : STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER);
        REQUIRE(dma.patch_count == 1 && patch.patch_offset + 8 <= dma.used_bytes);
        CHECK_EQUAL(offset, 96 / 8 << 16);
        CHECK_EQUAL(patch.allocation_index, 1 + pass);
        CHECK_EQUAL(patch.slot_id | patch.allocation_offset | patch.split_offset, 0);
        CHECK_EQUAL(load_le64(bytes + patch.patch_offset), pass ? 0 : 0x123456000);
    }
    bench_destroy(bench);
}

static void multipass_offset_counts_commands_and_sub_rectangles(void)
{
    Bench *bench = bench_create("driver.reuse_fragments=off");
    const AllocationListEntry entries[] = {{0}, allocation_entry(bench->surfaces[TARGET], true)};
    struct {
        uint32_t escape[6];
        DXGK_RENDERKM_COMMAND fill;
        Rect rects[7];
    } buffer = {
        {5, 24},
        .fill = {2, 80 + 7 * 16, .ColorFill = {{0, 0, 7, 1}, 1, 7, buffer.rects, .Rop = 1}}};
    for (int32_t i = 0; i < 7; i++) {
        buffer.rects[i] = rect_at(i, 0, 1, 1);
    }
    const uint32_t room = packet_bytes(OP_SET_SURFACE) + 3 * packet_bytes(OP_FILL);
    uint32_t offset = 0;
    for (uint32_t done = 3; done <= 9; done += 3) {
        uint8_t bytes[256];
        PatchLocation patch;
        DmaContents dma = {bytes, 0, room, &patch, 0, 1, entries, .allocation_count = 2};
        CHECK_EQUAL(miniport_render_km(&bench->rig->kernel->miniport, (uint8_t *)&buffer,
                                       sizeof buffer, &offset, &dma),
                    done < 7 ? STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER : STATUS_SUCCESS);
        CHECK_EQUAL(dma.used_bytes, done < 7 ? room : room - 2 * packet_bytes(OP_FILL));
        CHECK_EQUAL(offset, 3 << 16 | MIN(done, 6));
    }
    bench_destroy(bench);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(every_rop_value_has_its_meaning),
        TEST(blends_and_keys_read_their_fields),
        TEST(stretch_reads_its_mode_and_mirrors),
        TEST(text_reads_its_table_offset_and_colors),
        TEST(escape_is_stepped_over_and_no_rectangles_draw_nothing),
        TEST(caps_have_the_bit_positions_of_the_header),
        TEST(surface_types_decide_formats_and_visibility),
        TEST(only_linear_surfaces_use_the_pitch_of_the_command),
        TEST(malformed_commands_are_refused),
        TEST(broken_guarantees_are_refused),
        TEST(a_full_patch_list_ends_the_pass_and_resident_entries_are_patched),
        TEST(multipass_offset_counts_commands_and_sub_rectangles),
    };
    return RUN_TESTS(cases);
}
