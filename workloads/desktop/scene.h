/* Where everything on the desktop is, and what it shows at a given time. Nothing here draws. */
#ifndef WORKLOADS_DESKTOP_SCENE_H
#define WORKLOADS_DESKTOP_SCENE_H

#include "sim/util/region.h"

/* The opaque windows, from the back to the front. */
typedef enum WindowId {
    WINDOW_TERMINAL,
    WINDOW_VIEWER,
    WINDOW_NOTES,
    WINDOW_COUNT
} WindowId;

enum {
    VIEW_COUNT = 4 /* a picture, mirrored in x if bit 0 is set and in y if bit 1 is */
};

typedef struct Layout {
    Rect screen, task_bar, clock;
    Point stage;     /* what windows are placed in: the screen, unless that is too small for them */
    int32_t line_px; /* the height of a line of text, and the unit of most sizes */
    int32_t bar_px;  /* the height of a title bar */
    Rect frames[WINDOW_COUNT];
    Point glass_size; /* of the translucent window, with its shadow */
} Layout;

typedef struct Scene {
    uint64_t clock_s;
    uint64_t scroll_px;
    uint32_t view;
    uint32_t typed_count;
    bool caret_shown;
    Rect glass, pointer;
} Scene;

Layout layout_for(Rect screen, int32_t line_px);
Rect layout_client(const Layout *layout, Rect frame);

/*
 * Returns a sprite size near the wanted one. It is a whole multiple of SPRITE_PX, so that all
 * pixels scale alike.
 */
int32_t layout_sprite_px(int32_t wanted_px);

Scene scene_at(const Layout *layout, uint64_t scene_ms);

#endif
