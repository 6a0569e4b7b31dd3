#include "driver/ddi/gdi.h"

#include <stdio.h>
#include <string.h>

#include "sim/util/endian.h"
#include "sim/util/rop3.h"
#include "sim/util/text_append.h"

typedef enum FieldType {
    RECT,
    POINTER,
    UINT,
    INT,
    HEX
} FieldType;

typedef struct GdiField {
    const char *name; /* NULL ends a list */
    size_t member_offset;
    FieldType type;
    uint32_t byte; /* the offset, in the arguments, of the dword that holds the field */
    uint32_t shift, bits;
} GdiField;

/* clang-format off */
#define BITS(name, member, type, byte, shift, bits) \
    {#name, offsetof(GdiCommand, member), type, byte, shift, bits}
#define WHOLE(name, member, type, byte) BITS(name, member, type, byte, 0, 32)
#define BOTH_RECTS WHOLE(SrcRect, source_rect, RECT, 0), WHOLE(DstRect, target_rect, RECT, 16)
#define SOURCE_AT(byte) WHOLE(SrcAllocationIndex, source_index, UINT, byte)
#define TARGET_AT(byte) WHOLE(DstAllocationIndex, target_index, UINT, byte)
#define SUB_RECTS_AT(count_byte, pointer_byte) \
    WHOLE(NumSubRects, sub_rect_count, UINT, count_byte), \
    WHOLE(pSubRects, sub_rects, POINTER, pointer_byte)
#define ROPS_AT(byte) BITS(Rop, rop, UINT, byte, 0, 16), BITS(Rop3, rop3, HEX, byte, 16, 16)
#define SOURCE_PITCH WHOLE(SrcPitch, source_pitch_bytes, UINT, 60)

static const GdiField bit_blt[] = {
    BOTH_RECTS, SOURCE_AT(32), TARGET_AT(36), SUB_RECTS_AT(40, 48), ROPS_AT(56), SOURCE_PITCH,
    WHOLE(DstPitch, target_pitch_bytes, UINT, 64),
    {0},
};
static const GdiField color_fill[] = {
    WHOLE(DstRect, target_rect, RECT, 0), TARGET_AT(16), SUB_RECTS_AT(20, 24),
    WHOLE(Color, color, HEX, 32), ROPS_AT(36),
    {0},
};
static const GdiField alpha_blend[] = {
    BOTH_RECTS, SOURCE_AT(32), TARGET_AT(36), SUB_RECTS_AT(40, 48),
    BITS(SourceConstantAlpha, constant_alpha, UINT, 56, 0, 8),
    BITS(SourceHasAlpha, source_has_alpha, UINT, 56, 8, 8), SOURCE_PITCH,
    {0},
};
static const GdiField stretch_blt[] = {
    BOTH_RECTS, TARGET_AT(32), SOURCE_AT(36), SUB_RECTS_AT(40, 48),
    BITS(Mode, mode, UINT, 56, 0, 16), BITS(MirrorX, mirror_x, UINT, 56, 16, 1),
    BITS(MirrorY, mirror_y, UINT, 56, 17, 1), SOURCE_PITCH,
    {0},
};
static const GdiField escape[] = {{0}};
static const GdiField transparent_blt[] = {
    BOTH_RECTS, SOURCE_AT(32), TARGET_AT(36), WHOLE(Color, color, HEX, 40), SUB_RECTS_AT(44, 48),
    BITS(HonorAlpha, honor_alpha, UINT, 56, 0, 1), SOURCE_PITCH,
    {0},
};
static const GdiField cleartype_blend[] = {
    WHOLE(DstRect, target_rect, RECT, 0),
    WHOLE(TmpSurfAllocationIndex, temporary_index, UINT, 16),
    WHOLE(GammaSurfAllocationIndex, gamma_index, UINT, 20),
    WHOLE(AlphaSurfAllocationIndex, source_index, UINT, 24), TARGET_AT(28),
    WHOLE(DstToAlphaOffsetX, alpha_offset.x, INT, 32),
    WHOLE(DstToAlphaOffsetY, alpha_offset.y, INT, 36),
    WHOLE(Color, color, HEX, 40), WHOLE(Gamma, gamma, HEX, 44), SUB_RECTS_AT(48, 56),
    WHOLE(AlphaSurfPitch, source_pitch_bytes, UINT, 64), WHOLE(Color2, color2, HEX, 68),
    {0},
};
/* clang-format on */

const GdiCommandInfo *gdi_command_info(uint32_t opcode)
{
    static const GdiCommandInfo commands[] = {
        [GDI_BITBLT] = {"BitBlt", GDI_HEADER_BYTES + 72, bit_blt},
        [GDI_COLORFILL] = {"ColorFill", GDI_HEADER_BYTES + 40, color_fill},
        [GDI_ALPHABLEND] = {"AlphaBlend", GDI_HEADER_BYTES + 64, alpha_blend},
        [GDI_STRETCHBLT] = {"StretchBlt", GDI_HEADER_BYTES + 64, stretch_blt},
        [GDI_ESCAPE] = {"Escape", GDI_HEADER_BYTES, escape},
        [GDI_TRANSPARENTBLT] = {"TransparentBlt", GDI_HEADER_BYTES + 64, transparent_blt},
        [GDI_CLEARTYPEBLEND] = {"ClearTypeBlend", GDI_HEADER_BYTES + 72, cleartype_blend},
    };
    return opcode < COUNT_OF(commands) && commands[opcode].name ? &commands[opcode] : NULL;
}

void gdi_rect_write(Rect rect, uint8_t *bytes)
{
    store_le32(bytes, (uint32_t)rect.left);
    store_le32(bytes + 4, (uint32_t)rect.top);
    store_le32(bytes + 8, (uint32_t)rect.right);
    store_le32(bytes + 12, (uint32_t)rect.bottom);
}

Rect gdi_rect_read(const uint8_t *bytes)
{
    return (Rect){(int32_t)load_le32(bytes), (int32_t)load_le32(bytes + 4),
                  (int32_t)load_le32(bytes + 8), (int32_t)load_le32(bytes + 12)};
}

static uint32_t mask_of(const GdiField *field)
{
    return UINT32_MAX >> (32 - field->bits);
}

void gdi_command_write(const GdiCommand *command, uint8_t *bytes)
{
    const GdiCommandInfo *info = gdi_command_info(command->opcode);
    memset(bytes, 0, info->bytes);
    store_le32(bytes, command->opcode);
    store_le32(bytes + 4, command->size_bytes);
    for (const GdiField *field = info->fields; field->name; field++) {
        const void *member = (const char *)command + field->member_offset;
        uint8_t *at = bytes + GDI_HEADER_BYTES + field->byte;
        if (field->type == RECT) {
            gdi_rect_write(*(const Rect *)member, at);
        } else if (field->type == POINTER) {
            store_le64(at, *(const uint64_t *)member);
        } else {
            store_le32(at, load_le32(at) | (*(const uint32_t *)member & mask_of(field))
                                               << field->shift);
        }
    }
}

static GdiCommand read_command(const uint8_t *bytes)
{
    GdiCommand command = {.opcode = load_le32(bytes), .size_bytes = load_le32(bytes + 4)};
    for (const GdiField *field = gdi_command_info(command.opcode)->fields; field->name; field++) {
        void *member = (char *)&command + field->member_offset;
        const uint8_t *at = bytes + GDI_HEADER_BYTES + field->byte;
        if (field->type == RECT) {
            *(Rect *)member = gdi_rect_read(at);
        } else if (field->type == POINTER) {
            *(uint64_t *)member = load_le64(at);
        } else {
            *(uint32_t *)member = load_le32(at) >> field->shift & mask_of(field);
        }
    }
    return command;
}

static bool size_is_right(const uint8_t *bytes, uint32_t left_bytes, GdiCommand *command,
                          Error *cause)
{
    const uint32_t fixed_bytes = gdi_command_info(command->opcode)->bytes;
    const uint32_t size_bytes = load_le32(bytes + 4);
    if (size_bytes < fixed_bytes || size_bytes > left_bytes ||
        size_bytes % GDI_COMMAND_ALIGNMENT_BYTES != 0) {
        return FAIL(
            cause,
            "CommandSize %u must be a multiple of 8, at least %u, and within the %u bytes left",
            size_bytes, fixed_bytes, left_bytes);
    }
    *command = read_command(bytes);
    const uint64_t list_bytes = (uint64_t)command->sub_rect_count * GDI_RECT_BYTES;
    return command->opcode == GDI_ESCAPE ||
           (size_bytes >= fixed_bytes + list_bytes &&
            size_bytes <= GDI_COMMAND_BYTES + list_bytes) ||
           FAIL(cause, "CommandSize %u does not suit %u sub-rectangles", size_bytes,
                command->sub_rect_count);
}

Status gdi_command_parse(const uint8_t *bytes, uint32_t left_bytes, GdiCommand *command,
                         Error *cause)
{
    const bool has_header =
        left_bytes >= GDI_HEADER_BYTES || FAIL(cause, "the buffer ends inside its header");
    *command = (GdiCommand){.opcode = has_header ? load_le32(bytes) : 0};
    if (has_header && !gdi_command_info(command->opcode)) {
        (void)FAIL(cause, "there is no opcode %u", command->opcode);
        return STATUS_ILLEGAL_INSTRUCTION;
    }
    return has_header && size_is_right(bytes, left_bytes, command, cause)
               ? STATUS_SUCCESS
               : STATUS_INVALID_USER_BUFFER;
}

void gdi_command_disassemble(const GdiCommand *command, char *text, size_t text_bytes)
{
    const GdiCommandInfo *info = gdi_command_info(command->opcode);
    snprintf(text, text_bytes, "%s OpCode=%u CommandSize=%u", info->name, command->opcode,
             command->size_bytes);
    for (const GdiField *field = info->fields; field->name; field++) {
        const void *member = (const char *)command + field->member_offset;
        if (field->type == RECT) {
            text_append(text, text_bytes, " %s=" RECT_FORMAT, field->name,
                        RECT_VALUES(*(const Rect *)member));
        } else if (field->type == INT) {
            text_append(text, text_bytes, " %s=%d", field->name, *(const int32_t *)member);
        } else if (field->type != POINTER) {
            text_append(text, text_bytes, field->type == HEX ? " %s=0x%x" : " %s=%u", field->name,
                        *(const uint32_t *)member);
        }
    }
}

/* DXGK_GDIROP_BITBLT and DXGK_GDIROP_COLORFILL count from 1. The value after these means Rop3. */
static uint32_t named_rops(uint32_t opcode, const uint8_t **codes)
{
    static const uint8_t with_source[] = {
        ROP3_SOURCE,
        ROP3_SOURCE ^ ROP3_TARGET,
        ROP3_SOURCE & ROP3_TARGET,
        ROP3_SOURCE | ROP3_TARGET,
    };
    static const uint8_t with_color[] = {
        ROP3_PATTERN,       ROP3_PATTERN ^ ROP3_TARGET, ROP3_PATTERN ^ ROP3_TARGET ^ 0xff,
        ROP3_TARGET ^ 0xff, ROP3_PATTERN & ROP3_TARGET, ROP3_PATTERN | ROP3_TARGET,
    };
    *codes = opcode == GDI_BITBLT ? with_source : with_color;
    return opcode == GDI_BITBLT ? sizeof with_source : sizeof with_color;
}

void gdi_command_set_rop3(GdiCommand *command, uint8_t rop3)
{
    const uint8_t *codes = NULL;
    const uint32_t count = named_rops(command->opcode, &codes);
    const uint8_t *named = memchr(codes, rop3, count);
    command->rop = 1 + (named ? (uint32_t)(named - codes) : count);
    command->rop3 = named ? 0 : rop3;
}

bool gdi_command_rop3(const GdiCommand *command, uint8_t *rop3)
{
    const uint8_t *codes = NULL;
    const uint32_t count = named_rops(command->opcode, &codes);
    const uint32_t index = command->rop - 1;
    *rop3 = index < count ? codes[index] : (uint8_t)command->rop3;
    return index < count || (index == count && command->rop3 <= UINT8_MAX);
}

bool gdi_command_stretches(const GdiCommand *command)
{
    const bool may = command->opcode == GDI_STRETCHBLT || command->opcode == GDI_ALPHABLEND ||
                     command->opcode == GDI_TRANSPARENTBLT;
    return may && (command->mirror_x || command->mirror_y ||
                   !rects_match_in_size(command->source_rect, command->target_rect));
}

GdiShift gdi_command_shift(const GdiCommand *command)
{
    if (command->opcode == GDI_CLEARTYPEBLEND) {
        return (GdiShift){command->alpha_offset.x, command->alpha_offset.y};
    }
    return (GdiShift){(int64_t)command->source_rect.left - command->target_rect.left,
                      (int64_t)command->source_rect.top - command->target_rect.top};
}

static int32_t saturate(int64_t value)
{
    return (int32_t)MIN(MAX(value, INT32_MIN), INT32_MAX);
}

Point gdi_source_origin(GdiShift shift, Rect sub_rect)
{
    return (Point){saturate(sub_rect.left + shift.x), saturate(sub_rect.top + shift.y)};
}

Point gdi_motion(GdiShift shift)
{
    return (Point){saturate(-shift.x), saturate(-shift.y)};
}

Rect gdi_readable_rect(GdiShift shift, uint32_t width, uint32_t height)
{
    return (Rect){saturate(-shift.x), saturate(-shift.y), saturate(width - shift.x),
                  saturate(height - shift.y)};
}
