/*
 * Going back in time. Runs are deterministic, so a second run repeats the first up to the moment
 * that is wanted, without pixels until it is near. The first waits meanwhile, with its outputs
 * untouched, and takes over again when the second has caught up with it.
 */
#include <stdlib.h>

#include "app/viewer/view.h"

/* Each monitor shows its last whole refresh, which may have been of a slower mode. */
#define PICTURE_LEAD_REFRESHES 8

static uint64_t last_refresh_ps(const Viewer *viewer)
{
    const Lane *blanks = &viewer->history.lanes[LANE_BLANKS];
    const VideoTiming timing = viewer_refresh(viewer).timing;
    return lane_span(blanks, 1) ? lane_span(blanks, 0)->begin_ps - lane_span(blanks, 1)->begin_ps
                                : timing_period_ps(&timing);
}

/*
 * On the way to the past the history is of an earlier time, so the length from before is kept.
 * Blanks are rounded to picoseconds, and one too many would end in the refresh before.
 */
uint64_t past_refresh_ps(const Viewer *viewer)
{
    return viewer->goal == GOAL_PAST ? viewer->refresh_ps : earlier_by(last_refresh_ps(viewer), 1);
}

void past_go_back(Viewer *viewer, uint64_t span_ps)
{
    const StreamInfo *followed = viewer->history.stream;
    if (viewer->goal != GOAL_PAST) {
        viewer->goal_ps = run_now_ps(viewer->run);
        viewer->refresh_ps = past_refresh_ps(viewer);
        viewer->followed_index = followed ? followed->index : 0;
    }
    viewer->goal = GOAL_PAST;
    viewer->goal_ps = earlier_by(viewer->goal_ps, span_ps);
    viewer->is_paused = viewer->goes_back = true;
}

static uint64_t poll_past(void *context)
{
    Viewer *viewer = context;
    const uint64_t present_ps = run_now_ps(viewer->present);
    uint64_t next_ps = NEVER_PS;
    if (viewer->goal == GOAL_PAST) {
        history_follow(&viewer->history, run_stream_from(viewer->run, viewer->followed_index));
    }
    if (run_result(viewer->run)->is_stopped) {
        return NEVER_PS;
    }
    if (run_now_ps(viewer->run) >= present_ps || !viewer_poll(viewer, &next_ps) ||
        viewer->goes_back || viewer->goes_to_present) {
        run_stop(viewer->run);
    }
    return MIN(next_ps, present_ps);
}

static uint64_t longest_refresh_ps(const Run *run)
{
    uint64_t longest_ps = 0;
    for (uint32_t i = 0; i < run_monitor_count(run); i++) {
        const VideoTiming timing = run_refresh(run, i).timing;
        const double least_hz = run_monitor(run, i).range.least_hz;
        const uint64_t refresh_ps =
            least_hz > 0 ? to_ps(1 / least_hz, PS_PER_S) : timing_period_ps(&timing);
        longest_ps = MAX(longest_ps, refresh_ps);
    }
    return longest_ps;
}

static void repeat_run(Viewer *viewer)
{
    const uint64_t lead_ps = PICTURE_LEAD_REFRESHES * longest_refresh_ps(viewer->present);
    Error error;
    Run *again = run_create_again(viewer->present, earlier_by(viewer->goal_ps, lead_ps), &error);
    viewer->goes_back = false;
    if (again) {
        viewer_switch_run(viewer, again);
        run_emit_detail(again, earlier_by(viewer->goal_ps, PANEL_LEAD_PS));
    }
    if (!again || !run_execute(again, (Pacer){poll_past, viewer}, &error)) {
        viewer_notify(viewer, "cannot go back: %s", error.text);
    }
    viewer_switch_run(viewer, viewer->present);
    run_destroy(again);
}

void past_visit(Viewer *viewer)
{
    History *history = malloc(sizeof *history);
    const FrameRecord last_displayed = viewer->last_displayed;
    if (history) {
        probe_detach(&viewer->history.probe);
        *history = viewer->history;
        while (viewer->goes_back && !viewer->has_quit) {
            repeat_run(viewer);
        }
        probe_detach(&viewer->history.probe);
        viewer->history = *history;
        run_attach(viewer->present, &viewer->history.probe);
        viewer->last_displayed = last_displayed;
    }
    viewer->goal = viewer->goal == GOAL_PAST ? GOAL_NONE : viewer->goal;
    viewer->goes_back = viewer->goes_to_present = false;
    free(history);
}
