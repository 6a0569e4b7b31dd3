#include "workloads/desktop/scene.h"

#include "workloads/desktop/artwork.h"
#include "workloads/desktop/sprites.h"

enum {
    MS_PER_S = 1000,
    MIN_STAGE_WIDTH_PX = 800,
    MIN_STAGE_HEIGHT_PX = 450,
    SCROLL_LINES_PER_S = 5,
    VIEW_MS = 2000,
    KEYSTROKE_MS = 90,
    TYPING_ROUND_MS = 8000,
    BLINK_MS = 500,
    DRAG_MS = 1600,
    REST_MS = 400,
};

/* In thousandths of the stage. */
static const Rect frames[WINDOW_COUNT] = {
    [WINDOW_TERMINAL] = {95, 45, 560, 660},
    [WINDOW_VIEWER] = {510, 130, 965, 740},
    [WINDOW_NOTES] = {230, 560, 600, 860},
};
static const Point drag_stops[] = {{690, 640}, {370, 190}, {110, 480}, {470, 470}, {700, 40}};

static Point on_stage(const Layout *layout, int32_t x_permille, int32_t y_permille)
{
    return (Point){layout->stage.x * x_permille / 1000, layout->stage.y * y_permille / 1000};
}

Layout layout_for(Rect screen, int32_t line_px)
{
    const int32_t task_top = screen.bottom - 2 * line_px;
    Layout layout = {
        .screen = screen,
        .task_bar = {0, task_top, screen.right, screen.bottom},
        .clock = {screen.right - 5 * line_px, task_top + 1, screen.right, screen.bottom},
        .stage = {MAX(screen.right, MIN_STAGE_WIDTH_PX), MAX(screen.bottom, MIN_STAGE_HEIGHT_PX)},
        .line_px = line_px,
        .bar_px = line_px * 3 / 2,
        .glass_size = {18 * line_px + 2 * SHADOW_PX, 9 * line_px + 2 * SHADOW_PX},
    };
    for (size_t i = 0; i < WINDOW_COUNT; i++) {
        const Point near = on_stage(&layout, frames[i].left, frames[i].top);
        const Point far = on_stage(&layout, frames[i].right, frames[i].bottom);
        layout.frames[i] = (Rect){near.x, near.y, far.x, far.y};
    }
    return layout;
}

Rect layout_client(const Layout *layout, Rect frame)
{
    Rect client = rect_inset(frame, layout->line_px / 8);
    client.top = frame.top + layout->bar_px;
    return client;
}

int32_t layout_sprite_px(int32_t wanted_px)
{
    return MAX(wanted_px / SPRITE_PX, 1) * SPRITE_PX;
}

/* It speeds up and slows down as a hand does. */
static int32_t eased(int32_t from, int32_t to, int64_t elapsed_ms)
{
    const int64_t whole_ms = DRAG_MS;
    const int64_t done = elapsed_ms * elapsed_ms * (3 * whole_ms - 2 * elapsed_ms);
    return from + (int32_t)((to - from) * done / (whole_ms * whole_ms * whole_ms));
}

static Point dragged_to(const Layout *layout, uint64_t scene_ms)
{
    const uint64_t leg = scene_ms / (DRAG_MS + REST_MS);
    const int64_t elapsed_ms = (int64_t)MIN(scene_ms % (DRAG_MS + REST_MS), DRAG_MS);
    const Point last = drag_stops[leg % COUNT_OF(drag_stops)];
    const Point next = drag_stops[(leg + 1) % COUNT_OF(drag_stops)];
    const Point from = on_stage(layout, last.x, last.y);
    const Point to = on_stage(layout, next.x, next.y);
    return (Point){eased(from.x, to.x, elapsed_ms), eased(from.y, to.y, elapsed_ms)};
}

Scene scene_at(const Layout *layout, uint64_t scene_ms)
{
    const Point glass = dragged_to(layout, scene_ms);
    const int32_t pointer_px = layout_sprite_px(layout->bar_px);
    return (Scene){
        .clock_s = scene_ms / MS_PER_S,
        .scroll_px = scene_ms * SCROLL_LINES_PER_S * (uint64_t)layout->line_px / MS_PER_S,
        .view = (uint32_t)(scene_ms / VIEW_MS % VIEW_COUNT),
        .typed_count = (uint32_t)(scene_ms % TYPING_ROUND_MS / KEYSTROKE_MS),
        .caret_shown = scene_ms / BLINK_MS % 2 == 0,
        .glass = rect_sized(glass.x, glass.y, layout->glass_size.x, layout->glass_size.y),
        .pointer = rect_sized(glass.x + layout->glass_size.x * 3 / 5,
                              glass.y + SHADOW_PX + layout->bar_px / 2, pointer_px, pointer_px),
    };
}
