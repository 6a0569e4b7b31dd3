/* RenderKm's commands as the compiler lays them out from the field order of d3dkmddi.h. */
#ifndef TESTS_DRIVER_GDI_ARGS_H
#define TESTS_DRIVER_GDI_ARGS_H

#include "sim/util/rect.h"

typedef struct {
    Rect SrcRect, DstRect;
    uint32_t SrcAllocationIndex, DstAllocationIndex, NumSubRects;
    const Rect *pSubRects;
    uint16_t Rop, Rop3;
    uint32_t SrcPitch, DstPitch;
} DXGK_GDIARG_BITBLT;

typedef struct {
    Rect DstRect;
    uint32_t DstAllocationIndex, NumSubRects;
    const Rect *pSubRects;
    uint32_t Color;
    uint16_t Rop, Rop3;
} DXGK_GDIARG_COLORFILL;

typedef struct {
    Rect SrcRect, DstRect;
    uint32_t SrcAllocationIndex, DstAllocationIndex, NumSubRects;
    const Rect *pSubRects;
    uint8_t SourceConstantAlpha, SourceHasAlpha;
    uint32_t SrcPitch;
} DXGK_GDIARG_ALPHABLEND;

typedef struct {
    Rect SrcRect, DstRect;
    uint32_t DstAllocationIndex, SrcAllocationIndex, NumSubRects;
    const Rect *pSubRects;
    uint32_t Flags, SrcPitch;
} DXGK_GDIARG_STRETCHBLT;

typedef struct {
    Rect SrcRect, DstRect;
    uint32_t SrcAllocationIndex, DstAllocationIndex, Color, NumSubRects;
    const Rect *pSubRects;
    uint32_t Flags, SrcPitch;
} DXGK_GDIARG_TRANSPARENTBLT;

typedef struct {
    Rect DstRect;
    uint32_t TmpSurfAllocationIndex, GammaSurfAllocationIndex, AlphaSurfAllocationIndex;
    uint32_t DstAllocationIndex;
    int32_t DstToAlphaOffsetX, DstToAlphaOffsetY;
    uint32_t Color, Gamma, NumSubRects;
    const Rect *pSubRects;
    uint32_t AlphaSurfPitch, Color2;
} DXGK_GDIARG_CLEARTYPEBLEND;

typedef struct {
    uint32_t OpCode, CommandSize;
    union {
        DXGK_GDIARG_BITBLT BitBlt;
        DXGK_GDIARG_COLORFILL ColorFill;
        DXGK_GDIARG_ALPHABLEND AlphaBlend;
        DXGK_GDIARG_STRETCHBLT StretchBlt;
        DXGK_GDIARG_TRANSPARENTBLT TransparentBlt;
        DXGK_GDIARG_CLEARTYPEBLEND ClearTypeBlend;
    };
} DXGK_RENDERKM_COMMAND;

_Static_assert(sizeof(DXGK_GDIARG_BITBLT) == 72, "as on x64");
_Static_assert(sizeof(DXGK_GDIARG_COLORFILL) == 40, "as on x64");
_Static_assert(sizeof(DXGK_GDIARG_ALPHABLEND) == 64, "as on x64");
_Static_assert(sizeof(DXGK_GDIARG_STRETCHBLT) == 64, "as on x64");
_Static_assert(sizeof(DXGK_GDIARG_TRANSPARENTBLT) == 64, "as on x64");
_Static_assert(sizeof(DXGK_GDIARG_CLEARTYPEBLEND) == 72, "as on x64");
_Static_assert(sizeof(DXGK_RENDERKM_COMMAND) == 80, "as on x64");

/* A command with one sub-rectangle. An array of these is a command buffer. */
typedef struct Record {
    DXGK_RENDERKM_COMMAND command;
    Rect rect;
} Record;

/* These initialise the variable `r`, whose own address they need. */
#define RECORD(r, opcode, name, area, ...)                                                        \
    ((Record){{opcode, sizeof(Record),                                                            \
               .name = {__VA_ARGS__, .DstRect = area, .NumSubRects = 1, .pSubRects = &(r).rect}}, \
              area})
#define BIT_BLT(r, ...) ((r) = RECORD(r, 1, BitBlt, SPOT, __VA_ARGS__))
#define COLOR_FILL(r, ...) ((r) = RECORD(r, 2, ColorFill, SPOT, __VA_ARGS__))
#define ALPHA_BLEND(r, ...) ((r) = RECORD(r, 3, AlphaBlend, SPOT, __VA_ARGS__))
#define STRETCH_BLT(r, ...) ((r) = RECORD(r, 4, StretchBlt, SPOT, __VA_ARGS__))
#define TRANSPARENT_BLT(r, ...) ((r) = RECORD(r, 6, TransparentBlt, SPOT, __VA_ARGS__))
#define CLEARTYPE_BLEND(r, ...) ((r) = RECORD(r, 7, ClearTypeBlend, SPOT, __VA_ARGS__))

/* The one pixel that they draw, and a source pixel for it. */
#define SPOT rect_at(3, 2, 1, 1)
#define FROM(source) .SrcRect = {5, 1, 6, 2}, .SrcAllocationIndex = (source)
#define TO(target) .DstAllocationIndex = (target)

#endif
