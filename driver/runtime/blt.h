/* The user-mode driver's Blt and Clear, and moving whole surfaces to and from the caller. */
#ifndef DRIVER_RUNTIME_BLT_H
#define DRIVER_RUNTIME_BLT_H

#include "driver/runtime/device.h"

/* The arguments of a Blt, modelled on D3DDDIARG_BLT and DXGI_DDI_ARG_BLT. */
typedef struct BltArgs {
    Allocation *source;
    Rect source_rect;
    Allocation *target;
    Rect target_rect;
    const Rect *clip; /* the only pixels written, inside target_rect; NULL for all of target_rect */
    uint32_t quarter_turns; /* counter-clockwise */
    bool nearest;           /* stretches without filtering */
    bool mirror, color_key; /* which the hardware does not offer here */
    bool raw_float; /* Direct3D 9's rule: no sRGB curve lies between float and other formats */
} BltArgs;

/*
 * Colour surfaces are converted, stretched (bilinear, or `nearest`) and rotated. A YUV source
 * rectangle may have odd edges, except in a plain copy. Depth/stencil surfaces are copied point for
 * point, between an opaque format and a lockable one or within one format.
 */
Status device_blt(Device *device, const BltArgs *args);

/* Refuses, in the name of the call `who`, formats between which a Blt cannot convert. */
Status check_color_conversion(Sim *sim, const char *who, PixelFormat from, PixelFormat to);

/* D3DCLEAR_ flags. */
enum {
    CLEAR_DEPTH = 0x2,
    CLEAR_STENCIL = 0x4,
};

Status device_clear_depth(Device *device, Allocation *target, Rect rect, uint32_t flags,
                          float depth, uint8_t stencil);

/*
 * Uploading and reading back both go through a surface of the same format in system memory. The
 * pixels are rows without padding or tiles. Reading waits for the GPU.
 */
Status device_upload(Device *device, Allocation *surface, const uint8_t *pixels);
Status device_read_back(Device *device, Allocation *surface, uint8_t *pixels, Operation *operation);

#endif
