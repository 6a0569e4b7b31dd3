#include "tests/driver/screen_checker.h"

#include <stdio.h>
#include <stdlib.h>

#define DESKTOP UINT32_C(0xff1b2433)

enum {
    NOBODY = RIG_STREAMS,
    UNSEEN = RIG_FRAMES,
};

/* What is known of one refresh, by stream. */
typedef struct Refresh {
    uint32_t number;
    const Sighting *sighting;
    const FrameRecord *newest[RIG_STREAMS]; /* displayed by its end */
    bool any_torn;
    bool has_picture[RIG_STREAMS];
    uint32_t seen[RIG_STREAMS], last_seen[RIG_STREAMS];
} Refresh;

static uint32_t color_of(uint32_t stream, uint32_t number)
{
    return UINT32_C(0xff800000) | stream << 16 | number << 8;
}

static uint32_t stream_in(uint32_t color)
{
    return color & 0x800000 ? color >> 16 & 0x7f : NOBODY;
}

static uint32_t number_in(uint32_t color)
{
    return color >> 8 & 0xff;
}

/* The colour that names the frame of glass in a pixel, or 0. */
static uint32_t glass_in(const ScreenChecker *checker, uint32_t pixel)
{
    const uint32_t under = stream_in(pixel) == NOBODY && pixel != BLACK ? DESKTOP : 0;
    return checker->glass_colors[(pixel - under) & 0xff];
}

static Point cell_origin(uint32_t cell)
{
    return (Point){(int32_t)(cell % CELL_COLUMNS * CELL_SIDE),
                   (int32_t)(cell / CELL_COLUMNS * CELL_SIDE)};
}

static void sample_screen(ScreenChecker *checker, Sighting *sighting)
{
    sighting->newest_layout = checker->layout_count - 1;
    for (uint32_t cell = 0; cell < CELL_COUNT; cell++) {
        const uint32_t x = (uint32_t)cell_origin(cell).x;
        const uint32_t y = (uint32_t)cell_origin(cell).y;
        const uint32_t lower = rig_screen_pixel(checker->rig, x + 10, y + 15);
        sighting->cells[cell] =
            (Cell){{[KIND_OPAQUE] = lower,
                    [KIND_GLASS] = glass_in(checker, lower),
                    [KIND_CURSOR] = rig_screen_pixel(checker->rig, x + 1, y + 1)},
                   rig_screen_pixel(checker->rig, x + 10, y + 5)};
    }
}

static void count_writes_while_scanned(ScreenChecker *checker, const DmaContents *dma)
{
    for (uint32_t i = 1; i < dma->allocation_count; i++) {
        const AllocationListEntry *entry = &dma->allocations[i];
        for (uint32_t plane = 0; entry->written && entry->segment && plane < PLANE_COUNT; plane++) {
            const Surface *scanned =
                &checker->rig->machine->cards[0]->heads[0].setups[plane].surface;
            checker->writes_while_scanned += scanned->width && scanned->address == entry->address;
        }
    }
}

static void receive(void *context, const ProbeEvent *event)
{
    ScreenChecker *checker = context;
    if (event->type == PROBE_SCANOUT) {
        sample_screen(checker, &checker->sightings[event->scanout->refresh]);
    } else if (event->type == PROBE_DMA_SUBMITTED) {
        count_writes_while_scanned(checker, event->dma->contents);
    }
}

ScreenChecker *checker_create(Rig *rig)
{
    ScreenChecker *checker = calloc(1, sizeof *checker);
    REQUIRE(checker);
    checker->rig = rig;
    checker->layout_count = 1;
    checker->probe = (Probe){.receive = receive, .context = checker};
    probe_attach(rig->sim->probes, &checker->probe);
    return checker;
}

void checker_destroy(ScreenChecker *checker)
{
    probe_detach(&checker->probe);
    free(checker);
}

void checker_note_layout(ScreenChecker *checker, const Layout *layout)
{
    REQUIRE(checker->layout_count < CHECKER_LAYOUTS);
    checker->layouts[checker->layout_count++] = *layout;
}

uint32_t checker_paint(ScreenChecker *checker, App *app, WindowKind kind, bool keep_band,
                       Rect *dirty)
{
    const uint32_t stream = app->log->info.index;
    const uint32_t number = app->log->presented;
    Allocation *buffer = NULL;
    REQUIRE(number < CHECKER_FRAMES);
    REQUIRE(swap_chain_back_buffer(app->chain, &buffer) == STATUS_SUCCESS);
    keep_band &= number > 0 && kind == KIND_OPAQUE && buffer->info.desc.height == SCREEN_HEIGHT;
    Painting *painting = &checker->paintings[stream][number];
    *painting = (Painting){number, keep_band ? painting[-1].band : number};
    if (kind == KIND_GLASS) {
        REQUIRE(checker->glass_count < CHECKER_FRAMES);
        checker->glass_colors[++checker->glass_count] = color_of(stream, number);
    }
    app_fill(app, kind == KIND_GLASS ? checker->glass_count : color_of(stream, painting->band));
    for (int32_t row = 0; keep_band && row < CELL_ROWS; row++) {
        dirty[row] =
            rect_at(0, row * CELL_SIDE + CELL_SIDE / 2, buffer->info.desc.width, CELL_SIDE / 2);
        device_fill(app->device, buffer, dirty[row], color_of(stream, number));
    }
    return keep_band ? CELL_ROWS : 0;
}

/* The two models read an interval differently, and agree on the lesser of two. */
static bool check_pace(const Rig *rig, const FrameRecord *last, const FrameRecord *frame)
{
    /* A change of refresh rate can move the refresh that a target was rounded to. */
    const uint64_t slack_ps =
        MAX(rig->period_ps / 2, rig->kernel->sources[0].refresh.longest_ps) + PS_PER_US;
    const bool follows = last && last->number + 1 == frame->number;
    const uint64_t interval = follows ? MIN(last->sync_interval, frame->sync_interval) : 0;
    return CHECK(frame->displayed_ps + slack_ps >= frame->target_ps) &&
           CHECK(interval == 0 || frame->displayed_ps - last->displayed_ps + rig->period_ps / 2 >=
                                      interval * rig->period_ps);
}

/* A restart hurries the frames that it cannot drop. */
static bool was_hurried(const StreamLog *log, const FrameRecord *frame)
{
    bool hurried = false;
    for (const FrameRecord *later = frame + 1; later < log->frames + log->presented; later++) {
        hurried |=
            later->present_flags & PRESENT_RESTART && later->present_ps <= frame->displayed_ps;
    }
    return hurried;
}

static bool check_stream(const Rig *rig, const StreamLog *log)
{
    bool sound = CHECK_EQUAL(log->retired, log->presented);
    const FrameRecord *last = NULL;
    for (const FrameRecord *frame = log->frames; frame < log->frames + log->presented; frame++) {
        if (frame->fate != FRAME_DISPLAYED) {
            sound &= CHECK(frame->cause >= CAUSE_SUPERSEDED && frame->cause <= CAUSE_CLOSED);
            sound &= CHECK(frame->cause != CAUSE_SUPERSEDED || frame->sync_interval == 0);
            continue;
        }
        uint64_t sum_ps = 0;
        for (size_t part = 0; part < PART_COUNT; part++) {
            sum_ps += frame->parts_ps[part];
            sound &= CHECK(frame->parts_ps[part] < 100 * PS_PER_S);
        }
        sound &= CHECK_EQUAL(sum_ps, frame->notes.cpu_ps + frame->displayed_ps - frame->present_ps);
        sound &= CHECK(frame->displayed_ps >= frame->gpu_done_ps);
        sound &= CHECK(!last || frame->displayed_ps >= last->displayed_ps);
        sound &= CHECK(!last || frame->refresh > last->refresh || frame->allows_tearing ||
                       last->allows_tearing);
        sound &= was_hurried(log, frame) ||
                 check_pace(rig, last && was_hurried(log, last) ? NULL : last, frame);
        last = frame;
    }
    return sound;
}

static void gather_records(const Rig *rig, Refresh *refresh)
{
    refresh->any_torn = false;
    for (uint32_t stream = 0; stream < rig->stream_count; stream++) {
        const StreamLog *log = &rig->streams[stream];
        refresh->seen[stream] = UNSEEN;
        for (const FrameRecord *frame = log->frames; frame < log->frames + log->presented;
             frame++) {
            if (frame->fate == FRAME_DISPLAYED && frame->refresh == refresh->number) {
                refresh->newest[stream] = frame;
                refresh->has_picture[stream] = true;
                refresh->any_torn |= frame->allows_tearing;
            }
        }
    }
    for (const Cell *cell = refresh->sighting->cells; cell < refresh->sighting->cells + CELL_COUNT;
         cell++) {
        for (size_t kind = 0; kind < KIND_COUNT; kind++) {
            if (stream_in(cell->of_kind[kind]) < NOBODY) {
                refresh->has_picture[stream_in(cell->of_kind[kind])] = true;
            }
        }
    }
}

/* The opaque window that shows in a cell, and the glass and the cursor over it. */
typedef struct Stack {
    const PlacedWindow *of_kind[KIND_COUNT];
} Stack;

static Stack stack_at(const Layout *layout, const Refresh *refresh, uint32_t cell)
{
    const Rect corner = rect_at(cell_origin(cell).x, cell_origin(cell).y, 1, 1);
    const PlacedWindow *exclusive = NULL;
    Stack stack = {0};
    for (const PlacedWindow *window = layout->windows; window < layout->windows + layout->count;
         window++) {
        const bool there = refresh->has_picture[window->stream];
        exclusive = there && window->exclusive ? window : exclusive;
        if (there && rect_contains(window->rect, corner)) {
            stack.of_kind[KIND_GLASS] =
                window->kind == KIND_OPAQUE ? NULL : stack.of_kind[KIND_GLASS];
            stack.of_kind[window->kind] = window;
        }
    }
    return exclusive ? (Stack){{exclusive, NULL, stack.of_kind[KIND_CURSOR]}} : stack;
}

static uint32_t stream_of(const PlacedWindow *window)
{
    return window ? window->stream : NOBODY;
}

static bool shows_layout(const Layout *layout, const Refresh *refresh)
{
    REQUIRE(refresh->sighting);
    bool same = true;
    for (uint32_t i = 0; same && i < CELL_COUNT; i++) {
        const Cell *cell = &refresh->sighting->cells[i];
        const Stack stack = stack_at(layout, refresh, i);
        const PlacedWindow *opaque = stack.of_kind[KIND_OPAQUE];
        const PlacedWindow *cursor = stack.of_kind[KIND_CURSOR];
        same = stream_in(cell->of_kind[KIND_OPAQUE]) == stream_of(opaque) &&
               stream_in(cell->of_kind[KIND_GLASS]) == stream_of(stack.of_kind[KIND_GLASS]) &&
               stream_in(cell->of_kind[KIND_CURSOR]) == stream_of(cursor ? cursor : opaque);
    }
    return same;
}

static bool note_seen(Refresh *refresh, uint32_t stream, uint32_t number)
{
    const uint32_t before = refresh->seen[stream];
    refresh->seen[stream] = number;
    return before == UNSEEN || CHECK_EQUAL(number, before);
}

/* Every cell of a window shows the same frame, its band included. */
static bool check_cells(const ScreenChecker *checker, const Layout *layout, Refresh *refresh)
{
    bool sound = true;
    for (uint32_t i = 0; sound && i < CELL_COUNT; i++) {
        const Cell *cell = &refresh->sighting->cells[i];
        const Stack stack = stack_at(layout, refresh, i);
        for (size_t kind = 0; kind < KIND_COUNT; kind++) {
            const PlacedWindow *window = stack.of_kind[kind];
            sound &= !window || note_seen(refresh, window->stream, number_in(cell->of_kind[kind]));
        }
        const uint32_t stream = stream_of(stack.of_kind[KIND_OPAQUE]);
        sound &=
            stream == NOBODY || CHECK_EQUAL(number_in(cell->band),
                                            checker->paintings[stream][refresh->seen[stream]].band);
    }
    return sound;
}

/* A frame that was dropped while hidden is the picture that its window has when it is uncovered. */
static bool check_picture(const ScreenChecker *checker, Refresh *refresh, uint32_t stream)
{
    const StreamLog *log = &checker->rig->streams[stream];
    const Painting *paintings = checker->paintings[stream];
    const FrameRecord *newest = refresh->newest[stream];
    const uint32_t seen = refresh->seen[stream];
    if (newest && newest->refresh == refresh->number) {
        return CHECK_EQUAL(seen, paintings[newest->number].number);
    }
    if (seen == UNSEEN) {
        return true;
    }
    bool accounted = newest && paintings[newest->number].number == seen;
    for (uint64_t i = newest ? newest->number + 1 : 0; i < log->presented; i++) {
        accounted |= paintings[i].number == seen && log->frames[i].cause == CAUSE_HIDDEN;
    }
    const bool in_order = CHECK(seen >= refresh->last_seen[stream]);
    refresh->last_seen[stream] = seen;
    return CHECK(accounted) && in_order;
}

/* It shows one whole layout, no older than the last refresh did. */
static bool check_refresh(const ScreenChecker *checker, Refresh *refresh, uint32_t *layout)
{
    gather_records(checker->rig, refresh);
    if (refresh->any_torn) {
        return true;
    }
    while (*layout <= refresh->sighting->newest_layout &&
           !shows_layout(&checker->layouts[*layout], refresh)) {
        ++*layout;
    }
    bool sound = CHECK(!checker->rig->refreshes[refresh->number].torn) &&
                 CHECK(*layout <= refresh->sighting->newest_layout) &&
                 check_cells(checker, &checker->layouts[*layout], refresh);
    for (uint32_t stream = 0; sound && stream < checker->rig->stream_count; stream++) {
        sound = check_picture(checker, refresh, stream);
    }
    return sound;
}

/* The black of the mode change may last until a window shows, and never comes back. */
static bool check_not_black(const Sighting *sighting, bool *lit)
{
    uint32_t black = 0;
    for (uint32_t i = 0; i < CELL_COUNT; i++) {
        black += sighting->cells[i].of_kind[KIND_OPAQUE] == BLACK;
    }
    *lit |= black < CELL_COUNT;
    return !*lit || CHECK_EQUAL(black, 0);
}

/* In the end the last layout shows, with the last frame of each window in it. */
static bool check_settled(const ScreenChecker *checker, const Refresh *refresh)
{
    bool sound = CHECK(shows_layout(&checker->layouts[checker->layout_count - 1], refresh));
    for (uint32_t stream = 0; stream < checker->rig->stream_count; stream++) {
        const StreamLog *log = &checker->rig->streams[stream];
        const uint32_t last = log->presented - 1;
        /* A restart that then found no room has dropped the last frame. */
        sound &= refresh->seen[stream] == UNSEEN || log->frames[last].cause == CAUSE_RESTART ||
                 CHECK_EQUAL(refresh->seen[stream], checker->paintings[stream][last].number);
    }
    return sound;
}

bool checker_verify(const ScreenChecker *checker)
{
    const Rig *rig = checker->rig;
    bool sound = CHECK_EQUAL(checker->writes_while_scanned, 0);
    for (uint32_t stream = 0; stream < rig->stream_count; stream++) {
        sound &= check_stream(rig, &rig->streams[stream]);
    }
    Refresh refresh = {0};
    uint32_t layout = 0;
    for (bool lit = false; sound && refresh.number < rig->refresh_count; refresh.number++) {
        refresh.sighting = &checker->sightings[refresh.number];
        sound = check_refresh(checker, &refresh, &layout);
        sound &= (refresh.any_torn && !lit) || check_not_black(refresh.sighting, &lit);
        if (!sound) {
            fprintf(stderr, "at refresh %u ", refresh.number);
        }
    }
    return sound && check_settled(checker, &refresh);
}
