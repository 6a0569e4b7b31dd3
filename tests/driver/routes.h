/* The ways from a screen-sized swap chain to the screen, for tests that try each. */
#ifndef TESTS_DRIVER_ROUTES_H
#define TESTS_DRIVER_ROUTES_H

#include <stdio.h>

#include "tests/driver/rig.h"

typedef struct PathCase {
    AppDesc app;
    PresentMode mode;
    uint32_t first_refresh; /* of a frame presented during refresh 1 */
} PathCase;

static const PathCase routes[] = {
    {{.policy = WINDOW_MAY_DIRECT_FLIP}, PRESENT_MODE_INDEPENDENT_FLIP, 2},
    {{.policy = WINDOW_PREFERS_OVERLAY}, PRESENT_MODE_OVERLAY_FLIP, 2},
    {{.exclusive = true}, PRESENT_MODE_LEGACY_FLIP, 2},
    {{.policy = WINDOW_ALWAYS_COMPOSED}, PRESENT_MODE_COMPOSED_FLIP, 3},
    {{.copies = true}, PRESENT_MODE_COMPOSED_COPY_GPU, 3},
};

#define FOR_EACH_ROUTE(route) \
    for (const PathCase *route = routes; (route) < routes + COUNT_OF(routes); (route)++)

/* On a machine with overlay planes, and any other settings. */
static inline App *open_on_machine(const char *settings, AppDesc desc)
{
    char all[256];
    snprintf(all, sizeof all, "driver.direct_flip=full %s", settings);
    App *app = app_open(rig_create(all), desc);
    rig_run_refreshes(app->rig, 1);
    return app;
}

static inline App *open_in_refresh_one(AppDesc desc)
{
    return open_on_machine("", desc);
}

static inline void check_shown(const App *app, uint32_t number, uint32_t refresh, uint32_t color)
{
    const FrameRecord *frame = &app->log->frames[number];
    const RefreshLog *seen = &app->rig->refreshes[refresh];
    CHECK_EQUAL(frame->fate, FRAME_DISPLAYED);
    CHECK_EQUAL(frame->refresh, refresh);
    CHECK_NEAR(frame->displayed_ps, refresh * app->rig->period_ps, PS_PER_US);
    CHECK_EQUAL(seen->first_pixel, color);
    CHECK_EQUAL(seen->last_pixel, color);
    CHECK(!seen->torn);
}

static inline void check_dropped(const App *app, uint32_t number, FrameCause cause)
{
    CHECK_EQUAL(app->log->frames[number].fate, FRAME_DROPPED);
    CHECK_EQUAL(app->log->frames[number].cause, cause);
}

/* Fills the back buffer with the next frame's colour, and presents it. */
static inline Status present_next(App *app, PresentArgs args)
{
    app_fill(app, frame_color(app->log->info.index, app->log->presented));
    return BLOCKING(swap_chain_present, app->chain, &args);
}

#endif
