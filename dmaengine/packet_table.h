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
    P(FLIP, Flip, flip, 0x07, 5, ACTION, KERNEL,                                                   \
      "Loads a head's surface registers and arms its flip, without waiting for the latch")         \
    P(SET_SURFACE, SetSurface, set_surface, 0x10, 5, STATE, USER,                                  \
      "Binds a surface for the drawing packets that follow")                                       \
    P(WORK, Work, work, 0x11, 4, ACTION, USER,                                                     \
      "Stands for 3D work: takes time, can be preempted, and may draw a test card on the target")  \
    P(FILL, Fill, fill, 0x20, 4, ACTION, USER, "Fills a rectangle of the target with a colour")    \
    P(COPY, Copy, copy, 0x21, 4, ACTION, USER,                                                     \
      "Copies a rectangle from source to target. Within one surface the two may overlap")          \
    P(BLEND, Blend, blend, 0x22, 4, ACTION, USER,                                                  \
      "Blends a premultiplied source over the target")

/* F(packet, name, kind, dword, first bit, bits, meaning). A 64-bit field has its low half first. */
#define NOP_FIELDS(F, P)                                                                           \
    F(P, tag, HEX, 0, 16, 16, "Free for the sender's use")

#define SET_REGISTER_FIELDS(F, P)                                                                  \
    F(P, address, HEX, 0, 16, 16, "On the register bus")                                           \
    F(P, value, HEX, 1, 0, 32, "What to write")

#define INDIRECT_FIELDS(F, P)                                                                      \
    F(P, address, ADDRESS, 1, 0, 64, "Of the buffer; a multiple of 4")                             \
    F(P, dwords, UINT, 3, 0, 32, "Its length")                                                     \
    F(P, resume_actions, UINT, 4, 0, 32, "In the ring: CP_RESUME_ACTIONS, or 0 for a fresh start") \
    F(P, resume_row, UINT, 5, 0, 32, "Likewise CP_RESUME_ROW")                                     \
    F(P, resume_ns, UINT, 6, 0, 32, "Likewise CP_RESUME_NS")

#define FENCE_WRITE_FIELDS(F, P)                                                                   \
    F(P, interrupt, UINT, 0, 16, 1, "Raise IRQ_STATUS.FENCE once it has landed")                   \
    F(P, address, ADDRESS, 1, 0, 64, "Of the fence; a multiple of 16")                             \
    F(P, value, UINT, 3, 0, 32, "What to write")                                                   \
    F(P, not_before_ns, UINT64, 4, 0, 64,                                                          \
      "If this time is still to come, the write is posted for then and the processor goes on")

#define FENCE_WAIT_FIELDS(F, P)                                                                    \
    F(P, address, ADDRESS, 1, 0, 64, "Of the fence; a multiple of 16")                             \
    F(P, value, UINT, 3, 0, 32, "What to wait for")

#define INTERRUPT_FIELDS(F, P)                                                                     \
    F(P, tag, HEX, 0, 16, 16, "Left in CP_INTERRUPT_TAG")

#define FLIP_FIELDS(F, P)                                                                          \
    F(P, head, UINT, 0, 16, 2, "Which head")                                                       \
    F(P, immediate, UINT, 0, 18, 1, "Latch at the next line, not the next vertical blank")         \
    F(P, format, FORMAT, 0, 24, 8, "For HEAD_FORMAT")                                              \
    F(P, address, ADDRESS, 1, 0, 64, "For HEAD_ADDRESS")                                           \
    F(P, pitch_bytes, UINT, 3, 0, 32, "For HEAD_PITCH_BYTES")                                      \
    F(P, id, UINT, 4, 0, 32, "For HEAD_FLIP_ID")

#define SET_SURFACE_FIELDS(F, P)                                                                   \
    F(P, slot, UINT, 0, 16, 1, "0 the target, 1 the source")                                       \
    F(P, format, FORMAT, 0, 24, 8, "Pixel format")                                                 \
    F(P, address, ADDRESS, 1, 0, 64, "Of the top left pixel; a multiple of its size")              \
    F(P, pitch_bytes, UINT, 3, 0, 32, "From one row to the next")                                  \
    F(P, width, UINT, 4, 0, 16, "In pixels, 1 to 16384")                                           \
    F(P, height, UINT, 4, 16, 16, "Likewise")

#define WORK_FIELDS(F, P)                                                                          \
    F(P, draws, UINT, 0, 16, 1, "Write each pixel of the target once, spread over the time")       \
    F(P, tint, UINT, 0, 24, 8, "Picks the test card's background")                                 \
    F(P, duration_ns, UINT, 1, 0, 32, "Time taken, unless memory needs longer")                    \
    F(P, frame, UINT, 2, 0, 32, "The number on the card")                                          \
    F(P, scene_us, UINT, 3, 0, 32, "The moment of the card's animation")

#define TARGET_RECT_FIELDS(F, P)                                                                   \
    F(P, x, UINT, 1, 0, 16, "Left edge in the target")                                             \
    F(P, y, UINT, 1, 16, 16, "Top edge")                                                           \
    F(P, width, UINT, 2, 0, 16, "In pixels, at least 1")                                           \
    F(P, height, UINT, 2, 16, 16, "Likewise")

#define SOURCE_POINT_FIELDS(F, P)                                                                  \
    F(P, source_x, UINT, 3, 0, 16, "Left edge in the source")                                      \
    F(P, source_y, UINT, 3, 16, 16, "Top edge")

#define FILL_FIELDS(F, P)                                                                          \
    TARGET_RECT_FIELDS(F, P)                                                                       \
    F(P, color, HEX, 3, 0, 32, "0xAARRGGBB")

#define COPY_FIELDS(F, P) TARGET_RECT_FIELDS(F, P) SOURCE_POINT_FIELDS(F, P)
#define BLEND_FIELDS(F, P) TARGET_RECT_FIELDS(F, P) SOURCE_POINT_FIELDS(F, P)
/* clang-format on */

#endif
