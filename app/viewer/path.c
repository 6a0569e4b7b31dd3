/* The path that the application's frames take, and why. */
#include <string.h>

#include "app/viewer/view.h"
#include "sim/util/text.h"

#define STOP_WIDTH 92.0F
#define STOP_HEIGHT 26.0F
#define COLOR_ASLEEP 0xff667085U

static const struct {
    const char *path, *title, *words;
} explanations[] = {
    {"direct", "DirectFlip",
     "The display reads the application's own buffer. The compositor sleeps, and nothing is "
     "copied."},
    {"overlay", "Overlay plane",
     "The display reads the application's own buffer, and blends it with the desktop on its way to "
     "the monitor."},
    {"exclusive", "Exclusive full screen",
     "The application owns the display, and flips it with no compositor between them."},
    {"copy", "Copied and composed",
     "Present copies each frame, and the compositor copies it again"},
    {"composed", "Composed", "The compositor copies each frame into its own buffer"},
};

static void draw_stop(const Paint *paint, Box box, const char *name, uint32_t color)
{
    paint_frame(paint, box, 1, color);
    paint_centered(paint, box, color, name);
}

static void draw_arrow(const Paint *paint, float from, float to, float y, uint32_t color)
{
    paint_fill(paint, (Box){from, y - 1, to - from - 8, 2}, color);
    paint_arrowhead(paint, to - 9, y, 8, color);
}

static void draw_diagram(const Paint *paint, Box box, bool is_direct, bool copies)
{
    const Box application = {box.x, box.y, STOP_WIDTH, STOP_HEIGHT};
    const Box compositor = {box.x + (box.w - STOP_WIDTH) / 2, box.y, STOP_WIDTH, STOP_HEIGHT};
    const Box display = {box.x + box.w - STOP_WIDTH, box.y, STOP_WIDTH, STOP_HEIGHT};
    const float middle = box.y + STOP_HEIGHT / 2;
    draw_stop(paint, application, "application", COLOR_TEXT);
    draw_stop(paint, compositor, "compositor", is_direct ? COLOR_ASLEEP : COLOR_COMPOSITOR);
    draw_stop(paint, display, "display", COLOR_TEXT);
    if (!is_direct) {
        draw_arrow(paint, application.x + STOP_WIDTH, compositor.x, middle, COLOR_COMPOSITOR);
        draw_arrow(paint, compositor.x + STOP_WIDTH, display.x, middle, COLOR_COMPOSITOR);
        paint_centered(paint,
                       (Box){application.x + STOP_WIDTH, middle + 3,
                             compositor.x - application.x - STOP_WIDTH, 16},
                       COLOR_DIM, copies ? "copy" : "");
        return;
    }
    const float left = application.x + STOP_WIDTH + 16;
    const float right = display.x - 26;
    const float below = box.y + STOP_HEIGHT + 7;
    paint_fill(paint, (Box){application.x + STOP_WIDTH, middle - 1, 17, 2}, COLOR_GOOD);
    paint_fill(paint, (Box){left, middle, 2, below - middle}, COLOR_GOOD);
    paint_fill(paint, (Box){left, below, right - left + 2, 2}, COLOR_GOOD);
    paint_fill(paint, (Box){right, middle, 2, below - middle}, COLOR_GOOD);
    draw_arrow(paint, right, display.x, middle, COLOR_GOOD);
}

static void draw_rates(const Viewer *viewer, Box box)
{
    const Tally recent = history_recent(&viewer->history);
    const double seconds = from_ps(MAX(recent.time_ps, 1), PS_PER_S);
    const Paint *paint = &viewer->paint;
    float x = paint_text(paint, box.x, box.y, TEXT_TITLE, COLOR_TEXT, "%.0f fps",
                         (double)recent.displayed / seconds);
    if (recent.dropped > 0) {
        x = paint_text(paint, x + 6, box.y + 5, TEXT_BODY, COLOR_BAD, "+%.0f dropped",
                       (double)recent.dropped / seconds);
    }
    if (recent.displayed > 0) {
        x = paint_text(paint, x + 18, box.y, TEXT_TITLE, COLOR_TEXT, "%.1f ms",
                       from_ps(recent.latency_sum_ps / recent.displayed, PS_PER_MS));
        paint_text(paint, x + 6, box.y + 5, TEXT_BODY, COLOR_DIM,
                   recent.dropped ? "latency" : "from Present to display");
    }
}

void draw_path(Viewer *viewer, Box box)
{
    const Paint *paint = &viewer->paint;
    const PathRecord path = viewer_stream(viewer).path;
    if (!path.stream) {
        paint_text(paint, box.x, box.y, TEXT_TITLE, COLOR_DIM, "No application is presenting");
        paint_paragraph(paint, (Box){box.x, box.y + 26, box.w, 48}, TEXT_BODY, COLOR_DIM,
                        "The display goes on reading the compositor's last picture.");
        return;
    }
    const PresentModeInfo *mode = present_mode_info(path.mode);
    size_t index = 0;
    while (index + 1 < COUNT_OF(explanations) &&
           strcmp(explanations[index].path, mode->path) != 0) {
        index++;
    }
    char words[256] = "";
    text_append(words, sizeof words, "%s", explanations[index].words);
    if (path.refusal) {
        const bool is_asked = run_live_settings(viewer->run).application.path == PATH_COMPOSED;
        text_append(words, sizeof words, ", because %s.",
                    is_asked ? "DirectFlip is switched off" : path.refusal);
    }
    const float x = paint_text(paint, box.x, box.y - 3, TEXT_TITLE,
                               mode->scanned_directly ? COLOR_GOOD : COLOR_COMPOSITOR, "%s",
                               explanations[index].title);
    paint_text(paint, x + 10, box.y + 2, TEXT_BODY, COLOR_DIM, "%.22s", path.stream->application);
    paint_paragraph(paint, (Box){box.x, box.y + 22, box.w, 49}, TEXT_BODY, COLOR_TEXT, words);
    draw_diagram(paint, (Box){box.x, box.y + 74, box.w, 36}, mode->scanned_directly,
                 path.mode == PRESENT_MODE_COMPOSED_COPY_GPU);
    draw_rates(viewer, (Box){box.x, box.y + 115, box.w, 22});
}
