/* A contact sheet: a screen-sized grid of labelled pictures, drawn with GDI. */
#ifndef WORKLOADS_DEPTH_SHEET_H
#define WORKLOADS_DEPTH_SHEET_H

#include "workloads/depth/image.h"
#include "workloads/desktop/canvas.h"

typedef struct Sheet {
    Painter painter;
    Allocation *screen;
    Allocation *picture; /* the size of every picture on the sheet */
    uint8_t *pixels;     /* the next picture's pixels, before they are uploaded */
    int32_t columns, added;
    int32_t label_px; /* 0 where the screen has no room for text */
    int32_t gap_px;
    Point origin, cell;
} Sheet;

/* The sheet starts as all zeros, and is to be released even after a failure. */
Status sheet_init(Sheet *sheet, Device *device, Rect screen, int32_t picture_count);
void sheet_release(Sheet *sheet);

/* Fills the next cell. Text takes time to draw, so it must not depend on any pixel's value. */
Status sheet_add(Sheet *sheet, const DepthImage *image, const char *name, const char *note);

#endif
