/*
 * What a launched program's Vulkan layer and the simulator say to each other. Each message is one
 * packet on an inherited SOCK_SEQPACKET socket. The layer sends a request and waits for its reply,
 * which comes when the simulated machine would have returned from the call. Times are in
 * nanoseconds of CLOCK_MONOTONIC.
 */
#ifndef TRACES_LAUNCH_PROTOCOL_H
#define TRACES_LAUNCH_PROTOCOL_H

#include <stdint.h>

/*
 * Its value is "SOCKET,MEMORY,INODE": two descriptors, and the socket's inode, by which the layer
 * knows that the program has not put another file in its place.
 */
#define LAUNCH_VARIABLE "FLIPSIM_LAUNCH"
#define LAUNCH_LAYER_NAME "VK_LAYER_FLIPSIM_swapchain"

/* The shared memory holds one frame from its start: rows of B, G, R and A, without padding. */
#define LAUNCH_MEMORY_BYTES (UINT64_C(4) * 16384 * 16384)

enum {
    LAUNCH_VERSION = 1,
    LAUNCH_MIN_IMAGES = 2,
    LAUNCH_MAX_IMAGES = 8,
    LAUNCH_MAX_RETIRED = 32,
};

typedef enum LaunchKind {
    /*
     * The program has entered the layer, which has slow work to do before its next request. That
     * time is not the program's. Only this has no reply.
     */
    LAUNCH_PAUSE,
    LAUNCH_QUERY,   /* asks only for what every reply holds */
    LAUNCH_OPEN,    /* a new swap chain, which retires any other: width, height, image_count */
    LAUNCH_CLOSE,   /* the swap chain that is not retired has been destroyed */
    LAUNCH_ACQUIRE, /* `frames` is how many images the program holds already; may_wait */
    LAUNCH_WORK,    /* a submission took gpu_ns */
    LAUNCH_PRESENT, /* mode, target_ns; the pixels are in the shared memory if they are wanted */
    LAUNCH_WAIT,    /* until all but the last `frames` presented frames have retired */
    LAUNCH_KIND_COUNT
} LaunchKind;

/* VkPresentModeKHR */
typedef enum LaunchMode {
    LAUNCH_IMMEDIATE,
    LAUNCH_MAILBOX,
    LAUNCH_FIFO,
    LAUNCH_FIFO_RELAXED,
    LAUNCH_MODE_COUNT
} LaunchMode;

typedef struct LaunchRequest {
    uint32_t version, kind;
    uint64_t sent_ns;
    /* For how long the calling thread has not been running since the last reply, or 0 if paused. */
    uint64_t asleep_ns;
    uint64_t gpu_ns;
    uint64_t target_ns; /* the frame is not to be shown before this; 0 for no such time */
    uint32_t width, height, image_count;
    uint32_t frames, may_wait;
    uint32_t mode;
} LaunchRequest;

typedef enum LaunchStatus {
    LAUNCH_OK,
    LAUNCH_NOT_READY,
    LAUNCH_OUT_OF_DATE, /* the window's size is not the swap chain's, and nothing was done */
} LaunchStatus;

typedef struct LaunchRetired {
    uint64_t number;   /* counts the process's successful Presents, from 0 */
    uint64_t ready_ns; /* when the GPU finished it */
    uint64_t shown_ns; /* 0 if it was dropped */
} LaunchRetired;

typedef struct LaunchReply {
    uint32_t status;
    uint32_t width, height; /* of the window */
    uint32_t wants_pixels, wants_gpu_time;
    uint32_t retired_count;
    uint64_t refresh_ns;
    LaunchRetired retired[LAUNCH_MAX_RETIRED]; /* since the last reply */
} LaunchReply;

#endif
