/* The buffers of the application's swap chain and of the compositor's, as they are in memory now.
 */
#include <math.h>
#include <string.h>

#include "app/viewer/view.h"
#include "sim/pixel/color.h"
#include "sim/pixel/yuv.h"

#define GAP 6.0F
#define CAPTION_HEIGHT 17.0F

enum {
    THUMBNAIL_WIDTH = 192,
    THUMBNAIL_HEIGHT = 108,
    MOST_IN_A_ROW = 6,
};

typedef struct BufferState {
    const char *name;
    uint32_t color;
    const Frame *frame; /* may be NULL */
} BufferState;

static const Frame *frame_in(const List *frames, const Allocation *buffer)
{
    LIST_FOR_EACH(Frame, frame, frames, link) {
        if (allocation_root(frame->surface) == buffer) {
            return frame;
        }
    }
    return NULL;
}

static const Frame *frame_of(const PresentQueue *queue, const Allocation *buffer)
{
    const Frame *found = frame_in(&queue->frames, buffer);
    found = found ? found : frame_in(&queue->flipping, buffer);
    found = !found && queue->building && allocation_root(queue->building->surface) == buffer
                ? queue->building
                : found;
    return !found && queue->current && allocation_root(queue->current->surface) == buffer
               ? queue->current
               : found;
}

static const Frame *next_to_render(const PresentQueue *queue)
{
    LIST_FOR_EACH(Frame, frame, &queue->frames, link) {
        if (frame->record.gpu_done_ps == NEVER_PS) {
            return frame;
        }
    }
    return queue->building;
}

static bool holds(const Allocation *buffer, uint64_t address)
{
    return range_is_placed(&buffer->storage) &&
           address - buffer->storage.address < buffer->info.size_bytes;
}

/* The hardware knows better than the driver, which hears of things an interrupt later. */
static BufferState state_of(const Viewer *viewer, const PresentQueue *queue,
                            const Allocation *buffer)
{
    const CommandProcessor *cp =
        &viewer->machine->cards[viewer_output(viewer)->card]->nodes[NODE_GRAPHICS];
    const Surface *bound = cp->executor.state.surfaces;
    const Frame *frame = frame_of(queue, buffer);
    const bool is_busy = cp->announced != ENGINE_COMMAND;
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        if (holds(buffer, viewer_head(viewer)->setups[plane].surface.address)) {
            return (BufferState){"on screen", COLOR_GOOD, frame};
        }
    }
    if ((is_busy && holds(buffer, bound[SLOT_TARGET].address)) ||
        (frame && frame == next_to_render(queue))) {
        return (BufferState){"rendering", COLOR_BUSY, frame};
    }
    if (frame && frame->record.gpu_done_ps == NEVER_PS) {
        return (BufferState){"next to render", COLOR_DIM, frame};
    }
    if (frame && frame == queue->current && queue->desc.stream && !queue->independent) {
        return (BufferState){"composed", COLOR_COMPOSITOR, frame};
    }
    for (uint32_t i = 0; i < queue->buffers.spare_count; i++) {
        if (queue->buffers.spares[i] == buffer) {
            return (BufferState){"free", COLOR_DIM, NULL};
        }
    }
    const bool is_on_its_way = frame && frame->record.fate == FRAME_PENDING;
    return is_on_its_way ? (BufferState){"queued", COLOR_QUEUED, frame}
                         : (BufferState){"idle", COLOR_DIM, NULL};
}

static void sample_row(const Viewer *viewer, const SurfaceView *view, uint32_t y, uint8_t *row)
{
    uint8_t picked[THUMBNAIL_WIDTH * 8];
    const YuvConverter yuv =
        format_is_yuv(view->format) ? yuv_converter(view->yuv_flags, false) : (YuvConverter){0};
    for (size_t i = 0; i < THUMBNAIL_WIDTH; i++) {
        const uint32_t x = low_dword((2 * i + 1) * view->width / (2 * (size_t)THUMBNAIL_WIDTH));
        if (format_is_yuv(view->format)) {
            yuv_read_row(&yuv, view, x, y, 1, row + 4 * i);
        } else {
            memcpy(picked + i * view->pixel_bytes,
                   view_row(view, y) + (size_t)x * view->pixel_bytes, view->pixel_bytes);
        }
    }
    if (!format_is_yuv(view->format)) {
        color_convert(viewer->converter, row, picked, THUMBNAIL_WIDTH);
    }
}

/* NULL if it is not resident. */
static SDL_Texture *thumbnail_of(Viewer *viewer, size_t index, const Allocation *buffer)
{
    const Surface surface = allocation_surface(&buffer->info, buffer->storage.address);
    SDL_Texture **texture = &viewer->thumbnails[index];
    SurfaceView view;
    void *pixels = NULL;
    int pitch_bytes = 0;
    if (!*texture) {
        *texture =
            SDL_CreateTexture(viewer->paint.renderer, SDL_PIXELFORMAT_RGB888,
                              SDL_TEXTUREACCESS_STREAMING, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
    }
    if (!*texture || !range_is_placed(&buffer->storage) ||
        surface_view(buffer->manager->memory, &surface, surface_rect(&surface), &view) !=
            SURFACE_OK ||
        SDL_LockTexture(*texture, NULL, &pixels, &pitch_bytes) != 0) {
        return NULL;
    }
    if (!format_is_yuv(view.format)) {
        color_converter_select(viewer->converter, view.format, FORMAT_B8G8R8A8, false);
    }
    for (uint32_t y = 0; y < THUMBNAIL_HEIGHT; y++) {
        sample_row(viewer, &view, (2 * y + 1) * view.height / (2 * THUMBNAIL_HEIGHT),
                   (uint8_t *)pixels + (size_t)y * (size_t)pitch_bytes);
    }
    SDL_UnlockTexture(*texture);
    return *texture;
}

static void draw_buffer(Viewer *viewer, Box cell, size_t index, const Allocation *buffer,
                        BufferState state)
{
    const Paint *paint = &viewer->paint;
    const Box room = {cell.x, cell.y, cell.w, cell.h - CAPTION_HEIGHT};
    const Box picture = box_fit(box_inset(room, 2), (float)buffer->info.desc.width,
                                (float)buffer->info.desc.height);
    const Box caption = {cell.x, room.y + room.h, cell.w, CAPTION_HEIGHT};
    const Frame *frame = state.frame && state.frame->record.stream ? state.frame : NULL;
    paint_fill(paint, box_inset(picture, -2), state.color == COLOR_DIM ? COLOR_RULE : state.color);
    paint_fill(paint, picture, 0xff000000);
    paint_texture(paint, thumbnail_of(viewer, index, buffer), picture);
    if (state.color == COLOR_DIM) {
        paint_fill(paint, picture, 0x90000000);
    }
    paint_centered(paint, caption, state.color, state.name);
    if (frame) {
        const uint64_t number =
            frame == frame->queue->building ? frame->queue->presented : frame->record.number;
        paint_fill(paint, (Box){picture.x + picture.w - 13, picture.y + picture.h - 13, 13, 13},
                   0xff000000);
        paint_fill(paint, (Box){picture.x + picture.w - 11, picture.y + picture.h - 11, 11, 11},
                   frame_color(number));
    }
}

/* The copy model's one back buffer comes before the surfaces that it is copied to. */
static void draw_chain(Viewer *viewer, Box box, const char *title, const SwapChain *chain,
                       size_t first_thumbnail)
{
    const BufferSet *set = &chain->queue->buffers;
    const Allocation *back = swap_chain_presents_by_blt(chain) ? chain->copy_source : NULL;
    const uint32_t count = set->count + (back != NULL);
    const uint32_t rows = (uint32_t)MIN(divide_round_up(count, MOST_IN_A_ROW), 2);
    const uint32_t columns = MAX((uint32_t)divide_round_up(count, rows), 3);
    const float width = (box.w + GAP) / (float)columns - GAP;
    const float height =
        fminf((box.h - CAPTION_HEIGHT) / (float)rows, width * 9 / 16 + CAPTION_HEIGHT + 2);
    paint_text(&viewer->paint, box.x, box.y, TEXT_BODY, COLOR_DIM, "%s", title);
    for (uint32_t i = 0; i < count; i++) {
        const Allocation *buffer = back && i == 0 ? back : set->buffers[i - (back != NULL)];
        const uint32_t row = i / columns;
        const Box cell = {box.x + (float)(i % columns) * (width + GAP),
                          box.y + CAPTION_HEIGHT + (float)row * height, width, height};
        BufferState state = state_of(viewer, chain->queue, buffer);
        state.name = buffer == back && state.color == COLOR_DIM ? "back buffer" : state.name;
        state.name = columns > MOST_IN_A_ROW ? "" : state.name;
        draw_buffer(viewer, cell, first_thumbnail + i, buffer, state);
    }
}

void draw_buffers(Viewer *viewer, Box box)
{
    const Window *window = viewer_window(viewer, false);
    const Compositor *compositor = &viewer_output(viewer)->compositor;
    box.h /= 2;
    if (window) {
        draw_chain(viewer, box, "The application's buffers", window->chain, 0);
    }
    box.y += box.h;
    draw_chain(viewer, box, "The compositor's buffers", compositor->chain, MAX_BUFFERS + 1);
}
