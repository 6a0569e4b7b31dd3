/*
 * The card's registers. Each is followed by the masks of its fields.
 *
 * This file is the output of `flipsim reference registers.h`.
 */
#ifndef FLIPSIM_REGISTERS_H
#define FLIPSIM_REGISTERS_H

#include <stdint.h>

/* clang-format off */
/* GPU addresses */
#define FS_VIDEO_MEMORY_BASE UINT64_C(0x100000000)
#define FS_SYSTEM_MEMORY_BASE UINT64_C(0x1000000000)
#define FS_APERTURE_BASE UINT64_C(0x2000000000)

/* The addresses below are of node 0, head 0 and its plane 0. Add these for another. */
#define FS_NODE_OFFSET(node) (0x100U * (node))
#define FS_HEAD_OFFSET(head) (0x100U * (head))
#define FS_PLANE_OFFSET(head, plane) (0x100U * (8U * (head) + (plane)))

/* Interrupt controller and configuration */
#define FS_IRQ_STATUS 0x0000U /* W1C. Interrupt sources that have fired */
#define   FS_IRQ_STATUS_COMMAND 0x1U /* An INTERRUPT packet ran */
#define   FS_IRQ_STATUS_COMMAND_SHIFT 0
#define   FS_IRQ_STATUS_FENCE 0x2U /* A FENCE_WRITE that asked for an interrupt has landed */
#define   FS_IRQ_STATUS_FENCE_SHIFT 1
#define   FS_IRQ_STATUS_PREEMPTED 0x4U /* The command processor answered CP_PREEMPT */
#define   FS_IRQ_STATUS_PREEMPTED_SHIFT 2
#define   FS_IRQ_STATUS_FAULT 0x8U /* The command processor faulted */
#define   FS_IRQ_STATUS_FAULT_SHIFT 3
#define   FS_IRQ_STATUS_COPY_NODE 0xf0U /* COMMAND, FENCE, PREEMPTED and FAULT for the copy node */
#define   FS_IRQ_STATUS_COPY_NODE_SHIFT 4
#define   FS_IRQ_STATUS_VSYNC 0xf00U /* Vertical blank began; a bit for each head */
#define   FS_IRQ_STATUS_VSYNC_SHIFT 8
#define   FS_IRQ_STATUS_FLIP 0xf000U /* An immediate flip latched; a bit for each head */
#define   FS_IRQ_STATUS_FLIP_SHIFT 12
#define   FS_IRQ_STATUS_UNDERRUN 0xf0000U /* A plane's FIFO ran dry; a bit for each head */
#define   FS_IRQ_STATUS_UNDERRUN_SHIFT 16
#define FS_IRQ_ENABLE 0x0004U /* RW. The bits of IRQ_STATUS that interrupt the processor */
#define FS_IRQ_LOSE 0x0008U /* RW. Fault injection: the next interrupt from these IRQ_STATUS bits is lost, with any that follow within 50 us */
#define FS_CONFIG_VIDEO_MIB 0x0040U /* RO. Size of video memory, in MiB */
#define FS_CONFIG_APERTURE_MIB 0x0044U /* RO. Size of the aperture, in MiB */
#define FS_CONFIG_PLANES 0x0048U /* RO. Planes of a head, the primary included and the cursor not */
#define FS_CONFIG_FLIP_QUEUE_DEPTH 0x004cU /* RO. Flips that a head holds for a plane */
#define FS_CONFIG_STREAM_RATE_LO 0x0050U /* RO. Bytes a second that memory sustains for one long stream of scan-out */
#define FS_CONFIG_STREAM_RATE_HI 0x0054U /* RO. High 32 bits of CONFIG_STREAM_RATE_LO's rate */
#define FS_CONFIG_SCANS_COMPRESSED 0x006cU /* RO. 1 if planes can scan compressed surfaces */
#define FS_CONFIG_PIPE_KPIXELS 0x0070U /* RO. Thousands of pixels a second that a plane's pipe takes; 0 for no limit */

/* Memory stalls */
#define FS_STALL_CONTROL 0x0100U /* RW. When a stall that is due begins */
#define   FS_STALL_CONTROL_HEAD 0x3U /* The head whose vertical blank it waits for */
#define   FS_STALL_CONTROL_HEAD_SHIFT 0
#define   FS_STALL_CONTROL_IN_BLANK 0x100U /* Wait for that blank, or until the next stall is due */
#define   FS_STALL_CONTROL_IN_BLANK_SHIFT 8
#define FS_STALL_REQUEST 0x0104U /* WO. Makes one stall due */

/* Command processor (graphics node; the copy node's is 0x100 higher) */
#define FS_CP_STATUS 0x1000U /* RO. What the processor is doing */
#define   FS_CP_STATUS_BUSY 0x1U /* Working through the ring */
#define   FS_CP_STATUS_BUSY_SHIFT 0
#define   FS_CP_STATUS_HALTED 0x2U /* Stopped by a fault or by CP_SINGLE_STEP, until CP_RESET */
#define   FS_CP_STATUS_HALTED_SHIFT 1
#define   FS_CP_STATUS_WEDGED 0x4U /* Hung so that only CP_ADAPTER_RESET recovers it */
#define   FS_CP_STATUS_WEDGED_SHIFT 2
#define FS_CP_RESET 0x1004U /* WO. Aborts the current packet, empties the ring, and clears a fault */
#define FS_CP_RING_BASE_LO 0x1008U /* RW. Address of the ring; a multiple of 4 */
#define FS_CP_RING_BASE_HI 0x100cU /* RW. High 32 bits of the ring's address */
#define FS_CP_RING_DWORDS 0x1010U /* RW. Size of the ring. Writing it resets the processor and empties the ring */
#define FS_CP_RING_READ 0x1014U /* RO. Index of the first dword not yet consumed */
#define FS_CP_RING_WRITE 0x1018U /* RW. The doorbell: index of the first dword not yet written */
#define FS_CP_PREEMPT 0x101cU /* WO. Stops at the next point of a DMA buffer that CP_GRAIN allows, and drops the rest of the ring */
#define FS_CP_RESUME_ACTIONS 0x1020U /* RO. After preemption: action packets of the DMA buffer that had finished */
#define FS_CP_RESUME_ROW 0x1024U /* RO. After preemption: rows that the interrupted WORK had drawn */
#define FS_CP_RESUME_NS 0x1028U /* RO. After preemption: time that the interrupted WORK had run */
#define FS_CP_FAULT_CODE 0x102cU /* RO. Why the processor halted */
#define FS_CP_FAULT_BUFFER_LO 0x1030U /* RO. Address of the ring or buffer that holds the faulting packet */
#define FS_CP_FAULT_BUFFER_HI 0x1034U /* RO. High 32 bits of the faulting buffer's address */
#define FS_CP_FAULT_OFFSET 0x1038U /* RO. Byte offset of the faulting packet in its buffer */
#define FS_CP_INTERRUPT_TAG 0x103cU /* RO. Tag of the last INTERRUPT packet */
#define FS_CP_BLIT_CLIENT 0x1040U /* RW. The client that the blit engine's traffic is counted for */
#define   FS_CP_BLIT_CLIENT_COMPOSITOR 0x1U /* Count it for the compositor; if 0, for applications */
#define   FS_CP_BLIT_CLIENT_COMPOSITOR_SHIFT 0
#define FS_CP_SCRATCH 0x1044U /* RW. Free for the driver's use */
#define FS_CP_GRAIN 0x1048U /* RW. Preemption granularity. With no bit set, it preempts between packets and inside WORK */
#define   FS_CP_GRAIN_WHOLE_WORK 0x1U /* Do not preempt inside WORK */
#define   FS_CP_GRAIN_WHOLE_WORK_SHIFT 0
#define   FS_CP_GRAIN_WHOLE_BUFFERS 0x2U /* Preempt only between DMA buffers */
#define   FS_CP_GRAIN_WHOLE_BUFFERS_SHIFT 1
#define FS_CP_SINGLE_STEP 0x104cU /* RW. Unless 0, it preempts itself and halts after each action, and each row of WORK */
#define FS_CP_ADAPTER_RESET 0x1050U /* WO. Resets as CP_RESET does, even when WEDGED is set */
#define FS_CP_INJECT 0x1054U /* RW. Fault injection for the next packet of an application's DMA buffer */
#define   FS_CP_INJECT_HANG 0x1U /* The processor stops answering */
#define   FS_CP_INJECT_HANG_SHIFT 0
#define   FS_CP_INJECT_WEDGE 0x2U /* The processor stops answering, and ignores CP_RESET */
#define   FS_CP_INJECT_WEDGE_SHIFT 1
#define   FS_CP_INJECT_CORRUPT 0x4U /* The packet's opcode is fetched wrongly */
#define   FS_CP_INJECT_CORRUPT_SHIFT 2

/* Display head (0x100 apart) */
#define FS_HEAD_CONTROL 0x4000U /* RW. Writing it restarts the head */
#define   FS_HEAD_CONTROL_ENABLE 0x1U /* Take the timing registers and start, at the beginning of vertical blank */
#define   FS_HEAD_CONTROL_ENABLE_SHIFT 0
#define FS_HEAD_STATUS 0x4004U /* RO. What the head is doing */
#define   FS_HEAD_STATUS_RUNNING 0x1U /* Enabled, with a timing that it can run */
#define   FS_HEAD_STATUS_RUNNING_SHIFT 0
#define   FS_HEAD_STATUS_IN_VBLANK 0x2U /* The beam is in vertical blank */
#define   FS_HEAD_STATUS_IN_VBLANK_SHIFT 1
#define   FS_HEAD_STATUS_FLIP_PENDING 0x4U /* A flip is queued and has not latched */
#define   FS_HEAD_STATUS_FLIP_PENDING_SHIFT 2
#define   FS_HEAD_STATUS_NO_SURFACE 0x8U /* No plane can be scanned, so the picture is black */
#define   FS_HEAD_STATUS_NO_SURFACE_SHIFT 3
#define   FS_HEAD_STATUS_SELF_REFRESH 0x10U /* The panel is repeating its picture, and nothing is fetched */
#define   FS_HEAD_STATUS_SELF_REFRESH_SHIFT 4
#define   FS_HEAD_STATUS_LOG_READY 0x20U /* The log holds an entry */
#define   FS_HEAD_STATUS_LOG_READY_SHIFT 5
#define FS_HEAD_PIXEL_CLOCK_HZ 0x4008U /* RW. Pixel clock. With the totals, it must give 1 to 1000 refreshes a second */
#define FS_HEAD_H_ACTIVE 0x400cU /* RW. Visible pixels of a line, 1 to 16384 */
#define FS_HEAD_H_FRONT_PORCH 0x4010U /* RW. Pixels from the last visible one to the sync pulse */
#define FS_HEAD_H_SYNC 0x4014U /* RW. Width of the horizontal sync pulse, in pixels */
#define FS_HEAD_H_BACK_PORCH 0x4018U /* RW. Pixels from the sync pulse to the next line */
#define FS_HEAD_V_ACTIVE 0x401cU /* RW. Visible lines, 1 to 16384 */
#define FS_HEAD_V_FRONT_PORCH 0x4020U /* RW. Lines from the last visible one to the sync pulse */
#define FS_HEAD_V_SYNC 0x4024U /* RW. Length of the vertical sync pulse, in lines */
#define FS_HEAD_V_BACK_PORCH 0x4028U /* RW. Lines from the sync pulse to the next frame. The blank needs 3 lines in all */
#define FS_HEAD_VRR_SHORTEST_NS 0x402cU /* RW. Shortest refresh period; one below the mode's own has no effect */
#define FS_HEAD_VRR_LONGEST_NS 0x4030U /* RW. Longest refresh period while the head waits for a flip; 0 for a fixed rate */
#define FS_HEAD_QUIET 0x4034U /* RW. Unless 0, vertical blank interrupts only when a flip asks for it */
#define FS_HEAD_FLIP_NS_LO 0x4038U /* RW. The next flip does not latch before this time */
#define FS_HEAD_FLIP_NS_HI 0x403cU /* RW. High 32 bits of the next flip's target time */
#define FS_HEAD_FLIP_ID 0x4040U /* RW. The driver's id for the next flip */
#define FS_HEAD_FLIP 0x4044U /* WO. Queues a flip. Of those due on a plane the newest wins; one that finds no room is cancelled */
#define   FS_HEAD_FLIP_PLANES 0x1fU /* A bit for each plane whose registers latch with the flip */
#define   FS_HEAD_FLIP_PLANES_SHIFT 0
#define   FS_HEAD_FLIP_IMMEDIATE 0x100U /* Latch before the next line, if only one plane's address and pitch change */
#define   FS_HEAD_FLIP_IMMEDIATE_SHIFT 8
#define   FS_HEAD_FLIP_QUIET 0x200U /* Do not ask for an interrupt */
#define   FS_HEAD_FLIP_QUIET_SHIFT 9
#define FS_HEAD_CANCEL 0x4048U /* WO. Cancels the queued flip of this id, and the later ones on its planes */
#define FS_HEAD_PIXEL_CLOCK_HZ_HI 0x404cU /* RW. High 32 bits of the pixel clock, which is at most 2^24 kHz */
#define FS_HEAD_SHOWN_ID 0x4050U /* RO. HEAD_FLIP_ID of the flip that latched last */
#define FS_HEAD_SHOWN_REFRESH 0x4054U /* RO. The first refresh to show the flip that latched last */
#define FS_HEAD_SHOWN_NS_LO 0x4058U /* RO. When the last flip latched */
#define FS_HEAD_SHOWN_NS_HI 0x405cU /* RO. High 32 bits of the last flip's latch time */
#define FS_HEAD_REFRESH 0x4068U /* RO. Refreshes finished. A refresh runs from one start of vertical blank to the next */
#define FS_HEAD_VBLANK_NS_LO 0x406cU /* RO. When the last vertical blank began */
#define FS_HEAD_VBLANK_NS_HI 0x4070U /* RO. High 32 bits of the last vertical blank's time */
#define FS_HEAD_SCAN_LINE 0x4074U /* RO. The beam's line: 0 is the first visible one, and the blank follows the last */
#define FS_HEAD_COLOR 0x4080U /* RW. The colour converter. It latches at vertical blank, and resets to 0xff */
#define   FS_HEAD_COLOR_ALPHA_FILL 0xffU /* The alpha that goes to the monitor */
#define   FS_HEAD_COLOR_ALPHA_FILL_SHIFT 0
#define   FS_HEAD_COLOR_KEEP_ALPHA 0x100U /* Fill alpha only for a format that has none */
#define   FS_HEAD_COLOR_KEEP_ALPHA_SHIFT 8
#define   FS_HEAD_COLOR_USE_GAMMA 0x200U /* Pass red, green and blue through the gamma table */
#define   FS_HEAD_COLOR_USE_GAMMA_SHIFT 9
#define FS_HEAD_GAMMA_INDEX 0x4084U /* RW. The entry that HEAD_GAMMA_DATA writes next */
#define   FS_HEAD_GAMMA_INDEX_ENTRY 0xffU /* The index, which advances with each write of data */
#define   FS_HEAD_GAMMA_INDEX_ENTRY_SHIFT 0
#define FS_HEAD_GAMMA_DATA 0x4088U /* WO. Writes a gamma entry as 0x00RRGGBB. The table latches at vertical blank */
#define FS_HEAD_LOG_ID 0x4090U /* RO. Id of the oldest flip in the log, which has an entry for each flip that ended */
#define FS_HEAD_LOG_PLANES 0x4094U /* RO. The planes on which the oldest logged flip was shown; 0 if it was cancelled */
#define FS_HEAD_LOG_REFRESH 0x4098U /* RO. The first refresh to show the oldest logged flip */
#define FS_HEAD_LOG_NS_LO 0x409cU /* RO. When the oldest logged flip latched */
#define FS_HEAD_LOG_NS_HI 0x40a0U /* RO. High 32 bits of the oldest logged flip's time */
#define FS_HEAD_LOG_NEXT 0x40a4U /* WO. Discards the oldest entry of the log */

/* Display plane (0x100 apart, 8 to a head; plane 4 is the cursor) */
#define FS_PLANE_ADDRESS_LO 0x6000U /* RW. Address of the surface's top left pixel. Plane registers take effect only at a flip */
#define FS_PLANE_ADDRESS_HI 0x6004U /* RW. High 32 bits of the surface's address */
#define FS_PLANE_PITCH_BYTES 0x6008U /* RW. Bytes from one row of the surface to the next */
#define FS_PLANE_FORMAT 0x600cU /* RW. The surface's pixel format; 0 turns the plane off */
#define FS_PLANE_SIZE 0x6010U /* RW. The surface's width in the low half and height in the high; 0 for the screen's size */
#define FS_PLANE_CONTROL 0x6014U /* RW. How the plane is converted and blended */
#define   FS_PLANE_CONTROL_YUV_FLAGS 0x3U /* 1 for the 16-235 range, plus 2 for BT.709 and not BT.601 */
#define   FS_PLANE_CONTROL_YUV_FLAGS_SHIFT 0
#define   FS_PLANE_CONTROL_MIRROR_X 0x4U /* Mirror left to right */
#define   FS_PLANE_CONTROL_MIRROR_X_SHIFT 2
#define   FS_PLANE_CONTROL_MIRROR_Y 0x8U /* Mirror top to bottom */
#define   FS_PLANE_CONTROL_MIRROR_Y_SHIFT 3
#define   FS_PLANE_CONTROL_BLEND 0x10U /* Blend with premultiplied alpha; if 0, the plane is opaque */
#define   FS_PLANE_CONTROL_BLEND_SHIFT 4
#define   FS_PLANE_CONTROL_MASKED 0x20U /* With BLEND, on the cursor plane: XOR where alpha's top bit is set, and replace elsewhere */
#define   FS_PLANE_CONTROL_MASKED_SHIFT 5
#define   FS_PLANE_CONTROL_BLOCK_BYTES 0x1ff00U /* The surface's layout, as in SET_LAYOUT; 0 for linear */
#define   FS_PLANE_CONTROL_BLOCK_BYTES_SHIFT 8
#define FS_PLANE_SOURCE_ORIGIN 0x6018U /* RW. Top left corner of the crop in the surface; it must not split YUV pixel pairs */
#define FS_PLANE_SOURCE_SIZE 0x601cU /* RW. Size of the crop; 0 for the surface's size */
#define FS_PLANE_TARGET_ORIGIN 0x6020U /* RW. Top left corner of the plane on the screen, signed */
#define FS_PLANE_TARGET_SIZE 0x6024U /* RW. Size on the screen, from 1/4 to 4 times the crop's; 0 for unscaled */
#define FS_PLANE_CLIP_ORIGIN 0x6028U /* RW. Top left corner of the plane's clip rectangle on the screen, signed */
#define FS_PLANE_CLIP_SIZE 0x602cU /* RW. Size of the clip rectangle; 0 for the whole screen */
#define FS_PLANE_SHOWN_ADDRESS_LO 0x6030U /* RO. Address of the surface being scanned */
#define FS_PLANE_SHOWN_ADDRESS_HI 0x6034U /* RO. High 32 bits of the scanned surface's address */

/* The values of CP_FAULT_CODE */
#define FS_FAULT_NONE 0U /* no fault */
#define FS_FAULT_BAD_OPCODE 1U /* no packet has this opcode */
#define FS_FAULT_BAD_LENGTH 2U /* the header's length is not this packet's */
#define FS_FAULT_RESERVED_BITS 3U /* a bit that belongs to no field is set */
#define FS_FAULT_TRUNCATED 4U /* the buffer ends inside the packet */
#define FS_FAULT_BAD_RING 5U /* the ring is not in memory, or its write index is past its end */
#define FS_FAULT_BAD_ADDRESS 6U /* an address is misaligned or not in memory */
#define FS_FAULT_BAD_REGISTER 7U /* the register does not exist, or a packet may not write it */
#define FS_FAULT_TOO_DEEP 8U /* indirect buffers are nested more than two deep */
#define FS_FAULT_BAD_FORMAT 9U /* a surface is not bound, or the operation does not take its format */
#define FS_FAULT_BAD_SURFACE 10U /* a surface's size, pitch or alignment is impossible */
#define FS_FAULT_BAD_RECT 11U /* a rectangle is empty, or leaves its surface or the mapping */
#define FS_FAULT_BAD_SLOT 12U /* there is no such surface slot */
#define FS_FAULT_WRONG_NODE 13U /* this node has no engine for the packet */

/* The values of PLANE_FORMAT, and of a packet's format */
#define FS_PIXEL_B8G8R8A8 1U
#define FS_PIXEL_B8G8R8X8 2U
#define FS_PIXEL_R8G8B8A8 3U
#define FS_PIXEL_R8G8B8X8 4U
#define FS_PIXEL_A8 5U
#define FS_PIXEL_B5G6R5 6U
#define FS_PIXEL_B5G5R5A1 7U
#define FS_PIXEL_B8G8R8A8_SRGB 8U
#define FS_PIXEL_R8G8B8A8_SRGB 9U
#define FS_PIXEL_R10G10B10A2 10U
#define FS_PIXEL_R10G10B10_XR_BIAS_A2 11U
#define FS_PIXEL_R16G16B16A16_FLOAT 12U
#define FS_PIXEL_D16_LOCKABLE 13U
#define FS_PIXEL_D32_LOCKABLE 14U
#define FS_PIXEL_D32F_LOCKABLE 15U
#define FS_PIXEL_S8_LOCKABLE 16U
#define FS_PIXEL_D16 17U
#define FS_PIXEL_D32 18U
#define FS_PIXEL_D15S1 19U
#define FS_PIXEL_S1D15 20U
#define FS_PIXEL_D24S8 21U
#define FS_PIXEL_S8D24 22U
#define FS_PIXEL_D24X8 23U
#define FS_PIXEL_X8D24 24U
#define FS_PIXEL_D24X4S4 25U
#define FS_PIXEL_X4S4D24 26U
#define FS_PIXEL_D24FS8 27U
#define FS_PIXEL_D16_UNORM 28U
#define FS_PIXEL_D24_UNORM_S8_UINT 29U
#define FS_PIXEL_D32_FLOAT 30U
#define FS_PIXEL_D32_FLOAT_S8X24_UINT 31U
#define FS_PIXEL_NV12 32U
#define FS_PIXEL_YUY2 33U
#define FS_PIXEL_B5G5R5X1 34U
#define FS_PIXEL_B10G10R10A2 35U
#define FS_PIXEL_UYVY 36U
/* clang-format on */

#endif
