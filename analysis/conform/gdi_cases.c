/* RenderKm: each operation in one pass, in many, and on evicted surfaces; and its refusals. */
#include <string.h>

#include "analysis/conform/cases.h"
#include "analysis/conform/gdi_commands.h"

enum {
    SIDE = 60, /* so that a row has padding */
    ROUNDS = 24,
    GRID = 5, /* sub-rectangles across and down, at most */
    COMMANDS_IN_A_BUFFER = 3,
};

typedef enum Drawing {
    DRAWS_BITBLT,
    DRAWS_SCROLL,
    DRAWS_STAGING,
    DRAWS_COLORFILL,
    DRAWS_ALPHABLEND,
    DRAWS_STRETCHBLT,
    DRAWS_TRANSPARENTBLT,
    DRAWS_CLEARTYPE,
} Drawing;

typedef struct Easel {
    FsAllocationListEntry list[GDI_LIST_SIZE];
    Bitmap source, target, table;
    uint32_t pitch_bytes; /* of a source that is addressed with the command's own */
} Easel;

static FsAllocation make_surface(Trial *trial, PixelFormat format, Size size, uint32_t gdi_type)
{
    FsAllocationDesc desc = allocation_desc(format, size, 0);
    desc.gdi_type = gdi_type;
    return allocation_make(trial, desc);
}

static GdiOperation whole_copy(Size size)
{
    const Rect all = rect_at(0, 0, size.width, size.height);
    return (GdiOperation){GDI_BITBLT, .rop3 = 0xcc,    .from = all,
                          .to = all,  .clip_count = 1, .clip = {all}};
}

/* A lookup table can be filled only by a BitBlt from a CPU-visible surface. */
static FsAllocation make_table(Trial *trial, const Bitmap *table)
{
    const FsAllocationListEntry list[] = {
        [GDI_TARGET] = {make_surface(trial, FORMAT_A8, table->size, FS_GDISURFACE_LOOKUPTABLE),
                        true},
        [GDI_SOURCE] = {make_surface(trial, FORMAT_A8, table->size,
                                     FS_GDISURFACE_STAGING_CPUVISIBLE),
                        false},
    };
    const GdiOperation copy = whole_copy(table->size);
    GdiCommands commands = {0};
    FsAllocationInfo info;
    upload(trial, list[GDI_SOURCE].allocation, table);
    CALL(fs_kmt_get_allocation_info(list[GDI_SOURCE].allocation, &info));
    gdi_commands_add(&commands, &copy, info.pitch_bytes);
    trial_check(trial, FS_OK, gdi_commands_submit(trial, &commands, list, COUNT_OF(list)));
    return list[GDI_TARGET].allocation;
}

/* The rows are packed more tightly than the allocation's own pitch, which must not be used. */
static void write_staging(Trial *trial, Easel *easel)
{
    const FsAllocation staging =
        make_surface(trial, FORMAT_B8G8R8A8, easel->source.size, FS_GDISURFACE_STAGING_CPUVISIBLE);
    FsLocked locked;
    easel->list[GDI_SOURCE].allocation = staging;
    easel->pitch_bytes = low_dword(
        align_up(UINT64_C(4) * SIDE,
                 1U << FS_PRESENTATIONCAPS_ALIGNMENT_SHIFT(trial->adapter.presentation_caps)));
    CALL(fs_kmt_lock(staging, FS_KMT_LOCK_WRITE_ONLY, &locked));
    easel->pitch_bytes = MIN(easel->pitch_bytes, locked.pitch_bytes);
    for (uint32_t y = 0; y < SIDE; y++) {
        memcpy((uint8_t *)locked.bits + (size_t)y * easel->pitch_bytes,
               bitmap_at(&easel->source, 0, y), (size_t)4 * SIDE);
    }
    CALL(fs_kmt_unlock(staging));
}

static Easel easel_create(Trial *trial, Drawing drawing)
{
    const Size size = {SIDE, SIDE};
    if (!(trial->adapter.presentation_caps &
          FS_PRESENTATIONCAPS_SUPPORT_KERNEL_MODE_COMMAND_BUFFER)) {
        trial_skip(trial, "its caps lack SupportKernelModeCommandBuffer");
    }
    Easel easel = {.source = bitmap_noise(trial, FORMAT_B8G8R8A8, size)};
    easel.target = bitmap_pattern(trial, size, 0);
    easel.table = bitmap_noise(trial, FORMAT_A8, (Size){GDI_GAMMA_WIDTH, GDI_GAMMA_ROWS});
    /* TransparentBlt needs pixels that equal its key, with and without their alpha. */
    for (uint32_t i = 0; drawing == DRAWS_TRANSPARENTBLT && i < SIDE * SIDE; i++) {
        bitmap_pixels(&easel.source)[i] &= 0x80008080;
    }
    easel.list[GDI_TARGET] = (FsAllocationListEntry){
        make_surface(trial, FORMAT_B8G8R8A8, size, FS_GDISURFACE_TEXTURE), true};
    upload(trial, easel.list[GDI_TARGET].allocation, &easel.target);
    if (drawing == DRAWS_STAGING) {
        write_staging(trial, &easel);
    } else {
        easel.list[GDI_SOURCE].allocation =
            make_surface(trial, FORMAT_B8G8R8A8, size, FS_GDISURFACE_TEXTURE);
        upload(trial, easel.list[GDI_SOURCE].allocation, &easel.source);
    }
    if (drawing == DRAWS_CLEARTYPE) {
        easel.list[GDI_TABLE].allocation = make_table(trial, &easel.table);
    }
    return easel;
}

static uint32_t list_size(const Easel *easel)
{
    return easel->list[GDI_TABLE].allocation ? GDI_LIST_SIZE : GDI_TABLE;
}

/* Most cells of a grid over the target rectangle, in no order. */
static void choose_sub_rects(Trial *trial, GdiOperation *op)
{
    const int32_t across = (int32_t)MIN(1 + trial_below(trial, GRID), rect_width(op->to));
    const int32_t down = (int32_t)MIN(GRID, rect_height(op->to));
    const int32_t width = (int32_t)rect_width(op->to);
    const int32_t height = (int32_t)rect_height(op->to);
    for (int32_t cell = 0; cell < across * down; cell++) {
        const int32_t x = cell % across;
        const int32_t y = cell / across;
        if (cell == 0 || trial_below(trial, 5) > 0) {
            const uint32_t place = trial_below(trial, op->clip_count + 1);
            op->clip[op->clip_count++] = op->clip[place];
            op->clip[place] = rect_moved((Rect){x * width / across, y * height / down,
                                                (x + 1) * width / across, (y + 1) * height / down},
                                         op->to.left, op->to.top);
        }
    }
}

/* Bit 4*pattern + 2*source + target of a ROP3 is the result, so four bits say all without one. */
static uint8_t choose_rop3(Trial *trial, bool fills)
{
    static const uint8_t named[2][4] = {{0xcc, 0x66, 0x88, 0xee}, {0xf0, 0x5a, 0xa5, 0x55}};
    const uint32_t bits = trial_below(trial, 16);
    if (!(trial->adapter.presentation_caps & FS_PRESENTATIONCAPS_SUPPORT_ALL_BLT_ROPS) ||
        trial_below(trial, 2)) {
        return named[fills][bits % 4];
    }
    return (uint8_t)(fills ? (bits & 3) * 0x05 | (bits >> 2) * 0x50 : bits * 0x11);
}

static void choose_stretch(Trial *trial, GdiOperation *op)
{
    const uint32_t caps = trial->adapter.presentation_caps;
    const bool mirrors = caps & FS_PRESENTATIONCAPS_SUPPORT_MIRROR_STRETCH_BLT;
    op->mode = caps & FS_PRESENTATIONCAPS_SUPPORT_MONO_STRETCH_BLT_MODES ? 1 + trial_below(trial, 3)
                                                                         : FS_STRETCH_COLORONCOLOR;
    op->mirror_x = mirrors && trial_below(trial, 2);
    op->mirror_y = mirrors && trial_below(trial, 2);
}

/* A scroll moves by a few pixels, so that its sub-rectangles read one another's. */
static Rect choose_source(Trial *trial, Rect to, Drawing drawing)
{
    const bool may_stretch = drawing >= DRAWS_ALPHABLEND && drawing <= DRAWS_TRANSPARENTBLT;
    if (may_stretch && trial_below(trial, 3) > 0) {
        return random_rect(trial, (Size){SIDE, SIDE});
    }
    const uint32_t reach = drawing == DRAWS_SCROLL ? 4 : SIDE;
    const int32_t dx = (int32_t)trial_below(trial, 2 * reach + 1) - (int32_t)reach;
    const int32_t dy = (int32_t)trial_below(trial, 2 * reach + 1) - (int32_t)reach;
    return rect_moved(to, MIN(MAX(dx, -to.left), SIDE - to.right),
                      MIN(MAX(dy, -to.top), SIDE - to.bottom));
}

static GdiOperation choose_operation(Trial *trial, Drawing drawing)
{
    static const GdiOpcode opcodes[] = {GDI_BITBLT,         GDI_BITBLT,        GDI_BITBLT,
                                        GDI_COLORFILL,      GDI_ALPHABLEND,    GDI_STRETCHBLT,
                                        GDI_TRANSPARENTBLT, GDI_CLEARTYPEBLEND};
    GdiOperation op = {opcodes[drawing], .within_target = drawing == DRAWS_SCROLL};
    op.to = random_rect(trial, (Size){SIDE, SIDE});
    op.from = choose_source(trial, op.to, drawing);
    op.rop3 = drawing == DRAWS_SCROLL ? 0xcc : choose_rop3(trial, drawing == DRAWS_COLORFILL);
    op.alpha = trial_below(trial, 3) ? (uint8_t)trial_random(trial) : UINT8_MAX;
    op.uses_alpha = trial_below(trial, 2);
    op.color = trial_random(trial);
    op.color2 = trial_random(trial);
    op.gamma = trial_below(trial, 2) ? trial_below(trial, GDI_GAMMA_ROWS) : FS_INVALID_GAMMA_INDEX;
    if (drawing == DRAWS_TRANSPARENTBLT) {
        op.color &= op.uses_alpha ? 0x80008080 : 0x00008080;
    } else if (drawing == DRAWS_STRETCHBLT) {
        choose_stretch(trial, &op);
    }
    choose_sub_rects(trial, &op);
    return op;
}

static void add_drawing(Trial *trial, const Easel *easel, const GdiOperation *op,
                        GdiCommands *commands)
{
    const Bitmap source =
        bitmap_convert(trial, op->within_target ? &easel->target : &easel->source, FORMAT_B8G8R8A8);
    gdi_model_draw(&(GdiModel){SIDE, bitmap_pixels(&source), bitmap_pixels(&easel->target),
                               easel->table.bytes},
                   op);
    gdi_commands_add(commands, op, easel->pitch_bytes);
}

/* Single commands come first, so that a failure names as few as it can. */
static void draw_rounds(Trial *trial, const Case *self)
{
    const Drawing drawing = self->arguments[0];
    const bool evicts = self->arguments[1];
    const Easel easel = easel_create(trial, drawing);
    for (uint32_t round = 0; round < ROUNDS; round += evicts ? 3 : 1) {
        GdiCommands commands = {0};
        for (uint32_t i = 0; i < (round < ROUNDS / 2 ? 1 : COMMANDS_IN_A_BUFFER); i++) {
            const GdiOperation op = choose_operation(trial, drawing);
            add_drawing(trial, &easel, &op, &commands);
        }
        if (evicts) {
            evict_everything(trial);
        }
        trial_check(trial, FS_OK,
                    gdi_commands_submit(trial, &commands, easel.list, list_size(&easel)));
        expect_allocation(trial, easel.list[GDI_TARGET].allocation, &easel.target);
    }
}

/* A miniport may cache what it has translated, and must then tell such buffers apart. */
static void repeat_commands(Trial *trial, const Case *self)
{
    const Easel easel = easel_create(trial, DRAWS_COLORFILL);
    GdiOperation op = choose_operation(trial, DRAWS_COLORFILL);
    (void)self;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        GdiCommands commands = {0};
        op.rop3 = round % 2 ? 0x5a : 0xf0;
        op.color = round % 3 ? op.color : trial_random(trial);
        add_drawing(trial, &easel, &op, &commands);
        trial_check(trial, FS_OK,
                    gdi_commands_submit(trial, &commands, easel.list, list_size(&easel)));
    }
    expect_allocation(trial, easel.list[GDI_TARGET].allocation, &easel.target);
}

typedef enum Flaw {
    FLAW_OPCODE,
    FLAW_SIZE,
    FLAW_INDEX,
    FLAW_SUB_RECT,
    FLAW_SOURCE_RECT,
    FLAW_READ_ONLY,
} Flaw;

static const struct {
    const char *name, *words;
    FsResult result;
} flaws[] = {
    {"opcode", "an OpCode of 99", FS_STATUS_ILLEGAL_INSTRUCTION},
    {"size", "a CommandSize past the buffer's end", FS_STATUS_INVALID_USER_BUFFER},
    {"index", "a source that is not in the allocation list", FS_STATUS_INVALID_HANDLE},
    {"sub-rectangle", "a sub-rectangle outside the destination", FS_STATUS_INVALID_PARAMETER},
    {"source", "a SrcRect outside the source", FS_STATUS_INVALID_PARAMETER},
    {"read-only", "a destination that is not listed for writing", FS_STATUS_INVALID_PARAMETER},
};

static void refuse_flaw(Trial *trial, const Case *self)
{
    const Flaw flaw = self->arguments[0];
    const Easel easel = easel_create(trial, DRAWS_BITBLT);
    GdiOperation op = whole_copy(easel.target.size);
    GdiCommands commands = {0};
    gdi_commands_add(&commands, &op, 0);
    op.to = op.clip[0] = rect_moved(op.to, 0, flaw == FLAW_SUB_RECT ? 8 : 0);
    op.from = rect_moved(op.from, 0, flaw == FLAW_SOURCE_RECT ? 8 : 0);
    FsRenderKmCommand *bad = gdi_commands_add(&commands, &op, 0);
    bad->op_code = flaw == FLAW_OPCODE ? 99 : bad->op_code;
    bad->command_size += flaw == FLAW_SIZE ? 64 : 0;
    bad->command.bit_blt.src_allocation_index = flaw == FLAW_INDEX       ? 200
                                                : flaw == FLAW_READ_ONLY ? GDI_TARGET
                                                                         : GDI_SOURCE;
    bad->command.bit_blt.dst_allocation_index = flaw == FLAW_READ_ONLY ? GDI_SOURCE : GDI_TARGET;
    snprintf(commands.text, sizeof commands.text, "a good BitBlt, and then one with %s",
             flaws[flaw].words);
    trial_check(trial, flaws[flaw].result,
                gdi_commands_submit(trial, &commands, easel.list, list_size(&easel)));
    expect_allocation(trial, easel.list[GDI_TARGET].allocation, &easel.target);
}

/* A miniport that keeps packets in memory of its own must not reuse it while they wait to run. */
static void queue_behind_long_work(Trial *trial, const Case *self)
{
    enum {
        TARGET_SIDE = 64,
        BUFFERS = 24,
        FILLS = 16,
        ROWS = 32
    };
    const Bitmap expected = bitmap_create(trial, FORMAT_B8G8R8A8, (Size){TARGET_SIDE, TARGET_SIDE});
    const FsAllocationListEntry list[] = {
        [GDI_TARGET] = {allocation_make(trial, allocation_desc(expected.format, expected.size, 0)),
                        true}};
    (void)self;
    CALL(fs_kmt_draw_work(trial->device, 0, 200000000, 0));
    CALL(fs_kmt_flush(trial->device));
    for (uint32_t buffer = 0; buffer < BUFFERS; buffer++) {
        GdiCommands commands = {0};
        GdiOperation op = {GDI_COLORFILL, .rop3 = 0x5a, .to = {0, 0, TARGET_SIDE, TARGET_SIDE},
                           .clip_count = ROWS};
        for (uint32_t fill = 0; fill < FILLS; fill++) {
            /* Each list of rectangles comes twice, so that a cache finds it worth keeping. */
            for (int32_t row = 0; fill % 2 == 0 && row < ROWS; row++) {
                op.clip[row] = rect_at(0, row, 1 + trial_below(trial, TARGET_SIDE), 1);
            }
            op.color = trial_random(trial);
            gdi_model_draw(&(GdiModel){TARGET_SIDE, .target = bitmap_pixels(&expected)}, &op);
            gdi_commands_add(&commands, &op, 0);
        }
        trial_check(trial, FS_OK, gdi_commands_submit(trial, &commands, list, COUNT_OF(list)));
    }
    trial_note_call(trial, "DxgkDdiRenderKm for %d buffers, before the first has run", BUFFERS);
    expect_allocation(trial, list[GDI_TARGET].allocation, &expected);
}

void add_gdi_cases(CaseList *list)
{
    static const char *const names[] = {"bitblt",     "scroll",     "staging",        "colorfill",
                                        "alphablend", "stretchblt", "transparentblt", "cleartype"};
    for (Drawing drawing = 0; drawing < COUNT_OF(names); drawing++) {
        case_add(list,
                 (Case){.meaning = "Random commands give the pixels of GDI's formulas",
                        draw_rounds,
                        .arguments = {drawing}},
                 "gdi/%s/plain", names[drawing]);
        case_add(list,
                 (Case){.meaning = "The same, through DMA buffers of 256 bytes",
                        draw_rounds,
                        "driver.dma_buffer_bytes=256",
                        .arguments = {drawing}},
                 "gdi/%s/multipass", names[drawing]);
        case_add(list,
                 (Case){.meaning = "The same, on surfaces that have been evicted",
                        draw_rounds,
                        "memory.video_mib=2",
                        .arguments = {drawing, true}},
                 "gdi/%s/paging", names[drawing]);
    }
    case_add(list,
             (Case){.meaning = "Commands that nearly repeat are each drawn as they are",
                    repeat_commands},
             "gdi/repeated");
    case_add(list,
             (Case){.meaning = "Buffers that wait behind long work stay as they were written",
                    queue_behind_long_work},
             "gdi/backlog");
    for (Flaw flaw = 0; flaw < COUNT_OF(flaws); flaw++) {
        case_add(list,
                 (Case){.meaning = "A bad command gets its status, and nothing is drawn",
                        refuse_flaw,
                        .arguments = {flaw}},
                 "gdi/refusal/%s", flaws[flaw].name);
    }
}
