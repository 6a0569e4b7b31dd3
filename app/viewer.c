#include "app/viewer.h"

#include <SDL.h>
#include <inttypes.h>

#include "app/host_time.h"
#include "app/report/desktop_picture.h"
#include "sim/util/text.h"

/* A host that falls behind skips pictures, but shows one this often, and then forgives the debt. */
#define LONGEST_SKIP_S 0.1
#define LATE_S 0.004
#define TITLE_INTERVAL_S 0.2
#define SHARE_OF_DESKTOP 0.8

enum {
    PAUSED_WAIT_MS = 50
};

typedef struct Pane {
    SDL_Texture *texture; /* NULL before its head's first refresh */
    Size size;
    uint64_t refreshes_shown;
} Pane;

struct Viewer {
    const VirtualDesktop *desktop;
    SDL_Window *window;
    SDL_Renderer *renderer;
    Pane panes[MAX_OUTPUTS];
    char name[96];
    bool paused;
    bool needs_redraw;
    double epoch_s; /* the host's time at simulated time 0 */
    double drawn_s, titled_s;
};

/* Left to itself, SDL falls back on drivers that show nothing. SDL_VIDEODRIVER overrides this. */
static void insist_on_a_display(void)
{
#ifdef __unix__
    SDL_SetHint(SDL_HINT_VIDEODRIVER, SDL_getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
#endif
}

static bool create_window(Viewer *viewer, int width, int height)
{
    SDL_Rect desktop = {0, 0, width, height};
    SDL_GetDisplayUsableBounds(0, &desktop);
    const double fit =
        SHARE_OF_DESKTOP * MIN((double)desktop.w / width, (double)desktop.h / height);
    const double scale = MIN(fit, 1);
    viewer->window = SDL_CreateWindow("flipsim", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      (int)(width * scale), (int)(height * scale),
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    viewer->renderer = viewer->window ? SDL_CreateRenderer(viewer->window, -1, 0) : NULL;
    return viewer->renderer != NULL;
}

Viewer *viewer_open(const char *name, const VirtualDesktop *desktop, Error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    insist_on_a_display();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        error_set(error, "there is no display");
        SDL_Quit();
        return NULL;
    }
    Viewer *viewer = SDL_calloc(1, sizeof *viewer);
    const Rect bounds = virtual_desktop_bounds(desktop);
    if (!viewer || !create_window(viewer, (int)rect_width(bounds), (int)rect_height(bounds))) {
        error_set(error, "the display gives no window (%s)", SDL_GetError());
        viewer_close(viewer);
        return NULL;
    }
    const char *slash = SDL_strrchr(name, '/');
    SDL_utf8strlcpy(viewer->name, slash ? slash + 1 : name, sizeof viewer->name);
    viewer->desktop = desktop;
    viewer->epoch_s = host_time_s();
    return viewer;
}

void viewer_close(Viewer *viewer)
{
    if (!viewer) {
        return;
    }
    if (viewer->renderer) {
        SDL_DestroyRenderer(viewer->renderer); /* and its textures */
    }
    if (viewer->window) {
        SDL_DestroyWindow(viewer->window);
    }
    SDL_free(viewer);
    SDL_Quit();
}

static ViewerWish handle_key(Viewer *viewer, const SDL_KeyboardEvent *key, Workload *workload)
{
    const SDL_Keycode code = key->keysym.sym;
    if (code == SDLK_PERIOD || code == SDLK_RIGHT) {
        viewer->paused = true;
        return VIEWER_ADVANCE;
    }
    if (key->repeat) {
        return VIEWER_HOLD;
    }
    if (code == SDLK_SPACE) {
        viewer->paused = !viewer->paused;
    } else if (code == SDLK_v || code == SDLK_d) {
        workload->toggle(workload, code == SDLK_v ? SWITCH_VSYNC : SWITCH_DIRECT_FLIP);
    }
    return code == SDLK_q || code == SDLK_ESCAPE ? VIEWER_QUIT : VIEWER_HOLD;
}

ViewerWish viewer_poll(Viewer *viewer, Workload *workload)
{
    if (viewer->paused) {
        SDL_WaitEventTimeout(NULL, PAUSED_WAIT_MS);
    }
    for (SDL_Event event; SDL_PollEvent(&event);) {
        viewer->needs_redraw |= event.type == SDL_WINDOWEVENT || event.type == SDL_KEYDOWN;
        const ViewerWish wish = event.type == SDL_KEYDOWN ? handle_key(viewer, &event.key, workload)
                                : event.type == SDL_QUIT  ? VIEWER_QUIT
                                                          : VIEWER_HOLD;
        if (wish != VIEWER_HOLD) {
            return wish;
        }
    }
    return viewer->paused ? VIEWER_HOLD : VIEWER_ADVANCE;
}

static void set_title(Viewer *viewer, const Statistics *statistics)
{
    const FrameRecord *frame = &statistics->last_displayed;
    char title[256] = "";
    text_append(title, sizeof title, "flipsim: %s", viewer->name);
    if (frame->stream) {
        text_append(title, sizeof title, " | %s, sync %u%s | latency %.1f ms",
                    present_mode_info(frame->mode)->path, frame->sync_interval,
                    frame->allows_tearing ? ", tearing allowed" : "",
                    from_ps(frame->displayed_ps - frame->present_ps, PS_PER_MS));
    }
    text_append(title, sizeof title, " | refresh %" PRIu64 "%s", statistics->heads[0].refreshes,
                viewer->paused ? " | paused" : "");
    SDL_SetWindowTitle(viewer->window, title);
}

static void update_pane(Pane *pane, SDL_Renderer *renderer, const HeadStatistics *head)
{
    const ScanoutRecord *last = &head->last;
    if (last->width != pane->size.width || last->height != pane->size.height) {
        if (pane->texture) {
            SDL_DestroyTexture(pane->texture);
        }
        pane->size = (Size){last->width, last->height};
        pane->texture =
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STREAMING,
                              (int)last->width, (int)last->height);
        if (!pane->texture) {
            fprintf(stderr, "flipsim: the window cannot show a monitor (%s)\n", SDL_GetError());
        }
    }
    if (pane->texture && head->refreshes != pane->refreshes_shown) {
        SDL_UpdateTexture(pane->texture, NULL, last->pixels, (int)last->width * 4);
        pane->refreshes_shown = head->refreshes;
    }
}

static void draw(Viewer *viewer, const Statistics *statistics)
{
    const DesktopPicture picture = desktop_picture(viewer->desktop, statistics);
    SDL_RenderSetLogicalSize(viewer->renderer, (int)picture.size.width, (int)picture.size.height);
    SDL_RenderClear(viewer->renderer);
    for (uint32_t i = 0; i < viewer->desktop->output_count; i++) {
        Pane *pane = &viewer->panes[i];
        update_pane(pane, viewer->renderer,
                    &statistics->heads[output_slot(&viewer->desktop->outputs[i])]);
        const SDL_Rect place = {picture.places[i].left, picture.places[i].top,
                                (int)pane->size.width, (int)pane->size.height};
        if (pane->texture) {
            SDL_RenderCopy(viewer->renderer, pane->texture, NULL, &place);
        }
    }
    SDL_RenderPresent(viewer->renderer);
}

/* Returns whether there is time to draw. */
static bool keep_pace(Viewer *viewer, double simulated_s)
{
    const double now_s = host_time_s();
    const double early_s = viewer->epoch_s + simulated_s - now_s;
    if (viewer->paused || early_s < -LONGEST_SKIP_S) {
        viewer->epoch_s = now_s - simulated_s;
    } else if (early_s > 0) {
        SDL_Delay((Uint32)(early_s * 1000));
    }
    return viewer->paused ? viewer->needs_redraw
                          : early_s > -LATE_S || now_s - viewer->drawn_s > LONGEST_SKIP_S;
}

void viewer_show(Viewer *viewer, const Statistics *statistics, uint64_t now_ps)
{
    if (!keep_pace(viewer, from_ps(now_ps, PS_PER_S))) {
        return;
    }
    draw(viewer, statistics);
    viewer->drawn_s = host_time_s();
    if (viewer->needs_redraw || viewer->drawn_s - viewer->titled_s > TITLE_INTERVAL_S) {
        set_title(viewer, statistics);
        viewer->titled_s = viewer->drawn_s;
    }
    viewer->needs_redraw = false;
}
