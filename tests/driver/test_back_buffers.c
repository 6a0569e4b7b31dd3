/* What a back buffer may be used for, Map, and the format query. Codes are Windows' numbers. */
#include "driver/runtime/lock.h"
#include "tests/driver/color_model.h"
#include "tests/driver/depth_model.h"
#include "tests/driver/surfaces.h"

/* With the debug layer's line in `rig->message`. */
static Status try_chain(Rig *rig, SwapChainDesc desc)
{
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    SwapChain *chain = NULL;
    desc.presented = (PresentQueueDesc){SCREEN, .buffer_count = 2};
    *rig->message = '\0';
    const Status status = swap_chain_create(device, &desc, &chain);
    CHECK_EQUAL(chain != NULL, status == STATUS_SUCCESS);
    CHECK_EQUAL(*rig->message == '\0', status == STATUS_SUCCESS);
    swap_chain_destroy(chain);
    device_destroy(device);
    return status;
}

static void only_shader_input_and_render_target_may_be_added(void)
{
    Rig *rig = rig_create(NULL);
    for (int copies = 0; copies <= 1; copies++) {
        const SwapEffect model = copies ? SWAP_DISCARD : SWAP_FLIP_DISCARD;
        CHECK_EQUAL(try_chain(rig, (SwapChainDesc){model, .usage = 0x70, .bind_flags = 0x28}), 0);
        for (unsigned shift = 0; shift < 32; shift++) {
            const uint32_t bit = UINT32_C(1) << shift;
            /* 0x200 is DISCARD_ON_PRESENT, which Windows tolerates. */
            CHECK_EQUAL((uint32_t)try_chain(rig, (SwapChainDesc){model, .usage = bit}),
                        bit & 0x270 ? 0 : 0x80070057);
            CHECK_EQUAL((uint32_t)try_chain(rig, (SwapChainDesc){model, .bind_flags = bit}),
                        bit & 0x28    ? 0
                        : bit == 0x40 ? 0x887A0004
                                      : 0x80070057);
        }
    }
    rig_destroy(rig);
}

static void the_debug_layer_says_which_rule_was_broken(void)
{
    static const struct {
        SwapChainDesc desc;
        const char *status, *rule;
    } cases[] = {
        {{.usage = 0x21}, "E_INVALIDARG", "CPU access"},
        {{.back_buffer = {64, 64, FORMAT_B5G6R5, .cpu_visible = true}},
         "E_INVALIDARG",
         "CPU access"},
        {{.usage = 0x420}, "E_INVALIDARG", "unordered access"},
        {{.bind_flags = 0xa0}, "E_INVALIDARG", "unordered access"},
        {{.usage = 0xa0}, "E_INVALIDARG", "usage 0x80"},
        {{.bind_flags = 0x60}, "DXGI_ERROR_UNSUPPORTED", "depth-stencil"},
    };
    Rig *rig = rig_create(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_TEXT(status_name(try_chain(rig, cases[i].desc)), cases[i].status);
        CHECK_CONTAINS(rig->message, cases[i].status);
        CHECK_CONTAINS(rig->message, cases[i].rule);
    }
    rig_destroy(rig);
}

static Status map_back_buffer(const App *app)
{
    Allocation *buffer = NULL;
    MappedSurface mapped = {0};
    REQUIRE(swap_chain_back_buffer(app->chain, &buffer) == STATUS_SUCCESS);
    const Status status = BLOCKING(device_map, app->device, buffer, &mapped);
    CHECK(!mapped.pixels);
    CHECK_CONTAINS(app->rig->message, "a back buffer cannot be mapped");
    return status;
}

static void mapping_a_back_buffer_fails_and_the_device_lives(void)
{
    for (int copies = 0; copies <= 1; copies++) {
        Rig *rig = rig_create(NULL);
        App *app = app_open(rig, (AppDesc){.copies = copies});
        CHECK_EQUAL(map_back_buffer(app), E_INVALIDARG);
        app_present(app, RED, 1);
        rig_run_refreshes(rig, 3);
        CHECK_EQUAL(rig_screen_pixel(rig, 0, 0), RED);
        app_close(app);
        rig_destroy(rig);
    }
}

static void the_strict_debug_layer_removes_that_device_alone(void)
{
    for (int copies = 0; copies <= 1; copies++) {
        Rig *rig = rig_create("driver.strict_debug_layer=on");
        App *culprit = app_open(rig, (AppDesc){.copies = copies});
        App *other = app_open(rig, (AppDesc){.surface = {8, 8, .format = FORMAT_B8G8R8X8}});
        app_present(culprit, RED, 1);
        app_present(culprit, GREEN, 1);
        CHECK_EQUAL((uint32_t)map_back_buffer(culprit), 0x887A0005);
        CHECK_EQUAL(
            BLOCKING(swap_chain_present, culprit->chain, &(PresentArgs){.sync_interval = 1}),
            DXGI_ERROR_DEVICE_REMOVED);
        app_present(other, BLUE, 1);
        rig_run_refreshes(rig, 5);
        CHECK_EQUAL(rig_screen_pixel(rig, 0, 0), BLUE);
        app_close(culprit);
        app_close(other);
        rig_destroy(rig);
    }
}

static void a_copy_of_a_back_buffer_maps_once_it_has_arrived(void)
{
    Rig *rig = rig_create("driver.strict_debug_layer=on");
    App *app = app_open(rig, (AppDesc){0});
    Allocation *staging = rig_canvas(rig, SCREEN_WIDTH, SCREEN_HEIGHT);
    Allocation *buffer = NULL;
    MappedSurface mapped = {0};
    app_fill(app, GREEN);
    REQUIRE(swap_chain_back_buffer(app->chain, &buffer) == STATUS_SUCCESS);
    const BltArgs args = blt_of_whole(buffer, staging);
    CHECK_EQUAL(device_blt(app->device, &args), STATUS_SUCCESS);
    REQUIRE(BLOCKING(device_map, app->device, staging, &mapped) == STATUS_SUCCESS);
    CHECK_EQUAL(load_le32(mapped.pixels + (size_t)mapped.pitch_bytes * (SCREEN_HEIGHT - 1)), GREEN);
    allocation_release(staging);
    app_close(app);
    rig_destroy(rig);
}

static void only_lockable_formats_in_system_memory_map(void)
{
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    for (size_t i = 0; i < MODEL_DEPTH_FORMATS; i++) {
        for (int visible = 0; visible < 2; visible++) {
            MappedSurface mapped = {0};
            Allocation *surface = surface_create(
                device, (AllocationDesc){8, 8, depth_layouts[i].format, .cpu_visible = visible});
            CHECK_EQUAL(BLOCKING(device_map, device, surface, &mapped),
                        visible && i < MODEL_LOCKABLE_FORMATS ? STATUS_SUCCESS : E_INVALIDARG);
            allocation_release(surface);
        }
    }
    device_destroy(device);
    rig_destroy(rig);
}

static void the_format_query_gives_each_format_s_uses(void)
{
    uint32_t expected[FORMAT_COUNT + 1] = {[FORMAT_R8G8B8X8] = SUPPORT_RENDER_TARGET};
    for (size_t i = 0; i < MODEL_SCANOUT_FORMATS; i++) {
        expected[color_layouts[i].format] = SUPPORT_DISPLAY | SUPPORT_RENDER_TARGET;
    }
    for (size_t i = 0; i < MODEL_DEPTH_FORMATS; i++) {
        expected[depth_layouts[i].format] = SUPPORT_DEPTH_STENCIL;
    }
    const uint32_t all = SUPPORT_DISPLAY | SUPPORT_RENDER_TARGET | SUPPORT_DEPTH_STENCIL;
    for (uint32_t code = 0; code < COUNT_OF(expected); code++) {
        for (uint32_t uses = 1; uses <= all; uses++) {
            CHECK_EQUAL(format_supports(code, uses), (expected[code] & uses) == uses);
        }
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(only_shader_input_and_render_target_may_be_added),
        TEST(the_debug_layer_says_which_rule_was_broken),
        TEST(mapping_a_back_buffer_fails_and_the_device_lives),
        TEST(the_strict_debug_layer_removes_that_device_alone),
        TEST(a_copy_of_a_back_buffer_maps_once_it_has_arrived),
        TEST(only_lockable_formats_in_system_memory_map),
        TEST(the_format_query_gives_each_format_s_uses),
    };
    return RUN_TESTS(cases);
}
