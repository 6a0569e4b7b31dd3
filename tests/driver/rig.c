#include "tests/driver/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "display/modes.h"
#include "sim/util/endian.h"
#include "tests/support/settings.h"

enum {
    /* 50 Hz gives a period that is a round number. */
    REFRESH_HZ = 50,
    /* The compositor's two primaries, and the black surface of the mode change. */
    OWN_SURFACES = 3,
    /* The compositor's and the pager's. Flips by DMA take one more. */
    OWN_CONTEXTS = 2,
};

static void log_refresh(Rig *rig, const ScanoutRecord *scanout)
{
    REQUIRE(scanout->refresh == rig->refresh_count && rig->refresh_count < RIG_REFRESHES);
    rig->screen = scanout->pixels;
    rig->refreshes[rig->refresh_count++] = (RefreshLog){
        rig_screen_pixel(rig, 0, 0), rig_screen_pixel(rig, SCREEN_WIDTH - 1, SCREEN_HEIGHT - 1),
        scanout->crc32, scanout->torn, scanout->start_ps};
}

static void log_retirement(StreamLog *log, const FrameRecord *frame)
{
    REQUIRE(frame->number < RIG_FRAMES);
    CHECK_EQUAL(log->frames[frame->number].fate, FRAME_PENDING);
    CHECK(frame->fate != FRAME_PENDING);
    log->frames[frame->number] = *frame;
    log->retired++;
}

static void receive(void *context, const ProbeEvent *event)
{
    Rig *rig = context;
    if (event->type == PROBE_FRAME_PRESENTED) {
        rig->streams[event->frame->stream->index].presented++;
    } else if (event->type == PROBE_FRAME_RETIRED) {
        log_retirement(&rig->streams[event->frame->stream->index], event->frame);
    } else if (event->type == PROBE_SCANOUT) {
        log_refresh(rig, event->scanout);
    } else if (event->type == PROBE_PATH) {
        rig->streams[event->path->stream->index].path = *event->path;
    } else if (event->type == PROBE_DRIVER_MESSAGE) {
        snprintf(rig->message, sizeof rig->message, "%s", event->message);
    }
}

Rig *rig_create_variable(const char *settings, double least_hz)
{
    Error error;
    MachineConfig config = {.settings = settings_default(),
                            .monitors[0].refresh_range = {least_hz, least_hz > 0 ? REFRESH_HZ : 0}};
    assign_settings(&config.settings, "", "memory.video_mib=32 memory.system_mib=128");
    assign_settings(&config.settings, "", settings ? settings : "");
    config.monitor_count = 1;
    REQUIRE(mode_timing(SCREEN_WIDTH, SCREEN_HEIGHT, REFRESH_HZ, &config.monitors[0].mode, &error));
    Rig *rig = calloc(1, sizeof *rig);
    REQUIRE(rig);
    rig->machine = machine_create(&config, &error);
    REQUIRE(rig->machine);
    rig->kernel = rig->machine->kernels[0];
    rig->sim = &rig->machine->cards[0]->fabric.sim;
    rig->period_ps = PS_PER_S / REFRESH_HZ;
    rig->probe = (Probe){.receive = receive, .context = rig};
    probe_attach(rig->sim->probes, &rig->probe);
    return rig;
}

Rig *rig_create(const char *settings)
{
    return rig_create_variable(settings, 0);
}

static uint32_t length_of(const List *list)
{
    uint32_t length = 0;
    for (const ListNode *node = list->head.next; node != &list->head; node = node->next) {
        length++;
    }
    return length;
}

void rig_destroy(Rig *rig)
{
    rig_run_refreshes(rig, 4);
    CHECK(length_of(&rig->kernel->memory.segments[SEGMENT_VIDEO].ranges) <= OWN_SURFACES);
    CHECK_EQUAL(length_of(&rig->kernel->scheduler.contexts),
                rig->sim->settings.driver_flips == FLIPS_BY_REGISTER ? OWN_CONTEXTS
                                                                     : OWN_CONTEXTS + 1);
    for (uint32_t i = 0; i < rig->stream_count; i++) {
        CHECK_EQUAL(rig->streams[i].retired, rig->streams[i].presented);
    }
    machine_destroy(rig->machine);
    free(rig);
}

void rig_run_to(Rig *rig, uint64_t time_ps)
{
    Error error;
    REQUIRE(timebase_run(rig->sim->time, time_ps, &error));
}

void rig_run_refreshes(Rig *rig, uint32_t count)
{
    const uint32_t wanted = rig->refresh_count + count;
    rig_run_to(rig, MAX(sim_now_ps(rig->sim), wanted * rig->period_ps + rig->period_ps / 4));
    while (rig->refresh_count < wanted) { /* under variable refresh */
        rig_run_to(rig, sim_now_ps(rig->sim) + rig->period_ps / 4);
    }
}

uint32_t rig_screen_pixel(const Rig *rig, uint32_t x, uint32_t y)
{
    return load_le32(rig->screen + 4 * ((size_t)y * SCREEN_WIDTH + x));
}

Device *rig_device(Rig *rig, Priority priority)
{
    Device *device = NULL;
    REQUIRE(device_create(rig->kernel, priority, &device) == STATUS_SUCCESS);
    return device;
}

static bool is_signalled(void *context)
{
    return ((const FenceWaiter *)context)->signalled;
}

void rig_make_resident(Rig *rig, Allocation *root)
{
    Pager *pager = &rig->kernel->scheduler.pager;
    REQUIRE(pager_make_resident(pager, root) == STATUS_SUCCESS);
    REQUIRE(pager_flush(pager) == STATUS_SUCCESS);
    FenceWaiter waiter = {0};
    Error error;
    REQUIRE(context_signal(pager->context, 0, &waiter) == STATUS_SUCCESS);
    REQUIRE(
        timebase_run_until(rig->sim->time, (Condition){is_signalled, &waiter}, NEVER_PS, &error));
}

Allocation *rig_canvas(Rig *rig, uint32_t width, uint32_t height)
{
    Allocation *canvas = NULL;
    const AllocationDesc desc = {width, height, FORMAT_B8G8R8A8, .cpu_visible = true};
    REQUIRE(allocation_create(&rig->kernel->memory, &desc, &canvas) == STATUS_SUCCESS);
    memset(allocation_map(&rig->kernel->memory, canvas), 0, canvas->info.size_bytes);
    return canvas;
}

uint32_t rig_canvas_pixel(const Rig *rig, const Allocation *canvas, uint32_t x, uint32_t y)
{
    const uint8_t *bytes = allocation_map(&rig->kernel->memory, canvas);
    return load_le32(bytes + (size_t)y * canvas->info.pitch_bytes + (size_t)4 * x);
}

App *app_open(Rig *rig, AppDesc desc)
{
    App *app = calloc(1, sizeof *app);
    REQUIRE(app && rig->stream_count < RIG_STREAMS);
    app->rig = rig;
    app->log = &rig->streams[rig->stream_count];
    app->log->info = (StreamInfo){
        .index = rig->stream_count++, .application = "app", .table = &rig->machine->streams};
    app->device = rig_device(rig, PRIORITY_APPLICATION);
    const PresentQueueDesc buffers = {desc.surface.width ? desc.surface : SCREEN,
                                      desc.buffers ? desc.buffers : 3, .stream = &app->log->info};
    const SwapEffect effects[2][2] = {{SWAP_FLIP_DISCARD, SWAP_FLIP_SEQUENTIAL},
                                      {SWAP_DISCARD, SWAP_SEQUENTIAL}};
    const SwapChainDesc chain = {effects[desc.copies][desc.sequential], buffers,
                                 .flags = (desc.copies ? 0U : SWAP_CHAIN_ALLOW_TEARING) |
                                          (desc.waitable ? SWAP_CHAIN_WAITABLE : 0U)};
    REQUIRE(swap_chain_create(app->device, &chain, &app->chain) == STATUS_SUCCESS);
    REQUIRE(device_set_frame_latency(app->device, MAX_FRAME_LATENCY) == STATUS_SUCCESS);
    app_set_fullscreen(app, desc.exclusive);
    app->window = (Window){app->chain,  desc.position,      desc.translucent,
                           desc.policy, desc.stretch.width, .height = desc.stretch.height};
    compositor_add_window(&rig->machine->desktop.outputs[0].compositor, &app->window, true);
    return app;
}

void app_close(App *app)
{
    if (app) {
        compositor_remove_window(&app->rig->machine->desktop.outputs[0].compositor, &app->window);
        swap_chain_destroy(app->chain);
        device_destroy(app->device);
        free(app);
    }
}

void app_close_with_rig(App *app)
{
    Rig *rig = app->rig;
    app_close(app);
    rig_destroy(rig);
}

void app_fill(App *app, uint32_t color)
{
    Allocation *buffer = NULL;
    REQUIRE(swap_chain_back_buffer(app->chain, &buffer) == STATUS_SUCCESS);
    const Rect whole = rect_at(0, 0, buffer->info.desc.width, buffer->info.desc.height);
    REQUIRE(device_fill(app->device, buffer, whole, color) == STATUS_SUCCESS);
}

void app_present(App *app, uint32_t color, uint32_t sync_interval)
{
    app_fill(app, color);
    const PresentArgs args = {.sync_interval = sync_interval, .never_tear = true};
    REQUIRE(BLOCKING(swap_chain_present, app->chain, &args) >= STATUS_SUCCESS);
}

void app_set_fullscreen(App *app, bool fullscreen)
{
    REQUIRE(swap_chain_set_fullscreen(app->chain, fullscreen) == STATUS_SUCCESS);
    REQUIRE(BLOCKING(swap_chain_resize, app->chain, 0, 0, 0, FORMAT_NONE) == STATUS_SUCCESS);
}
