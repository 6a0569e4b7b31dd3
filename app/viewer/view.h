/* The viewer's state, and the parts that draw it. */
#ifndef APP_VIEWER_VIEW_H
#define APP_VIEWER_VIEW_H

#include "analysis/live_buffers.h"
#include "app/viewer/history.h"
#include "app/viewer/paint.h"
#include "app/viewer/viewer.h"

#define LONGEST_STEP_PS PS_PER_S

/* The panels tell of this much time before the moment that is shown. */
#define PANEL_LEAD_PS (600 * PS_PER_MS)

enum {
    SLOWEST = 5, /* each step is a quarter of the speed */
    MAX_THUMBNAILS = 2 * MAX_CHAIN_BUFFERS,
};

/* The event at which a step ends. */
typedef enum Goal {
    GOAL_NONE,
    GOAL_REFRESH,
    GOAL_TIME,
    GOAL_PACKET,
    GOAL_START, /* the first refresh that has a picture */
    GOAL_HITCH, /* a late or dropped frame of the application that is followed */
    GOAL_PAST,  /* `goal_ps`, in a run that repeats the present one */
} Goal;

typedef struct Pane {
    SDL_Texture *texture; /* NULL before its head's first refresh */
    Size size;
    uint64_t refreshes_shown;
} Pane;

struct Viewer {
    Run *run;     /* the one that is shown */
    Run *present; /* the one that has the outputs. It waits while `run` repeats its past */
    bool goes_back, goes_to_present;
    uint32_t followed_index; /* of the stream that was followed on leaving for the past */
    uint64_t refresh_ps;     /* how long a refresh was then */
    Probe probe;
    History history;
    char name[96];
    FrameRecord last_displayed; /* by any application */
    uint64_t refreshes;         /* of every monitor */

    SDL_Window *window;
    Paint paint;
    Pane panes[MAX_OUTPUTS];
    SDL_Texture *thumbnails[MAX_THUMBNAILS];
    Thumbnail sampled;

    bool is_paused, hides_panels, shows_help, has_quit;
    bool is_at_blank, is_settled, has_posted, needs_redraw, saves_window;
    uint32_t slowness;
    Goal goal;
    uint64_t goal_ps;
    uint32_t load_step;
    RefreshRange own_ranges[MAX_OUTPUTS];
    Error notice;
    double notice_s;

    double epoch_s; /* the host's time at `epoch_ps` */
    uint64_t epoch_ps, drawn_refreshes;
    double drawn_s, titled_s;
};

/* The viewer follows one application, and these describe it and its monitor. */
static inline StreamState viewer_stream(const Viewer *viewer)
{
    const StreamInfo *followed = viewer->history.stream;
    return run_stream_from(viewer->run, followed ? followed->index : 0);
}

static inline MonitorState viewer_monitor(const Viewer *viewer)
{
    return run_monitor(viewer->run, viewer->history.monitor);
}

static inline RefreshState viewer_refresh(const Viewer *viewer)
{
    return run_refresh(viewer->run, viewer->history.monitor);
}

static inline double viewer_speed(const Viewer *viewer)
{
    return 1.0 / (double)(1U << 2 * viewer->slowness);
}

/* Whether the refresh in progress is shown, in place of the last whole one. */
static inline bool viewer_shows_beam(const Viewer *viewer)
{
    return viewer->slowness > 0 || viewer->is_paused;
}

/* Shows a few words for a few seconds. */
void viewer_notify(Viewer *viewer, const char *format, ...) PRINTF_LIKE(2, 3);

/* Shows another run, whose history starts empty. */
void viewer_switch_run(Viewer *viewer, Run *run);

/* past.c */
void past_go_back(Viewer *viewer, uint64_t span_ps);
uint64_t past_refresh_ps(const Viewer *viewer);

/* From the present run's pause: shows the past that was asked for, until the present is reached. */
void past_visit(Viewer *viewer);

/* keys.c */
void keys_press(Viewer *viewer, const SDL_KeyboardEvent *event);

/* Whether the event is a key that is meant for the moment to which the viewer is going back. */
bool keys_must_wait(const Viewer *viewer, const SDL_Event *event);

void keys_draw_strip(const Viewer *viewer, Box box);
void keys_draw_help(const Viewer *viewer, Box box);
double keys_load_gb_s(const Viewer *viewer);

/* Writes the pixels to a new file in the working directory, and frees them. They may be NULL. */
void viewer_save(Viewer *viewer, uint8_t *pixels, Size size);

/* Each draws one part. */
void draw_window(Viewer *viewer);
void draw_picture(Viewer *viewer, Box box, bool is_marked);
void draw_path(Viewer *viewer, Box box);
void draw_buffers(Viewer *viewer, Box box);
void draw_meters(const Viewer *viewer, Box box);
void draw_lanes(const Viewer *viewer, Box box);

#endif
