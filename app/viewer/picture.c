/* The monitors. The beam and the tears are drawn over their pictures, and never into them. */
#include "app/report/desktop_picture.h"
#include "app/viewer/view.h"
#include "sim/util/text.h"

#define MARK_LENGTH 11.0F

static void resize_pane(Pane *pane, SDL_Renderer *renderer, Size size)
{
    if (pane->texture) {
        SDL_DestroyTexture(pane->texture);
    }
    *pane = (Pane){SDL_CreateTexture(renderer, SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STREAMING,
                                     (int)size.width, (int)size.height),
                   size, UINT64_MAX};
    if (!pane->texture) {
        fprintf(stderr, "flipsim: the window cannot show a monitor (%s)\n", SDL_GetError());
    }
}

/*
 * Updates a pane to show the last complete refresh, overlaid with the lines scanned so far of the
 * current one.
 */
static void update_pane(Pane *pane, SDL_Renderer *renderer, const HeadStatistics *head,
                        const RefreshState *refresh, uint32_t fresh_lines)
{
    const ScanoutRecord *last = &head->last;
    const int pitch_bytes = (int)last->width * 4;
    if (!last->pixels) {
        return;
    }
    if (last->width != pane->size.width || last->height != pane->size.height) {
        resize_pane(pane, renderer, (Size){last->width, last->height});
    }
    if (!pane->texture) {
        return;
    }
    if (head->refreshes != pane->refreshes_shown) {
        SDL_UpdateTexture(pane->texture, NULL, last->pixels, pitch_bytes);
        pane->refreshes_shown = head->refreshes;
    }
    const int rows = (int)MIN(fresh_lines, refresh->lines_sent);
    if (rows > 0 && refresh->size.width == last->width && refresh->size.height == last->height) {
        SDL_UpdateTexture(pane->texture, &(SDL_Rect){0, 0, (int)last->width, rows}, refresh->pixels,
                          pitch_bytes);
        pane->refreshes_shown = UINT64_MAX;
    }
}

static void mark_line(const Paint *paint, Box screen, float y, uint32_t color)
{
    paint_arrowhead(paint, screen.x - MARK_LENGTH, y, MARK_LENGTH, color);
    paint_arrowhead(paint, screen.x + screen.w + MARK_LENGTH, y, -MARK_LENGTH, color);
}

static void label(const Paint *paint, float right, float top, uint32_t color, const char *text)
{
    const float width = paint_text_width(paint, TEXT_BODY, text) + 10;
    const Box box = {right - width, top, width, 18};
    paint_fill(paint, box, 0xc0000000);
    paint_centered(paint, box, color, text);
}

static void mark_tears(const Paint *paint, Box screen, float line_height, const Tears *tears,
                       uint32_t from_line, bool is_labelled)
{
    for (uint32_t i = 0; i < tears->count; i++) {
        const float y = screen.y + (float)tears->lines[i] * line_height;
        if (tears->lines[i] < from_line) {
            continue;
        }
        mark_line(paint, screen, y, COLOR_BAD);
        if (is_labelled && tears->count <= 4) {
            char text[48] = "";
            text_append(text, sizeof text, "tear: a flip at line %u", tears->lines[i]);
            label(paint, screen.x + screen.w - 4, y - 9, COLOR_BAD, text);
        }
    }
}

/* Dims the lines that the beam has yet to reach, which still show the previous refresh. */
static void mark_beam(const Paint *paint, Box screen, float line_height, uint32_t line)
{
    const float y = screen.y + (float)line * line_height;
    paint_fill(paint, (Box){screen.x, y, screen.w, screen.y + screen.h - y}, 0x60000000);
    paint_fill(paint, (Box){screen.x, y, screen.w, 2}, COLOR_BEAM);
    mark_line(paint, screen, y + 1, COLOR_BEAM);
    label(paint, screen.x + 50, y + 22 < screen.y + screen.h ? y + 4 : y - 20, COLOR_BEAM, "beam");
}

/*
 * Draws the beam and the tears. Without the beam, the seam between two refreshes would look like a
 * tear.
 */
static void mark(const Viewer *viewer, Box screen, uint32_t monitor, uint32_t line, bool with_tears)
{
    const History *history = &viewer->history;
    const float line_height =
        screen.h / (float)run_refresh(viewer->run, monitor).timing.vertical.active;
    if (line > 0) {
        mark_beam(&viewer->paint, screen, line_height, line);
    }
    if (with_tears && monitor == history->monitor) {
        mark_tears(&viewer->paint, screen, line_height, &history->last_tears, line,
                   viewer_shows_beam(viewer) && line == 0);
    }
    if (with_tears && monitor == history->monitor && line > 0) {
        mark_tears(&viewer->paint, screen, line_height, &history->tears, 0, true);
    }
}

void draw_picture(Viewer *viewer, Box box, bool is_marked)
{
    const DesktopPicture picture = desktop_picture(viewer->run);
    const Box whole = box_fit(box, (float)picture.size.width, (float)picture.size.height);
    const float zoom = whole.w / (float)picture.size.width;
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < run_monitor_count(viewer->run); i++) {
            const RefreshState refresh = run_refresh(viewer->run, i);
            const Rect place = picture.places[i];
            const Box screen = {whole.x + (float)place.left * zoom,
                                whole.y + (float)place.top * zoom, (float)rect_width(place) * zoom,
                                (float)rect_height(place) * zoom};
            const uint32_t line = viewer_shows_beam(viewer) ? refresh.lines_begun : 0;
            if (pass == 1) {
                mark(viewer, screen, i, line, is_marked);
                continue;
            }
            update_pane(&viewer->panes[i], viewer->paint.renderer, run_monitor(viewer->run, i).head,
                        &refresh, line);
            if (is_marked) {
                paint_frame(&viewer->paint, box_inset(screen, -1), 1, COLOR_RULE);
            }
            paint_texture(&viewer->paint, viewer->panes[i].texture, screen);
        }
    }
}
