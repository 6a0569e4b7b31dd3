/* The timeline panel, whose right edge is the current time. */
#include <inttypes.h>

#include "app/viewer/view.h"
#include "sim/util/text.h"

#define LABEL_WIDTH 86.0F
#define AXIS_HEIGHT 18.0F
#define GENERATED_SHADE 0xa0000000U

typedef struct Chart {
    const Paint *paint;
    Box box;
    uint64_t now_ps, span_ps;
} Chart;

static float x_of(const Chart *chart, uint64_t time_ps)
{
    const uint64_t age_ps = MIN(chart->now_ps - MIN(time_ps, chart->now_ps), chart->span_ps);
    return chart->box.x + chart->box.w * (float)(1 - (double)age_ps / (double)chart->span_ps);
}

static void draw_span(const Chart *chart, LaneId id, Box row, const Span *span)
{
    const float left = x_of(chart, span->begin_ps);
    const Box box = {left, row.y, MAX(x_of(chart, span->end_ps) - left, 1), row.h};
    char number[24] = "";
    if (id == LANE_FLIPS) {
        paint_fill(chart->paint, (Box){left - 1.5F, row.y, 3, row.h},
                   span->is_bad ? COLOR_BAD : COLOR_GOOD);
    } else if (id == LANE_BLANKS) {
        paint_fill(chart->paint, box, COLOR_RULE);
    } else if (id == LANE_PRESENT) {
        paint_fill(chart->paint, (Box){box.x, box.y + box.h / 2 - 1.5F, box.w, 3},
                   frame_color(span->frame));
    } else if (span->frame == NO_FRAME) {
        paint_fill(chart->paint, box, id == LANE_COMPOSITOR ? COLOR_COMPOSITOR : COLOR_DIM);
    } else if (span->is_bad) {
        paint_frame(chart->paint, box, 1, COLOR_BAD);
    } else {
        paint_fill(chart->paint, box, frame_color(span->frame));
        text_append(number, sizeof number, "%" PRIu64, span->frame);
    }
    if (span->is_generated) {
        paint_fill(chart->paint, box, GENERATED_SHADE);
    }
    if (*number && paint_text_width(chart->paint, TEXT_BODY, number) + 2 <= box.w) {
        paint_centered(chart->paint, box, span->is_generated ? COLOR_TEXT : COLOR_WINDOW, number);
    }
}

static void draw_lane(const Chart *chart, const Lane *lane, LaneId id, Box row)
{
    const Span *span = NULL;
    for (size_t age = 0;
         (span = lane_span(lane, age)) &&
         (span->end_ps >= chart->now_ps || chart->now_ps - span->end_ps < chart->span_ps);
         age++) {
        draw_span(chart, id, row, span);
    }
}

static void draw_blank_labels(const Chart *chart, const Lane *blanks, float y)
{
    const Span *span = NULL;
    float right = chart->box.x + chart->box.w + 30;
    for (size_t age = 0; (span = lane_span(blanks, age)) &&
                         chart->now_ps - MIN(span->begin_ps, chart->now_ps) < chart->span_ps;
         age++) {
        const float middle = (x_of(chart, span->begin_ps) + x_of(chart, span->end_ps)) / 2;
        if (middle + 50 <= right && middle - 25 > chart->box.x) {
            paint_centered(chart->paint, (Box){middle - 25, y, 50, AXIS_HEIGHT}, COLOR_DIM,
                           "vblank");
            right = middle;
        }
    }
}

void draw_lanes(const Viewer *viewer, Box box)
{
    static const char *const names[LANE_BLANKS] = {"CPU", "GPU", "compositor", "flips",
                                                   "on screen"};
    const History *history = &viewer->history;
    const uint64_t refreshes = viewer_shows_beam(viewer) ? 5 : 10;
    const VideoTiming timing = viewer_refresh(viewer).timing;
    const Chart chart = {
        &viewer->paint,
        {box.x + LABEL_WIDTH, box.y + 4, box.w - LABEL_WIDTH - 8, box.h - AXIS_HEIGHT - 4},
        run_now_ps(viewer->run),
        refreshes * timing_period_ps(&timing)};
    const float row_height = chart.box.h / LANE_BLANKS;
    paint_fill(chart.paint, box, COLOR_PANEL);
    draw_lane(&chart, &history->lanes[LANE_BLANKS], LANE_BLANKS, chart.box);
    draw_blank_labels(&chart, &history->lanes[LANE_BLANKS], chart.box.y + chart.box.h);
    paint_text(chart.paint, box.x + 8, chart.box.y + chart.box.h, TEXT_BODY, COLOR_DIM,
               "last %.0f ms", from_ps(chart.span_ps, PS_PER_MS));
    for (LaneId id = 0; id < LANE_BLANKS; id++) {
        const Box row = {chart.box.x, chart.box.y + (float)id * row_height + 2, chart.box.w,
                         row_height - 4};
        paint_text(chart.paint, box.x + 8, row.y, TEXT_BODY, COLOR_TEXT, "%s", names[id]);
        if (id == LANE_CPU) {
            draw_lane(&chart, &history->lanes[LANE_PRESENT], LANE_PRESENT, row);
        }
        draw_lane(&chart, &history->lanes[id], id, row);
        if (id == LANE_GPU) {
            draw_lane(&chart, &history->lanes[LANE_HELD_GPU], LANE_HELD_GPU, row);
        }
    }
}
