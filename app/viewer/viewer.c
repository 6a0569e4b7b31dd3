/* The window itself, and the pace of the run. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/report/png_file.h"
#include "app/signals.h"
#include "app/viewer/view.h"
#include "sim/util/host_time.h"
#include "sim/util/text.h"

/*
 * A host that falls behind skips pictures, but shows one at least this often, and then stops trying
 * to catch up.
 */
#define LONGEST_SKIP_S 0.1
#define LATE_S 0.004
#define TITLE_INTERVAL_S 0.2
#define SHARE_OF_DESKTOP 0.9
#define DRAWS_A_SECOND 60
#define MAX_POLL_INTERVAL_PS (50 * PS_PER_MS)

enum {
    PAUSED_WAIT_MS = 50,
    USUAL_WIDTH = 1280,
    USUAL_HEIGHT = 800,
};

/* Left to itself, SDL falls back on drivers that show nothing. SDL_VIDEODRIVER overrides this. */
static void require_real_display(void)
{
#ifdef __unix__
    SDL_SetHint(SDL_HINT_VIDEODRIVER, SDL_getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
#endif
}

/*
 * Where window sizes are in pixels, a large desktop is taken to have a high DPI, and gets a larger
 * window.
 */
static bool create_window(Viewer *viewer)
{
    SDL_Rect desktop = {0, 0, USUAL_WIDTH, USUAL_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &desktop);
    const double fit = MIN((double)desktop.w / USUAL_WIDTH, (double)desktop.h / USUAL_HEIGHT);
    const double scale = fit * SHARE_OF_DESKTOP >= 2      ? 2
                         : fit * SHARE_OF_DESKTOP >= 1.42 ? 1.42
                         : fit >= 1                       ? 1
                                                          : fit * SHARE_OF_DESKTOP;
    viewer->window = SDL_CreateWindow("flipsim", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      (int)(USUAL_WIDTH * scale), (int)(USUAL_HEIGHT * scale),
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_Renderer *renderer = viewer->window ? SDL_CreateRenderer(viewer->window, -1, 0) : NULL;
    return renderer && paint_init(&viewer->paint, renderer);
}

static bool reaches_goal(const Viewer *viewer, const ProbeEvent *event)
{
    const bool is_refresh =
        event->type == PROBE_SCANOUT && event->monitor == viewer->history.monitor;
    switch (viewer->goal) {
    case GOAL_PACKET:
        return event->type == PROBE_PACKET && event->card == viewer_monitor(viewer).card;
    case GOAL_REFRESH:
        return is_refresh;
    case GOAL_START:
        return is_refresh && !event->scanout->is_skipped;
    case GOAL_HITCH:
        return event->type == PROBE_FRAME_RETIRED &&
               event->frame->stream == viewer->history.stream &&
               (event->frame->fate == FRAME_DROPPED || event->frame->cause != CAUSE_NONE);
    default:
        return false;
    }
}

static void tell_hitch(Viewer *viewer, const FrameRecord *frame)
{
    viewer_notify(viewer, "frame %" PRIu64 " was %s: %s", frame->number,
                  frame->fate == FRAME_DROPPED ? "dropped" : "late",
                  frame_causes[frame->cause].words);
}

static void receive(void *context, const ProbeEvent *event)
{
    Viewer *viewer = context;
    const bool is_refresh = event->type == PROBE_SCANOUT;
    const bool is_goal = reaches_goal(viewer, event);
    if (is_goal && viewer->goal == GOAL_HITCH) {
        tell_hitch(viewer, event->frame);
    }
    if (event->type == PROBE_FRAME_RETIRED && event->frame->fate == FRAME_DISPLAYED) {
        viewer->last_displayed = *event->frame;
    }
    viewer->refreshes += is_refresh;
    if (is_goal) {
        viewer->goal = GOAL_NONE;
    }
    viewer->is_at_blank |= is_refresh && !viewer_shows_beam(viewer);
    if (is_goal || viewer->is_at_blank) {
        run_pause_soon(viewer->run);
    }
}

void viewer_switch_run(Viewer *viewer, Run *run)
{
    probe_detach(&viewer->probe);
    probe_detach(&viewer->history.probe);
    memset(&viewer->history, 0, sizeof viewer->history);
    viewer->run = run;
    viewer->last_displayed = (FrameRecord){0};
    viewer->is_at_blank = false;
    viewer->epoch_s = host_time_s();
    viewer->epoch_ps = run_now_ps(run);
    for (size_t i = 0; i < COUNT_OF(viewer->panes); i++) {
        viewer->panes[i].refreshes_shown = UINT64_MAX;
    }
    history_attach(&viewer->history, run);
    viewer->probe = (Probe){.receive = receive, .context = viewer};
    run_attach(run, &viewer->probe);
}

Viewer *viewer_open(const char *name, Run *run, uint64_t start_ps, Error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    require_real_display();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        error_set(error, "there is no display");
        SDL_Quit();
        return NULL;
    }
    Viewer *viewer = SDL_calloc(1, sizeof *viewer);
    if (!viewer || !create_window(viewer)) {
        error_set(error, "the display gives no window (%s)", SDL_GetError());
        viewer_close(viewer);
        return NULL;
    }
    const char *slash = SDL_strrchr(name, '/');
    SDL_utf8strlcpy(viewer->name, slash ? slash + 1 : name, sizeof viewer->name);
    viewer->present = run;
    viewer->goal = start_ps > 0 ? GOAL_START : GOAL_NONE;
    viewer->goal_ps = start_ps + 2 * LONGEST_STEP_PS;
    for (uint32_t i = 0; i < run_monitor_count(run); i++) {
        viewer->own_ranges[i] = run_monitor(run, i).range;
    }
    viewer_switch_run(viewer, run);
    run_emit_detail(run, earlier_by(start_ps, PANEL_LEAD_PS));
    return viewer;
}

void viewer_close(Viewer *viewer)
{
    if (!viewer) {
        return;
    }
    probe_detach(&viewer->probe);
    probe_detach(&viewer->history.probe);
    if (viewer->paint.renderer) {
        SDL_DestroyRenderer(viewer->paint.renderer); /* this also destroys the textures */
    }
    if (viewer->window) {
        SDL_DestroyWindow(viewer->window);
    }
    SDL_free(viewer);
    SDL_Quit();
}

void viewer_notify(Viewer *viewer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(viewer->notice.text, sizeof viewer->notice.text, format, arguments);
    va_end(arguments);
    viewer->notice_s = host_time_s();
}

void viewer_save(Viewer *viewer, uint8_t *pixels, Size size)
{
    char name[32];
    Error error = {"there is no picture to save yet"};
    unsigned number = 0;
    do {
        snprintf(name, sizeof name, "flipsim-%03u.png", ++number);
    } while (access(name, F_OK) == 0);
    if (pixels && png_save(name, pixels, size, &error)) {
        error_set(&error, "saved %s", name);
    }
    viewer_notify(viewer, "%s", error.text);
    fprintf(stderr, "flipsim: %s\n", error.text);
    free(pixels);
}

static void set_title(Viewer *viewer)
{
    const FrameRecord *frame = &viewer->last_displayed;
    const RefreshState refresh = viewer_refresh(viewer);
    char title[320] = "";
    text_append(title, sizeof title, "flipsim: %s", viewer->name);
    if (frame->stream) {
        text_append(title, sizeof title, " | %s, sync %u%s | latency %.1f ms",
                    present_mode_info(frame->mode)->path, frame->sync_interval,
                    frame->allows_tearing ? ", tearing allowed" : "",
                    from_ps(frame->displayed_ps - frame->present_ps, PS_PER_MS));
    }
    if (viewer->slowness > 0) {
        text_append(title, sizeof title, " | speed 1/%.0f", 1 / viewer_speed(viewer));
    }
    text_append(title, sizeof title, " | refresh %" PRIu64, refresh.number);
    if (viewer->run != viewer->present) {
        text_append(title, sizeof title, " | %.3f s ago",
                    from_ps(run_now_ps(viewer->present) - run_now_ps(viewer->run), PS_PER_S));
    }
    if (viewer->goal == GOAL_HITCH) {
        text_append(title, sizeof title, " | seeking a late or dropped frame");
    } else if (viewer->is_paused) {
        text_append(title, sizeof title, " | paused at line %u, packet %" PRIu64 " %s",
                    refresh.lines_begun, viewer->history.packets,
                    viewer->history.packets ? packet_info(viewer->history.packet.opcode)->name
                                            : "");
    }
    SDL_SetWindowTitle(viewer->window, title);
}

static void show(Viewer *viewer)
{
    history_follow(&viewer->history, viewer_stream(viewer));
    draw_window(viewer);
    viewer->drawn_s = host_time_s();
    viewer->drawn_refreshes = viewer->refreshes;
    if (viewer->needs_redraw || viewer->drawn_s - viewer->titled_s > TITLE_INTERVAL_S) {
        set_title(viewer);
        viewer->titled_s = viewer->drawn_s;
    }
    viewer->needs_redraw = false;
}

/* Whether something was asked for that cannot happen while the run is in this pause. */
static bool must_return(const Viewer *viewer)
{
    return viewer->has_posted || viewer->has_quit || viewer->goes_back || viewer->goes_to_present;
}

static bool take_event(const Viewer *viewer, SDL_Event *event)
{
    SDL_PumpEvents();
    return SDL_PeepEvents(event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0 &&
           !keys_must_wait(viewer, event) &&
           SDL_PeepEvents(event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;
}

/*
 * Handles events, stopping after a key that needs simulated time to pass, so that the next key sees
 * its effect.
 */
static void handle_events(Viewer *viewer)
{
    const Goal goal = viewer->goal;
    for (SDL_Event event;
         !must_return(viewer) && viewer->goal == goal && take_event(viewer, &event);) {
        viewer->needs_redraw |= event.type == SDL_WINDOWEVENT || event.type == SDL_KEYDOWN;
        viewer->has_quit = event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN) {
            keys_press(viewer, &event.key);
        }
    }
}

/* Waits until real time has caught up. Returns whether there is time to draw. */
static bool keep_pace(Viewer *viewer)
{
    const uint64_t now_ps = run_now_ps(viewer->run);
    const double now_s = host_time_s();
    /* Two clocks that differed would hold a launched program back at its every call. */
    if (run_host_origin_s(viewer->run) > 0 && viewer->slowness == 0) {
        viewer->epoch_ps = 0;
        viewer->epoch_s = run_host_origin_s(viewer->run);
    }
    const double early_s = viewer->epoch_s +
                           from_ps(now_ps - viewer->epoch_ps, PS_PER_S) / viewer_speed(viewer) -
                           now_s;
    viewer->epoch_ps = now_ps;
    viewer->epoch_s = early_s < -LONGEST_SKIP_S ? now_s : now_s + early_s;
    if (early_s > 0) {
        SDL_Delay((Uint32)(MIN(early_s, LONGEST_SKIP_S) * 1000));
    }
    const bool has_news = viewer->slowness > 0 || viewer->needs_redraw ||
                          viewer->drawn_refreshes != viewer->refreshes;
    return (has_news && early_s > -LATE_S) || now_s - viewer->drawn_s > LONGEST_SKIP_S;
}

static void show_progress(Viewer *viewer)
{
    char title[192] = "";
    text_append(title, sizeof title, "flipsim: %s | seeking, at %.1f s%s", viewer->name,
                from_ps(run_now_ps(viewer->run), PS_PER_S),
                viewer->is_paused ? " | will pause" : "");
    SDL_SetWindowTitle(viewer->window, title);
    if (viewer->goal == GOAL_START) {
        SDL_SetRenderDrawColor(viewer->paint.renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
        SDL_RenderClear(viewer->paint.renderer);
        SDL_RenderPresent(viewer->paint.renderer);
    }
    viewer->drawn_s = host_time_s();
}

/* A seek keeps no pace, and draws only often enough to show that it is getting on. */
static void seek(Viewer *viewer)
{
    history_follow(&viewer->history, viewer_stream(viewer));
    viewer->epoch_s = host_time_s();
    viewer->epoch_ps = run_now_ps(viewer->run);
    if (viewer->epoch_s - viewer->drawn_s > TITLE_INTERVAL_S) {
        (viewer->goal == GOAL_HITCH ? show : show_progress)(viewer);
    }
    handle_events(viewer);
}

/*
 * SDL_WaitEventTimeout() wakes itself through a second X connection. If that message arrives after
 * a quit has destroyed the window, Xlib ends the process, and the outputs are lost.
 */
static void wait_for_event(void)
{
    const Uint32 step_ms = 4;
    for (Uint32 waited_ms = 0; waited_ms < PAUSED_WAIT_MS; waited_ms += step_ms) {
        SDL_PumpEvents();
        if (SDL_HasEvents(SDL_QUIT, SDL_RENDER_DEVICE_RESET)) {
            return;
        }
        SDL_Delay(step_ms);
    }
}

static void stay_paused(Viewer *viewer)
{
    viewer->needs_redraw = true;
    while (viewer->is_paused && viewer->goal == GOAL_NONE && !must_return(viewer) &&
           !signals_stop_request()) {
        if (viewer->needs_redraw || *viewer->notice.text) {
            show(viewer);
        }
        wait_for_event();
        handle_events(viewer);
    }
    viewer->epoch_s = host_time_s();
    viewer->epoch_ps = run_now_ps(viewer->run);
}

bool viewer_poll(Viewer *viewer, uint64_t *next_ps)
{
    const uint64_t now_ps = run_now_ps(viewer->run);
    viewer->has_posted = false;
    /*
     * Buffers are being flipped at the vertical blank itself, so drawing is put off by a tenth of a
     * refresh.
     */
    if (viewer->is_at_blank && viewer->is_settled) {
        viewer->is_at_blank = viewer->is_settled = false;
        const VideoTiming timing = viewer_refresh(viewer).timing;
        *next_ps = MIN(now_ps + timing_period_ps(&timing) / 10,
                       viewer->goal == GOAL_PAST ? viewer->goal_ps : NEVER_PS);
        return true;
    }
    viewer->is_at_blank = false;
    viewer->is_settled = true;
    if (viewer->goal != GOAL_NONE && now_ps >= viewer->goal_ps) {
        if (viewer->goal == GOAL_PACKET) {
            viewer_notify(viewer, "the GPU has had no packet for a second");
        }
        viewer->goal = GOAL_NONE;
    }
    if (viewer->goal == GOAL_START || viewer->goal == GOAL_HITCH || viewer->goal == GOAL_PAST) {
        seek(viewer);
    } else if (!viewer->is_paused) {
        if (keep_pace(viewer)) {
            show(viewer);
        }
        handle_events(viewer);
    }
    if (viewer->is_paused) {
        stay_paused(viewer);
    }
    while (viewer->goes_back && viewer->run == viewer->present) {
        past_visit(viewer);
        stay_paused(viewer);
    }
    const uint64_t slice_ps = viewer->slowness > 0 && !viewer->is_paused
                                  ? to_ps(viewer_speed(viewer) / DRAWS_A_SECOND, PS_PER_S)
                                  : MAX_POLL_INTERVAL_PS;
    *next_ps = viewer->has_posted          ? now_ps + 1
               : viewer->goal != GOAL_NONE ? MIN(viewer->goal_ps, now_ps + slice_ps)
                                           : now_ps + slice_ps;
    return !viewer->has_quit;
}
