/*
 * The boundary between the runtime and a user-mode driver, which turns typed calls into a command
 * buffer that only its miniport can read. The runtime has checked every argument.
 */
#ifndef DRIVER_DDI_USER_MODE_H
#define DRIVER_DDI_USER_MODE_H

#include "driver/ddi/ddi.h"

enum {
    COMMAND_BUFFER_BYTES = 16384,
    /* For work that draws no test card. The viewer takes any other tint for a stream's index. */
    WORK_NO_TINT = UINT8_MAX,
};

/* An allocation, as the user-mode driver sees it. All zeros stands for none. */
typedef struct UmdSurface {
    void *handle;
    const AllocationInfo *info;
} UmdSurface;

typedef enum DrawOperation {
    DRAW_FILL,
    DRAW_COPY,
    DRAW_BLEND,
    DRAW_ROP,
} DrawOperation;

/* An unscaled operation on surfaces with four 8-bit channels. */
typedef struct UmdDraw {
    DrawOperation operation;
    Rect rect;
    Point source_origin;
    uint32_t color; /* of a fill, or the pattern of a ROP */
    uint8_t rop3;
} UmdDraw;

/* D3DDDIARG_BLT, for colour or for depth and stencil. */
typedef struct UmdBlt {
    Rect source_rect, target_rect;
    Rect clip; /* the pixels to write, inside target_rect */
    uint32_t quarter_turns;
    bool nearest, raw_float;
} UmdBlt;

/* D3DDDIARG_CLEAR */
typedef struct UmdClear {
    Rect rect;
    bool sets_depth, sets_stencil;
    float depth;
    uint8_t stencil;
} UmdClear;

/* What stands for an application's 3D work: it takes GPU time, and draws a test card. */
typedef struct TimedWork {
    uint32_t duration_ns; /* the least that it takes; slow memory can make it longer */
    uint32_t tint;        /* picks the test card's background */
    uint32_t frame;       /* the number drawn on the test card */
    uint32_t scene_us;    /* the time in the test card's animation */
    bool spins;           /* it never ends and never yields, as a shader in an endless loop */
    /* Work that decodes video reads so many eighths of a reference frame while it draws. */
    UmdSurface reference;
    uint32_t reference_eighths;
} TimedWork;

/* After D3DDDI_DEVICECALLBACKS. Here the runtime keeps the allocation list. */
typedef struct RuntimeCallbacks {
    void *device_handle; /* the first argument of every callback */
    /* Returns the allocation's index in the allocation list, and adds it if it is not there. */
    uint32_t (*pfnListAllocationCb)(void *handle, void *allocation, bool written);
    /* Submits the commands, of which there may be none, and empties the allocation list. */
    Status (*pfnRenderCb)(void *handle, const uint8_t *commands, uint32_t command_bytes);
} RuntimeCallbacks;

/* Each user-mode driver defines it, and the runtime never looks inside. */
typedef struct UmdDevice UmdDevice;

/* After D3DDDI_DEVICEFUNCS. A call that finds the command buffer full flushes it first. */
typedef struct UserModeDriver {
    UmdDevice *(*pfnCreateDevice)(const RuntimeCallbacks *runtime); /* NULL without memory */
    void (*pfnDestroyDevice)(UmdDevice *device);                    /* takes NULL */

    Status (*pfnDraw)(UmdDevice *device, UmdSurface target, UmdSurface source, const UmdDraw *draw);
    Status (*pfnBlt)(UmdDevice *device, UmdSurface target, UmdSurface source, const UmdBlt *blt);
    Status (*pfnClear)(UmdDevice *device, UmdSurface target, const UmdClear *clear);
    /* The work draws on the top rows of the target. With no target it only takes its time. */
    Status (*pfnWork)(UmdDevice *device, UmdSurface target, uint32_t rows, const TimedWork *work);

    bool (*pfnHasCommands)(const UmdDevice *device);
    Status (*pfnFlush)(UmdDevice *device);
} UserModeDriver;

#endif
