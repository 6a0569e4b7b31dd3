/* Sequential swap chains: dirty rectangles, the copies that complete a frame, and rotation. */
#include "tests/driver/routes.h"

static void fill_rect(App *app, Rect rect, uint32_t color)
{
    Allocation *buffer = NULL;
    REQUIRE(swap_chain_back_buffer(app->chain, &buffer) == STATUS_SUCCESS);
    REQUIRE(device_fill(app->device, buffer, rect, color) == STATUS_SUCCESS);
}

static void present_rect(App *app, Rect rect, uint32_t color)
{
    fill_rect(app, rect, color);
    const PresentArgs args = {1, .dirty_rects = &rect, .dirty_count = 1};
    CHECK_EQUAL(BLOCKING(swap_chain_present, app->chain, &args), STATUS_SUCCESS);
}

typedef struct Canvas {
    uint32_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH];
} Canvas;

static void draw_on_both(App *app, Canvas *canvas, Rect rect, uint32_t color)
{
    fill_rect(app, rect, color);
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            canvas->pixels[y][x] = color;
        }
    }
}

/* It draws only its dirty rectangles, and sometimes has more of them than a Region holds. */
static void present_at_random(App *app, Canvas *canvas, Random *random)
{
    Rect dirty[2 * REGION_MAX_RECTS];
    PresentArgs args = {random_below(random, 2), .dirty_rects = dirty, .never_tear = true};
    const bool repeats = app->log->presented > 0 && random_below(random, 8) == 0;
    if (repeats) {
        args.flags |= PRESENT_DO_NOT_SEQUENCE;
    } else if (app->log->presented == 0 || random_below(random, 20) == 0) {
        draw_on_both(app, canvas, rect_at(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT),
                     BLACK | random_below(random, 1 << 24));
    } else {
        args.dirty_count = random_below(random, 16) ? 1 + random_below(random, 3) : COUNT_OF(dirty);
    }
    for (uint32_t i = 0; i < args.dirty_count; i++) {
        const uint32_t side = 2 + random_below(random, 1 + 90 / args.dirty_count);
        dirty[i] = rect_at((int32_t)random_below(random, SCREEN_WIDTH - side),
                           (int32_t)random_below(random, SCREEN_HEIGHT - side), side, side);
        draw_on_both(app, canvas, dirty[i], BLACK | random_below(random, 1 << 24));
    }
    if (swap_effect_flips(app->chain->effect) && random_below(random, 6) == 0) {
        args.flags |= PRESENT_RESTART;
    }
    if (!repeats && random_below(random, 6) == 0) {
        CHECK_EQUAL(swap_chain_submit_early(app->chain, 0), STATUS_SUCCESS);
        rig_run_refreshes(app->rig, random_below(random, 2));
    }
    CHECK_EQUAL(BLOCKING(swap_chain_present, app->chain, &args), STATUS_SUCCESS);
}

static bool screen_shows(App *app, const Canvas *canvas)
{
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < 40 && app->log->retired < app->log->presented; i++) {
        rig_run_refreshes(app->rig, 1);
    }
    rig_run_refreshes(app->rig, 1);
    for (uint32_t y = 0; y < SCREEN_HEIGHT; y++) {
        for (uint32_t x = 0; x < SCREEN_WIDTH; x++) {
            wrong += rig_screen_pixel(app->rig, x, y) != canvas->pixels[y][x];
        }
    }
    return CHECK_EQUAL(app->log->retired, app->log->presented) && CHECK_EQUAL(wrong, 0);
}

static void the_screen_is_the_sum_of_all_the_dirty_rectangles(void)
{
    static Canvas canvas;
    for (uint32_t seed = 0; seed < 40; seed++) {
        Random random = {seed};
        AppDesc desc = routes[seed % COUNT_OF(routes)].app;
        desc.sequential = true;
        desc.buffers = 2 + random_below(&random, 4);
        App *app = open_on_machine(seed % 2 ? "display.flip_queue_depth=4" : "", desc);
        for (uint32_t i = 0; i < 48; i++) {
            present_at_random(app, &canvas, &random);
            /* The viewer changes the model between two frames. */
            if (!desc.copies && !desc.exclusive && random_below(&random, 12) == 0) {
                swap_chain_set_path(app->chain, swap_effect_flips(app->chain->effect), false);
                swap_chain_adopt_path(app->chain);
                compositor_windows_changed(&app->rig->machine->desktop.outputs[0].compositor);
            }
            if (i % 8 == 7 && !screen_shows(app, &canvas)) {
                printf("seed %u, frame %u\n", seed, i);
                break;
            }
        }
        app_close_with_rig(app);
    }
}

/* Of a 10x10 square that moves 4 pixels a frame, once the first whole frame is out of every buffer.
 */
static uint64_t pixels_copied_a_frame(AppDesc desc)
{
    desc.sequential = true;
    App *app = open_in_refresh_one(desc);
    const ClientTraffic *blits = &app->rig->machine->cards[0]->fabric.memory.traffic[CLIENT_BLIT];
    uint64_t before_bytes = 0;
    app_present(app, RED, 1);
    for (int32_t i = 0; i < 9; i++) {
        before_bytes = blits->read_bytes;
        present_rect(app, rect_at(4 * i, 0, 10, 10), GREEN);
        rig_run_refreshes(app->rig, 3);
    }
    const uint64_t pixels = (blits->read_bytes - before_bytes) / 4;
    app_close_with_rig(app);
    return pixels;
}

static void present_copies_what_the_frames_between_updated_and_this_one_did_not(void)
{
    for (uint32_t buffers = 2; buffers <= 4; buffers++) {
        CHECK_EQUAL(pixels_copied_a_frame((AppDesc){.buffers = buffers}), (buffers - 1) * 4 * 10);
    }
    /* The copy model copies this frame's rectangle too, into one of three surfaces. */
    CHECK_EQUAL(pixels_copied_a_frame((AppDesc){.buffers = 1, .copies = true}), (10 + 2 * 4) * 10);
}

static void buffers_rotate_strictly_after_a_drop(void)
{
    App *app = open_in_refresh_one((AppDesc){.sequential = true});
    app_present(app, RED, 1);
    rig_run_refreshes(app->rig, 2);
    app_present(app, GREEN, 0);
    app_present(app, BLUE, 0);
    rig_run_refreshes(app->rig, 2);
    check_dropped(app, 1, CAUSE_SUPERSEDED);
    const uint32_t colors[] = {RED, GREEN, BLUE, RED};
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        BLOCKING(swap_chain_present, app->chain, &(PresentArgs){.sync_interval = 1});
        rig_run_refreshes(app->rig, 2);
        CHECK_EQUAL(rig_screen_pixel(app->rig, 0, 0), colors[i]);
    }
    app_close_with_rig(app);
}

static void a_swap_effect_that_discards_refuses_dirty_rectangles(void)
{
    const Rect dirty = rect_at(0, 0, 8, 8);
    for (int copies = 0; copies < 2; copies++) {
        App *app = open_in_refresh_one((AppDesc){.copies = copies});
        CHECK_EQUAL(present_next(app, (PresentArgs){1, .dirty_rects = &dirty, .dirty_count = 1}),
                    DXGI_ERROR_INVALID_CALL);
        CHECK_CONTAINS(app->rig->message, "cannot take dirty rectangles");
        app_close_with_rig(app);
    }
}

/* Whether it is refused or not, either its own frame or the whole queue is shown. */
static void a_refused_restart_drops_nothing(void)
{
    for (int sequential = 0; sequential < 2; sequential++) {
        App *app = open_in_refresh_one(
            (AppDesc){.policy = WINDOW_ALWAYS_COMPOSED, .sequential = sequential});
        for (uint32_t i = 0; i < 4; i++) {
            app_present(app, frame_color(0, i), 2);
        }
        rig_run_refreshes(app->rig, 1);
        CHECK_EQUAL(device_set_frame_latency(app->device, 1), STATUS_SUCCESS);
        const Status status =
            present_next(app, (PresentArgs){1, .flags = PRESENT_RESTART | PRESENT_DO_NOT_WAIT});
        rig_run_refreshes(app->rig, 12);
        CHECK_EQUAL(status, sequential ? DXGI_ERROR_WAS_STILL_DRAWING : STATUS_SUCCESS);
        for (uint32_t i = 1; i < 4; i++) {
            CHECK_EQUAL(app->log->frames[i].fate, sequential ? FRAME_DISPLAYED : FRAME_DROPPED);
        }
        CHECK_EQUAL(rig_screen_pixel(app->rig, 0, 0), frame_color(0, sequential ? 3 : 4));
        app_close_with_rig(app);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_screen_is_the_sum_of_all_the_dirty_rectangles),
        TEST(present_copies_what_the_frames_between_updated_and_this_one_did_not),
        TEST(buffers_rotate_strictly_after_a_drop),
        TEST(a_swap_effect_that_discards_refuses_dirty_rectangles),
        TEST(a_refused_restart_drops_nothing),
    };
    return RUN_TESTS(cases);
}
