/*
 * Watches a rig's screen, and holds what it saw against what the driver reported.
 *
 * Windows lie on a grid of cells, and each frame is painted so that any one cell names it. An
 * opaque frame has its stream in red and its number in green. The one pane of glass adds a
 * ticket to blue. The cursor covers only a cell's corner.
 */
#ifndef TESTS_DRIVER_SCREEN_CHECKER_H
#define TESTS_DRIVER_SCREEN_CHECKER_H

#include "tests/driver/rig.h"

enum {
    CELL_SIDE = 20,
    CELL_COLUMNS = SCREEN_WIDTH / CELL_SIDE,
    CELL_ROWS = SCREEN_HEIGHT / CELL_SIDE,
    CELL_COUNT = CELL_COLUMNS * CELL_ROWS,
    CURSOR_SIDE = 4,
    CHECKER_WINDOWS = 8,
    CHECKER_LAYOUTS = 256,
    CHECKER_FRAMES = 200, /* of a stream */
};

typedef enum WindowKind {
    KIND_OPAQUE,
    KIND_GLASS,
    KIND_CURSOR,
    KIND_COUNT
} WindowKind;

typedef struct PlacedWindow {
    uint32_t stream;
    WindowKind kind;
    Rect rect;
    bool exclusive;
} PlacedWindow;

/* The desktop as the test arranged it, bottom first. */
typedef struct Layout {
    uint32_t count;
    PlacedWindow windows[CHECKER_WINDOWS];
} Layout;

/* The frame numbers in the lower and the upper half of each row of cells. */
typedef struct Painting {
    uint32_t number, band;
} Painting;

typedef struct Cell {
    uint32_t of_kind[KIND_COUNT]; /* the colour where each would show */
    uint32_t band;
} Cell;

typedef struct Sighting {
    uint32_t newest_layout;
    Cell cells[CELL_COUNT];
} Sighting;

typedef struct ScreenChecker {
    Rig *rig;
    Probe probe;
    uint32_t layout_count, writes_while_scanned;
    uint32_t glass_count, glass_colors[256]; /* by ticket, from 1 */
    Layout layouts[CHECKER_LAYOUTS];
    Painting paintings[RIG_STREAMS][CHECKER_FRAMES];
    Sighting sightings[RIG_REFRESHES];
} ScreenChecker;

ScreenChecker *checker_create(Rig *rig);
void checker_destroy(ScreenChecker *checker);

void checker_note_layout(ScreenChecker *checker, const Layout *layout);

/* Draws the next frame. If its band is the last frame's, returns CELL_ROWS dirty rectangles. */
uint32_t checker_paint(ScreenChecker *checker, App *app, WindowKind kind, bool keep_band,
                       Rect *dirty);

/* Once every frame has retired and the screen has settled. */
bool checker_verify(const ScreenChecker *checker);

#endif
