/*
 * GDI hardware acceleration: the commands that DxgkDdiRenderKm takes, with Windows' opcodes and
 * its x64 layout. One table of that layout serves the writer, the reader and the disassembler.
 */
#ifndef DRIVER_DDI_GDI_H
#define DRIVER_DDI_GDI_H

#include "driver/ddi/status.h"
#include "sim/util/rect.h"

/* DXGK_RENDERKM_OPERATION */
typedef enum GdiOpcode {
    GDI_BITBLT = 1,
    GDI_COLORFILL = 2,
    GDI_ALPHABLEND = 3,
    GDI_STRETCHBLT = 4,
    GDI_ESCAPE = 5,
    GDI_TRANSPARENTBLT = 6,
    GDI_CLEARTYPEBLEND = 7,
} GdiOpcode;

/* D3DKMDT_GDISURFACETYPE. An allocation that is no GDI surface is treated as a texture. */
typedef enum GdiSurfaceType {
    GDI_SURFACE_NONE = 0,
    GDI_SURFACE_TEXTURE = 1,
    GDI_SURFACE_STAGING_CPUVISIBLE = 2,
    GDI_SURFACE_STAGING = 3,
    GDI_SURFACE_LOOKUPTABLE = 4,
    GDI_SURFACE_EXISTINGSYSMEM = 5,
    GDI_SURFACE_TEXTURE_CROSSADAPTER = 7,
} GdiSurfaceType;

/* The types that the processor sees, and that are addressed with the command's own pitch. */
static inline bool gdi_surface_is_linear(GdiSurfaceType type)
{
    return type == GDI_SURFACE_STAGING_CPUVISIBLE || type == GDI_SURFACE_EXISTINGSYSMEM;
}

enum {
    GDI_BLACKONWHITE = 1,
    GDI_WHITEONBLACK = 2,
    GDI_COLORONCOLOR = 3,

    GDI_HEADER_BYTES = 8,
    GDI_COMMAND_BYTES = 80, /* the header and the largest arguments */
    GDI_RECT_BYTES = 16,
    /* MultipassOffset counts 8-byte units in its high half, and sub-rectangles in its low. */
    GDI_COMMAND_ALIGNMENT_BYTES = 8,
    GDI_MAX_BUFFER_BYTES = GDI_COMMAND_ALIGNMENT_BYTES << 16,

    GDI_ALIGNMENT_SHIFT = 2,
    GDI_GAMMA_WIDTH = 512,
    GDI_GAMMA_ROWS = 16,
};

#define GDI_NO_GAMMA UINT32_MAX

/* DXGK_PRESENTATIONCAPS */
enum {
    CAPS_KERNEL_MODE_COMMAND_BUFFER = 1 << 2,
    CAPS_NO_OVERLAPPED_ALPHA_BLEND = 1 << 6,
    CAPS_NO_OVERLAPPED_STRETCH_BLT = 1 << 7,
    CAPS_ALIGNMENT_SHIFT_AT = 10,
    CAPS_MAX_WIDTH_SHIFT_AT = 14,
    CAPS_MAX_HEIGHT_SHIFT_AT = 17,
    CAPS_ALL_BLT_ROPS = 1 << 20,
    CAPS_MIRROR_STRETCH_BLT = 1 << 21,
    CAPS_MONO_STRETCH_BLT_MODES = 1 << 22,
    CAPS_NO_TEMP_SURFACE_FOR_CLEARTYPE = 1 << 27,
};

/* Any command, unpacked. A member that its opcode lacks is 0. */
typedef struct GdiCommand {
    uint32_t opcode, size_bytes;
    Rect source_rect, target_rect;
    uint32_t source_index, target_index; /* ClearTypeBlend's source is its alpha surface */
    uint32_t gamma_index, temporary_index;
    uint32_t source_pitch_bytes, target_pitch_bytes;
    uint32_t sub_rect_count;
    uint64_t sub_rects; /* a host address */
    uint32_t rop, rop3;
    uint32_t color, color2, gamma;
    Point alpha_offset;
    uint32_t constant_alpha, source_has_alpha, honor_alpha;
    uint32_t mode, mirror_x, mirror_y;
} GdiCommand;

typedef struct GdiCommandInfo {
    const char *name;
    uint32_t bytes; /* header and arguments */
    const struct GdiField *fields;
} GdiCommandInfo;

/* NULL for a number that is no opcode. */
const GdiCommandInfo *gdi_command_info(uint32_t opcode);

/* The opcode must be valid, and `bytes` must hold as many bytes as its GdiCommandInfo gives. */
void gdi_command_write(const GdiCommand *command, uint8_t *bytes);

/* Reads a command from untrusted bytes, and checks its opcode and its CommandSize. It does not
 * follow pSubRects. After a failure, only the opcode can be relied on. */
Status gdi_command_parse(const uint8_t *bytes, uint32_t left_bytes, GdiCommand *command,
                         Error *cause);

/* The arguments under Microsoft's names, but for the pointer, which differs from run to run. */
void gdi_command_disassemble(const GdiCommand *command, char *text, size_t text_bytes);

void gdi_rect_write(Rect rect, uint8_t *bytes);
Rect gdi_rect_read(const uint8_t *bytes);

/*
 * These convert between a ROP3 and the Rop and Rop3 fields of BitBlt or ColorFill. The second
 * returns false for an invalid Rop.
 */
void gdi_command_set_rop3(GdiCommand *command, uint8_t rop3);
bool gdi_command_rop3(const GdiCommand *command, uint8_t *rop3);

/* Whether source and target differ in scale or direction. */
bool gdi_command_stretches(const GdiCommand *command);

/* The offset from a target pixel to its source pixel, in a command that does not stretch. */
typedef struct GdiShift {
    int64_t x, y;
} GdiShift;

GdiShift gdi_command_shift(const GdiCommand *command);

/* Where a sub-rectangle's source starts, and which way the pixels move. */
Point gdi_source_origin(GdiShift shift, Rect sub_rect);
Point gdi_motion(GdiShift shift);

/* The target pixels whose source, at that shift, lies in a surface. */
Rect gdi_readable_rect(GdiShift shift, uint32_t width, uint32_t height);

#endif
