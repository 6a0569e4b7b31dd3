/* A font atlas as GDI surfaces, for ClearTypeBlend. */
#ifndef WORKLOADS_DESKTOP_FONT_H
#define WORKLOADS_DESKTOP_FONT_H

#include "driver/runtime/gdi_surface.h"
#include "workloads/desktop/font_atlas.h"

typedef struct Font {
    Allocation *atlas, *gamma_table;
    FontMetrics metrics;
} Font;

/* The font starts as all zeros, and is to be released even after a failure. */
Status font_load(Font *font, Gdi *gdi, FontSize size);
void font_release(Font *font);

/* Without gamma the blend takes one coverage for all three channels, so the edges are grey. */
GdiText font_ink(const Font *font, uint32_t color, bool with_gamma);

#endif
