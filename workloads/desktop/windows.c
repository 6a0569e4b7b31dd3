#include "workloads/desktop/windows.h"

#include <stdio.h>

static const char *const terminal_lines[] = {
    "$ flipsim run desktop",
    "All of this screen is drawn by the simulated blit engine.",
    "GDI batches its calls, RenderKm turns them into DMA packets,",
    "and the command processor runs those from its ring.",
    "",
    "# The six operations",
    "  BitBlt          scrolls this text within one surface",
    "  ColorFill       paints frames and inverts the caret",
    "  AlphaBlend      lays the glass window over the others",
    "  StretchBlt      scales and mirrors the picture",
    "  TransparentBlt  cuts out the icons and the pointer",
    "  ClearTypeBlend  draws each glyph, a subpixel at a time",
    "",
    "$ flipsim run desktop --path composed",
    "The compositor reads each frame and writes it out again.",
    "That takes two more screens of traffic, and a refresh.",
    "",
    "$ flipsim run desktop --path direct",
    "The display scans the application's own buffer.",
    "Nothing is copied between the Present and the monitor.",
    "",
    "# Clip lists",
    "A window draws only where no other one covers it.",
    "Each command carries that region as a list of rectangles.",
    "A list that comes again is called, and not sent again.",
    "",
    "$ flipsim run desktop --tearing --fps 97",
    "A flip now takes effect on the next line, in mid-screen.",
    "Watch the edges of the window that is being dragged.",
    "",
};

static const char *const notes_lines[] = {
    "Things to try",
    "Press D to switch between composed and direct.",
    "Press V to trade vsync for tearing.",
    "Press space to pause, then step a refresh at a time.",
    "Run flipsim bench to see what each path costs.",
    "",
};
static const char notes_typed[] = "Only what has changed is painted again.";

static const char *const glass_lines[] = {
    "This window has a surface of its own.",
    "AlphaBlend lays it over the others,",
    "with an alpha in each pixel for the",
    "shadow and one more for the whole.",
};

static const TextStyle body_style = {FACE_SANS, 0xff141a24, true};

static uint32_t terminal_color(const char *line)
{
    if (line[0] == '$') {
        return 0xff7ee08c;
    }
    return line[0] == '#' ? 0xffffd564 : 0xffd8dee9;
}

void terminal_paint(const Canvas *canvas, Rect client, const Scene *scene)
{
    const int32_t line_px = canvas->painter->font.metrics.line_px;
    uint64_t number = scene->scroll_px / (uint64_t)line_px;
    Point at = {client.left + line_px / 2,
                client.top - (int32_t)(scene->scroll_px % (uint64_t)line_px)};
    canvas_fill(canvas, client, 0xff151a23);
    for (; at.y < client.bottom; at.y += line_px, number++) {
        const char *line = terminal_lines[number % COUNT_OF(terminal_lines)];
        canvas_text(canvas, at, (TextStyle){FACE_MONO, terminal_color(line), true}, line);
    }
}

static void paint_view(const Canvas *canvas, Rect rect, uint32_t view)
{
    canvas_draw(canvas,
                gdi_stretch_blt(canvas_area(canvas, rect), gdi_whole(canvas->painter->landscape),
                                GDI_COLORONCOLOR, view & 1, view & 2));
}

void viewer_paint(const Canvas *canvas, Rect client, const Scene *scene)
{
    const int32_t gap_px = canvas->painter->font.metrics.line_px / 2;
    const Rect inner = rect_inset(client, gap_px);
    const int32_t step_px = (inner.bottom - inner.top + gap_px) / VIEW_COUNT;
    const int32_t strip_left = inner.right - (inner.right - inner.left) / 5;
    canvas_fill(canvas, client, 0xffe4e8ee);
    paint_view(canvas, (Rect){inner.left, inner.top, strip_left - gap_px, inner.bottom},
               scene->view);
    Rect thumbnail = {strip_left, inner.top, inner.right, inner.top + step_px - gap_px};
    for (uint32_t view = 0; view < VIEW_COUNT; view++) {
        paint_view(canvas, thumbnail, view);
        if (view == scene->view) {
            canvas_outline(canvas, rect_inset(thumbnail, -gap_px / 2), gap_px / 3, 0xff2f7fe0);
        }
        thumbnail = rect_moved(thumbnail, 0, step_px);
    }
}

static Rect body_line(Rect client, int32_t line_px, size_t number)
{
    const int32_t top = client.top + line_px * 3 / 4 + (int32_t)number * (line_px * 5 / 4);
    return (Rect){client.left, top, client.right, top + line_px};
}

/* Returns the rectangle of the text. */
static Rect paint_body_line(const Canvas *canvas, Rect client, size_t number, const char *text)
{
    const Font *font = &canvas->painter->font;
    const Point at = {client.left + font->metrics.line_px * 3 / 4,
                      body_line(client, font->metrics.line_px, number).top};
    canvas_text(canvas, at, body_style, text);
    return rect_sized(at.x, at.y, font_width_px(&font->metrics, body_style.face, text),
                      font->metrics.line_px);
}

Rect notes_typing_line(Rect client, int32_t line_px)
{
    return body_line(client, line_px, COUNT_OF(notes_lines));
}

void notes_paint(const Canvas *canvas, Rect client, const Scene *scene)
{
    canvas_fill(canvas, client, 0xfffffdf4);
    for (size_t i = 0; i < COUNT_OF(notes_lines); i++) {
        const Rect text = paint_body_line(canvas, client, i, notes_lines[i]);
        if (i == 0) {
            canvas_invert(canvas, (Rect){text.left - 2, text.top, text.right + 2, text.bottom});
        }
    }
    char typed[sizeof notes_typed];
    snprintf(typed, sizeof typed, "%.*s", (int)MIN(scene->typed_count, sizeof typed - 1),
             notes_typed);
    const Rect text = paint_body_line(canvas, client, COUNT_OF(notes_lines), typed);
    if (scene->caret_shown) {
        canvas_invert(canvas, (Rect){text.right + 1, text.top, text.right + 3, text.bottom});
    }
}

void glass_paint(const Canvas *canvas, Rect client)
{
    canvas_fill(canvas, client, 0xffe6f2ff);
    for (size_t i = 0; i < COUNT_OF(glass_lines); i++) {
        paint_body_line(canvas, client, i, glass_lines[i]);
    }
}
