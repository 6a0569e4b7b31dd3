/*
 * The packet set. This list gives the structs, the encoder, the decoder, the disassembler, the
 * driver's validator and the manual.
 *
 * A packet is little-endian dwords. The first holds the opcode in bits 0-7 and the length in
 * dwords in bits 8-15. Bits that no field claims must be 0.
 */
#ifndef DMAENGINE_PACKET_TABLE_H
#define DMAENGINE_PACKET_TABLE_H

/*
 * P(NAME, Type, member, opcode, dwords, role, who may send it, meaning)
 *
 * Resuming a preempted buffer runs its STATE packets again and skips its finished ACTIONs.
 */
/* clang-format off */
#define PACKETS(P)                                                                                 \
    P(NOP, Nop, nop, 0x01, 1, STATE, USER, "Does nothing")                                         \
    P(SET_REGISTER, SetRegister, set_register, 0x02, 2, ACTION, KERNEL,                            \
      "Writes a register. Of the command processor's own, only CP_BLIT_CLIENT and CP_SCRATCH")     \
    P(INDIRECT, Indirect, indirect, 0x03, 7, STATE, KERNEL,                                        \
      "Runs a buffer, then goes on. From the ring it starts a DMA buffer, with no surface bound")  \
    P(FENCE_WRITE, FenceWrite, fence_write, 0x04, 6, ACTION, KERNEL,                               \
      "Writes a 16-byte fence: the value, 4 bytes of zero, and the time in nanoseconds")           \
    P(FENCE_WAIT, FenceWait, fence_wait, 0x05, 4, ACTION, KERNEL,                                  \
      "Polls a fence until it has reached a value, modulo 2^32")                                   \
    P(INTERRUPT, Interrupt, interrupt, 0x06, 1, ACTION, KERNEL, "Raises IRQ_STATUS.COMMAND")       \
    P(FLIP, Flip, flip, 0x07, 7, ACTION, KERNEL,                                                   \
      "Points a plane at a surface and queues its flip, without waiting for the latch")             \
    P(TRANSFER, Transfer, transfer, 0x08, 6, ACTION, KERNEL, "Copy node: moves bytes")             \
    P(FILL_MEMORY, FillMemory, fill_memory, 0x09, 5, ACTION, KERNEL,                               \
      "Copy node: fills bytes with a pattern")                                                     \
    P(DISCARD, Discard, discard, 0x0a, 4, ACTION, KERNEL,                                          \
      "Copy node: says that bytes are no longer wanted. With no cache to flush, it moves nothing") \
    P(MAP, Map, map, 0x0b, 6, ACTION, KERNEL,                                                      \
      "Copy node: points aperture pages at consecutive pages of system memory")                    \
    P(UNMAP, Unmap, unmap, 0x0c, 6, ACTION, KERNEL,                                                \
      "Copy node: points aperture pages at a dummy page")                                          \
    P(SET_SURFACE, SetSurface, set_surface, 0x10, 5, STATE, USER,                                  \
      "Binds a surface for the drawing packets that follow")                                       \
    P(WORK, Work, work, 0x11, 4, ACTION, USER,                                                     \
      "Stands for 3D work: takes time, can be preempted, and may draw a test card on the target")  \
    P(SET_COLORS, SetColors, set_colors, 0x12, 3, STATE, USER,                                     \
      "Sets the colours of ROP, TRANSPARENT and CLEARTYPE")                                        \
    P(SET_MAPPING, SetMapping, set_mapping, 0x13, 7, STATE, USER,                                  \
      "Maps a rectangle of the source onto one of the target, for stretched drawing within it")    \
    P(SET_LAYOUT, SetLayout, set_layout, 0x14, 1, STATE, KERNEL,                                   \
      "Says that a bound colour surface is tiled or compressed. SET_SURFACE binds a linear one")   \
    P(FILL, Fill, fill, 0x20, 4, ACTION, USER, "Fills a rectangle of the target with a colour")    \
    P(COPY, Copy, copy, 0x21, 4, ACTION, USER,                                                     \
      "Copies a rectangle from source to target. On the graphics node the two may overlap")          \
    P(BLEND, Blend, blend, 0x22, 4, ACTION, USER, "Blends the source over the target")             \
    P(ROP, Rop, rop, 0x23, 4, ACTION, USER,                                                        \
      "Combines colour, source and target bit by bit, reading only those that the code uses")      \
    P(STRETCH, Stretch, stretch, 0x24, 3, ACTION, USER, "Copies through the mapping")              \
    P(TRANSPARENT, Transparent, transparent, 0x25, 4, ACTION, USER,                                \
      "Copies the source pixels that differ from the colour")                                      \
    P(CLEARTYPE, Cleartype, cleartype, 0x26, 4, ACTION, USER,                                      \
      "Blends the colour in, with the source as the coverage of each channel")                     \
    P(CONVERT, Convert, convert, 0x27, 3, ACTION, USER,                                            \
      "Copies through the mapping between colour formats, filtering (bilinear) and rotating")      \
    P(DEPTH_COPY, DepthCopy, depth_copy, 0x30, 4, ACTION, USER,                                    \
      "Copies between depth/stencil formats that share a channel, tiled or linear")                \
    P(DEPTH_CLEAR, DepthClear, depth_clear, 0x31, 4, ACTION, USER,                                 \
      "Sets the depth, the stencil or both in a rectangle of the target")

/* F(packet, name, kind, dword, first bit, bits, meaning). A 64-bit field has its low half first. */
#define NOP_FIELDS(F, P)                                                                           \
    F(P, tag, HEX, 0, 16, 16, "Free for the sender's use")

#define SET_REGISTER_FIELDS(F, P)                                                                  \
    F(P, address, HEX, 0, 16, 16, "Address of the register on the register bus") \
    F(P, value, HEX, 1, 0, 32, "The value to write")

#define INDIRECT_FIELDS(F, P)                                                                      \
    F(P, address, ADDRESS, 1, 0, 64, "Address of the buffer; a multiple of 4") \
    F(P, dwords, UINT, 3, 0, 32, "Length of the buffer, in dwords") \
    F(P, resume_actions, UINT, 4, 0, 32, "In the ring: CP_RESUME_ACTIONS, or 0 for a fresh start") \
    F(P, resume_row, UINT, 0, 16, 16, "In the ring: CP_RESUME_ROW, or 0 for a fresh start") \
    F(P, resume_ns, UINT, 6, 0, 32, "In the ring: CP_RESUME_NS, or 0 for a fresh start") \
    F(P, first_dword, UINT, 5, 0, 32, \
      "In the ring: where a split buffer's part begins. Before it, only state packets run")

#define FENCE_WRITE_FIELDS(F, P)                                                                   \
    F(P, interrupt, UINT, 0, 16, 1, "Raise IRQ_STATUS.FENCE once the write has reached memory") \
    F(P, address, ADDRESS, 1, 0, 64, "Address of the fence; a multiple of 16") \
    F(P, value, UINT, 3, 0, 32, "The fence value to write") \
    F(P, not_before_ns, UINT64, 4, 0, 64,                                                          \
      "If this time is still to come, the write is posted for then and the processor goes on")

#define FENCE_WAIT_FIELDS(F, P)                                                                    \
    F(P, address, ADDRESS, 1, 0, 64, "Address of the fence; a multiple of 16") \
    F(P, value, UINT, 3, 0, 32, "The fence value to wait for")

#define INTERRUPT_FIELDS(F, P)                                                                     \
    F(P, tag, HEX, 0, 16, 16, "A value to store in CP_INTERRUPT_TAG")

#define FLIP_FIELDS(F, P)                                                                          \
    F(P, head, UINT, 0, 16, 2, "Index of the display head") \
    F(P, immediate, UINT, 0, 18, 1, "Latch at the next line, not the next vertical blank")         \
    F(P, quiet, UINT, 0, 19, 1, "Do not ask for an interrupt")                                     \
    F(P, plane, UINT, 0, 20, 3, "Index of the plane, whose placement stays as last written") \
    F(P, format, FORMAT, 0, 24, 8, "The surface's pixel format, written to PLANE_FORMAT") \
    F(P, address, ADDRESS, 1, 0, 64, "The surface's address, written to PLANE_ADDRESS") \
    F(P, pitch_bytes, UINT, 3, 0, 32, "The surface's pitch, written to PLANE_PITCH_BYTES") \
    F(P, id, UINT, 4, 0, 32, "The flip's id, written to HEAD_FLIP_ID") \
    F(P, not_before_ns, UINT64, 5, 0, 64, "The earliest time to latch, written to HEAD_FLIP_NS")

#define TRANSFER_FIELDS(F, P)                                                                      \
    F(P, address, ADDRESS, 1, 0, 64, "Address of the target") \
    F(P, source, ADDRESS, 3, 0, 64, "Address of the source, which must not overlap the target") \
    F(P, bytes, UINT, 5, 0, 32, "Bytes to move, at least 1")

#define FILL_MEMORY_FIELDS(F, P)                                                                   \
    F(P, address, ADDRESS, 1, 0, 64, "Address of the target") \
    F(P, bytes, UINT, 3, 0, 32, "Bytes to fill, at least 1") \
    F(P, pattern, HEX, 4, 0, 32, "A 32-bit pattern, repeated from the first byte")

#define DISCARD_FIELDS(F, P)                                                                       \
    F(P, address, ADDRESS, 1, 0, 64, "Address of the first byte to discard") \
    F(P, bytes, UINT, 3, 0, 32, "Bytes to discard")

#define MAP_FIELDS(F, P)                                                                           \
    F(P, address, ADDRESS, 1, 0, 64, "Address of the first aperture page; a multiple of 4096") \
    F(P, system_address, ADDRESS, 3, 0, 64, \
      "Address of the first system page; a multiple of 4096") \
    F(P, pages, UINT, 5, 0, 32, "Pages to map")

#define UNMAP_FIELDS(F, P)                                                                         \
    F(P, address, ADDRESS, 1, 0, 64, "Address of the first aperture page; a multiple of 4096") \
    F(P, dummy_address, ADDRESS, 3, 0, 64, "Address of the dummy page, in system memory") \
    F(P, pages, UINT, 5, 0, 32, "Pages to unmap")

#define SET_SURFACE_FIELDS(F, P)                                                                   \
    F(P, slot, UINT, 0, 16, 2, "0 the target, 1 the source, 2 the gamma table")                    \
    F(P, yuv_flags, UINT, 0, 18, 2, "For YUV: 1 for the 16-235 range, plus 2 for BT.709")          \
    F(P, format, FORMAT, 0, 24, 8, "Pixel format")                                                 \
    F(P, address, ADDRESS, 1, 0, 64, \
      "Address of the top left pixel; a multiple of the pixel size") \
    F(P, pitch_bytes, UINT, 3, 0, 32, "Bytes from one row to the next") \
    F(P, width, UINT, 4, 0, 16, "Width in pixels, 1 to 16384") \
    F(P, height, UINT, 4, 16, 16, "Height in pixels, 1 to 16384")

#define SET_LAYOUT_FIELDS(F, P)                                                                    \
    F(P, slot, UINT, 0, 16, 1, "0 the target, 1 the source")                                       \
    F(P, block_bytes, UINT, 0, 20, 9, \
      "Mean stored size of a 256-byte block: 32 to 255 if compressed, 256 if tiled, 0 if linear")

#define WORK_FIELDS(F, P)                                                                          \
    F(P, draws, UINT, 0, 16, 1, "Write each pixel of the target once, spread over the time")       \
    F(P, tint, UINT, 0, 24, 8, "Picks the test card's background")                                 \
    F(P, duration_ns, UINT, 1, 0, 32, "Time taken, unless memory needs longer")                    \
    F(P, frame, UINT, 2, 0, 32, "The number drawn on the test card") \
    F(P, scene_us, UINT, 3, 0, 32, "The time in the test card's animation") \
    F(P, spins, UINT, 0, 17, 1, "Never end and never yield, as a shader in an endless loop") \
    F(P, reference_eighths, UINT, 0, 18, 6, "While drawing, read this many eighths of the source, as a video decoder does. With 63, draw the source and no test card; with 62, only keep it resident. Neither reads memory")

#define TARGET_RECT_FIELDS(F, P)                                                                   \
    F(P, x, UINT, 1, 0, 16, "Left edge in the target")                                             \
    F(P, y, UINT, 1, 16, 16, "Top edge in the target") \
    F(P, width, UINT, 2, 0, 16, "Width in pixels, at least 1") \
    F(P, height, UINT, 2, 16, 16, "Height in pixels, at least 1")

#define SOURCE_POINT_FIELDS(F, P)                                                                  \
    F(P, source_x, UINT, 3, 0, 16, "Left edge in the source")                                      \
    F(P, source_y, UINT, 3, 16, 16, "Top edge in the source")

#define FILL_FIELDS(F, P)                                                                          \
    TARGET_RECT_FIELDS(F, P)                                                                       \
    F(P, color, HEX, 3, 0, 32, "The fill colour, as 0xAARRGGBB")

#define COPY_FIELDS(F, P) TARGET_RECT_FIELDS(F, P) SOURCE_POINT_FIELDS(F, P)

#define STRETCHED_FIELD(F, P)                                                                      \
    F(P, stretched, UINT, 0, 16, 1, "Read through the mapping, not from source_x and source_y")

#define BLEND_FIELDS(F, P)                                                                         \
    COPY_FIELDS(F, P)                                                                              \
    STRETCHED_FIELD(F, P)                                                                          \
    F(P, ignore_alpha, UINT, 0, 17, 1, "Mix by fade alone; if 0, the source is premultiplied") \
    F(P, fade, UINT, 0, 24, 8, "255 less the constant alpha")

#define ROP_FIELDS(F, P)                                                                           \
    COPY_FIELDS(F, P)                                                                              \
    F(P, rop3, HEX, 0, 24, 8, "The ROP3 code: a result is its bit 4*colour + 2*source + target")

#define STRETCH_FIELDS(F, P)                                                                       \
    TARGET_RECT_FIELDS(F, P)                                                                       \
    F(P, mirror_x, UINT, 0, 16, 1, "Mirror left to right")                                         \
    F(P, mirror_y, UINT, 0, 17, 1, "Mirror top to bottom")                                         \
    F(P, merge, UINT, 0, 18, 1, "Where it shrinks, combine pixels instead of dropping them")       \
    F(P, merge_or, UINT, 0, 19, 1, "With merge, combine pixels by OR; if 0, by AND")

#define TRANSPARENT_FIELDS(F, P)                                                                   \
    COPY_FIELDS(F, P)                                                                              \
    STRETCHED_FIELD(F, P)                                                                          \
    F(P, honor_alpha, UINT, 0, 17, 1, "Compare the source's alpha too; if 0, alpha counts as 0")

#define CLEARTYPE_FIELDS(F, P)                                                                     \
    COPY_FIELDS(F, P)                                                                              \
    F(P, use_gamma, UINT, 0, 16, 1, "Blend through the gamma table, which is A8 and 512 wide")     \
    F(P, gamma_row, UINT, 0, 24, 4, "Row of the gamma table: 256 bytes forward, then 256 inverse")

#define CONVERT_FIELDS(F, P)                                                                       \
    TARGET_RECT_FIELDS(F, P)                                                                       \
    F(P, quarter_turns, UINT, 0, 16, 2, "Rotation, counter-clockwise")                             \
    F(P, nearest, UINT, 0, 18, 1, "Take the source pixel under each centre, without filtering")    \
    F(P, keeps_range, UINT, 0, 19, 1, "Among float and XR bias, do not clamp to [0, 1]")           \
    F(P, raw_float, UINT, 0, 20, 1,                                                                \
      "Apply no sRGB curve to or from float, and round to it toward 0, as Direct3D 9 does")

#define DEPTH_COPY_FIELDS(F, P) COPY_FIELDS(F, P)

#define DEPTH_CLEAR_FIELDS(F, P)                                                                   \
    TARGET_RECT_FIELDS(F, P)                                                                       \
    F(P, sets_depth, UINT, 0, 16, 1, "Write the depth; if 0, it is kept") \
    F(P, sets_stencil, UINT, 0, 17, 1, "Write the stencil; if 0, it is kept") \
    F(P, stencil, HEX, 0, 24, 8, "The stencil value")                                              \
    F(P, depth, HEX, 3, 0, 32, "The depth, with 0xFFFFFFFF for 1")

#define SET_COLORS_FIELDS(F, P)                                                                    \
    F(P, color, HEX, 1, 0, 32, \
      "ROP's pattern, TRANSPARENT's key, or the text colour after gamma, as 0xAARRGGBB") \
    F(P, color2, HEX, 2, 0, 32, "The text colour before gamma, as 0xAARRGGBB")

#define SET_MAPPING_FIELDS(F, P)                                                                   \
    F(P, source_x, UINT, 1, 0, 16, \
      "Left edge of the source rectangle, which must lie in the source") \
    F(P, source_y, UINT, 1, 16, 16, "Top edge of the source rectangle") \
    F(P, source_width, UINT, 2, 0, 16, "Width of the source rectangle in pixels, at least 1") \
    F(P, source_height, UINT, 2, 16, 16, "Height of the source rectangle in pixels, at least 1") \
    F(P, left, SINT, 3, 0, 32, "Left edge of the target rectangle, which may overhang the target") \
    F(P, top, SINT, 4, 0, 32, "Top edge of the target rectangle") \
    F(P, right, SINT, 5, 0, 32, "Right edge of the target rectangle, excluded") \
    F(P, bottom, SINT, 6, 0, 32, "Bottom edge of the target rectangle, excluded")
/* clang-format on */

#endif
