#include "traces/capture/screen.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_SIDE = 200,
    LONGEST_SIDE = 16384
};

static const char *note_text(const Cells *cells, Column column)
{
    const char *text = header_cell(&cells->header, cells->row, column, KIND_NOTE);
    return text ? text : "";
}

/* 0 unless the text begins with the length of a screen's side. */
static uint32_t read_side(const char *text)
{
    const long side = strtol(text, NULL, 10);
    return side >= SHORTEST_SIDE && side <= LONGEST_SIDE ? (uint32_t)side : 0;
}

static Size read_size(const Cells *cells)
{
    const char *resolution = note_text(cells, COLUMN_RESOLUTION);
    const char *cross = strpbrk(resolution, "xX");
    return cross ? (Size){read_side(resolution), read_side(cross + 1)}
                 : (Size){read_side(note_text(cells, COLUMN_WIDTH)),
                          read_side(note_text(cells, COLUMN_HEIGHT))};
}

void screen_vote(ScreenVote *vote, const Cells *cells)
{
    const Size size = read_size(cells);
    if (size.width == 0 || size.height == 0) {
        return;
    }
    if (vote->lead_count == 0) {
        vote->leader = size;
    }
    if (size.width == vote->leader.width && size.height == vote->leader.height) {
        vote->lead_count++;
    } else {
        vote->lead_count--;
    }
}
