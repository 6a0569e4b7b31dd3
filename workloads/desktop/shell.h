/* What the window system itself paints: the background, the task bar and the windows' frames. */
#ifndef WORKLOADS_DESKTOP_SHELL_H
#define WORKLOADS_DESKTOP_SHELL_H

#include "workloads/desktop/canvas.h"
#include "workloads/desktop/scene.h"

typedef struct Caption {
    const char *name, *title;
    Sprite icon;
    bool active;
} Caption;

void shell_paint_background(const Canvas *canvas, const Layout *layout);
void shell_paint_frame(const Canvas *canvas, const Layout *layout, Rect frame, Caption caption);
void shell_paint_task_bar(const Canvas *canvas, const Layout *layout, const Scene *scene,
                          const Caption *tasks, size_t task_count);

#endif
