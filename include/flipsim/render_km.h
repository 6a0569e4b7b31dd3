/*
 * GDI hardware acceleration: the commands that the Canonical Display Driver gives DxgkDdiRenderKm,
 * in Windows' x64 layout, and the calls that run a buffer of them.
 *
 * A command's sub-rectangles are the only pixels that it writes. They lie inside the command, after
 * its arguments. Either point `sub_rects` at them, as Windows does, or set `sub_rects_offset` to
 * their distance from the start of the buffer, so that the buffer can be copied or saved.
 */
#ifndef FLIPSIM_RENDER_KM_H
#define FLIPSIM_RENDER_KM_H

#include "flipsim/kmt.h"
#include "flipsim/machine.h"

/* DXGK_PRESENTATIONCAPS: the bits that the miniport sets, and its three wider fields. */
enum {
    FS_PRESENTATIONCAPS_SUPPORT_KERNEL_MODE_COMMAND_BUFFER = 1 << 2,
    FS_PRESENTATIONCAPS_NO_SAME_BITMAP_OVERLAPPED_ALPHA_BLEND = 1 << 6,
    FS_PRESENTATIONCAPS_NO_SAME_BITMAP_OVERLAPPED_STRETCH_BLT = 1 << 7,
    FS_PRESENTATIONCAPS_SUPPORT_ALL_BLT_ROPS = 1 << 20,
    FS_PRESENTATIONCAPS_SUPPORT_MIRROR_STRETCH_BLT = 1 << 21,
    FS_PRESENTATIONCAPS_SUPPORT_MONO_STRETCH_BLT_MODES = 1 << 22,
    FS_PRESENTATIONCAPS_NO_TEMP_SURFACE_FOR_CLEAR_TYPE_BLEND = 1 << 27,
};

#define FS_PRESENTATIONCAPS_ALIGNMENT_SHIFT(caps) ((caps) >> 10 & 0xF)
#define FS_PRESENTATIONCAPS_MAX_TEXTURE_WIDTH_SHIFT(caps) ((caps) >> 14 & 0x7)
#define FS_PRESENTATIONCAPS_MAX_TEXTURE_HEIGHT_SHIFT(caps) ((caps) >> 17 & 0x7)

/* DXGK_RENDERKM_OPERATION */
enum {
    FS_GDIOP_BITBLT = 1,
    FS_GDIOP_COLORFILL,
    FS_GDIOP_ALPHABLEND,
    FS_GDIOP_STRETCHBLT,
    FS_GDIOP_ESCAPE,
    FS_GDIOP_TRANSPARENTBLT,
    FS_GDIOP_CLEARTYPEBLEND,
};

/* DXGK_GDIROP_BITBLT */
enum {
    FS_GDIROP_SRCCOPY = 1,
    FS_GDIROP_SRCINVERT,
    FS_GDIROP_SRCAND,
    FS_GDIROP_SRCOR,
    FS_GDIROP_ROP3,
};

/* DXGK_GDIARG_BITBLT. A pitch is in bytes, and is read only for a CPU-visible GDI surface. */
typedef struct FsGdiArgBitBlt {
    FsRect src_rect, dst_rect;
    uint32_t src_allocation_index, dst_allocation_index;
    uint32_t num_sub_rects;
    union {
        const FsRect *sub_rects;
        uint64_t sub_rects_offset;
    };
    uint16_t rop, rop3;
    uint32_t src_pitch, dst_pitch;
} FsGdiArgBitBlt;

/* DXGK_GDIROP_COLORFILL */
enum {
    FS_GDIROPCF_PATCOPY = 1,
    FS_GDIROPCF_PATINVERT,
    FS_GDIROPCF_PDXN,
    FS_GDIROPCF_DSTINVERT,
    FS_GDIROPCF_PATAND,
    FS_GDIROPCF_PATOR,
    FS_GDIROPCF_ROP3,
};

/* DXGK_GDIARG_COLORFILL. Colours are 0xAARRGGBB. */
typedef struct FsGdiArgColorFill {
    FsRect dst_rect;
    uint32_t dst_allocation_index;
    uint32_t num_sub_rects;
    union {
        const FsRect *sub_rects;
        uint64_t sub_rects_offset;
    };
    uint32_t color;
    uint16_t rop, rop3;
} FsGdiArgColorFill;

/* DXGK_GDIARG_ALPHABLEND */
typedef struct FsGdiArgAlphaBlend {
    FsRect src_rect, dst_rect;
    uint32_t src_allocation_index, dst_allocation_index;
    uint32_t num_sub_rects;
    union {
        const FsRect *sub_rects;
        uint64_t sub_rects_offset;
    };
    uint8_t source_constant_alpha, source_has_alpha;
    uint32_t src_pitch;
} FsGdiArgAlphaBlend;

/* The flags of a StretchBlt: one of the three modes, and the mirrors. */
enum {
    FS_STRETCH_BLACKONWHITE = 1,
    FS_STRETCH_WHITEONBLACK = 2,
    FS_STRETCH_COLORONCOLOR = 3,
    FS_STRETCH_MIRROR_X = 1 << 16,
    FS_STRETCH_MIRROR_Y = 1 << 17,
};

/* DXGK_GDIARG_STRETCHBLT. Unlike the others, it has the destination's index first. */
typedef struct FsGdiArgStretchBlt {
    FsRect src_rect, dst_rect;
    uint32_t dst_allocation_index, src_allocation_index;
    uint32_t num_sub_rects;
    union {
        const FsRect *sub_rects;
        uint64_t sub_rects_offset;
    };
    uint32_t flags;
    uint32_t src_pitch;
} FsGdiArgStretchBlt;

/* D3DKM_TRANSPARENTBLTFLAGS */
enum {
    FS_TRANSPARENTBLT_HONOR_ALPHA = 0x1
};

/* DXGK_GDIARG_TRANSPARENTBLT */
typedef struct FsGdiArgTransparentBlt {
    FsRect src_rect, dst_rect;
    uint32_t src_allocation_index, dst_allocation_index;
    uint32_t color;
    uint32_t num_sub_rects;
    union {
        const FsRect *sub_rects;
        uint64_t sub_rects_offset;
    };
    uint32_t flags;
    uint32_t src_pitch;
} FsGdiArgTransparentBlt;

/* D3DKM_INVALID_GAMMA_INDEX */
#define FS_INVALID_GAMMA_INDEX 0xFFFFFFFFU

/* DXGK_GDIARG_CLEARTYPEBLEND */
typedef struct FsGdiArgClearTypeBlend {
    FsRect dst_rect;
    uint32_t tmp_surf_allocation_index, gamma_surf_allocation_index;
    uint32_t alpha_surf_allocation_index, dst_allocation_index;
    int32_t dst_to_alpha_offset_x, dst_to_alpha_offset_y;
    uint32_t color, gamma;
    uint32_t num_sub_rects;
    union {
        const FsRect *sub_rects;
        uint64_t sub_rects_offset;
    };
    uint32_t alpha_surf_pitch;
    uint32_t color2;
} FsGdiArgClearTypeBlend;

/* DXGK_RENDERKM_COMMAND */
typedef struct FsRenderKmCommand {
    uint32_t op_code;
    uint32_t command_size; /* the bytes to the next command, with the sub-rectangles */
    union {
        FsGdiArgBitBlt bit_blt;
        FsGdiArgColorFill color_fill;
        FsGdiArgAlphaBlend alpha_blend;
        FsGdiArgStretchBlt stretch_blt;
        FsGdiArgTransparentBlt transparent_blt;
        FsGdiArgClearTypeBlend clear_type_blend;
    } command;
} FsRenderKmCommand;

/* After D3DDDI_ALLOCATIONLIST. */
typedef struct FsAllocationListEntry {
    FsAllocation allocation;
    bool write_operation; /* a command's destination needs it */
} FsAllocationListEntry;

enum {
    FS_MAX_COMMAND_LENGTH = 512 * 1024, /* as far as MultipassOffset reaches */
    FS_MAX_ALLOCATION_LIST_SIZE = 256,
};

/*
 * The inputs of DXGKARG_RENDER. As on Windows, entry 0 of the list has no allocation. Each later
 * entry has one of the device's, and no two have the same.
 */
typedef struct FsCommandBuffer {
    const void *commands;
    uint32_t command_length; /* in bytes */
    const FsAllocationListEntry *allocation_list;
    uint32_t allocation_list_size;
} FsCommandBuffer;

/*
 * Flushes the device, translates the commands in as many passes as they need, and submits the DMA
 * buffers. If one command is refused, none is drawn.
 */
FS_API FsResult fs_kmt_render_km(FsKmtDevice device, const FsCommandBuffer *buffer);

/* D3DDDI_PATCHLOCATIONLIST */
typedef struct FsPatchLocation {
    uint32_t allocation_index;
    uint32_t slot_id;
    uint32_t driver_id;
    uint32_t allocation_offset;
    uint32_t patch_offset;
    uint32_t split_offset;
} FsPatchLocation;

/* The rest of DXGKARG_RENDER. The caller owns both buffers. */
typedef struct FsRenderKmPass {
    void *dma_buffer;
    uint32_t dma_size; /* in bytes */
    FsPatchLocation *patch_location_list_out;
    uint32_t patch_location_list_out_size;
    uint32_t multipass_offset; /* 0 at first; a pass that runs out of room sets it for the next */
    uint32_t dma_bytes_written, patch_locations_written;
} FsRenderKmPass;

/*
 * One call of DxgkDdiRenderKm, whose output is handed back and never runs. After
 * FS_STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER, call it again for the next pass. If that result comes
 * with no bytes written, the buffers are too small for one packet and its state.
 */
FS_API FsResult fs_kmt_render_km_pass(FsKmtDevice device, const FsCommandBuffer *buffer,
                                      FsRenderKmPass *pass);

/*
 * Puts into words the packet that is `*offset_bytes` into a DMA buffer, and steps over it. It gives
 * FS_ERR_NOTFOUND at the buffer's end, and FS_STATUS_ILLEGAL_INSTRUCTION for bytes that are no
 * whole packet.
 */
FS_API FsResult fs_kmt_disassemble_packet(const void *dma_buffer, uint32_t size_bytes,
                                          uint32_t *offset_bytes, FsMessage *text);

#endif
