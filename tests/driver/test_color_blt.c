/* Blt between colour surfaces: clips, rectangles and refusals. */
#include <string.h>

#include "sim/util/endian.h"
#include "tests/driver/surfaces.h"

static void close_all(Rig *rig, Device *device, Allocation *first, Allocation *second)
{
    CHECK_EQUAL(BLOCKING(device_finish, device), STATUS_SUCCESS);
    allocation_release(first);
    allocation_release(second);
    device_destroy(device);
    rig_destroy(rig);
}

static Allocation *random_surface(Device *device, AllocationDesc desc, uint64_t seed)
{
    const Image image = image_random(desc, &(Random){seed});
    Allocation *surface = surface_from_image(device, &image);
    free(image.pixels);
    return surface;
}

static bool hold_the_same(Device *device, Allocation *a, Allocation *b)
{
    const Image first = image_from_surface(device, a);
    const Image second = image_from_surface(device, b);
    const bool same = memcmp(first.pixels, second.pixels,
                             first.pixel_bytes * first.desc.width * first.desc.height) == 0;
    free(first.pixels);
    free(second.pixels);
    return same;
}

/* The whole is drawn from a copy of the rectangle alone, so nothing around it may bleed in. */
static void clips_of_a_rectangle_add_up_to_the_whole(void)
{
    static const Rect clips[] = {{0, 0, 17, 40}, {17, 0, 60, 9}, {17, 9, 18, 40}, {18, 9, 60, 40}};
    static const Rect parts[] = {{3, 5, 26, 22}, {1, 2, 61, 42}, {7, 1, 47, 61}, {2, 2, 139, 99}};
    for (uint32_t i = 0; i < 4 * COUNT_OF(parts); i++) {
        const Rect part = parts[i / 4];
        const AllocationDesc desc = {60, 40, .format = FORMAT_B5G5R5A1};
        Rig *rig = rig_create(NULL);
        Device *device = rig_device(rig, PRIORITY_APPLICATION);
        Allocation *source =
            random_surface(device, (AllocationDesc){140, 100, .format = FORMAT_R10G10B10A2}, i);
        Allocation *alone =
            surface_create(device, (AllocationDesc){rect_width(part), rect_height(part),
                                                    .format = FORMAT_R10G10B10A2});
        Allocation *whole = random_surface(device, desc, 100);
        Allocation *pieces = random_surface(device, desc, 101);
        BltArgs args = {source, part, alone, .target_rect = allocation_rect(alone)};
        CHECK_EQUAL(device_blt(device, &args), STATUS_SUCCESS);
        args = blt_of_whole(alone, whole);
        args.quarter_turns = i % 4;
        CHECK_EQUAL(device_blt(device, &args), STATUS_SUCCESS);
        for (size_t clip = 0; clip < COUNT_OF(clips); clip++) {
            args = (BltArgs){source,       part,
                             pieces,       allocation_rect(pieces),
                             &clips[clip], .quarter_turns = i % 4};
            CHECK_EQUAL(device_blt(device, &args), STATUS_SUCCESS);
        }
        CHECK(hold_the_same(device, whole, pieces));
        allocation_release(source);
        allocation_release(alone);
        close_all(rig, device, whole, pieces);
    }
}

static void a_stretch_forgets_the_one_before(void)
{
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *source = rig_canvas(rig, 2, 2);
    Allocation *target = rig_canvas(rig, 9, 9);
    const BltArgs args = blt_of_whole(source, target);
    for (int round = 0; round < 2; round++) {
        const uint32_t color = round ? RED : BLUE;
        CHECK_EQUAL(device_fill(device, source, allocation_rect(source), color), STATUS_SUCCESS);
        CHECK_EQUAL(device_blt(device, &args), STATUS_SUCCESS);
        CHECK_EQUAL(BLOCKING(device_finish, device), STATUS_SUCCESS);
        CHECK_EQUAL(rig_canvas_pixel(rig, target, 4, 4), color);
    }
    close_all(rig, device, source, target);
}

/* Stretches one pixel over 3x3, through Blt or Present, and gives the middle one. */
static uint64_t stretched(PixelFormat from, uint64_t pixel, PixelFormat to, bool presents)
{
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *source = surface_create(device, (AllocationDesc){1, 1, .format = from});
    Allocation *target = surface_create(device, (AllocationDesc){3, 3, .format = to});
    const BltArgs args = blt_of_whole(source, target);
    const size_t pixel_bytes = format_info(to)->pixel_bytes;
    uint8_t bytes[9 * sizeof pixel];
    store_le64(bytes, pixel);
    CHECK_EQUAL(device_upload(device, source, bytes), STATUS_SUCCESS);
    CHECK_EQUAL(device_flush(device), STATUS_SUCCESS);
    CHECK_EQUAL(presents ? context_present_blt(device->context, source, target, 0)
                         : device_blt(device, &args),
                STATUS_SUCCESS);
    CHECK_EQUAL(BLOCKING(device_read_back, device, target, bytes), STATUS_SUCCESS);
    close_all(rig, device, source, target);
    return load_le(bytes + 4 * pixel_bytes, pixel_bytes);
}

/* In sRGB, linear 1.5 is 1.1942 and 0.25 is 0.5371. XR bias ends at 1.2529, which is linear 1.6749.
 */
static void dxgi_keeps_the_extended_range_and_takes_float_as_linear_light(void)
{
    const PixelFormat half = FORMAT_R16G16B16A16_FLOAT;
    const PixelFormat biased = FORMAT_R10G10B10_XR_BIAS_A2;
    const uint64_t light = 0x3c004400b4003e00; /* red 1.5, green -0.25, blue 4 */
    const uint32_t codes = 3U << 30 | 1023 << 20 | (384 - 274) << 10 | (384 + 609);
    for (int presents = 0; presents < 2; presents++) {
        CHECK_EQUAL(stretched(half, light, half, presents), light);
        CHECK_EQUAL(stretched(biased, codes, biased, presents), codes);
        CHECK_EQUAL(stretched(half, light, biased, presents), codes);
        CHECK_EQUAL(stretched(biased, codes, half, presents), 0x3c003eb3b4013e00);
        CHECK_EQUAL(stretched(half, 0x3c00000034004400, FORMAT_B8G8R8A8, presents), 0xffff8900);
    }
}

static void check_cannot_convert(PixelFormat from, PixelFormat to, const char *explanation)
{
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *source = surface_create(device, (AllocationDesc){8, 8, .format = from});
    Allocation *target = surface_create(device, (AllocationDesc){8, 8, .format = to});
    const BltArgs args = blt_of_whole(source, target);
    const SwapChainDesc desc = {.presented = {target->info.desc, .buffer_count = 2},
                                .back_buffer = source->info.desc};
    SwapChain *chain = NULL;
    for (int call = 0; call < 3; call++) {
        *rig->message = '\0';
        const Status status = call == 0   ? device_blt(device, &args)
                              : call == 1 ? context_present_blt(device->context, source, target, 0)
                                          : swap_chain_create(device, &desc, &chain);
        CHECK_EQUAL((uint32_t)status, 0xC01E0008);
        CHECK_CONTAINS(rig->message, "STATUS_GRAPHICS_CANNOTCOLORCONVERT");
        CHECK_CONTAINS(rig->message, explanation);
    }
    CHECK_EQUAL(BLOCKING(device_finish, device), STATUS_SUCCESS);
    CHECK_EQUAL(rig->sim->counters->blit_operations + rig->sim->counters->depth_operations, 0);
    close_all(rig, device, source, target);
}

static void an_impossible_conversion_names_both_formats(void)
{
    check_cannot_convert(FORMAT_D24S8, FORMAT_B8G8R8A8, "from D24S8 to B8G8R8A8");
    check_cannot_convert(FORMAT_B5G6R5, FORMAT_D16_LOCKABLE, "from B5G6R5 to D16_LOCKABLE");
    check_cannot_convert(FORMAT_A8, FORMAT_R10G10B10A2, "from A8 to R10G10B10A2");
    check_cannot_convert(FORMAT_B8G8R8X8, FORMAT_A8, "from B8G8R8X8 to A8");
}

static void bad_arguments_are_refused_with_the_reason(void)
{
    Rig *rig = rig_create(NULL);
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    Allocation *a = rig_canvas(rig, 16, 16);
    Allocation *b = rig_canvas(rig, 16, 16);
    const Rect rect = {0, 0, 8, 8};
    const struct {
        BltArgs args;
        const char *reason;
    } cases[] = {
        {{a, rect, b, rect, .quarter_turns = 4}, "0 to 3 quarter turns"},
        {{a, {3, 3, 3, 9}, b, .target_rect = rect}, "source rectangle is empty"},
        {{a, rect, a, .target_rect = {4, 4, 16, 16}}, "only a plain copy may overlap"},
        {{a, rect, b, .target_rect = {0, 0, 17, 8}}, "leaves its surface"},
        {{a, rect, b, {8, 0, 0, 8}, .clip = &(Rect){0}}, "inverted"},
        {{a, rect, b, rect, .mirror = true}, "cannot mirror"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_EQUAL(device_blt(device, &cases[i].args), D3DERR_INVALIDCALL);
        CHECK_CONTAINS(rig->message, cases[i].reason);
    }
    close_all(rig, device, a, b);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(clips_of_a_rectangle_add_up_to_the_whole),
        TEST(a_stretch_forgets_the_one_before),
        TEST(dxgi_keeps_the_extended_range_and_takes_float_as_linear_light),
        TEST(an_impossible_conversion_names_both_formats),
        TEST(bad_arguments_are_refused_with_the_reason),
    };
    return RUN_TESTS(cases);
}
