/* What the programs paint in their client areas. Each canvas is already clipped to that area. */
#ifndef WORKLOADS_DESKTOP_WINDOWS_H
#define WORKLOADS_DESKTOP_WINDOWS_H

#include "workloads/desktop/canvas.h"
#include "workloads/desktop/scene.h"

typedef void ClientPainter(const Canvas *canvas, Rect client, const Scene *scene);

ClientPainter terminal_paint;
ClientPainter viewer_paint;
ClientPainter notes_paint;

/* The only part of the notes that changes. */
Rect notes_typing_line(Rect client, int32_t line_px);

void glass_paint(const Canvas *canvas, Rect client);

#endif
