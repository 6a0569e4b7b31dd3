/*
 * The packets that a command processor runs. Each fs_pack_ function writes one, on a
 * little-endian host, and returns the dword after it. A field is cut to its width.
 *
 * This file is the output of `flipsim reference packets.h`.
 */
#ifndef FLIPSIM_PACKETS_H
#define FLIPSIM_PACKETS_H

#include <stdint.h>

/* clang-format off */

/* Does nothing. */
#define FS_OP_NOP 0x01U
#define FS_OP_NOP_DWORDS 1U
typedef struct FsNopPacket {
    uint32_t tag; /* Free for the sender's use */
} FsNopPacket;

static inline uint32_t *fs_pack_nop(uint32_t *dwords, FsNopPacket packet)
{
    dwords[0] = 0x0101U | (packet.tag & 0xffffU) << 16;
    return dwords + 1;
}

/* Writes a register. Of the command processor's own, only CP_BLIT_CLIENT and CP_SCRATCH. */
#define FS_OP_SET_REGISTER 0x02U
#define FS_OP_SET_REGISTER_DWORDS 2U
typedef struct FsSetRegisterPacket {
    uint32_t address; /* Address of the register on the register bus */
    uint32_t value; /* The value to write */
} FsSetRegisterPacket;

static inline uint32_t *fs_pack_set_register(uint32_t *dwords, FsSetRegisterPacket packet)
{
    dwords[0] = 0x0202U | (packet.address & 0xffffU) << 16;
    dwords[1] = packet.value;
    return dwords + 2;
}

/* Runs a buffer, then goes on. From the ring it starts a DMA buffer, with no surface bound. */
#define FS_OP_INDIRECT 0x03U
#define FS_OP_INDIRECT_DWORDS 7U
typedef struct FsIndirectPacket {
    uint64_t address; /* Address of the buffer; a multiple of 4 */
    uint32_t dwords; /* Length of the buffer, in dwords */
    uint32_t resume_actions; /* In the ring: CP_RESUME_ACTIONS, or 0 for a fresh start */
    uint32_t resume_row; /* In the ring: CP_RESUME_ROW, or 0 for a fresh start */
    uint32_t resume_ns; /* In the ring: CP_RESUME_NS, or 0 for a fresh start */
    uint32_t first_dword; /* In the ring: where a split buffer's part begins. Before it, only state packets run */
} FsIndirectPacket;

static inline uint32_t *fs_pack_indirect(uint32_t *dwords, FsIndirectPacket packet)
{
    dwords[0] = 0x0703U | (packet.resume_row & 0xffffU) << 16;
    dwords[1] = (uint32_t)packet.address;
    dwords[2] = (uint32_t)(packet.address >> 32);
    dwords[3] = packet.dwords;
    dwords[4] = packet.resume_actions;
    dwords[5] = packet.first_dword;
    dwords[6] = packet.resume_ns;
    return dwords + 7;
}

/* Writes a 16-byte fence: the value, 4 bytes of zero, and the time in nanoseconds. */
#define FS_OP_FENCE_WRITE 0x04U
#define FS_OP_FENCE_WRITE_DWORDS 6U
typedef struct FsFenceWritePacket {
    uint32_t interrupt; /* Raise IRQ_STATUS.FENCE once the write has reached memory */
    uint64_t address; /* Address of the fence; a multiple of 16 */
    uint32_t value; /* The fence value to write */
    uint64_t not_before_ns; /* If this time is still to come, the write is posted for then and the processor goes on */
} FsFenceWritePacket;

static inline uint32_t *fs_pack_fence_write(uint32_t *dwords, FsFenceWritePacket packet)
{
    dwords[0] = 0x0604U | (packet.interrupt & 0x1U) << 16;
    dwords[1] = (uint32_t)packet.address;
    dwords[2] = (uint32_t)(packet.address >> 32);
    dwords[3] = packet.value;
    dwords[4] = (uint32_t)packet.not_before_ns;
    dwords[5] = (uint32_t)(packet.not_before_ns >> 32);
    return dwords + 6;
}

/* Polls a fence until it has reached a value, modulo 2^32. */
#define FS_OP_FENCE_WAIT 0x05U
#define FS_OP_FENCE_WAIT_DWORDS 4U
typedef struct FsFenceWaitPacket {
    uint64_t address; /* Address of the fence; a multiple of 16 */
    uint32_t value; /* The fence value to wait for */
} FsFenceWaitPacket;

static inline uint32_t *fs_pack_fence_wait(uint32_t *dwords, FsFenceWaitPacket packet)
{
    dwords[0] = 0x0405U;
    dwords[1] = (uint32_t)packet.address;
    dwords[2] = (uint32_t)(packet.address >> 32);
    dwords[3] = packet.value;
    return dwords + 4;
}

/* Raises IRQ_STATUS.COMMAND. */
#define FS_OP_INTERRUPT 0x06U
#define FS_OP_INTERRUPT_DWORDS 1U
typedef struct FsInterruptPacket {
    uint32_t tag; /* A value to store in CP_INTERRUPT_TAG */
} FsInterruptPacket;

static inline uint32_t *fs_pack_interrupt(uint32_t *dwords, FsInterruptPacket packet)
{
    dwords[0] = 0x0106U | (packet.tag & 0xffffU) << 16;
    return dwords + 1;
}

/* Points a plane at a surface and queues its flip, without waiting for the latch. */
#define FS_OP_FLIP 0x07U
#define FS_OP_FLIP_DWORDS 7U
typedef struct FsFlipPacket {
    uint32_t head; /* Index of the display head */
    uint32_t immediate; /* Latch at the next line, not the next vertical blank */
    uint32_t quiet; /* Do not ask for an interrupt */
    uint32_t plane; /* Index of the plane, whose placement stays as last written */
    uint32_t format; /* The surface's pixel format, written to PLANE_FORMAT */
    uint64_t address; /* The surface's address, written to PLANE_ADDRESS */
    uint32_t pitch_bytes; /* The surface's pitch, written to PLANE_PITCH_BYTES */
    uint32_t id; /* The flip's id, written to HEAD_FLIP_ID */
    uint64_t not_before_ns; /* The earliest time to latch, written to HEAD_FLIP_NS */
} FsFlipPacket;

static inline uint32_t *fs_pack_flip(uint32_t *dwords, FsFlipPacket packet)
{
    dwords[0] = 0x0707U | (packet.head & 0x3U) << 16 | (packet.immediate & 0x1U) << 18 | (packet.quiet & 0x1U) << 19 | (packet.plane & 0x7U) << 20 | (packet.format & 0xffU) << 24;
    dwords[1] = (uint32_t)packet.address;
    dwords[2] = (uint32_t)(packet.address >> 32);
    dwords[3] = packet.pitch_bytes;
    dwords[4] = packet.id;
    dwords[5] = (uint32_t)packet.not_before_ns;
    dwords[6] = (uint32_t)(packet.not_before_ns >> 32);
    return dwords + 7;
}

/* Copy node: moves bytes. */
#define FS_OP_TRANSFER 0x08U
#define FS_OP_TRANSFER_DWORDS 6U
typedef struct FsTransferPacket {
    uint64_t address; /* Address of the target */
    uint64_t source; /* Address of the source, which must not overlap the target */
    uint32_t bytes; /* Bytes to move, at least 1 */
} FsTransferPacket;

static inline uint32_t *fs_pack_transfer(uint32_t *dwords, FsTransferPacket packet)
{
    dwords[0] = 0x0608U;
    dwords[1] = (uint32_t)packet.address;
    dwords[2] = (uint32_t)(packet.address >> 32);
    dwords[3] = (uint32_t)packet.source;
    dwords[4] = (uint32_t)(packet.source >> 32);
    dwords[5] = packet.bytes;
    return dwords + 6;
}

/* Copy node: fills bytes with a pattern. */
#define FS_OP_FILL_MEMORY 0x09U
#define FS_OP_FILL_MEMORY_DWORDS 5U
typedef struct FsFillMemoryPacket {
    uint64_t address; /* Address of the target */
    uint32_t bytes; /* Bytes to fill, at least 1 */
    uint32_t pattern; /* A 32-bit pattern, repeated from the first byte */
} FsFillMemoryPacket;

static inline uint32_t *fs_pack_fill_memory(uint32_t *dwords, FsFillMemoryPacket packet)
{
    dwords[0] = 0x0509U;
    dwords[1] = (uint32_t)packet.address;
    dwords[2] = (uint32_t)(packet.address >> 32);
    dwords[3] = packet.bytes;
    dwords[4] = packet.pattern;
    return dwords + 5;
}

/* Copy node: says that bytes are no longer wanted. With no cache to flush, it moves nothing. */
#define FS_OP_DISCARD 0x0aU
#define FS_OP_DISCARD_DWORDS 4U
typedef struct FsDiscardPacket {
    uint64_t address; /* Address of the first byte to discard */
    uint32_t bytes; /* Bytes to discard */
} FsDiscardPacket;

static inline uint32_t *fs_pack_discard(uint32_t *dwords, FsDiscardPacket packet)
{
    dwords[0] = 0x040aU;
    dwords[1] = (uint32_t)packet.address;
    dwords[2] = (uint32_t)(packet.address >> 32);
    dwords[3] = packet.bytes;
    return dwords + 4;
}

/* Copy node: points aperture pages at consecutive pages of system memory. */
#define FS_OP_MAP 0x0bU
#define FS_OP_MAP_DWORDS 6U
typedef struct FsMapPacket {
    uint64_t address; /* Address of the first aperture page; a multiple of 4096 */
    uint64_t system_address; /* Address of the first system page; a multiple of 4096 */
    uint32_t pages; /* Pages to map */
} FsMapPacket;

static inline uint32_t *fs_pack_map(uint32_t *dwords, FsMapPacket packet)
{
    dwords[0] = 0x060bU;
    dwords[1] = (uint32_t)packet.address;
    dwords[2] = (uint32_t)(packet.address >> 32);
    dwords[3] = (uint32_t)packet.system_address;
    dwords[4] = (uint32_t)(packet.system_address >> 32);
    dwords[5] = packet.pages;
    return dwords + 6;
}

/* Copy node: points aperture pages at a dummy page. */
#define FS_OP_UNMAP 0x0cU
#define FS_OP_UNMAP_DWORDS 6U
typedef struct FsUnmapPacket {
    uint64_t address; /* Address of the first aperture page; a multiple of 4096 */
    uint64_t dummy_address; /* Address of the dummy page, in system memory */
    uint32_t pages; /* Pages to unmap */
} FsUnmapPacket;

static inline uint32_t *fs_pack_unmap(uint32_t *dwords, FsUnmapPacket packet)
{
    dwords[0] = 0x060cU;
    dwords[1] = (uint32_t)packet.address;
    dwords[2] = (uint32_t)(packet.address >> 32);
    dwords[3] = (uint32_t)packet.dummy_address;
    dwords[4] = (uint32_t)(packet.dummy_address >> 32);
    dwords[5] = packet.pages;
    return dwords + 6;
}

/* Binds a surface for the drawing packets that follow. */
#define FS_OP_SET_SURFACE 0x10U
#define FS_OP_SET_SURFACE_DWORDS 5U
typedef struct FsSetSurfacePacket {
    uint32_t slot; /* 0 the target, 1 the source, 2 the gamma table */
    uint32_t yuv_flags; /* For YUV: 1 for the 16-235 range, plus 2 for BT.709 */
    uint32_t format; /* Pixel format */
    uint64_t address; /* Address of the top left pixel; a multiple of the pixel size */
    uint32_t pitch_bytes; /* Bytes from one row to the next */
    uint32_t width; /* Width in pixels, 1 to 16384 */
    uint32_t height; /* Height in pixels, 1 to 16384 */
} FsSetSurfacePacket;

static inline uint32_t *fs_pack_set_surface(uint32_t *dwords, FsSetSurfacePacket packet)
{
    dwords[0] = 0x0510U | (packet.slot & 0x3U) << 16 | (packet.yuv_flags & 0x3U) << 18 | (packet.format & 0xffU) << 24;
    dwords[1] = (uint32_t)packet.address;
    dwords[2] = (uint32_t)(packet.address >> 32);
    dwords[3] = packet.pitch_bytes;
    dwords[4] = (packet.width & 0xffffU) << 0 | (packet.height & 0xffffU) << 16;
    return dwords + 5;
}

/* Stands for 3D work: takes time, can be preempted, and may draw a test card on the target. */
#define FS_OP_WORK 0x11U
#define FS_OP_WORK_DWORDS 4U
typedef struct FsWorkPacket {
    uint32_t draws; /* Write each pixel of the target once, spread over the time */
    uint32_t tint; /* Picks the test card's background */
    uint32_t duration_ns; /* Time taken, unless memory needs longer */
    uint32_t frame; /* The number drawn on the test card */
    uint32_t scene_us; /* The time in the test card's animation */
    uint32_t spins; /* Never end and never yield, as a shader in an endless loop */
    uint32_t reference_eighths; /* While drawing, read this many eighths of the source, as a video decoder does. With 63, draw the source and no test card; with 62, only keep it resident. Neither reads memory */
} FsWorkPacket;

static inline uint32_t *fs_pack_work(uint32_t *dwords, FsWorkPacket packet)
{
    dwords[0] = 0x0411U | (packet.draws & 0x1U) << 16 | (packet.tint & 0xffU) << 24 | (packet.spins & 0x1U) << 17 | (packet.reference_eighths & 0x3fU) << 18;
    dwords[1] = packet.duration_ns;
    dwords[2] = packet.frame;
    dwords[3] = packet.scene_us;
    return dwords + 4;
}

/* Sets the colours of ROP, TRANSPARENT and CLEARTYPE. */
#define FS_OP_SET_COLORS 0x12U
#define FS_OP_SET_COLORS_DWORDS 3U
typedef struct FsSetColorsPacket {
    uint32_t color; /* ROP's pattern, TRANSPARENT's key, or the text colour after gamma, as 0xAARRGGBB */
    uint32_t color2; /* The text colour before gamma, as 0xAARRGGBB */
} FsSetColorsPacket;

static inline uint32_t *fs_pack_set_colors(uint32_t *dwords, FsSetColorsPacket packet)
{
    dwords[0] = 0x0312U;
    dwords[1] = packet.color;
    dwords[2] = packet.color2;
    return dwords + 3;
}

/* Maps a rectangle of the source onto one of the target, for stretched drawing within it. */
#define FS_OP_SET_MAPPING 0x13U
#define FS_OP_SET_MAPPING_DWORDS 7U
typedef struct FsSetMappingPacket {
    uint32_t source_x; /* Left edge of the source rectangle, which must lie in the source */
    uint32_t source_y; /* Top edge of the source rectangle */
    uint32_t source_width; /* Width of the source rectangle in pixels, at least 1 */
    uint32_t source_height; /* Height of the source rectangle in pixels, at least 1 */
    int32_t left; /* Left edge of the target rectangle, which may overhang the target */
    int32_t top; /* Top edge of the target rectangle */
    int32_t right; /* Right edge of the target rectangle, excluded */
    int32_t bottom; /* Bottom edge of the target rectangle, excluded */
} FsSetMappingPacket;

static inline uint32_t *fs_pack_set_mapping(uint32_t *dwords, FsSetMappingPacket packet)
{
    dwords[0] = 0x0713U;
    dwords[1] = (packet.source_x & 0xffffU) << 0 | (packet.source_y & 0xffffU) << 16;
    dwords[2] = (packet.source_width & 0xffffU) << 0 | (packet.source_height & 0xffffU) << 16;
    dwords[3] = (uint32_t)packet.left;
    dwords[4] = (uint32_t)packet.top;
    dwords[5] = (uint32_t)packet.right;
    dwords[6] = (uint32_t)packet.bottom;
    return dwords + 7;
}

/* Says that a bound colour surface is tiled or compressed. SET_SURFACE binds a linear one. */
#define FS_OP_SET_LAYOUT 0x14U
#define FS_OP_SET_LAYOUT_DWORDS 1U
typedef struct FsSetLayoutPacket {
    uint32_t slot; /* 0 the target, 1 the source */
    uint32_t block_bytes; /* Mean stored size of a 256-byte block: 32 to 255 if compressed, 256 if tiled, 0 if linear */
} FsSetLayoutPacket;

static inline uint32_t *fs_pack_set_layout(uint32_t *dwords, FsSetLayoutPacket packet)
{
    dwords[0] = 0x0114U | (packet.slot & 0x1U) << 16 | (packet.block_bytes & 0x1ffU) << 20;
    return dwords + 1;
}

/* Fills a rectangle of the target with a colour. */
#define FS_OP_FILL 0x20U
#define FS_OP_FILL_DWORDS 4U
typedef struct FsFillPacket {
    uint32_t x; /* Left edge in the target */
    uint32_t y; /* Top edge in the target */
    uint32_t width; /* Width in pixels, at least 1 */
    uint32_t height; /* Height in pixels, at least 1 */
    uint32_t color; /* The fill colour, as 0xAARRGGBB */
} FsFillPacket;

static inline uint32_t *fs_pack_fill(uint32_t *dwords, FsFillPacket packet)
{
    dwords[0] = 0x0420U;
    dwords[1] = (packet.x & 0xffffU) << 0 | (packet.y & 0xffffU) << 16;
    dwords[2] = (packet.width & 0xffffU) << 0 | (packet.height & 0xffffU) << 16;
    dwords[3] = packet.color;
    return dwords + 4;
}

/* Copies a rectangle from source to target. On the graphics node the two may overlap. */
#define FS_OP_COPY 0x21U
#define FS_OP_COPY_DWORDS 4U
typedef struct FsCopyPacket {
    uint32_t x; /* Left edge in the target */
    uint32_t y; /* Top edge in the target */
    uint32_t width; /* Width in pixels, at least 1 */
    uint32_t height; /* Height in pixels, at least 1 */
    uint32_t source_x; /* Left edge in the source */
    uint32_t source_y; /* Top edge in the source */
} FsCopyPacket;

static inline uint32_t *fs_pack_copy(uint32_t *dwords, FsCopyPacket packet)
{
    dwords[0] = 0x0421U;
    dwords[1] = (packet.x & 0xffffU) << 0 | (packet.y & 0xffffU) << 16;
    dwords[2] = (packet.width & 0xffffU) << 0 | (packet.height & 0xffffU) << 16;
    dwords[3] = (packet.source_x & 0xffffU) << 0 | (packet.source_y & 0xffffU) << 16;
    return dwords + 4;
}

/* Blends the source over the target. */
#define FS_OP_BLEND 0x22U
#define FS_OP_BLEND_DWORDS 4U
typedef struct FsBlendPacket {
    uint32_t x; /* Left edge in the target */
    uint32_t y; /* Top edge in the target */
    uint32_t width; /* Width in pixels, at least 1 */
    uint32_t height; /* Height in pixels, at least 1 */
    uint32_t source_x; /* Left edge in the source */
    uint32_t source_y; /* Top edge in the source */
    uint32_t stretched; /* Read through the mapping, not from source_x and source_y */
    uint32_t ignore_alpha; /* Mix by fade alone; if 0, the source is premultiplied */
    uint32_t fade; /* 255 less the constant alpha */
} FsBlendPacket;

static inline uint32_t *fs_pack_blend(uint32_t *dwords, FsBlendPacket packet)
{
    dwords[0] = 0x0422U | (packet.stretched & 0x1U) << 16 | (packet.ignore_alpha & 0x1U) << 17 | (packet.fade & 0xffU) << 24;
    dwords[1] = (packet.x & 0xffffU) << 0 | (packet.y & 0xffffU) << 16;
    dwords[2] = (packet.width & 0xffffU) << 0 | (packet.height & 0xffffU) << 16;
    dwords[3] = (packet.source_x & 0xffffU) << 0 | (packet.source_y & 0xffffU) << 16;
    return dwords + 4;
}

/* Combines colour, source and target bit by bit, reading only those that the code uses. */
#define FS_OP_ROP 0x23U
#define FS_OP_ROP_DWORDS 4U
typedef struct FsRopPacket {
    uint32_t x; /* Left edge in the target */
    uint32_t y; /* Top edge in the target */
    uint32_t width; /* Width in pixels, at least 1 */
    uint32_t height; /* Height in pixels, at least 1 */
    uint32_t source_x; /* Left edge in the source */
    uint32_t source_y; /* Top edge in the source */
    uint32_t rop3; /* The ROP3 code: a result is its bit 4*colour + 2*source + target */
} FsRopPacket;

static inline uint32_t *fs_pack_rop(uint32_t *dwords, FsRopPacket packet)
{
    dwords[0] = 0x0423U | (packet.rop3 & 0xffU) << 24;
    dwords[1] = (packet.x & 0xffffU) << 0 | (packet.y & 0xffffU) << 16;
    dwords[2] = (packet.width & 0xffffU) << 0 | (packet.height & 0xffffU) << 16;
    dwords[3] = (packet.source_x & 0xffffU) << 0 | (packet.source_y & 0xffffU) << 16;
    return dwords + 4;
}

/* Copies through the mapping. */
#define FS_OP_STRETCH 0x24U
#define FS_OP_STRETCH_DWORDS 3U
typedef struct FsStretchPacket {
    uint32_t x; /* Left edge in the target */
    uint32_t y; /* Top edge in the target */
    uint32_t width; /* Width in pixels, at least 1 */
    uint32_t height; /* Height in pixels, at least 1 */
    uint32_t mirror_x; /* Mirror left to right */
    uint32_t mirror_y; /* Mirror top to bottom */
    uint32_t merge; /* Where it shrinks, combine pixels instead of dropping them */
    uint32_t merge_or; /* With merge, combine pixels by OR; if 0, by AND */
} FsStretchPacket;

static inline uint32_t *fs_pack_stretch(uint32_t *dwords, FsStretchPacket packet)
{
    dwords[0] = 0x0324U | (packet.mirror_x & 0x1U) << 16 | (packet.mirror_y & 0x1U) << 17 | (packet.merge & 0x1U) << 18 | (packet.merge_or & 0x1U) << 19;
    dwords[1] = (packet.x & 0xffffU) << 0 | (packet.y & 0xffffU) << 16;
    dwords[2] = (packet.width & 0xffffU) << 0 | (packet.height & 0xffffU) << 16;
    return dwords + 3;
}

/* Copies the source pixels that differ from the colour. */
#define FS_OP_TRANSPARENT 0x25U
#define FS_OP_TRANSPARENT_DWORDS 4U
typedef struct FsTransparentPacket {
    uint32_t x; /* Left edge in the target */
    uint32_t y; /* Top edge in the target */
    uint32_t width; /* Width in pixels, at least 1 */
    uint32_t height; /* Height in pixels, at least 1 */
    uint32_t source_x; /* Left edge in the source */
    uint32_t source_y; /* Top edge in the source */
    uint32_t stretched; /* Read through the mapping, not from source_x and source_y */
    uint32_t honor_alpha; /* Compare the source's alpha too; if 0, alpha counts as 0 */
} FsTransparentPacket;

static inline uint32_t *fs_pack_transparent(uint32_t *dwords, FsTransparentPacket packet)
{
    dwords[0] = 0x0425U | (packet.stretched & 0x1U) << 16 | (packet.honor_alpha & 0x1U) << 17;
    dwords[1] = (packet.x & 0xffffU) << 0 | (packet.y & 0xffffU) << 16;
    dwords[2] = (packet.width & 0xffffU) << 0 | (packet.height & 0xffffU) << 16;
    dwords[3] = (packet.source_x & 0xffffU) << 0 | (packet.source_y & 0xffffU) << 16;
    return dwords + 4;
}

/* Blends the colour in, with the source as the coverage of each channel. */
#define FS_OP_CLEARTYPE 0x26U
#define FS_OP_CLEARTYPE_DWORDS 4U
typedef struct FsCleartypePacket {
    uint32_t x; /* Left edge in the target */
    uint32_t y; /* Top edge in the target */
    uint32_t width; /* Width in pixels, at least 1 */
    uint32_t height; /* Height in pixels, at least 1 */
    uint32_t source_x; /* Left edge in the source */
    uint32_t source_y; /* Top edge in the source */
    uint32_t use_gamma; /* Blend through the gamma table, which is A8 and 512 wide */
    uint32_t gamma_row; /* Row of the gamma table: 256 bytes forward, then 256 inverse */
} FsCleartypePacket;

static inline uint32_t *fs_pack_cleartype(uint32_t *dwords, FsCleartypePacket packet)
{
    dwords[0] = 0x0426U | (packet.use_gamma & 0x1U) << 16 | (packet.gamma_row & 0xfU) << 24;
    dwords[1] = (packet.x & 0xffffU) << 0 | (packet.y & 0xffffU) << 16;
    dwords[2] = (packet.width & 0xffffU) << 0 | (packet.height & 0xffffU) << 16;
    dwords[3] = (packet.source_x & 0xffffU) << 0 | (packet.source_y & 0xffffU) << 16;
    return dwords + 4;
}

/* Copies through the mapping between colour formats, filtering (bilinear) and rotating. */
#define FS_OP_CONVERT 0x27U
#define FS_OP_CONVERT_DWORDS 3U
typedef struct FsConvertPacket {
    uint32_t x; /* Left edge in the target */
    uint32_t y; /* Top edge in the target */
    uint32_t width; /* Width in pixels, at least 1 */
    uint32_t height; /* Height in pixels, at least 1 */
    uint32_t quarter_turns; /* Rotation, counter-clockwise */
    uint32_t nearest; /* Take the source pixel under each centre, without filtering */
    uint32_t keeps_range; /* Among float and XR bias, do not clamp to [0, 1] */
    uint32_t raw_float; /* Apply no sRGB curve to or from float, and round to it toward 0, as Direct3D 9 does */
} FsConvertPacket;

static inline uint32_t *fs_pack_convert(uint32_t *dwords, FsConvertPacket packet)
{
    dwords[0] = 0x0327U | (packet.quarter_turns & 0x3U) << 16 | (packet.nearest & 0x1U) << 18 | (packet.keeps_range & 0x1U) << 19 | (packet.raw_float & 0x1U) << 20;
    dwords[1] = (packet.x & 0xffffU) << 0 | (packet.y & 0xffffU) << 16;
    dwords[2] = (packet.width & 0xffffU) << 0 | (packet.height & 0xffffU) << 16;
    return dwords + 3;
}

/* Copies between depth/stencil formats that share a channel, tiled or linear. */
#define FS_OP_DEPTH_COPY 0x30U
#define FS_OP_DEPTH_COPY_DWORDS 4U
typedef struct FsDepthCopyPacket {
    uint32_t x; /* Left edge in the target */
    uint32_t y; /* Top edge in the target */
    uint32_t width; /* Width in pixels, at least 1 */
    uint32_t height; /* Height in pixels, at least 1 */
    uint32_t source_x; /* Left edge in the source */
    uint32_t source_y; /* Top edge in the source */
} FsDepthCopyPacket;

static inline uint32_t *fs_pack_depth_copy(uint32_t *dwords, FsDepthCopyPacket packet)
{
    dwords[0] = 0x0430U;
    dwords[1] = (packet.x & 0xffffU) << 0 | (packet.y & 0xffffU) << 16;
    dwords[2] = (packet.width & 0xffffU) << 0 | (packet.height & 0xffffU) << 16;
    dwords[3] = (packet.source_x & 0xffffU) << 0 | (packet.source_y & 0xffffU) << 16;
    return dwords + 4;
}

/* Sets the depth, the stencil or both in a rectangle of the target. */
#define FS_OP_DEPTH_CLEAR 0x31U
#define FS_OP_DEPTH_CLEAR_DWORDS 4U
typedef struct FsDepthClearPacket {
    uint32_t x; /* Left edge in the target */
    uint32_t y; /* Top edge in the target */
    uint32_t width; /* Width in pixels, at least 1 */
    uint32_t height; /* Height in pixels, at least 1 */
    uint32_t sets_depth; /* Write the depth; if 0, it is kept */
    uint32_t sets_stencil; /* Write the stencil; if 0, it is kept */
    uint32_t stencil; /* The stencil value */
    uint32_t depth; /* The depth, with 0xFFFFFFFF for 1 */
} FsDepthClearPacket;

static inline uint32_t *fs_pack_depth_clear(uint32_t *dwords, FsDepthClearPacket packet)
{
    dwords[0] = 0x0431U | (packet.sets_depth & 0x1U) << 16 | (packet.sets_stencil & 0x1U) << 17 | (packet.stencil & 0xffU) << 24;
    dwords[1] = (packet.x & 0xffffU) << 0 | (packet.y & 0xffffU) << 16;
    dwords[2] = (packet.width & 0xffffU) << 0 | (packet.height & 0xffffU) << 16;
    dwords[3] = packet.depth;
    return dwords + 4;
}
/* clang-format on */

#endif
