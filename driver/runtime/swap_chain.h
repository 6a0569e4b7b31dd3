/*
 * A swap chain. In the flip model the application draws into the buffers that are presented. In
 * the copy model it keeps one back buffer, and Present copies that into a surface shared with the
 * compositor. Windows has one such surface for a window; here they rotate, so that a frame that
 * finishes early cannot show before its time.
 */
#ifndef DRIVER_RUNTIME_SWAP_CHAIN_H
#define DRIVER_RUNTIME_SWAP_CHAIN_H

#include "driver/kernel/present_queue.h"
#include "driver/runtime/device.h"

enum {
    MIN_FLIP_BUFFERS = 2,
    MAX_FRAME_LATENCY = 16,
};

typedef enum SwapModel {
    SWAP_FLIP,
    SWAP_COPY,
} SwapModel;

/* DXGI_USAGE */
enum {
    USAGE_CPU_ACCESS = 0xf,
    USAGE_SHADER_INPUT = 0x10,
    USAGE_RENDER_TARGET_OUTPUT = 0x20,
    USAGE_BACK_BUFFER = 0x40,
    USAGE_SHARED = 0x80,
    USAGE_READ_ONLY = 0x100,
    USAGE_DISCARD_ON_PRESENT = 0x200,
    USAGE_UNORDERED_ACCESS = 0x400,
};

/* D3D11_BIND_FLAG */
enum {
    BIND_SHADER_RESOURCE = 0x8,
    BIND_RENDER_TARGET = 0x20,
    BIND_DEPTH_STENCIL = 0x40,
    BIND_UNORDERED_ACCESS = 0x80,
};

typedef struct SwapChainDesc {
    SwapModel model;
    PresentQueueDesc presented;
    /* Where this differs from the presented surface, or is rotated, Present converts it in either
     * model. With no format, it is the same. */
    AllocationDesc back_buffer;
    uint32_t quarter_turns; /* counter-clockwise */
    uint32_t usage, bind_flags;
} SwapChainDesc;

typedef struct SwapChain {
    Device *device;
    SwapModel model; /* may change between a Present and the next frame's first command */
    PresentQueue *queue;
    AllocationDesc back_buffer;
    uint32_t quarter_turns;
    Allocation *copy_source;
} SwapChain;

Status swap_chain_create(Device *device, const SwapChainDesc *desc, SwapChain **chain);
void swap_chain_destroy(SwapChain *chain); /* takes NULL */

/* What to draw the next frame into. It is good until that frame's Present. */
Status swap_chain_back_buffer(SwapChain *chain, Allocation **buffer);

/*
 * Does the GPU's part of Present ahead of the call, for a replayed frame: the frame will complete
 * at `complete_ps`, or as soon after as the machine can manage.
 */
Status swap_chain_submit_early(SwapChain *chain, uint64_t complete_ps);

/* Never blocks: the caller keeps to its frame latency by watching `queue->outstanding`. */
Status swap_chain_present(SwapChain *chain, const PresentArgs *args);

#endif
