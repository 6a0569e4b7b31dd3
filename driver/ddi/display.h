/* What the graphics kernel and the miniport pass to one another about the display. */
#ifndef DRIVER_DDI_DISPLAY_H
#define DRIVER_DDI_DISPLAY_H

#include "driver/ddi/ddi.h"
#include "sim/plane.h"

/* DXGK_SETVIDPNSOURCEADDRESS_FLAGS */
enum {
    FLIP_MODE_CHANGE = 0x1,
    FLIP_IMMEDIATE = 0x2,
    FLIP_ON_NEXT_VSYNC = 0x4,
    FLIP_STEREO = 0x8,
    FLIP_STEREO_TEMPORARY_MONO = 0x10,
    FLIP_STEREO_PREFER_RIGHT = 0x20,
    FLIP_SHARED_PRIMARY_TRANSITION = 0x40,
    FLIP_INDEPENDENT_EXCLUSIVE = 0x80,
    FLIP_MOVE = 0x100,
};

/* DXGKARG_SETVIDPNSOURCEADDRESS */
typedef struct SourceAddress {
    uint32_t source;
    AllocationListEntry primary;
    uint32_t flags;
    uint32_t flip_id;
} SourceAddress;

/* A plane whose surface has no `info` is off. */
typedef struct PlaneRequest {
    AllocationListEntry surface;
    PlanePlacement placement;
} PlaneRequest;

/* After DXGKARG_SETVIDPNSOURCEADDRESSWITHMULTIPLANEOVERLAY3, but counting planes from the bottom.
 */
typedef struct PlanesRequest {
    uint32_t source;
    uint32_t flags;
    uint32_t flip_id;
    uint64_t target_ps;
    bool quiet;      /* the flip need not interrupt when it is shown */
    uint32_t planes; /* a bit for each that changes; the others stay as they are */
    PlaneRequest layers[PLANE_COUNT];
} PlanesRequest;

/* An entry of the flip queue's log. */
typedef struct FlipOutcome {
    uint32_t flip_id;
    uint32_t shown_planes; /* 0 if it was cancelled */
    uint64_t refresh, time_ps;
} FlipOutcome;

typedef struct ScanoutStatus {
    uint64_t refresh, vblank_ps; /* the number of the latest refresh, and when its blank began */
    bool in_vblank;
    uint32_t scan_line;
} ScanoutStatus;

/* DXGK_POINTERFLAGS. A shape is of exactly one kind. */
enum {
    /* Rows of an AND mask and then of an XOR mask, with the leftmost pixel in a byte's top bit. */
    POINTER_MONOCHROME = 0x1,
    POINTER_COLOR = 0x2, /* 0xAARRGGBB, not premultiplied */
    /* 0xMMRRGGBB: with a mask of 0 the colour replaces the screen's, and with 0xff it is XORed. */
    POINTER_MASKED_COLOR = 0x4,
};

/* DXGKARG_SETPOINTERSHAPE. The kernel has checked it, and the sides are at most CURSOR_MAX_SIDE. */
typedef struct PointerShape {
    uint32_t source;
    uint32_t flags;
    uint32_t width, height, pitch_bytes;
    const uint8_t *pixels; /* valid during the call */
    Point hot_spot;        /* only for a driver that hands the pointer to a host */
} PointerShape;

/* DXGKARG_SETPOINTERPOSITION */
typedef struct PointerPosition {
    uint32_t source;
    Point corner; /* the shape's top left one, which may be off the screen */
    bool visible;
} PointerPosition;

/* NULL if a source's planes can scan the surface; otherwise the reason in words. */
const char *scanout_refusal(const AllocationDesc *desc, uint32_t source);

/* NULL if an application's surface can replace the compositor's, sizes aside; else the reason. */
const char *primary_mismatch(const AllocationDesc *application, const AllocationDesc *compositor);

#endif
