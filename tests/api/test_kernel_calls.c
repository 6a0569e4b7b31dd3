/* The calls of flipsim/kmt.h. Numbers are those of Microsoft's headers and documents. */
#include "driver/ddi/status.h"
#include "sim/pixel_format.h"
#include "tests/api/kmt_fixture.h"

#define PLAIN(side) ((FsAllocationDesc){side, side, .format = BGRA})
#define VISIBLE(side) ((FsAllocationDesc){side, side, BGRA, .flags = CPU_VISIBLE})
#define MS UINT64_C(1000000)

static void every_status_of_the_driver_has_a_public_name(void)
{
#define X(name, value) CHECK_CONTAINS(fs_result_name(name), "FS_");
    STATUSES(X)
#undef X
    CHECK_TEXT(fs_result_name((FsResult)0xC01E0001), "FS_STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER");
    CHECK_TEXT(fs_result_name((FsResult)0x887A0005), "FS_DXGI_ERROR_DEVICE_REMOVED");
    CHECK_TEXT(fs_result_name(0x102), "FS_STATUS_TIMEOUT");
}

static void the_adapter_tells_what_the_machine_was_given(void)
{
    const char *const settings[] = {"driver.direct_flip=none", "driver.direct_flip=partial",
                                    "driver.direct_flip=full"};
    for (size_t level = 0; level < COUNT_OF(settings); level++) {
        const Fixture f = kmt_open(3, settings[level]);
        FsKmtAdapterInfo info;
        for (uint32_t adapter = 0; adapter < 3; adapter++) {
            OK(fs_kmt_query_adapter_info(f.machine, adapter, &info));
            CHECK_EQUAL(info.card, adapter == 2);
            CHECK_EQUAL(info.vid_pn_source_id, adapter == 1);
        }
        CHECK_EQUAL(info.direct_flip_support, level > 0);
        CHECK_EQUAL(info.max_overlay_planes, level == 2 ? 4 : 1);
        CHECK_EQUAL(info.segment_count, 2);
        CHECK_EQUAL(info.segments[0].size_bytes, 64 * MIB);
        CHECK_EQUAL(info.segments[0].flags & FS_SEGMENT_APERTURE, 0);
        CHECK_EQUAL(info.segments[1].flags, FS_SEGMENT_APERTURE | FS_SEGMENT_CACHE_COHERENT);
        CHECK(info.flip_caps & FS_FLIPCAPS_FLIP_ON_VSYNC_MMIO);
        CHECK(info.presentation_caps & FS_PRESENTATIONCAPS_SUPPORT_KERNEL_MODE_COMMAND_BUFFER);
        CHECK_EQUAL(FS_PRESENTATIONCAPS_ALIGNMENT_SHIFT(info.presentation_caps), 2);
        CHECK_EQUAL(2048 << FS_PRESENTATIONCAPS_MAX_TEXTURE_WIDTH_SHIFT(info.presentation_caps),
                    16384);
        CHECK_EQUAL(fs_kmt_query_adapter_info(f.machine, 3, &info), FS_STATUS_INVALID_PARAMETER);
        CHECK_EQUAL(fs_kmt_create_device(f.machine, 3, 0, &(FsKmtDevice){0}),
                    FS_STATUS_INVALID_PARAMETER);
        CHECK_EQUAL(fs_kmt_create_device(f.machine, 0, 2, &(FsKmtDevice){0}),
                    FS_STATUS_INVALID_PARAMETER);
        fixture_close(&f);
    }
}

static void no_format_of_the_hardware_has_two_numbers(void)
{
    const Fixture f = kmt_open(1, NULL);
    uint32_t count = 0;
    for (uint32_t i = 0; i < 2 * 200; i++) {
        const FsAllocationDesc desc = {64, 2, i % 2 ? 0 : i / 2, .ddi_format = i % 2 ? i / 2 : 0};
        FsAllocation allocation = 0;
        FsAllocationInfo info;
        if (fs_kmt_create_allocation(f.device, &desc, &allocation) == FS_OK) {
            OK(fs_kmt_get_allocation_info(allocation, &info));
            CHECK_EQUAL(info.desc.format, desc.format);
            CHECK_EQUAL(info.desc.ddi_format, desc.ddi_format);
            count++;
        }
    }
    CHECK_EQUAL(count, FORMAT_COUNT - 2); /* less FORMAT_NONE, and UYVY, whose code is a FourCC */
    fixture_close(&f);
}

static void an_allocation_is_described_or_refused(void)
{
    const Fixture f = kmt_open(1, NULL);
    FsAllocationInfo info;
    OK(fs_kmt_get_allocation_info(
        kmt_allocate(&f, (FsAllocationDesc){100, 50, BGRA, .gdi_type = 2, .priority = 0xA0000000}),
        &info));
    CHECK_EQUAL(info.desc.flags, CPU_VISIBLE);
    CHECK_EQUAL(info.desc.priority, FS_ALLOCATIONPRIORITY_HIGH);
    CHECK_EQUAL(info.segment_id, 2);
    CHECK(info.pitch_bytes >= 400 && info.size_bytes >= UINT64_C(50) * info.pitch_bytes);
    CHECK_EQUAL(info.size_bytes % 4096, 0);
    OK(fs_kmt_get_allocation_info(kmt_allocate(&f, PLAIN(8)), &info));
    CHECK_EQUAL(info.desc.priority, 0x78000000);
    CHECK_EQUAL(info.segment_id, 1);

    const FsAllocationDesc refused[] = {
        {0, 8, .format = BGRA},
        {16385, 8, .format = BGRA},
        {8, .height = 8},
        {8, 8, BGRA, .ddi_format = FS_D3DDDIFMT_D16},
        {8, 8, BGRA, .flags = 0x8},
        {8, 8, BGRA, .gdi_type = 6},
        {8, 8, BGRA, .gdi_type = FS_GDISURFACE_LOOKUPTABLE},
        {8, 8, FS_DXGI_FORMAT_B5G6R5_UNORM, .gdi_type = FS_GDISURFACE_TEXTURE},
        {8, 8, BGRA, .vid_pn_source_id = 1},
        {8, 8, BGRA, .samples = 17},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        FsAllocation allocation = 1;
        CHECK_EQUAL(fs_kmt_create_allocation(f.device, &refused[i], &allocation),
                    FS_STATUS_INVALID_PARAMETER);
        CHECK_EQUAL(allocation, 0);
    }
    CHECK_EQUAL(fs_kmt_create_allocation(f.device, &PLAIN(8192), &(FsAllocation){0}),
                FS_STATUS_GRAPHICS_NO_VIDEO_MEMORY);
    fixture_close(&f);
}

static void a_lock_waits_for_the_gpu_unless_it_is_told_not_to(void)
{
    const Fixture f = kmt_open(1, NULL);
    const FsAllocation surface = kmt_allocate(&f, VISIBLE(8));
    FsLocked locked;
    OK(fs_kmt_draw_work(f.device, 0, 5 * MS, 0));
    OK(fs_kmt_color_fill(f.device, surface, NULL, 0xff102030));
    CHECK_EQUAL(fs_kmt_lock(surface, FS_KMT_LOCK_DO_NOT_WAIT, &locked), FS_ERR_WASSTILLDRAWING);
    CHECK_EQUAL(now_ns(&f), 0);
    OK(fs_kmt_lock(surface, 0, &locked));
    CHECK_NEAR(now_ns(&f), 5.5 * MS, 0.5 * MS);
    CHECK_EQUAL(*(uint32_t *)locked.bits, 0xff102030);

    CHECK_EQUAL(fs_kmt_color_fill(f.device, surface, NULL, 0), FS_ERR_INVALIDCALL);
    CHECK_CONTAINS(last_message(&f).text, "locked");
    CHECK_EQUAL(fs_kmt_lock(surface, 0, &locked), FS_ERR_INVALIDCALL);
    OK(fs_kmt_unlock(surface));
    CHECK_EQUAL(fs_kmt_unlock(surface), FS_STATUS_INVALID_PARAMETER);
    CHECK_EQUAL(fs_kmt_lock(surface, 0x1 | 0x2, &locked), FS_E_INVALIDARG);
    CHECK_EQUAL(fs_kmt_lock(kmt_allocate(&f, PLAIN(8)), 0, &locked), FS_E_INVALIDARG);
    fixture_close(&f);
}

static void a_discarding_lock_renames_what_the_gpu_has_yet_to_read(void)
{
    const Fixture f = kmt_open(1, NULL);
    const FsAllocation source = kmt_allocate(&f, VISIBLE(1));
    const FsAllocation target = kmt_allocate(&f, PLAIN(1));
    FsLocked locked;
    kmt_write(source, &(uint32_t){0x11111111}, 4);
    OK(fs_kmt_blt(f.device, source, NULL, target, NULL, 0, 0));
    OK(fs_kmt_lock(source, FS_KMT_LOCK_DISCARD, &locked));
    *(uint32_t *)locked.bits = 0x22222222;
    OK(fs_kmt_unlock(source));
    CHECK_EQUAL(now_ns(&f), 0);
    CHECK_EQUAL(kmt_pixel(&f, target, 0, 0), 0x11111111);
    CHECK_EQUAL(kmt_pixel(&f, source, 0, 0), 0x22222222);
    fixture_close(&f);
}

static void an_allocation_outlives_the_handle_of_its_device(void)
{
    const Fixture f = kmt_open(1, NULL);
    const FsAllocation surface = kmt_allocate(&f, VISIBLE(1));
    uint32_t pixel = 0;
    OK(fs_kmt_color_fill(f.device, surface, NULL, 7));
    OK(fs_release(f.device));
    kmt_read(surface, &pixel, sizeof pixel);
    CHECK_EQUAL(pixel, 7);
    fixture_close(&f);
}

static void a_blt_rotates_converts_and_filters(void)
{
    const Fixture f = kmt_open(1, NULL);
    const FsAllocation pair =
        kmt_allocate(&f, (FsAllocationDesc){2, 1, BGRA, .flags = CPU_VISIBLE});
    const FsAllocation target = kmt_allocate(&f, PLAIN(4));
    const FsAllocation narrow = kmt_allocate(
        &f, (FsAllocationDesc){2, 1, FS_DXGI_FORMAT_B5G6R5_UNORM, .flags = CPU_VISIBLE});
    uint16_t packed[2];
    kmt_write(pair, (uint32_t[]){0xffff0000, 0xff0000ff}, 8);
    OK(fs_kmt_blt(f.device, pair, NULL, narrow, NULL, 0, 0));
    kmt_read(narrow, packed, sizeof packed);
    CHECK(packed[0] == 0xf800 && packed[1] == 0x001f);

    /* A quarter turn counter-clockwise takes the right pixel to the top. */
    OK(fs_kmt_blt(f.device, pair, NULL, target, &(FsRect){0, 0, 1, 2}, 0, FS_ROTATION_ROTATE90));
    CHECK_EQUAL(kmt_pixel(&f, target, 0, 0), 0xff0000ff);
    OK(fs_kmt_blt(f.device, pair, NULL, target, NULL, FS_BLT_POINT, 0));
    CHECK_EQUAL(kmt_pixel(&f, target, 1, 0), 0xffff0000);
    OK(fs_kmt_blt(f.device, pair, NULL, target, NULL, FS_BLT_LINEAR, 0));
    CHECK(kmt_pixel(&f, target, 1, 0) & 0xff);

    const uint32_t refused[] = {FS_BLT_MIRROR_LEFT_RIGHT,     FS_BLT_MIRROR_UP_DOWN,
                                FS_BLT_SRC_COLOR_KEY,         FS_BLT_DST_COLOR_KEY,
                                FS_BLT_POINT | FS_BLT_LINEAR, 0x100};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        CHECK_EQUAL(fs_kmt_blt(f.device, pair, NULL, target, NULL, refused[i], 0),
                    FS_ERR_INVALIDCALL);
    }
    CHECK_EQUAL(fs_kmt_blt(f.device, pair, NULL, target, NULL, 0, 5), FS_ERR_INVALIDCALL);
    CHECK_EQUAL(fs_kmt_color_fill(f.device, target, &(FsRect){0, 0, 5, 1}, 0), FS_E_INVALIDARG);
    fixture_close(&f);
}

static FsAllocation depth_surface(const Fixture *f, FsDdiFormat format, uint32_t flags)
{
    return kmt_allocate(f, (FsAllocationDesc){8, 8, .ddi_format = format, .flags = flags});
}

/* The values follow from the four rules of "Copying Depth-Stencil Values". */
static void depth_goes_through_an_opaque_format_by_the_documented_rules(void)
{
    static const struct {
        FsDdiFormat from, opaque, to;
        uint32_t given, expected;
    } cases[] = {
        {70, 80, 84, 0x1234, 0x12341234},
        {70, 80, 82, 0x8000, 0x3F000080},
        {84, 75, 84, 0xABCDEF00, 0xABCDEFAB},
        {84, 74, 82, 0xABCDEF00, 0x3F2BCDF0},
        {84, 77, 70, 0x1234FF00, 0x1234},
        {70, 73, 84, 0x8002, 0x80030006},
        {82, 80, 70, 0x3F400000, 0xBFFF},
        {82, 71, 84, 0x3FC00000, 0xFFFFFFFF},
        {82, 83, 82, 0x3DCCCCCD, 0x3DCCCCD0},
        {85, 79, 85, 0xCB, 0x0B},
        {85, 72, 85, 0xCB, 0x01},
    };
    const Fixture f = kmt_open(1, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const FsAllocation from = depth_surface(&f, cases[i].from, CPU_VISIBLE);
        const FsAllocation opaque = depth_surface(&f, cases[i].opaque, 0);
        const FsAllocation to = depth_surface(&f, cases[i].to, CPU_VISIBLE);
        uint32_t value = 0;
        kmt_write(from, &cases[i].given, sizeof value);
        OK(fs_kmt_blt(f.device, from, NULL, opaque, NULL, 0, 0));
        OK(fs_kmt_blt(f.device, opaque, NULL, to, NULL, 0, 0));
        kmt_read(to, &value, cases[i].to == 85 ? 1 : cases[i].to == 70 ? 2 : 4);
        CHECK_EQUAL(value, cases[i].expected);
    }
    fixture_close(&f);
}

static void depth_is_cleared_by_channel_and_copied_only_where_it_may_be(void)
{
    const Fixture f = kmt_open(1, NULL);
    const FsAllocation both = depth_surface(&f, FS_D3DDDIFMT_D24S8, 0);
    const FsAllocation depth_only = depth_surface(&f, FS_D3DDDIFMT_D24X8, 0);
    const FsAllocation depth = depth_surface(&f, FS_D3DDDIFMT_D16_LOCKABLE, CPU_VISIBLE);
    const FsAllocation stencil = depth_surface(&f, FS_D3DDDIFMT_S8_LOCKABLE, CPU_VISIBLE);
    uint16_t depths[2];
    uint8_t stencils[2];
    OK(fs_kmt_clear_depth_stencil(f.device, both, NULL, FS_CLEAR_ZBUFFER | FS_CLEAR_STENCIL, 0.5F,
                                  3));
    OK(fs_kmt_clear_depth_stencil(f.device, both, &(FsRect){1, 0, 2, 1}, FS_CLEAR_STENCIL, 1, 9));
    OK(fs_kmt_blt(f.device, both, NULL, depth, NULL, 0, 0));
    OK(fs_kmt_blt(f.device, both, NULL, stencil, NULL, 0, 0));
    kmt_read(depth, depths, sizeof depths);
    kmt_read(stencil, stencils, sizeof stencils);
    CHECK(depths[0] == 0x8000 && depths[1] == 0x8000 && stencils[0] == 3 && stencils[1] == 9);

    CHECK_EQUAL(fs_kmt_clear_depth_stencil(f.device, depth_only, NULL, FS_CLEAR_STENCIL, 0, 0),
                FS_ERR_INVALIDCALL);
    CHECK_EQUAL(fs_kmt_blt(f.device, depth_only, NULL, stencil, NULL, 0, 0), FS_ERR_INVALIDCALL);
    CHECK_EQUAL(fs_kmt_blt(f.device, both, NULL, depth_only, NULL, 0, 0), FS_ERR_INVALIDCALL);
    CHECK_EQUAL(fs_kmt_blt(f.device, both, &(FsRect){0, 0, 4, 4}, depth, NULL, 0, 0),
                FS_ERR_INVALIDCALL);
    CHECK_EQUAL(fs_kmt_blt(f.device, both, NULL, kmt_allocate(&f, PLAIN(8)), NULL, 0, 0),
                FS_STATUS_GRAPHICS_CANNOTCOLORCONVERT);
    fixture_close(&f);
}

static void direct_flip_is_refused_with_a_reason(void)
{
    static const struct {
        FsAllocationDesc desc;
        const char *why;
    } cases[] = {
        {{64, 32, .format = BGRA}, "size"},
        {{64, 64, .format = FS_DXGI_FORMAT_R10G10B10A2_UNORM}, "format"},
        {{64, 64, BGRA, .samples = 4}, "multisampled"},
        {{64, 64, BGRA, .tiled = true}, "tiled"},
        {{64, 64, BGRA, .compressed = true}, "compressed"},
        {{64, 64, BGRA, .flags = CPU_VISIBLE}, "video memory"},
        {{64, 64, BGRA, .vid_pn_source_id = 1}, "another monitor"},
    };
    const Fixture f = kmt_open(2, NULL);
    const FsAllocation primary = kmt_allocate(&f, PLAIN(64));
    OK(fs_kmt_check_direct_flip_support(f.device, kmt_allocate(&f, PLAIN(64)), primary, 0));
    CHECK_EQUAL(fs_kmt_check_direct_flip_support(f.device, primary, primary, 2), FS_E_INVALIDARG);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_EQUAL(
            fs_kmt_check_direct_flip_support(f.device, kmt_allocate(&f, cases[i].desc), primary, 0),
            FS_DXGI_ERROR_UNSUPPORTED);
        CHECK_CONTAINS(last_message(&f).text, cases[i].why);
    }
    fixture_close(&f);

    const Fixture without = kmt_open(1, "driver.direct_flip=none");
    const FsAllocation any = kmt_allocate(&without, PLAIN(64));
    CHECK_EQUAL(fs_kmt_check_direct_flip_support(without.device, any, any, 0),
                FS_DXGI_ERROR_UNSUPPORTED);
    fixture_close(&without);
}

static void the_wait_for_a_blank_keeps_its_monitors_period(void)
{
    const Fixture f = kmt_open(2, NULL);
    for (uint32_t adapter = 0; adapter < 2; adapter++) {
        OK(fs_kmt_wait_for_vertical_blank(f.machine, adapter, 0, NULL));
        const uint64_t first_ns = now_ns(&f);
        for (int i = 0; i < 3; i++) {
            OK(fs_kmt_wait_for_vertical_blank(f.machine, adapter, 0, NULL));
        }
        CHECK_NEAR(now_ns(&f) - first_ns, 3e9 / (adapter ? 75 : 60), 0.4 * MS);
    }
    CHECK_EQUAL(fs_kmt_wait_for_vertical_blank(f.machine, 2, 0, NULL), FS_STATUS_INVALID_PARAMETER);
    fixture_close(&f);
}

static void the_first_event_that_is_set_ends_the_wait_for_a_blank(void)
{
    const Fixture f = kmt_open(1, NULL);
    FsEvent events[9];
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        OK(fs_event_create(f.machine, false, &events[i]));
    }
    OK(fs_kmt_wait_for_vertical_blank(f.machine, 0, 8, events));
    const uint64_t blank_ns = now_ns(&f);
    for (int i = 7; i >= 0; i--) {
        OK(fs_event_set(events[i]));
        CHECK_EQUAL(fs_kmt_wait_for_vertical_blank(f.machine, 0, 8, events), FS_STATUS_WAIT_1 + i);
    }
    CHECK_EQUAL(now_ns(&f), blank_ns);
    CHECK_EQUAL(fs_kmt_wait_for_vertical_blank(f.machine, 0, 9, events),
                FS_STATUS_INVALID_PARAMETER);
    CHECK_EQUAL(fs_kmt_wait_for_vertical_blank(f.machine, 0, 1, NULL), FS_ERR_INVALIDCALL);
    fixture_close(&f);
}

static void a_wait_that_passed_time_comes_too_early_for_a_recording(void)
{
    FsMachine machine = 0;
    OK(fs_machine_create(&(FsMachineDesc){.timing_only = true}, &machine, NULL));
    OK(fs_kmt_wait_for_vertical_blank(machine, 0, 0, NULL));
    CHECK_EQUAL(fs_machine_record(machine, scratch_path("trace").text, NULL), FS_ERR_INVALIDCALL);
    OK(fs_release(machine));
}

static void an_event_stays_set_and_a_wait_takes_its_whole_time_out(void)
{
    const Fixture f = kmt_open(1, NULL);
    FsEvent event = 0;
    OK(fs_event_create(f.machine, true, &event));
    OK(fs_event_wait(event, FS_LONGEST_WAIT_NS));
    OK(fs_event_wait(event, 0));
    OK(fs_event_reset(event));
    CHECK_EQUAL(fs_event_wait(event, 0), FS_STATUS_TIMEOUT);
    CHECK_EQUAL(fs_event_wait(event, FS_LONGEST_WAIT_NS + 1), FS_STATUS_INVALID_PARAMETER);
    CHECK_EQUAL(now_ns(&f), 0);
    CHECK_EQUAL(fs_event_wait(event, 3 * MS), FS_STATUS_TIMEOUT);
    CHECK_EQUAL(now_ns(&f), 3 * MS);
    fixture_close(&f);
}

static void the_higher_priority_finishes_first(void)
{
    const Fixture f = kmt_open(1, NULL);
    FsKmtDevice urgent = 0;
    OK(fs_kmt_create_device(f.machine, 0, FS_PRIORITY_ABOVE_NORMAL, &urgent));
    OK(fs_kmt_draw_work(f.device, 0, 20 * MS, 0));
    OK(fs_kmt_flush(f.device));
    OK(fs_kmt_draw_work(urgent, 0, 20 * MS, 0));
    OK(fs_kmt_finish(urgent));
    CHECK_NEAR(now_ns(&f), 21 * MS, MS);
    OK(fs_kmt_finish(f.device));
    CHECK_NEAR(now_ns(&f), 41 * MS, MS);
    fixture_close(&f);
}

static void a_hang_removes_the_device(void)
{
    const Fixture f = kmt_open(1, "driver.tdr_delay_ms=20");
    const FsAllocation surface = kmt_allocate(&f, VISIBLE(8));
    OK(fs_kmt_color_fill(f.device, surface, NULL, 0));
    OK(fs_kmt_finish(f.device));
    OK(fs_kmt_get_device_removed_reason(f.device));
    OK(fs_machine_inject(f.machine, "hang"));
    OK(fs_kmt_draw_work(f.device, surface, MS, 0));
    CHECK_EQUAL(fs_kmt_finish(f.device), FS_STATUS_GRAPHICS_GPU_EXCEPTION_ON_DEVICE);
    CHECK_EQUAL(fs_kmt_get_device_removed_reason(f.device), FS_DXGI_ERROR_DEVICE_HUNG);
    CHECK_EQUAL(fs_kmt_lock(surface, 0, &(FsLocked){0}), FS_DXGI_ERROR_DEVICE_REMOVED);
    fixture_close(&f);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(every_status_of_the_driver_has_a_public_name),
        TEST(the_adapter_tells_what_the_machine_was_given),
        TEST(no_format_of_the_hardware_has_two_numbers),
        TEST(an_allocation_is_described_or_refused),
        TEST(a_lock_waits_for_the_gpu_unless_it_is_told_not_to),
        TEST(a_discarding_lock_renames_what_the_gpu_has_yet_to_read),
        TEST(an_allocation_outlives_the_handle_of_its_device),
        TEST(a_blt_rotates_converts_and_filters),
        TEST(depth_goes_through_an_opaque_format_by_the_documented_rules),
        TEST(depth_is_cleared_by_channel_and_copied_only_where_it_may_be),
        TEST(direct_flip_is_refused_with_a_reason),
        TEST(the_wait_for_a_blank_keeps_its_monitors_period),
        TEST(the_first_event_that_is_set_ends_the_wait_for_a_blank),
        TEST(a_wait_that_passed_time_comes_too_early_for_a_recording),
        TEST(an_event_stays_set_and_a_wait_takes_its_whole_time_out),
        TEST(the_higher_priority_finishes_first),
        TEST(a_hang_removes_the_device),
    };
    return RUN_TESTS(cases);
}
