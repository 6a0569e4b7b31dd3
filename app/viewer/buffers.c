/* The buffers of the application's swap chain and of the compositor's, as they are in memory now.
 */
#include <math.h>

#include "app/viewer/view.h"

#define GAP 6.0F
#define CAPTION_HEIGHT 17.0F

enum {
    MAX_IN_A_ROW = 6
};

static const struct {
    const char *name;
    uint32_t color;
} captions[] = {
    [BUFFER_ON_SCREEN] = {"on screen", COLOR_GOOD},
    [BUFFER_RENDERING] = {"rendering", COLOR_BUSY},
    [BUFFER_NEXT_TO_RENDER] = {"next to render", COLOR_DIM},
    [BUFFER_COMPOSED] = {"composed", COLOR_COMPOSITOR},
    [BUFFER_QUEUED] = {"queued", COLOR_QUEUED},
    [BUFFER_FREE] = {"free", COLOR_DIM},
    [BUFFER_IDLE] = {"idle", COLOR_DIM},
};

/* NULL if the buffer is not resident. */
static SDL_Texture *thumbnail_of(Viewer *viewer, size_t index, const BufferState *buffer)
{
    SDL_Texture **texture = &viewer->thumbnails[index];
    Thumbnail *sampled = &viewer->sampled;
    if (!*texture) {
        *texture =
            SDL_CreateTexture(viewer->paint.renderer, SDL_PIXELFORMAT_RGB888,
                              SDL_TEXTUREACCESS_STREAMING, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
    }
    const bool is_filled =
        *texture && run_read_thumbnail(viewer->run, buffer, sampled) &&
        SDL_UpdateTexture(*texture, NULL, sampled->rows, sizeof sampled->rows[0]) == 0;
    return is_filled ? *texture : NULL;
}

static void draw_buffer(Viewer *viewer, Box cell, size_t index, const BufferState *buffer,
                        bool has_caption)
{
    const Paint *paint = &viewer->paint;
    const Box room = {cell.x, cell.y, cell.w, cell.h - CAPTION_HEIGHT};
    const Box picture =
        box_fit(box_inset(room, 2), (float)buffer->surface.width, (float)buffer->surface.height);
    const uint32_t color = captions[buffer->use].color;
    const bool is_dim = color == COLOR_DIM;
    paint_fill(paint, box_inset(picture, -2), is_dim ? COLOR_RULE : color);
    paint_fill(paint, picture, 0xff000000);
    paint_texture(paint, thumbnail_of(viewer, index, buffer), picture);
    if (is_dim) {
        paint_fill(paint, picture, 0x90000000);
    }
    if (has_caption) {
        paint_centered(paint, (Box){cell.x, room.y + room.h, cell.w, CAPTION_HEIGHT}, color,
                       buffer->is_copy_source && is_dim ? "back buffer"
                                                        : captions[buffer->use].name);
    }
    if (buffer->has_frame) {
        paint_fill(paint, (Box){picture.x + picture.w - 13, picture.y + picture.h - 13, 13, 13},
                   0xff000000);
        paint_fill(paint, (Box){picture.x + picture.w - 11, picture.y + picture.h - 11, 11, 11},
                   frame_color(buffer->frame));
    }
}

static void draw_chain(Viewer *viewer, Box box, const char *title, const ChainBuffers *chain,
                       size_t first_thumbnail)
{
    const uint32_t rows = (uint32_t)MIN(divide_round_up(chain->count, MAX_IN_A_ROW), 2);
    const uint32_t columns = MAX((uint32_t)divide_round_up(chain->count, rows), 3);
    const float width = (box.w + GAP) / (float)columns - GAP;
    const float height =
        fminf((box.h - CAPTION_HEIGHT) / (float)rows, width * 9 / 16 + CAPTION_HEIGHT + 2);
    paint_text(&viewer->paint, box.x, box.y, TEXT_BODY, COLOR_DIM, "%s", title);
    for (uint32_t i = 0; i < chain->count; i++) {
        const uint32_t row = i / columns;
        const Box cell = {box.x + (float)(i % columns) * (width + GAP),
                          box.y + CAPTION_HEIGHT + (float)row * height, width, height};
        draw_buffer(viewer, cell, first_thumbnail + i, &chain->buffers[i], columns <= MAX_IN_A_ROW);
    }
}

void draw_buffers(Viewer *viewer, Box box)
{
    const StreamInfo *stream = viewer_stream(viewer).info;
    box.h /= 2;
    if (stream) {
        const ChainBuffers own = run_stream_buffers(viewer->run, stream);
        draw_chain(viewer, box, "The application's buffers", &own, 0);
    }
    box.y += box.h;
    const ChainBuffers composed = run_compositor_buffers(viewer->run, viewer->history.monitor);
    draw_chain(viewer, box, "The compositor's buffers", &composed, MAX_CHAIN_BUFFERS);
}
