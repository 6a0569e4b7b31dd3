/*
 * The GDI layer, in the place of Windows' Canonical Display Driver: it clips calls, batches them
 * into a buffer of RenderKm's commands, and sends that when it is flushed or full.
 *
 * It shares a device's context, so that a Present follows its drawing. Flush one of the two before
 * recording on the other. A batch is refused as a whole, by the call that sends it.
 */
#ifndef DRIVER_RUNTIME_GDI_H
#define DRIVER_RUNTIME_GDI_H

#include "driver/runtime/device.h"

enum {
    GDI_MAX_SUB_RECTS = (GDI_MAX_BUFFER_BYTES - GDI_COMMAND_BYTES) / GDI_RECT_BYTES
};

typedef struct Gdi {
    Device *device;
    AllocationList allocations;
    uint32_t command_bytes;
    uint8_t commands[GDI_MAX_BUFFER_BYTES];
} Gdi;

Status gdi_create(Device *device, Gdi **gdi);
void gdi_destroy(Gdi *gdi); /* before its device; takes NULL, and drops what is not flushed */

Status gdi_flush(Gdi *gdi);

/* Sends the batch that GDI has for a device, if there is one. Present does this itself. */
Status gdi_flush_device(Device *device);

/* Flushes, and waits until the GPU has finished. */
Status gdi_finish(Gdi *gdi, Operation *operation);

/* A command with its surfaces. The layer fills in indices, pitches, size and sub-rectangles. */
typedef struct GdiCall {
    GdiCommand command;
    Allocation *target, *source, *gamma;
} GdiCall;

/* The source and the target of a stretching call. */
typedef struct GdiArea {
    Allocation *surface;
    Rect rect;
} GdiArea;

GdiCall gdi_bit_blt(GdiArea target, GdiArea source, uint8_t rop3);
GdiCall gdi_color_fill(GdiArea target, uint32_t color, uint8_t rop3);
GdiCall gdi_alpha_blend(GdiArea target, GdiArea source, uint8_t constant_alpha,
                        bool source_has_alpha);
GdiCall gdi_stretch_blt(GdiArea target, GdiArea source, uint32_t mode, bool mirror_x,
                        bool mirror_y);
GdiCall gdi_transparent_blt(GdiArea target, GdiArea source, uint32_t key, bool honor_alpha);

typedef struct GdiText {
    uint32_t color, color2;  /* after gamma correction, and before */
    uint32_t gamma;          /* a row of the table, or GDI_NO_GAMMA */
    Allocation *gamma_table; /* may be NULL without gamma */
} GdiText;

/* The coverage of a target pixel is at its own place plus `offset`. */
GdiCall gdi_cleartype_blend(GdiArea target, Allocation *coverage, Point offset, GdiText text);

/*
 * Draws a call, clipped to the target and to a list of disjoint rectangles, which may be NULL. A
 * source rectangle may overhang only in BitBlt, ClearTypeBlend and a TransparentBlt that does not
 * stretch.
 */
Status gdi_draw(Gdi *gdi, GdiCall call, const Rect *clip, uint32_t clip_count);

/* Records the call with exactly these sub-rectangles, which RenderKm will check. */
Status gdi_record(Gdi *gdi, GdiCall call, const Rect *sub_rects, uint32_t count);

#endif
