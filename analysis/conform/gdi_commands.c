#include "analysis/conform/gdi_commands.h"

#include <string.h>

#include "sim/util/text.h"

/* The named code for a ROP3, counted from 1, or the one after them all, which means Rop3. */
static uint16_t rop_of(const uint8_t *named, size_t count, uint8_t rop3)
{
    const uint8_t *found = memchr(named, rop3, count);
    return (uint16_t)(1 + (found ? (size_t)(found - named) : count));
}

static void write_raster_operation(FsRenderKmCommand *out, const GdiOperation *op,
                                   FsGdiArgBitBlt shared)
{
    static const uint8_t with_source[] = {0xcc, 0x66, 0x88, 0xee};
    static const uint8_t with_color[] = {0xf0, 0x5a, 0xa5, 0x55, 0xa0, 0xfa};
    if (op->opcode == GDI_BITBLT) {
        shared.rop = rop_of(with_source, sizeof with_source, op->rop3);
        shared.rop3 = shared.rop == FS_GDIROP_ROP3 ? op->rop3 : 0;
        out->command.bit_blt = shared;
        return;
    }
    const uint16_t rop = rop_of(with_color, sizeof with_color, op->rop3);
    out->command.color_fill = (FsGdiArgColorFill){shared.dst_rect,
                                                  GDI_TARGET,
                                                  op->clip_count,
                                                  {shared.sub_rects},
                                                  op->color,
                                                  rop,
                                                  rop == FS_GDIROPCF_ROP3 ? op->rop3 : 0};
}

/* BitBlt's arguments have all that the others share. */
static void write_arguments(FsRenderKmCommand *out, const GdiOperation *op, FsGdiArgBitBlt blt)
{
    const uint32_t mirrors =
        (op->mirror_x ? FS_STRETCH_MIRROR_X : 0U) | (op->mirror_y ? FS_STRETCH_MIRROR_Y : 0U);
    if (op->opcode == GDI_ALPHABLEND) {
        out->command.alpha_blend = (FsGdiArgAlphaBlend){
            blt.src_rect,    blt.dst_rect, GDI_SOURCE,     GDI_TARGET,   op->clip_count,
            {blt.sub_rects}, op->alpha,    op->uses_alpha, blt.src_pitch};
    } else if (op->opcode == GDI_STRETCHBLT) {
        out->command.stretch_blt = (FsGdiArgStretchBlt){
            blt.src_rect,   blt.dst_rect,    GDI_TARGET,         GDI_SOURCE,
            op->clip_count, {blt.sub_rects}, op->mode | mirrors, blt.src_pitch};
    } else if (op->opcode == GDI_TRANSPARENTBLT) {
        out->command.transparent_blt = (FsGdiArgTransparentBlt){
            blt.src_rect,   blt.dst_rect,    GDI_SOURCE,     GDI_TARGET,   op->color,
            op->clip_count, {blt.sub_rects}, op->uses_alpha, blt.src_pitch};
    } else if (op->opcode == GDI_CLEARTYPEBLEND) {
        out->command.clear_type_blend =
            (FsGdiArgClearTypeBlend){blt.dst_rect,
                                     0,
                                     op->gamma == FS_INVALID_GAMMA_INDEX ? 0 : GDI_TABLE,
                                     GDI_SOURCE,
                                     GDI_TARGET,
                                     op->from.left - op->to.left,
                                     op->from.top - op->to.top,
                                     op->color,
                                     op->gamma,
                                     op->clip_count,
                                     {blt.sub_rects},
                                     blt.src_pitch,
                                     op->color2};
    } else {
        write_raster_operation(out, op, blt);
    }
}

static void describe(GdiCommands *commands, const FsRenderKmCommand *command)
{
    GdiCommand parsed;
    Error unused;
    char line[400] = "";
    if (gdi_command_parse((const uint8_t *)command, command->command_size, &parsed, &unused) ==
        STATUS_SUCCESS) {
        gdi_command_disassemble(&parsed, line, sizeof line);
    }
    text_append(commands->text, sizeof commands->text, "%s%s", *commands->text ? "; " : "", line);
}

FsRenderKmCommand *gdi_commands_add(GdiCommands *commands, const GdiOperation *op,
                                    uint32_t pitch_bytes)
{
    FsRenderKmCommand *out = (void *)(commands->bytes + commands->byte_count);
    FsRect *sub_rects = (void *)(out + 1);
    for (uint32_t i = 0; i < op->clip_count; i++) {
        sub_rects[i] = public_rect(op->clip[i]);
    }
    out->op_code = op->opcode;
    out->command_size = (uint32_t)(sizeof *out + op->clip_count * sizeof *sub_rects);
    write_arguments(out, op,
                    (FsGdiArgBitBlt){public_rect(op->from),
                                     public_rect(op->to),
                                     op->within_target ? GDI_TARGET : GDI_SOURCE,
                                     GDI_TARGET,
                                     op->clip_count,
                                     {sub_rects},
                                     .src_pitch = pitch_bytes});
    commands->byte_count += out->command_size;
    describe(commands, out);
    return out;
}

FsResult gdi_commands_submit(Trial *trial, const GdiCommands *commands,
                             const FsAllocationListEntry *list, uint32_t list_size)
{
    trial_note_call(trial, "DxgkDdiRenderKm with %s", commands->text);
    return fs_kmt_render_km(
        trial->device, &(FsCommandBuffer){commands->bytes, commands->byte_count, list, list_size});
}
