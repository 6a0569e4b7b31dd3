#include "workloads/desktop/desktop.h"

#include <stdlib.h>

#include "driver/runtime/blt.h"
#include "sim/util/rop3.h"
#include "workloads/desktop/artwork.h"
#include "workloads/desktop/shell.h"
#include "workloads/desktop/windows.h"

enum {
    GLASS_ALPHA = 208,
    MAX_WALLPAPER_PX = 2560, /* a larger screen stretches it */
    GLASS_TASK = WINDOW_COUNT,
};

static const Caption captions[] = {
    [WINDOW_TERMINAL] = {"Terminal", "Terminal - flipsim run desktop", SPRITE_TERMINAL, false},
    [WINDOW_VIEWER] = {"Pictures", "Pictures - stretched and mirrored", SPRITE_PICTURE, false},
    [WINDOW_NOTES] = {"Notes", "Notes - untitled", SPRITE_NOTES, false},
    [GLASS_TASK] = {"Glass", "Glass", SPRITE_MONITOR, true},
};

static ClientPainter *const client_painters[WINDOW_COUNT] = {
    [WINDOW_TERMINAL] = terminal_paint,
    [WINDOW_VIEWER] = viewer_paint,
    [WINDOW_NOTES] = notes_paint,
};

struct Desktop {
    Painter painter;
    Layout layout;
    Allocation *screen, *glass;
    bool painted;
    Scene shown; /* once painted */
};

static Rect client_of(const Desktop *desktop, WindowId window)
{
    return layout_client(&desktop->layout, desktop->layout.frames[window]);
}

/* Takes away the task bar, and the opaque windows from `first` to the front. */
static void subtract_covered(Region *region, const Layout *layout, size_t first)
{
    for (size_t i = first; i < WINDOW_COUNT; i++) {
        region_subtract(region, layout->frames[i]);
    }
    region_subtract(region, layout->task_bar);
}

/* Marks what can be seen of a rectangle in a window. */
static void invalidate(const Desktop *desktop, Region *damage, WindowId window, Rect rect)
{
    Region visible = region_of(rect);
    subtract_covered(&visible, &desktop->layout, window + 1);
    damage->overflowed |= visible.overflowed;
    for (uint32_t i = 0; i < visible.count; i++) {
        region_add(damage, visible.rects[i]);
    }
}

/* Moves the terminal's pixels up where it can, and returns the damage: what it could not move. */
static Region scroll_terminal(Desktop *desktop, uint64_t distance_px)
{
    const Layout *layout = &desktop->layout;
    const Rect client = rect_intersection(client_of(desktop, WINDOW_TERMINAL), layout->screen);
    const int32_t up_px = (int32_t)MIN(distance_px, rect_height(layout->screen));
    const Rect source = rect_moved(client, 0, up_px);
    _Static_assert(WINDOW_TERMINAL == 0 && WINDOW_COUNT == 3, "the covers are all the others");
    const Rect covers[] = {layout->frames[WINDOW_VIEWER], layout->frames[WINDOW_NOTES],
                           layout->task_bar, desktop->shown.glass, desktop->shown.pointer};
    Canvas canvas = {
        &desktop->painter, desktop->screen,
        region_of((Rect){client.left, client.top, client.right, client.bottom - up_px})};
    /* A pixel can move only if both its old place and its new one show the terminal alone. */
    for (size_t i = 0; i < COUNT_OF(covers); i++) {
        region_subtract(&canvas.clip, covers[i]);
        region_subtract(&canvas.clip, rect_moved(covers[i], 0, -up_px));
    }
    canvas_draw(&canvas, gdi_bit_blt(canvas_area(&canvas, client), canvas_area(&canvas, source),
                                     ROP3_SOURCE));

    Region damage = {0};
    invalidate(desktop, &damage, WINDOW_TERMINAL, client);
    for (uint32_t i = 0; i < canvas.clip.count; i++) {
        region_subtract(&damage, canvas.clip.rects[i]);
    }
    return damage;
}

static void invalidate_move(Region *damage, Rect from, Rect to)
{
    if (!rects_equal(from, to)) {
        region_add(damage, from);
        region_add(damage, to);
    }
}

/* Scrolls, and returns what remains to be painted for the screen to show the scene. */
static Region advance(Desktop *desktop, const Scene *scene)
{
    const Scene *shown = &desktop->shown;
    const Layout *layout = &desktop->layout;
    Region damage = {0};
    if (scene->scroll_px != shown->scroll_px) {
        damage = scroll_terminal(desktop, scene->scroll_px - shown->scroll_px);
    }
    if (scene->view != shown->view) {
        invalidate(desktop, &damage, WINDOW_VIEWER, client_of(desktop, WINDOW_VIEWER));
    }
    if (scene->typed_count != shown->typed_count || scene->caret_shown != shown->caret_shown) {
        invalidate(desktop, &damage, WINDOW_NOTES,
                   notes_typing_line(client_of(desktop, WINDOW_NOTES), layout->line_px));
    }
    if (scene->clock_s != shown->clock_s) {
        region_add(&damage, layout->clock);
    }
    invalidate_move(&damage, shown->pointer, scene->pointer);
    invalidate_move(&damage, shown->glass, scene->glass);
    return damage;
}

static void repaint(Desktop *desktop, const Scene *scene, const Region *damage)
{
    const Layout *layout = &desktop->layout;
    const Canvas damaged = {&desktop->painter, desktop->screen, *damage};
    Canvas canvas = damaged;
    subtract_covered(&canvas.clip, layout, 0);
    shell_paint_background(&canvas, layout);
    for (WindowId window = 0; window < WINDOW_COUNT; window++) {
        const Rect client = client_of(desktop, window);
        canvas = canvas_within(&damaged, layout->frames[window]);
        subtract_covered(&canvas.clip, layout, window + 1);
        shell_paint_frame(&canvas, layout, layout->frames[window], captions[window]);
        canvas = canvas_within(&canvas, client);
        client_painters[window](&canvas, client, scene);
    }
    canvas = damaged;
    region_subtract(&canvas.clip, layout->task_bar);
    canvas_draw(&canvas, gdi_alpha_blend(canvas_area(&canvas, scene->glass),
                                         gdi_whole(desktop->glass), GLASS_ALPHA, true));
    canvas = canvas_within(&damaged, layout->task_bar);
    shell_paint_task_bar(&canvas, layout, scene, captions, COUNT_OF(captions));
    canvas_sprite(&damaged, scene->pointer, SPRITE_POINTER);
}

Status desktop_draw(Desktop *desktop, Allocation *target, uint64_t scene_ps)
{
    Painter *painter = &desktop->painter;
    const Scene scene = scene_at(&desktop->layout, scene_ps / PS_PER_MS);
    const Region everything = region_of(desktop->layout.screen);
    const Region damage = desktop->painted ? advance(desktop, &scene) : everything;
    repaint(desktop, &scene, &damage);
    desktop->shown = scene;
    desktop->painted = true;
    if (painter->status == STATUS_SUCCESS) {
        painter->status = gdi_flush(painter->gdi);
    }
    /* The back buffer may have a format or a size that GDI cannot draw. */
    const BltArgs copy = {desktop->screen, desktop->layout.screen, target,
                          .target_rect = allocation_rect(target)};
    if (painter->status == STATUS_SUCCESS) {
        painter->status = device_blt(painter->gdi->device, &copy);
    }
    return painter->status == STATUS_SUCCESS ? device_flush(painter->gdi->device) : painter->status;
}

static Status create_images(Desktop *desktop)
{
    Painter *painter = &desktop->painter;
    const Rect screen = desktop->layout.screen;
    const struct {
        Shader *shade;
        Point size;
        Allocation **texture;
    } images[] = {
        {sprites_shade, {SPRITE_COUNT * SPRITE_PX, SPRITE_PX}, &painter->sprites},
        {wallpaper_shade,
         {MIN(screen.right, MAX_WALLPAPER_PX), MIN(screen.bottom, MAX_WALLPAPER_PX)},
         &painter->wallpaper},
        {landscape_shade, {640, 540}, &painter->landscape},
        {shadow_shade, desktop->layout.glass_size, &desktop->glass},
    };
    Status status = gdi_create_surface(painter->gdi, GDI_SURFACE_TEXTURE, rect_width(screen),
                                       rect_height(screen), FORMAT_B8G8R8A8, &desktop->screen);
    for (size_t i = 0; status == STATUS_SUCCESS && i < COUNT_OF(images); i++) {
        status = artwork_create(painter->gdi, images[i].shade, images[i].size, images[i].texture);
    }
    return status;
}

/* The glass window is painted once, over its shadow, since dragging does not change it. */
static Status paint_glass(Desktop *desktop)
{
    const Rect frame = rect_inset(gdi_whole(desktop->glass).rect, SHADOW_PX);
    const Rect client = layout_client(&desktop->layout, frame);
    Canvas canvas = {&desktop->painter, desktop->glass, region_of(frame)};
    shell_paint_frame(&canvas, &desktop->layout, frame, captions[GLASS_TASK]);
    canvas = canvas_within(&canvas, client);
    glass_paint(&canvas, client);
    return desktop->painter.status;
}

static FontSize font_size_for(Rect screen)
{
    const int32_t height_px = MIN(screen.bottom, screen.right * 9 / 16);
    if (height_px >= 1800) {
        return FONT_LARGE;
    }
    return height_px >= 960 ? FONT_MEDIUM : FONT_SMALL;
}

Status desktop_create(Device *device, Rect screen, Desktop **desktop)
{
    Desktop *made = calloc(1, sizeof *made);
    if (!made) {
        return STATUS_NO_MEMORY;
    }
    Painter *painter = &made->painter;
    Status status = gdi_create(device, &painter->gdi);
    if (status == STATUS_SUCCESS) {
        status = font_load(&painter->font, painter->gdi, font_size_for(screen));
    }
    if (status == STATUS_SUCCESS) {
        made->layout = layout_for(screen, painter->font.metrics.line_px);
        status = create_images(made);
    }
    if (status == STATUS_SUCCESS) {
        status = paint_glass(made);
    }
    if (status == STATUS_SUCCESS && (status = gdi_flush(painter->gdi)) == STATUS_SUCCESS) {
        *desktop = made;
    } else {
        desktop_destroy(made);
    }
    return status;
}

void desktop_destroy(Desktop *desktop)
{
    if (desktop) {
        Painter *painter = &desktop->painter;
        gdi_destroy(painter->gdi);
        font_release(&painter->font);
        allocation_release(painter->sprites);
        allocation_release(painter->wallpaper);
        allocation_release(painter->landscape);
        allocation_release(desktop->screen);
        allocation_release(desktop->glass);
        free(desktop);
    }
}
