#include "workloads/desktop/shell.h"

#include <stdio.h>

static const TextStyle label_style = {FACE_SANS, 0xffffffff, false};
static const uint32_t accent_color = 0xff2f7fe0;
static const uint32_t edge_color = 0xff10151e;

static Rect square_in(Rect rect, int32_t side_px)
{
    return rect_sized((rect.left + rect.right - side_px) / 2,
                      (rect.top + rect.bottom - side_px) / 2, side_px, side_px);
}

/* An icon at the left end of a bar, and a text after it. */
static void paint_label(const Canvas *canvas, const Layout *layout, Rect bar, Sprite icon,
                        const char *text)
{
    const int32_t height_px = bar.bottom - bar.top;
    const Rect slot = rect_sized(bar.left, bar.top, height_px, height_px);
    canvas_sprite(canvas, square_in(slot, layout_sprite_px(height_px - 2)), icon);
    canvas_text(canvas, (Point){slot.right + 2, bar.top + (height_px - layout->line_px) / 2},
                label_style, text);
}

void shell_paint_background(const Canvas *canvas, const Layout *layout)
{
    static const struct {
        Sprite sprite;
        const char *name;
    } icons[] = {{SPRITE_MONITOR, "Display"},
                 {SPRITE_FOLDER, "Captures"},
                 {SPRITE_TERMINAL, "Terminal"},
                 {SPRITE_PICTURE, "Pictures"},
                 {SPRITE_NOTES, "Notes"}};
    const Painter *painter = canvas->painter;
    const int32_t line_px = layout->line_px;
    canvas_draw(canvas,
                gdi_stretch_blt(canvas_area(canvas, layout->screen), gdi_whole(painter->wallpaper),
                                GDI_COLORONCOLOR, false, false));
    Rect slot = rect_sized(0, line_px, 5 * line_px, 3 * line_px);
    for (size_t i = 0; i < COUNT_OF(icons); i++) {
        const int32_t text_px =
            font_width_px(&painter->font.metrics, label_style.face, icons[i].name);
        canvas_sprite(canvas, square_in(slot, layout_sprite_px(line_px * 5 / 2)), icons[i].sprite);
        canvas_text(canvas, (Point){(slot.right - text_px) / 2, slot.bottom - line_px / 4},
                    label_style, icons[i].name);
        slot = rect_moved(slot, 0, line_px * 9 / 2);
    }
}

void shell_paint_frame(const Canvas *canvas, const Layout *layout, Rect frame, Caption caption)
{
    Canvas border = canvas_within(canvas, frame);
    region_subtract(&border.clip, layout_client(layout, frame));
    const Rect bar = {frame.left, frame.top, frame.right, frame.top + layout->bar_px};
    const Rect button =
        rect_moved(rect_inset((Rect){bar.right - layout->bar_px, bar.top, bar.right, bar.bottom},
                              layout->line_px / 4),
                   -2, 0);
    canvas_fill(&border, frame, caption.active ? accent_color : 0xff4a5870);
    paint_label(&border, layout, rect_inset(bar, 1), caption.icon, caption.title);
    canvas_fill(&border, button, 0xffd0504a);
    canvas_sprite(&border, square_in(button, layout_sprite_px(layout->line_px)), SPRITE_CLOSE);
    canvas_outline(&border, frame, 1, edge_color);
}

static void paint_clock(const Canvas *canvas, const Layout *layout, uint64_t clock_s)
{
    const unsigned day_s = (unsigned)((clock_s + UINT64_C(9) * 3600) % 86400);
    char text[sizeof "00:00:00"];
    snprintf(text, sizeof text, "%02u:%02u:%02u", day_s / 3600, day_s / 60 % 60, day_s % 60);
    const Point at = {layout->clock.left + layout->line_px * 3 / 4,
                      layout->task_bar.top + layout->line_px / 2};
    canvas_fill(canvas, layout->clock, edge_color);
    canvas_text(canvas, at, label_style, text);
}

void shell_paint_task_bar(const Canvas *canvas, const Layout *layout, const Scene *scene,
                          const Caption *tasks, size_t task_count)
{
    const Rect bar = layout->task_bar;
    const int32_t gap_px = layout->line_px / 5;
    Rect button = rect_inset((Rect){0, bar.top, 6 * layout->line_px, bar.bottom}, gap_px);
    canvas_fill(canvas, bar, 0xff1a2230);
    canvas_fill(canvas, (Rect){bar.left, bar.top, bar.right, bar.top + 1}, 0xff4a5870);
    canvas_fill(canvas, button, accent_color);
    paint_label(canvas, layout, button, SPRITE_MONITOR, "flipsim");
    for (size_t i = 0; i < task_count; i++) {
        button.left = button.right + gap_px;
        button.right = button.left + 8 * layout->line_px;
        canvas_fill(canvas, button, tasks[i].active ? 0xff4a5870 : 0xff2a3548);
        paint_label(canvas, layout, button, tasks[i].icon, tasks[i].name);
    }
    paint_clock(canvas, layout, scene->clock_s);
}
