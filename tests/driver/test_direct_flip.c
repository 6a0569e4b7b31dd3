/* What the adapter says about DirectFlip, what it checks, and why a window gets no plane. */
#include "tests/driver/routes.h"
#include "tests/driver/surfaces.h"

#define FULL "driver.direct_flip=full "
#define SIZED(w, h)                     \
    {                                   \
        w, h, .format = FORMAT_B8G8R8A8 \
    }
#define SCREEN_WITH(...)                         \
    {                                            \
        SCREEN_WIDTH, SCREEN_HEIGHT, __VA_ARGS__ \
    }

static void the_caps_follow_the_level_of_support(void)
{
    static const struct {
        const char *settings;
        bool supported;
        uint32_t planes, flip_caps, queued;
    } cases[] = {
        {"driver.direct_flip=none", false, 1, 0x1f, 1},
        {"driver.direct_flip=partial driver.flips=dma", true, 1, 0x1d, 1},
        {FULL "driver.immediate_flips=off", true, 4, 0x17, 1},
        {FULL "display.planes=2 display.flip_queue_depth=8", true, 2, 0x1f, 8},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Rig *rig = rig_create(cases[i].settings);
        const AdapterInfo adapter = miniport_query_adapter(&rig->kernel->miniport);
        CHECK_EQUAL(adapter.supports_direct_flip, cases[i].supported);
        CHECK_EQUAL(adapter.segments[SEGMENT_VIDEO].flags & 0x400, cases[i].supported ? 0x400 : 0);
        CHECK_EQUAL(adapter.segments[SEGMENT_APERTURE].flags & 0x400, 0);
        CHECK_EQUAL(adapter.max_overlay_planes, cases[i].planes);
        CHECK_EQUAL(adapter.flip_caps, cases[i].flip_caps);
        CHECK_EQUAL(adapter.max_queued_flips, cases[i].queued);
        CHECK_EQUAL(kernel_supports_direct_flip(rig->kernel), cases[i].supported);
        rig->kernel->adapter.segments[SEGMENT_VIDEO].flags = 0;
        CHECK(!kernel_supports_direct_flip(rig->kernel));
        rig_destroy(rig);
    }
}

static void check_refusal(const char *refusal, const char *expected)
{
    if (expected) {
        CHECK_CONTAINS(refusal, expected);
    } else {
        CHECK_TEXT(refusal ? refusal : "", "");
    }
}

static void check_direct_flip_support_compares_the_two_surfaces(void)
{
    static const struct {
        const char *settings;
        AllocationDesc desc;
        uint32_t flags;
        const char *refusal;
    } cases[] = {
        {"", SCREEN_WITH(.format = FORMAT_B8G8R8X8), CHECK_DIRECT_FLIP_IMMEDIATE, NULL},
        {"", SCREEN_WITH(FORMAT_B8G8R8A8, .samples = 1), 0, NULL},
        {"", SIZED(SCREEN_WIDTH - 1, SCREEN_HEIGHT), 0, "not the size of the screen"},
        {"", SIZED(SCREEN_WIDTH, SCREEN_HEIGHT + 1), 0, "not the size of the screen"},
        {"", SCREEN_WITH(.format = FORMAT_B5G6R5), 0, "format is not the desktop's"},
        {"", SCREEN_WITH(FORMAT_B8G8R8X8, .tiled = true), 0, "tiled"},
        {"", SCREEN_WITH(FORMAT_B8G8R8X8, .compressed = true), 0, "compressed"},
        {"", SCREEN_WITH(FORMAT_B8G8R8X8, .samples = 2), 0, "multisampled"},
        {"", SCREEN_WITH(FORMAT_B8G8R8X8, .source = 1), 0, "another monitor"},
        {"", SCREEN_WITH(FORMAT_B8G8R8X8, .cpu_visible = true), 0, "not in video memory"},
        {"driver.immediate_flips=off", SIZED(SCREEN_WIDTH, SCREEN_HEIGHT), 0, NULL},
        {"driver.immediate_flips=off", SIZED(SCREEN_WIDTH, SCREEN_HEIGHT),
         CHECK_DIRECT_FLIP_IMMEDIATE, "only at vertical blank"},
        {"driver.direct_flip=none", SIZED(SCREEN_WIDTH, SCREEN_HEIGHT), 0, "does not support"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Rig *rig = rig_create(cases[i].settings);
        Device *device = rig_device(rig, PRIORITY_APPLICATION);
        check_refusal(device_check_direct_flip(device, &cases[i].desc, &SCREEN, cases[i].flags),
                      cases[i].refusal);
        device_destroy(device);
        rig_destroy(rig);
    }
}

/* A surface of red goes up a quarter of the way through refresh 1, over the black of the mode. */
static void check_source_address(const char *settings, AllocationDesc desc, uint32_t flags,
                                 const char *refusal)
{
    Rig *rig = rig_create(settings);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *surface = surface_create(device, desc);
    device_fill(device, surface, allocation_rect(surface), RED);
    BLOCKING(device_finish, device);
    rig_run_refreshes(rig, 1);
    const SourceAddress request = {0, allocation_entry(surface, false), flags, .flip_id = 1000};
    CHECK_EQUAL(miniport_set_source_address(&rig->kernel->miniport, &request),
                refusal ? STATUS_INVALID_PARAMETER : STATUS_SUCCESS);
    CHECK_CONTAINS(rig->message, refusal ? refusal : "");
    rig_run_refreshes(rig, 2);
    CHECK_EQUAL(rig->refreshes[1].first_pixel, BLACK);
    CHECK_EQUAL(rig->refreshes[1].torn, !refusal && flags & FLIP_IMMEDIATE);
    CHECK_EQUAL(rig->refreshes[2].first_pixel == BLACK, refusal != NULL);
    allocation_release(surface);
    device_destroy(device);
    rig_destroy(rig);
}

static void set_vidpn_source_address_takes_the_real_flags(void)
{
    const AllocationDesc rgba = SCREEN_WITH(.format = FORMAT_R8G8B8A8);
    check_source_address("", SCREEN, 0x2, NULL);
    check_source_address("", SCREEN, 0x4, NULL);
    check_source_address("", SCREEN, 0x4 | 0x40 | 0x80 | 0x100, NULL);
    check_source_address("", rgba, 0x4, NULL);
    check_source_address("", rgba, 0x4 | 0x40, "format is not the desktop's");
    check_source_address("", SCREEN, 0x2 | 0x4, "contradict");
    check_source_address("", SCREEN, 0x200, "unknown");
    for (uint32_t stereo = 0x8; stereo <= 0x20; stereo *= 2) {
        check_source_address("", SCREEN, 0x4 | stereo, "not stereo");
    }
    check_source_address("driver.immediate_flips=off", SCREEN, 0x2, "without waiting");
    check_source_address("", (AllocationDesc)SCREEN_WITH(FORMAT_B8G8R8X8, .tiled = true), 0x4,
                         "tiled");
}

typedef struct Stacking {
    const char *settings;
    AppDesc below, above; /* the second only if it has a surface */
    uint32_t present_flags;
    PresentMode mode;
    const char *refusal; /* of the first */
} Stacking;

static void check_stacking(const Stacking *stacking)
{
    Rig *rig = rig_create(stacking->settings);
    App *app = app_open(rig, stacking->below);
    App *above = stacking->above.surface.width ? app_open(rig, stacking->above) : NULL;
    for (uint32_t i = 0; i < 3; i++) {
        if (above) {
            app_present(above, GREEN, 1);
        }
        present_next(app, (PresentArgs){.flags = stacking->present_flags});
        rig_run_refreshes(rig, 2);
    }
    check_refusal(app->log->path.refusal, stacking->refusal);
    CHECK_EQUAL(app->log->frames[2].mode,
                stacking->refusal ? PRESENT_MODE_COMPOSED_FLIP : stacking->mode);
    app_close(above);
    app_close_with_rig(app);
}

static void windows_that_the_display_can_scan_get_a_plane(void)
{
    static const Stacking cases[] = {
        {"",
         {SIZED(160, 100), .stretch = {SCREEN_WIDTH, SCREEN_HEIGHT}},
         .mode = PRESENT_MODE_INDEPENDENT_FLIP},
        {"", .above = {SIZED(16, 16), .policy = WINDOW_CURSOR, .translucent = true},
         .mode = PRESENT_MODE_INDEPENDENT_FLIP},
        {FULL, {.surface = SIZED(40, 30)}, .mode = PRESENT_MODE_OVERLAY_FLIP},
        {FULL, {.translucent = true}, .mode = PRESENT_MODE_OVERLAY_FLIP},
        {FULL,
         {.surface = SCREEN_WITH(.format = FORMAT_R8G8B8A8)},
         .mode = PRESENT_MODE_OVERLAY_FLIP},
        {FULL "display.planes=2", .above = {.surface = SIZED(40, 30)},
         .mode = PRESENT_MODE_OVERLAY_FLIP},
        {FULL,
         {.surface = SIZED(40, 30)},
         {SIZED(40, 30), .copies = true, .position = {40, 0}},
         .mode = PRESENT_MODE_OVERLAY_FLIP},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_stacking(&cases[i]);
    }
}

static void each_refusal_of_a_plane_has_its_reason(void)
{
    static const Stacking cases[] = {
        {FULL "display.planes=2",
         {.surface = SIZED(40, 30)},
         {SIZED(40, 30), .position = {40, 0}},
         .refusal = "taken every overlay plane"},
        {FULL,
         {.surface = SIZED(40, 30)},
         {SIZED(40, 30), .copies = true, .position = {39, 0}},
         .refusal = "on top of it"},
        {FULL, {SIZED(40, 30), .stretch = {161, 30}}, .refusal = "scaled by more than"},
        {FULL, {SIZED(40, 30), .stretch = {40, 7}}, .refusal = "scaled by more than"},
        {FULL "driver.immediate_flips=off",
         {.surface = SIZED(40, 30)},
         .present_flags = PRESENT_ALLOW_TEARING,
         .refusal = "only at vertical blank"},
        {"driver.immediate_flips=off", .present_flags = PRESENT_ALLOW_TEARING,
         .refusal = "only at vertical blank"},
        {FULL, {.surface = SCREEN_WITH(FORMAT_B8G8R8X8, .tiled = true)}, .refusal = "tiled"},
        {FULL,
         {.surface = SCREEN_WITH(FORMAT_B8G8R8X8, .compressed = true)},
         .refusal = "compressed"},
        {FULL,
         {.surface = SCREEN_WITH(FORMAT_B8G8R8X8, .source = 1)},
         .refusal = "another monitor"},
        {FULL,
         {.surface = SCREEN_WITH(.format = FORMAT_R8G8B8X8)},
         .refusal = "cannot scan its format"},
        {FULL "dram.preset=lpddr4 driver.scanout_limit_pct=1",
         {SIZED(1280, 800), .stretch = {SCREEN_WIDTH, SCREEN_HEIGHT}, .buffers = 2},
         .refusal = "lacks the bandwidth"},
        {"", {SIZED(257, 16), .policy = WINDOW_CURSOR}, .refusal = "the cursor plane takes only"},
        {"",
         {SIZED(16, 16), .policy = WINDOW_CURSOR},
         {SIZED(8, 8), .policy = WINDOW_CURSOR},
         .refusal = "another cursor"},
        {"",
         {.surface = SIZED(40, 30)},
         {.surface = SIZED(40, 30)},
         .refusal = "its window is hidden"},
        {"", {SIZED(40, 30), .position = {-40, 0}}, .refusal = "its window is hidden"},
        {"", .above = {SIZED(160, 100), .exclusive = true},
         .refusal = "another application has the screen"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_stacking(&cases[i]);
    }
}

/* The commit that gives a window its plane is by register; its own flips then are packets. */
static void a_flip_by_dma_goes_through_the_command_processor(void)
{
    uint64_t dma_buffers[2];
    for (int dma = 0; dma < 2; dma++) {
        App *app = open_on_machine(dma ? "driver.flips=dma" : "", (AppDesc){0});
        for (uint32_t i = 0; i < 4; i++) {
            app_present(app, frame_color(0, i), 1);
        }
        rig_run_refreshes(app->rig, 5);
        check_shown(app, 3, 5, frame_color(0, 3));
        dma_buffers[dma] = app->rig->sim->counters->dma_buffers;
        app_close_with_rig(app);
    }
    CHECK(dma_buffers[1] >= dma_buffers[0] + 3);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_caps_follow_the_level_of_support),
        TEST(check_direct_flip_support_compares_the_two_surfaces),
        TEST(set_vidpn_source_address_takes_the_real_flags),
        TEST(windows_that_the_display_can_scan_get_a_plane),
        TEST(each_refusal_of_a_plane_has_its_reason),
        TEST(a_flip_by_dma_goes_through_the_command_processor),
    };
    return RUN_TESTS(cases);
}
