/* The keys. One table gives their actions, the strip, the help screen and --help. */
#include <math.h>

#include "app/report/desktop_picture.h"
#include "app/viewer/view.h"
#include "sim/util/text.h"

typedef struct KeyState {
    char text[48];
} KeyState;

typedef struct Key {
    SDL_Keycode codes[3];
    const char *label, *meaning;
    void (*press)(Viewer *viewer);
    KeyState (*state)(const Viewer *viewer); /* for the strip; may be NULL */
    bool repeats;
    bool changes_machine;
} Key;

/* The memory loads that the m key cycles through, as fractions of the DRAM's peak bandwidth. */
static const double loads[] = {0, 0.5, 0.8, 1.2};

static void post(Viewer *viewer, MachineEvent event)
{
    run_post(viewer->run, &event);
    viewer->has_posted = true;
}

static void post_sync(Viewer *viewer, uint32_t sync_interval, bool tearing)
{
    const ConfigChange change = {{.sync_interval = sync_interval, .tearing = tearing},
                                 CONFIG_BIT(sync_interval) | (tearing ? CONFIG_BIT(tearing) : 0)};
    post(viewer, (MachineEvent){MACHINE_EVENT_OVERRIDE, .override = change});
}

static void post_path(Viewer *viewer, PresentPath path)
{
    const ConfigChange change = {{.path = path}, CONFIG_BIT(path)};
    post(viewer, (MachineEvent){MACHINE_EVENT_OVERRIDE, .override = change});
}

/*
 * A capture and Direct3D choose the sync interval for each frame, so the last frame tells what is
 * in force.
 */
static ApplicationConfig config_now(const Viewer *viewer)
{
    const FrameRecord *frame = &viewer->history.presented;
    const LiveSettings live = run_live_settings(viewer->run);
    ApplicationConfig config = live.application;
    if (frame->stream && !live.overrides_sync_interval) {
        config.sync_interval = frame->sync_interval;
        config.tearing = frame->allows_tearing;
    }
    return config;
}

static void switch_vsync(Viewer *viewer)
{
    const bool is_on = config_now(viewer).sync_interval > 0;
    post_sync(viewer, is_on ? 0 : 1, is_on);
}

static void switch_tearing(Viewer *viewer)
{
    const ApplicationConfig config = config_now(viewer);
    post_sync(viewer, 0, !config.tearing || config.sync_interval > 0);
}

static void switch_direct_flip(Viewer *viewer)
{
    const PresentPath path = config_now(viewer).path;
    const bool copies =
        path == PATH_AUTO && viewer_stream(viewer).path.mode == PRESENT_MODE_COMPOSED_COPY_GPU;
    post_path(viewer,
              path == PATH_COMPOSED || path == PATH_COPY || copies ? PATH_DIRECT : PATH_COMPOSED);
}

static void next_path(Viewer *viewer)
{
    post_path(viewer, config_now(viewer).path % (PATH_COUNT - 1) + 1);
}

/* A monitor with no range of its own gets one that reaches down to a third of its rate. */
static void switch_vrr(Viewer *viewer)
{
    const MonitorState monitor = viewer_monitor(viewer);
    const double mode_hz = timing_refresh_hz(&monitor.mode);
    const RefreshRange own = viewer->own_ranges[viewer->history.monitor];
    const RefreshRange range =
        own.least_hz > 0 && own.least_hz < own.most_hz
            ? own
            : (RefreshRange){fmax(floor(mode_hz / 3), 1), fmax(ceil(mode_hz), 2)};
    MachineEvent event = {MACHINE_EVENT_VRR, .vrr = {.monitor = viewer->history.monitor}};
    if (monitor.range.least_hz == 0) {
        event.vrr.range = range;
    }
    post(viewer, event);
}

static void switch_popup(Viewer *viewer)
{
    const bool is_shown = run_live_settings(viewer->run).has_popup;
    post(viewer, (MachineEvent){MACHINE_EVENT_POPUP, .shows_popup = !is_shown});
}

double keys_load_gb_s(const Viewer *viewer)
{
    const Settings *settings = &run_setup(viewer->run)->config.settings;
    return viewer->load_step
               ? fmin(round(10 * loads[viewer->load_step] * dram_peak_gb_s(settings)) / 10, 10000)
               : settings->background_gb_s;
}

static void next_load(Viewer *viewer)
{
    viewer->load_step = (viewer->load_step + 1) % COUNT_OF(loads);
    post(viewer, (MachineEvent){MACHINE_EVENT_LOAD, .load_gb_s = keys_load_gb_s(viewer)});
}

static void switch_pause(Viewer *viewer)
{
    viewer->is_paused = !viewer->is_paused;
}

static void slower(Viewer *viewer)
{
    viewer->slowness += viewer->slowness < SLOWEST;
}

static void faster(Viewer *viewer)
{
    viewer->slowness -= viewer->slowness > 0;
}

static void real_time(Viewer *viewer)
{
    viewer->slowness = 0;
    viewer->is_paused = false;
}

static void step(Viewer *viewer, Goal goal, uint64_t by_ps)
{
    viewer->is_paused = true;
    viewer->goal = goal;
    viewer->goal_ps = by_ps;
}

static void step_refresh(Viewer *viewer)
{
    step(viewer, GOAL_REFRESH, run_now_ps(viewer->run) + 2 * LONGEST_STEP_PS);
}

static void step_packet(Viewer *viewer)
{
    step(viewer, GOAL_PACKET, run_now_ps(viewer->run) + LONGEST_STEP_PS);
}

/* Steps to the next visible line, skipping the blank, where there is nothing to see. */
static void step_line(Viewer *viewer)
{
    step(viewer, GOAL_TIME, MAX(viewer_refresh(viewer).next_line_ps, run_now_ps(viewer->run) + 1));
}

static void jump_to_hitch(Viewer *viewer)
{
    step(viewer, GOAL_HITCH, NEVER_PS);
}

static void back_a_refresh(Viewer *viewer)
{
    past_go_back(viewer, past_refresh_ps(viewer));
}

static void back_a_second(Viewer *viewer)
{
    past_go_back(viewer, PS_PER_S);
}

static void go_to_present(Viewer *viewer)
{
    viewer->goes_to_present = viewer->run != viewer->present;
}

static void next_application(Viewer *viewer)
{
    const StreamInfo *followed = viewer->history.stream;
    history_follow(&viewer->history,
                   run_stream_from(viewer->run, followed ? followed->index + 1 : 0));
}

static void switch_panels(Viewer *viewer)
{
    viewer->hides_panels = !viewer->hides_panels;
}

static void save_screen(Viewer *viewer)
{
    Size size = {0};
    Error unused;
    uint8_t *pixels = desktop_picture_pixels(viewer->run, &size, &unused);
    viewer_save(viewer, pixels, size);
}

static void save_window(Viewer *viewer)
{
    viewer->saves_window = true;
}

static void switch_help(Viewer *viewer)
{
    viewer->shows_help = !viewer->shows_help;
}

static void quit(Viewer *viewer)
{
    viewer->has_quit = true;
}

static KeyState state_of(const char *what, const char *value)
{
    KeyState state = {""};
    text_append(state.text, sizeof state.text, "%s%s%s", what, *value ? " " : "", value);
    return state;
}

static KeyState vsync_state(const Viewer *viewer)
{
    return state_of("vsync", config_now(viewer).sync_interval > 0 ? "on" : "off");
}

static KeyState tearing_state(const Viewer *viewer)
{
    const ApplicationConfig config = config_now(viewer);
    const bool needs_no_flag = viewer_stream(viewer).is_fullscreen &&
                               run_live_settings(viewer->run).overrides_sync_interval;
    return state_of("tearing",
                    (config.tearing || needs_no_flag) && config.sync_interval == 0 ? "on" : "off");
}

static KeyState direct_flip_state(const Viewer *viewer)
{
    const PresentPath path = config_now(viewer).path;
    return state_of("DirectFlip", path == PATH_COMPOSED || path == PATH_COPY ? "off" : "allowed");
}

static KeyState path_state(const Viewer *viewer)
{
    return state_of("path", path_name(config_now(viewer).path));
}

static KeyState vrr_state(const Viewer *viewer)
{
    return state_of("VRR", viewer_monitor(viewer).range.least_hz > 0 ? "on" : "off");
}

static KeyState popup_state(const Viewer *viewer)
{
    return state_of("pop-up", run_live_settings(viewer->run).has_popup ? "on" : "off");
}

static KeyState load_state(const Viewer *viewer)
{
    KeyState state = {""};
    text_append(state.text, sizeof state.text, "load %.3g GB/s", keys_load_gb_s(viewer));
    return state;
}

static KeyState slower_state(const Viewer *viewer)
{
    return state_of(viewer->slowness ? "slower" : "slow motion", "");
}

static KeyState pause_state(const Viewer *viewer)
{
    return state_of(viewer->is_paused ? "resume" : "pause", "");
}

static KeyState help_state(const Viewer *viewer)
{
    return state_of(viewer->shows_help ? "close" : "help", "");
}

/* clang-format off */
static const Key keys[] = {
    {{SDLK_v}, "v", "Toggle vsync; without it, flips tear", switch_vsync, vsync_state, .changes_machine = true},
    {{SDLK_t}, "t", "Vsync off: toggle tearing (exclusive always tears)", switch_tearing, tearing_state, .changes_machine = true},
    {{SDLK_d}, "d", "Switch between DirectFlip and composition", switch_direct_flip, direct_flip_state, .changes_machine = true},
    {{SDLK_p}, "p", "Next path: copy, composed, direct, overlay, exclusive", next_path, path_state, .changes_machine = true},
    {{SDLK_r}, "r", "Toggle variable refresh", switch_vrr, vrr_state, .changes_machine = true},
    {{SDLK_n}, "n", "Toggle a pop-up over the application", switch_popup, popup_state, .changes_machine = true},
    {{SDLK_m}, "m", "Memory load: none, then 50, 80 and 120% of the peak", next_load, load_state, .changes_machine = true},
    {{SDLK_MINUS, SDLK_KP_MINUS}, "-", "Slower, down to 1/1024", slower, .state = slower_state},
    {{SDLK_PLUS, SDLK_EQUALS, SDLK_KP_PLUS}, "+", "Faster", .press = faster},
    {{SDLK_0, SDLK_KP_0}, "0", "Return to real time", .press = real_time},
    {{SDLK_SPACE}, "space", "Pause and resume", switch_pause, .state = pause_state},
    {{SDLK_PERIOD, SDLK_RIGHT}, ". or right", "Step a refresh", step_refresh, .repeats = true},
    {{SDLK_l, SDLK_DOWN}, "l or down", "Step a line", step_line, .repeats = true},
    {{SDLK_k, SDLK_COMMA}, "k", "Step a DMA packet", step_packet, .repeats = true},
    {{SDLK_j, SDLK_PAGEDOWN}, "j", "Jump to the next late or dropped frame", .press = jump_to_hitch},
    {{SDLK_b, SDLK_LEFT}, "b or left", "Go back a refresh", back_a_refresh, .repeats = true},
    {{SDLK_u, SDLK_PAGEUP}, "u", "Go back a second", back_a_second, .repeats = true},
    {{SDLK_e, SDLK_END}, "e or End", "Return from the past to the latest moment", .press = go_to_present},
    {{SDLK_TAB}, "tab", "Follow the next application", .press = next_application},
    {{SDLK_i}, "i", "Show or hide the panels", .press = switch_panels},
    {{SDLK_s}, "s", "Save the screen as flipsim-NNN.png", .press = save_screen},
    {{SDLK_w}, "w", "Save the whole window as flipsim-NNN.png", .press = save_window},
    {{SDLK_h, SDLK_QUESTION, SDLK_F1}, "h", "Show or hide this help", switch_help, .state = help_state},
    {{SDLK_q, SDLK_ESCAPE}, "q or Esc", "Quit, and write the outputs", .press = quit},
};
/* clang-format on */

/* On the way to --start there is nothing to see, so a key may only quit or ask to arrive paused. */
static bool is_usable(const Viewer *viewer, const Key *key)
{
    return viewer->goal != GOAL_START || key->press == quit || key->press == switch_pause;
}

static const Key *find_key(SDL_Keycode code)
{
    for (const Key *key = keys; code && key < keys + COUNT_OF(keys); key++) {
        for (size_t i = 0; i < COUNT_OF(key->codes); i++) {
            if (key->codes[i] == code) {
                return key;
            }
        }
    }
    return NULL;
}

bool keys_must_wait(const Viewer *viewer, const SDL_Event *event)
{
    const Key *key = event->type == SDL_KEYDOWN ? find_key(event->key.keysym.sym) : NULL;
    return viewer->goal == GOAL_PAST && key && key->press != quit && key->press != back_a_refresh &&
           key->press != back_a_second && key->press != go_to_present;
}

/* The outputs tell of one run, so what has happened in it stays as it was. */
static void press(Viewer *viewer, const Key *key)
{
    if (key->changes_machine && viewer->run != viewer->present) {
        viewer_notify(viewer, "the past cannot be changed; press e to return to the latest moment");
    } else {
        key->press(viewer);
    }
}

void keys_press(Viewer *viewer, const SDL_KeyboardEvent *event)
{
    const bool closes_help = viewer->shows_help && event->keysym.sym == SDLK_ESCAPE;
    const bool asks = event->keysym.sym == SDLK_SLASH && event->keysym.mod & KMOD_SHIFT;
    const SDL_Keycode code = closes_help || asks ? SDLK_h : event->keysym.sym;
    if (event->keysym.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) {
        viewer->has_quit = code == SDLK_c || code == SDLK_q;
        return;
    }
    if (viewer->goal == GOAL_HITCH && !event->repeat) {
        viewer->goal = GOAL_NONE;
    }
    const Key *key = find_key(code);
    if (key && (key->repeats || !event->repeat) && is_usable(viewer, key)) {
        press(viewer, key);
    }
}

void viewer_print_keys(FILE *out)
{
    for (const Key *key = keys; key < keys + COUNT_OF(keys); key++) {
        fprintf(out, "  %-13s %s\n", key->label, key->meaning);
    }
}

/* Draws a key cap, and returns the x coordinate of its right edge. */
static float draw_cap(const Paint *paint, float x, float y, const char *label)
{
    const Box cap = {x, y, paint_text_width(paint, TEXT_BODY, label) + 12, 19};
    paint_fill(paint, cap, COLOR_RULE);
    paint_centered(paint, cap, COLOR_TEXT, label);
    return cap.x + cap.w;
}

void keys_draw_strip(const Viewer *viewer, Box box)
{
    for (const Key *key = keys; key < keys + COUNT_OF(keys); key++) {
        if (key->state) {
            box.x = draw_cap(&viewer->paint, box.x, box.y, key->label) + 5;
            box.x = paint_text(&viewer->paint, box.x, box.y + 1, TEXT_BODY, COLOR_DIM, "%s",
                               key->state(viewer).text) +
                    16;
        }
    }
}

static void draw_tour(const Paint *paint, Box box)
{
    static const char *const tour[][2] = {
        {"DirectFlip", "Press d. Composed, every frame is read and written once more: watch the "
                       "buffer that is on screen, and the traffic. Press d again. With DirectFlip "
                       "the compositor sleeps, and the display reads the application's own buffer. "
                       "Press n: a window on top needs composing, so DirectFlip is lost. Press n "
                       "again to take it away."},
        {"Tearing", "Press - three times to see the beam draw the screen from the top. With vsync "
                    "the buffers change places only in the blank between two refreshes. Press v, "
                    "and they do as soon as a frame is ready: the lines above the red mark came "
                    "from one frame, and those below it from a newer one. The seam is a tear."},
        {"The timeline", "A frame keeps its colour from the CPU through the GPU to the screen. The "
                         "distance between them is its latency."},
    };
    for (size_t i = 0; i < COUNT_OF(tour); i++) {
        paint_text(paint, box.x, box.y, TEXT_TITLE, COLOR_TEXT, "%s", tour[i][0]);
        box.y = paint_paragraph(paint, (Box){box.x, box.y + 28, box.w, box.h}, TEXT_BODY,
                                COLOR_TEXT, tour[i][1]) +
                18;
    }
}

void keys_draw_help(const Viewer *viewer, Box box)
{
    const Paint *paint = &viewer->paint;
    const Box sheet = box_fit((Box){box.x, box.y + box.h / 2 - 283, box.w, 566}, 900, 566);
    paint_fill(paint, box, 0xb0000000);
    paint_fill(paint, sheet, COLOR_PANEL);
    paint_frame(paint, sheet, 1, COLOR_RULE);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const float y = sheet.y + 20 + 22 * (float)i;
        draw_cap(paint, sheet.x + 20, y, keys[i].label);
        paint_text(paint, sheet.x + 105, y + 1, TEXT_BODY, COLOR_TEXT, "%s", keys[i].meaning);
    }
    draw_tour(paint, (Box){sheet.x + 500, sheet.y + 20, sheet.w - 520, sheet.h - 40});
}
