/* Where the parts go, and the lines of text between them. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "app/viewer/view.h"
#include "sim/util/host_time.h"
#include "sim/util/text.h"

#define LAYOUT_WIDTH 1280.0F
#define LAYOUT_HEIGHT 760.0F
#define MIN_SCALE 0.6F /* below this scale the text cannot be read */
#define MARGIN 12.0F
#define SIDE_WIDTH 400.0F
#define NOTICE_S 3.0

static void draw_clock(const Viewer *viewer, Box box)
{
    const RefreshState refresh = viewer_refresh(viewer);
    const VideoTiming *mode = &refresh.timing;
    const uint32_t line = refresh.lines_begun;
    char text[160] = "";
    if (viewer->is_paused) {
        text_append(text, sizeof text, "paused   ");
    } else if (viewer->slowness > 0) {
        text_append(text, sizeof text, "1/%.0f speed   ", 1 / viewer_speed(viewer));
    }
    const float x = paint_text(&viewer->paint, box.x, box.y, TEXT_CODE, COLOR_BEAM, "%s", text);
    snprintf(text, sizeof text, "%ux%u at %.5g Hz   %.*f s   refresh %" PRIu64,
             mode->horizontal.active, mode->vertical.active, timing_refresh_hz(mode),
             viewer_shows_beam(viewer) ? 6 : 2, from_ps(run_now_ps(viewer->run), PS_PER_S),
             refresh.number);
    if (viewer_shows_beam(viewer) && line > 0) {
        text_append(text, sizeof text, ", line %u", line - 1);
    } else if (viewer_shows_beam(viewer)) {
        text_append(text, sizeof text, ", in vertical blank");
    }
    paint_text(&viewer->paint, x, box.y, TEXT_CODE, COLOR_DIM, "%s", text);
}

static void draw_tearing_words(const Viewer *viewer, Box box)
{
    const History *history = &viewer->history;
    const Tears *tears = viewer_shows_beam(viewer) && history->tears.count > 0
                             ? &history->tears
                             : &history->last_tears;
    const ScanoutRecord *last = &viewer_monitor(viewer).head->last;
    const bool is_variable = viewer_monitor(viewer).is_variable;
    const Paint *paint = &viewer->paint;
    if (last->underrun) {
        paint_text(paint, box.x, box.y, TEXT_BODY, COLOR_BAD,
                   "Underrun: from line %u, memory was too busy to fill the display's FIFO in "
                   "time. The lost pixels are magenta.",
                   last->fifo.line);
    } else if (tears->count > 0) {
        paint_text(paint, box.x, box.y, TEXT_BODY, COLOR_BAD,
                   "Tearing: a flip did not wait for the vertical blank. Above each red mark is an "
                   "older frame, and below it a newer one.");
    } else if (last->torn) {
        paint_text(paint, box.x, box.y, TEXT_BODY, COLOR_BAD,
                   "Tearing: a buffer was drawn on while the display was reading it.");
    } else if (history->presented.allows_tearing && viewer_stream(viewer).path.refusal) {
        paint_text(paint, box.x, box.y, TEXT_BODY, COLOR_DIM,
                   "No tearing, though it is allowed: the compositor always waits for the vertical "
                   "blank, and takes the newest frame.");
    } else if (history->presented.stream && history->presented.sync_interval == 0 && !is_variable &&
               history_recent(history).dropped > 0) {
        paint_text(
            paint, box.x, box.y, TEXT_BODY, COLOR_DIM,
            "No tearing: each vertical blank takes the newest frame, and the others are dropped.");
    } else {
        paint_text(paint, box.x, box.y, TEXT_BODY, COLOR_DIM,
                   is_variable ? "No tearing: with variable refresh, the blank lasts until the "
                                 "next frame is ready."
                               : "No tearing: flips wait for the vertical blank, so each refresh "
                                 "shows one whole frame.");
    }
}

static void draw_packet(const Viewer *viewer, Box box)
{
    const History *history = &viewer->history;
    char text[512];
    if (!viewer_shows_beam(viewer) || history->packets == 0) {
        paint_text(&viewer->paint, box.x, box.y, TEXT_CODE, COLOR_DIM,
                   "%" PRIu64 " DMA packets so far; k steps through them", history->packets);
        return;
    }
    packet_disassemble(&history->packet, text, sizeof text);
    const float x = paint_text(
        &viewer->paint, box.x, box.y, TEXT_CODE, COLOR_DIM, "%s node, 0x%" PRIx64 ":  ",
        history->packet_node == NODE_COPY ? "copy" : "graphics", history->packet_address);
    paint_text(&viewer->paint, x, box.y, TEXT_CODE,
               history->packet_ps == run_now_ps(viewer->run) ? COLOR_BEAM : COLOR_TEXT, "%s", text);
}

static void draw_panels(Viewer *viewer, Box all)
{
    const Paint *paint = &viewer->paint;
    const Box inner = box_inset(all, MARGIN);
    const float bottom = inner.y + inner.h;
    const Box lanes = {inner.x, bottom - 182, inner.w, 128};
    const Box side = {inner.x + inner.w - SIDE_WIDTH, inner.y, SIDE_WIDTH,
                      lanes.y - MARGIN - inner.y};
    const Box main = {inner.x, inner.y, side.x - MARGIN - inner.x, side.h};
    const float buffers_height = fminf(side.h - 150 - 190, 260);
    draw_clock(viewer, main);
    draw_picture(viewer, (Box){main.x + MARGIN, main.y + 24, main.w - 2 * MARGIN, main.h - 50},
                 true);
    draw_tearing_words(viewer, (Box){main.x, main.y + main.h - 18, main.w, 18});
    paint_fill(paint, side, COLOR_PANEL);
    draw_path(viewer, box_inset((Box){side.x, side.y, side.w, 162}, MARGIN));
    draw_buffers(viewer, (Box){side.x + MARGIN, side.y + 156, side.w - 2 * MARGIN, buffers_height});
    draw_meters(viewer, (Box){side.x + MARGIN, side.y + 160 + buffers_height, side.w - 2 * MARGIN,
                              side.h - 168 - buffers_height});
    draw_lanes(viewer, lanes);
    draw_packet(viewer, (Box){inner.x, bottom - 46, inner.w, 18});
    keys_draw_strip(viewer, (Box){inner.x, bottom - 19, inner.w, 19});
}

static void draw_notice(Viewer *viewer)
{
    if (host_time_s() - viewer->notice_s > NOTICE_S) {
        *viewer->notice.text = '\0';
    }
    if (*viewer->notice.text) {
        const Box box = {
            3 * MARGIN, 4 * MARGIN,
            paint_text_width(&viewer->paint, TEXT_BODY, viewer->notice.text) + 2 * MARGIN, 28};
        paint_fill(&viewer->paint, box, COLOR_RULE);
        paint_centered(&viewer->paint, box, COLOR_TEXT, viewer->notice.text);
    }
}

static void save_window(Viewer *viewer, int width_px, int height_px)
{
    uint8_t *pixels = malloc((size_t)width_px * (size_t)height_px * 4);
    if (pixels) {
        SDL_RenderReadPixels(viewer->paint.renderer, NULL, SDL_PIXELFORMAT_BGRA32, pixels,
                             4 * width_px);
    }
    for (size_t i = 0; pixels && i < (size_t)width_px * (size_t)height_px; i++) {
        pixels[4 * i + 3] = UINT8_MAX;
    }
    viewer_save(viewer, pixels, (Size){(uint32_t)width_px, (uint32_t)height_px});
    viewer->saves_window = false;
}

/* The scale snaps to a nearby value at which the glyphs are sharp, if there is one. */
static float scale_for(int width_px, int height_px)
{
    const float fit = fminf((float)width_px / LAYOUT_WIDTH, (float)height_px / LAYOUT_HEIGHT);
    return fit >= 1 && fit < 17.0F / 12 ? 1 : fit >= 1 && fit < 1.8F ? 17.0F / 12 : fit;
}

void draw_window(Viewer *viewer)
{
    Paint *paint = &viewer->paint;
    int width_px = 1;
    int height_px = 1;
    SDL_GetRendererOutputSize(paint->renderer, &width_px, &height_px);
    const float scale = scale_for(MAX(width_px, 1), MAX(height_px, 1));
    const bool has_panels = !viewer->hides_panels && scale >= MIN_SCALE;
    paint->scale =
        viewer->shows_help && !has_panels
            ? fminf(fminf((float)width_px / 900, (float)height_px / 500), scale * 1.4F) + 0.001F
            : scale;
    const Box all = {0, 0, (float)width_px / paint->scale, (float)height_px / paint->scale};
    paint_fill(paint, all, has_panels ? COLOR_WINDOW : 0xff000000);
    if (has_panels) {
        draw_panels(viewer, all);
    } else {
        draw_picture(viewer, all, false);
    }
    if (viewer->shows_help) {
        keys_draw_help(viewer, all);
    }
    if (viewer->saves_window) {
        save_window(viewer, width_px, height_px);
    }
    draw_notice(viewer);
    SDL_RenderPresent(paint->renderer);
}
