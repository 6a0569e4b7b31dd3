/* The pointer's three kinds of shape, its edges, and its life beside flips and mode changes. */
#include "analysis/conform/cases.h"

enum {
    WIDTH = 37, /* a monochrome row ends inside a byte */
    HEIGHT = 29,
    MASK_PITCH_BYTES = 8,
    COLOR_PITCH_BYTES = 4 * 40,
};

static FsPointerShape random_shape(Trial *trial, uint32_t kind)
{
    const Bitmap noise =
        bitmap_noise(trial, FORMAT_B8G8R8A8, (Size){COLOR_PITCH_BYTES / 4, HEIGHT});
    for (uint32_t i = 0; kind == FS_POINTER_MASKED_COLOR && i < noise.size.width * HEIGHT; i++) {
        uint32_t *pixel = &bitmap_pixels(&noise)[i];
        *pixel = *pixel >> 31 ? *pixel | OPAQUE : *pixel & ~OPAQUE;
    }
    return (FsPointerShape){
        kind,        WIDTH,
        HEIGHT,      kind == FS_POINTER_MONOCHROME ? MASK_PITCH_BYTES : COLOR_PITCH_BYTES,
        noise.bytes, COLOR_PITCH_BYTES * HEIGHT,
        5,           7};
}

static uint32_t over(uint32_t color, uint32_t screen)
{
    const uint32_t alpha = color >> 24;
    uint32_t result = 0;
    for (unsigned at = 0; at < 24; at += 8) {
        result |= ((color >> at & 0xff) * alpha + (screen >> at & 0xff) * (255 - alpha) + 127) / 255
                  << at;
    }
    return result;
}

static uint32_t combine(const FsPointerShape *shape, uint32_t x, uint32_t y, uint32_t screen)
{
    if (shape->flags == FS_POINTER_MONOCHROME) {
        const uint8_t *and_byte = (const uint8_t *)shape->pixels + (size_t)y * shape->pitch + x / 8;
        const uint32_t bit = 0x80U >> x % 8;
        return (*and_byte & bit ? screen : 0) ^
               (and_byte[(size_t)shape->height * shape->pitch] & bit ? UINT32_MAX : 0);
    }
    const uint32_t color = ((const uint32_t *)shape->pixels)[y * shape->pitch / 4 + x];
    if (shape->flags == FS_POINTER_COLOR) {
        return over(color, screen);
    }
    return color & OPAQUE ? color ^ screen : color;
}

/* Blending may round differently, by one. */
static void expect_pointer_on(Trial *trial, uint32_t monitor, const Bitmap *desktop,
                              const FsPointerShape *shape, Point at)
{
    const Bitmap expected = bitmap_convert(trial, desktop, FORMAT_B8G8R8A8);
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const uint32_t x = (uint32_t)at.x + i % WIDTH;
        const uint32_t y = (uint32_t)at.y + i / WIDTH;
        if (x < desktop->size.width && y < desktop->size.height) {
            uint32_t *pixel = &bitmap_pixels(&expected)[y * desktop->size.width + x];
            *pixel = OPAQUE | combine(shape, i % WIDTH, i / WIDTH, *pixel);
        }
    }
    expect_screen(trial, monitor, &expected, shape->flags == FS_POINTER_COLOR);
}

static void expect_pointer(Trial *trial, const Bitmap *desktop, const FsPointerShape *shape,
                           Point at)
{
    expect_pointer_on(trial, 0, desktop, shape, at);
}

static Bitmap show_desktop(Trial *trial, Pane *pane)
{
    const Bitmap desktop = bitmap_pattern(trial, trial->screen, 0);
    *pane = pane_open(trial, (PaneDesc){0});
    pane_show(trial, pane, &desktop);
    return desktop;
}

static void move_to(Trial *trial, Point at, bool visible)
{
    trial_note_call(trial, "DxgkDdiSetPointerPosition to %d,%d, %s", at.x, at.y,
                    visible ? "visible" : "hidden");
    trial_check(trial, FS_OK, fs_kmt_set_pointer_position(trial->machine, 0, at.x, at.y, visible));
}

/* The second shape takes the place of one of another kind. */
static void show_shape(Trial *trial, const Case *self)
{
    const uint32_t kind = self->arguments[0];
    const FsPointerShape other =
        random_shape(trial, kind == FS_POINTER_COLOR ? FS_POINTER_MONOCHROME : FS_POINTER_COLOR);
    const FsPointerShape shape = random_shape(trial, kind);
    const Point at = {100, 60};
    Pane pane;
    const Bitmap desktop = show_desktop(trial, &pane);
    CALL(fs_kmt_set_pointer_shape(trial->machine, 0, &other));
    expect_screen(trial, 0, &desktop, 0);
    move_to(trial, at, true);
    wait_refreshes(trial, 2);
    trial_note_call(trial, "DxgkDdiSetPointerShape with flags %#x, %dx%d, pitch %u", kind, WIDTH,
                    HEIGHT, shape.pitch);
    trial_check(trial, FS_OK, fs_kmt_set_pointer_shape(trial->machine, 0, &shape));
    expect_pointer(trial, &desktop, &shape, at);
}

static void move_and_hide(Trial *trial, const Case *self)
{
    static const Point places[] = {{0, 0}, {-11, -9}, {300, 225}, {-100, 50}, {150, 100}};
    const FsPointerShape shape = random_shape(trial, FS_POINTER_MONOCHROME);
    Pane pane;
    const Bitmap desktop = show_desktop(trial, &pane);
    (void)self;
    CALL(fs_kmt_set_pointer_shape(trial->machine, 0, &shape));
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        move_to(trial, places[i], true);
        expect_pointer(trial, &desktop, &shape, places[i]);
    }
    move_to(trial, (Point){150, 100}, false);
    expect_screen(trial, 0, &desktop, 0);
}

/* A fast mouse moves many times in each refresh. */
static void move_during_flips(Trial *trial, const Case *self)
{
    const FsPointerShape shape = random_shape(trial, FS_POINTER_MASKED_COLOR);
    Pane pane;
    const Bitmap desktop = show_desktop(trial, &pane);
    (void)self;
    CALL(fs_kmt_set_pointer_shape(trial->machine, 0, &shape));
    pane_play(trial, &pane, 0, 8, 1);
    trial->tally = (Tally){0};
    for (uint32_t frame = 0; frame < 12; frame++) {
        pane_play(trial, &pane, frame, 1, 1);
        for (int32_t x = 0; x <= 200; x++) {
            move_to(trial, (Point){x, 40}, true);
        }
    }
    EXPECT_THAT(trial->tally.longest_hold == 1 && trial->tally.dropped == 0,
                "a frame in each refresh", "one held for %u, and %u dropped",
                low_dword(trial->tally.longest_hold), trial->tally.dropped);
    pane_show(trial, &pane, &desktop);
    expect_pointer(trial, &desktop, &shape, (Point){200, 40});
}

static void animate(Trial *trial, const Case *self)
{
    const Point at = {100, 60};
    FsPointerShape shape = random_shape(trial, FS_POINTER_COLOR);
    Pane pane;
    const Bitmap desktop = show_desktop(trial, &pane);
    (void)self;
    CALL(fs_kmt_set_pointer_shape(trial->machine, 0, &shape));
    move_to(trial, at, true);
    for (uint32_t i = 0; i < 40; i++) {
        shape = random_shape(trial, FS_POINTER_COLOR);
        trial_note_call(trial, "DxgkDdiSetPointerShape, after %u earlier shapes", i + 1);
        trial_check(trial, FS_OK, fs_kmt_set_pointer_shape(trial->machine, 0, &shape));
        wait_refreshes(trial, i % 2);
    }
    expect_pointer(trial, &desktop, &shape, at);
}

static void show_on_two_monitors(Trial *trial, const Case *self)
{
    const Bitmap black = bitmap_create(trial, FORMAT_B8G8R8A8, trial->screen);
    const FsPointerShape shapes[] = {random_shape(trial, FS_POINTER_MONOCHROME),
                                     random_shape(trial, FS_POINTER_MASKED_COLOR)};
    const Point places[] = {{20, 30}, {200, 100}};
    (void)self;
    for (uint32_t i = 0; i < black.size.width * black.size.height; i++) {
        bitmap_pixels(&black)[i] = OPAQUE;
    }
    for (uint32_t i = 0; i < COUNT_OF(shapes); i++) {
        CALL(fs_kmt_set_pointer_shape(trial->machine, i, &shapes[i]));
        CALL(fs_kmt_set_pointer_position(trial->machine, i, places[i].x, places[i].y, true));
    }
    for (uint32_t i = 0; i < COUNT_OF(shapes); i++) {
        trial_note_call(trial, "DxgkDdiSetPointerShape and DxgkDdiSetPointerPosition, on source %u",
                        i);
        expect_pointer_on(trial, i, &black, &shapes[i], places[i]);
    }
}

static void survive_a_mode_change(Trial *trial, const Case *self)
{
    const FsPointerShape shape = random_shape(trial, FS_POINTER_MONOCHROME);
    const Bitmap desktop = bitmap_create(trial, FORMAT_B8G8R8A8, (Size){640, 480});
    const Point at = {610, 300};
    FsPresentParameters parameters;
    (void)self;
    for (uint32_t i = 0; i < desktop.size.width * desktop.size.height; i++) {
        bitmap_pixels(&desktop)[i] = numbered_color(0);
    }
    CALL(fs_kmt_set_pointer_shape(trial->machine, 0, &shape));
    move_to(trial, at, true);
    const FsDevice device = take_the_screen(trial, &parameters);
    CALL(fs_clear(device, 0, NULL, FS_CLEAR_TARGET, numbered_color(0), 0, 0));
    CALL(fs_present(device));
    trial_note_call(trial, "DxgkDdiCommitVidPn, and then the pointer's calls");
    expect_pointer(trial, &desktop, &shape, at);
}

void add_pointer_cases(CaseList *list)
{
    case_add(list,
             (Case){.meaning = "The masks give black, white, the screen and its inverse",
                    show_shape,
                    .arguments = {FS_POINTER_MONOCHROME}},
             "pointer/monochrome");
    case_add(list,
             (Case){.meaning = "A colour pointer is blended by its alpha",
                    show_shape,
                    .arguments = {FS_POINTER_COLOR}},
             "pointer/color");
    case_add(list,
             (Case){.meaning = "A masked colour replaces the screen's, or is XORed with it",
                    show_shape,
                    .arguments = {FS_POINTER_MASKED_COLOR}},
             "pointer/masked-color");
    case_add(list, (Case){.meaning = "It is cut at each edge, and can be hidden", move_and_hide},
             "pointer/position");
    case_add(list, (Case){.meaning = "Moving it disturbs no flip", move_during_flips},
             "pointer/flips");
    case_add(list, (Case){.meaning = "Its shape can change any number of times", animate},
             "pointer/animation");
    case_add(list,
             (Case){.meaning = "Each source has a pointer of its own",
                    show_on_two_monitors,
                    .has_second_monitor = true},
             "pointer/two-monitors");
    case_add(list,
             (Case){.meaning = "It is still there in a new mode",
                    survive_a_mode_change,
                    .mode = "800x600@60"},
             "pointer/mode-change");
}
