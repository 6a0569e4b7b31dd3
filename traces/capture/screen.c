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
    char *end = NULL;
    long side = strtol(text, &end, 10);
    /* No side is this short, so a spreadsheet has put in a thousands separator. */
    if (side > 0 && side <= LONGEST_SIDE / 1000 && *end && *end != 'x') {
        side = 1000 * side + strtol(end + strspn(end, ",.' \xc2\xa0"), NULL, 10) % 1000;
    }
    return side >= SHORTEST_SIDE && side <= LONGEST_SIDE ? (uint32_t)side : 0;
}

Size screen_from_text(const char *text)
{
    const char *cross = strpbrk(text, "xX");
    return (Size){read_side(text), cross ? read_side(cross + 1) : 0};
}

void screen_vote_for(ScreenVote *vote, Size size)
{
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

void screen_vote(ScreenVote *vote, const Cells *cells)
{
    screen_vote_for(vote, screen_from_text(note_text(cells, COLUMN_RESOLUTION)));
    screen_vote_for(vote, (Size){read_side(note_text(cells, COLUMN_WIDTH)),
                                 read_side(note_text(cells, COLUMN_HEIGHT))});
}
