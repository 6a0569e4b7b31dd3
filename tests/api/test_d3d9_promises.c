/* What a Check call or a cap promises, the call does: for every format, on HAL and on REF. */
#include <stdio.h>
#include <string.h>

#include "tests/api/fixture.h"

enum {
    SIDE = 16,
    /* Every format that converts can hold it exactly, or as YUV within a step or two. */
    MAGENTA = 0x00ff00ff,
};

typedef struct Trial {
    Fixture f;
    uint32_t type;
    FsFormatInfo format;
} Trial;

static void for_every_format(void (*check)(const Trial *trial))
{
    for (uint32_t type = FS_DEVTYPE_HAL; type <= FS_DEVTYPE_REF; type++) {
        Trial trial = {fixture_open(type, WINDOWED), .type = type};
        for (uint32_t i = 0; fs_format_at(i, &trial.format) == FS_OK; i++) {
            check(&trial);
        }
        fixture_close(&trial.f);
    }
}

static bool holds(const Trial *t, bool promise, const char *what, uint32_t detail)
{
    if (!promise) {
        FsMessage message;
        fs_machine_get_message(t->f.machine, &message);
        printf("%s on device type %u: %s (%#x); %s\n", t->format.name, t->type, what, detail,
               message.text);
    }
    return CHECK(promise);
}

static bool is_offered(const Trial *t, uint32_t usage, uint32_t resource_type)
{
    return fs_check_device_format(t->f.direct3d, 0, t->type, XRGB, usage, resource_type,
                                  t->format.format) >= FS_OK;
}

static FsResult create(const Trial *t, uint32_t type, uint32_t usage, FsResource *made)
{
    const FsDevice device = t->f.device;
    const FsFormat format = t->format.format;
    switch (type) {
    case FS_RTYPE_TEXTURE:
        return fs_create_texture(device, SIDE, SIDE, 0, usage, format, FS_POOL_DEFAULT, made);
    case FS_RTYPE_CUBETEXTURE:
        return fs_create_cube_texture(device, SIDE, 0, usage, format, FS_POOL_DEFAULT, made);
    case FS_RTYPE_VOLUMETEXTURE:
        return fs_create_volume_texture(device, SIDE, SIDE, 2, 0, usage, format, FS_POOL_DEFAULT,
                                        made);
    default:
        if (usage == FS_USAGE_DEPTHSTENCIL) {
            return fs_create_depth_stencil_surface(device, SIDE, SIDE, format, 0, 0, false, made);
        }
        return usage ? fs_create_render_target(device, SIDE, SIDE, format, 0, 0, false, made)
                     : fs_create_offscreen_plain_surface(device, SIDE, SIDE, format,
                                                         FS_POOL_DEFAULT, made);
    }
}

static void check_creation(const Trial *t)
{
    static const uint32_t types[] = {FS_RTYPE_SURFACE, FS_RTYPE_TEXTURE, FS_RTYPE_CUBETEXTURE,
                                     FS_RTYPE_VOLUMETEXTURE};
    static const uint32_t usages[] = {0,
                                      FS_USAGE_RENDERTARGET,
                                      FS_USAGE_DEPTHSTENCIL,
                                      FS_USAGE_DYNAMIC,
                                      FS_USAGE_AUTOGENMIPMAP,
                                      FS_USAGE_RENDERTARGET | FS_USAGE_AUTOGENMIPMAP,
                                      FS_USAGE_RENDERTARGET | FS_USAGE_DYNAMIC,
                                      FS_USAGE_WRITEONLY};
    for (size_t i = 0; i < COUNT_OF(types) * COUNT_OF(usages); i++) {
        const uint32_t type = types[i / COUNT_OF(usages)];
        const uint32_t usage = usages[i % COUNT_OF(usages)];
        FsResource made = 0;
        if (type != FS_RTYPE_SURFACE || usage <= FS_USAGE_DEPTHSTENCIL) {
            holds(t, is_offered(t, usage, type) == (create(t, type, usage, &made) == FS_OK),
                  "create", type << 16 | usage);
            fs_release(made);
        }
    }
}

static void what_is_offered_can_be_created_and_nothing_else(void)
{
    for_every_format(check_creation);
}

static bool is_depth(const Trial *t)
{
    return (t->format.name[0] == 'D' && t->format.name[1] != 'X') ||
           t->format.format == FS_FORMAT_S8_LOCKABLE;
}

static bool is_magenta(uint32_t pixel)
{
    return (pixel & 0xfcfcfc) == 0xfc00fc;
}

/* Stretches into a target of each format that is promised, and from there to where it can be read.
 */
static void check_conversions(const Trial *t, FsSurface source, uint32_t filter)
{
    const FsSurface result = fixture_plain(&t->f, 2 * SIDE, XRGB, FS_POOL_SYSTEMMEM);
    const FsSurface last = fixture_target(&t->f, 2 * SIDE, XRGB);
    FsFormatInfo to;
    for (uint32_t i = 0; fs_format_at(i, &to) == FS_OK; i++) {
        if (fs_check_device_format_conversion(t->f.direct3d, 0, t->type, t->format.format,
                                              to.format) != FS_OK) {
            continue;
        }
        const FsSurface target = fixture_target(&t->f, 2 * SIDE, to.format);
        holds(t,
              fs_stretch_rect(t->f.device, source, &(FsRect){1, 1, SIDE - 1, SIDE - 2}, target,
                              NULL, filter) == FS_OK,
              "StretchRect", to.format);
        if (to.format != FS_FORMAT_NULL) {
            OK(fs_stretch_rect(t->f.device, target, NULL, last, NULL, filter));
            OK(fs_get_render_target_data(t->f.device, last, result));
            holds(t, is_magenta(surface_at(result, SIDE, SIDE)), "the colour", to.format);
        }
        OK(fs_release(target));
    }
    OK(fs_release(last));
    OK(fs_release(result));
}

static void check_fill_and_stretch(const Trial *t)
{
    FsSurface plain = 0;
    FsSurface copy = 0;
    if (is_depth(t) || create(t, FS_RTYPE_SURFACE, 0, &plain) != FS_OK) {
        return;
    }
    OK(create(t, FS_RTYPE_SURFACE, 0, &copy));
    holds(t, fs_color_fill(t->f.device, plain, NULL, 0xff000000 | MAGENTA) == FS_OK, "ColorFill",
          0);
    holds(t, fs_stretch_rect(t->f.device, plain, NULL, copy, NULL, FS_FILTER_POINT) == FS_OK,
          "a copy", 0);
    check_conversions(t, copy, FS_FILTER_POINT);
    check_conversions(t, copy, FS_FILTER_LINEAR);
    OK(fs_release(plain));
    OK(fs_release(copy));
}

static void plain_surfaces_fill_and_convert_with_both_filters(void)
{
    for_every_format(check_fill_and_stretch);
}

static void check_samples_and_clears(const Trial *t)
{
    const bool depth = is_depth(t);
    for (uint32_t samples = 0;
         is_offered(t, depth ? FS_USAGE_DEPTHSTENCIL : FS_USAGE_RENDERTARGET, FS_RTYPE_SURFACE) &&
         samples <= 16;
         samples++) {
        uint32_t levels = 0;
        FsSurface made = 0;
        const FsResult offered = fs_check_device_multi_sample_type(
            t->f.direct3d, 0, t->type, t->format.format, true, samples, &levels);
        const FsResult result = (depth ? fs_create_depth_stencil_surface : fs_create_render_target)(
            t->f.device, SIDE, SIDE, t->format.format, samples, levels - 1, false, &made);
        if (holds(t, (offered == FS_OK) == (result == FS_OK), "multisampling", samples) && made) {
            OK(depth ? fs_set_depth_stencil_surface(t->f.device, made)
                     : fs_set_render_target(t->f.device, 0, made));
            holds(t,
                  fs_clear(t->f.device, 0, NULL, depth ? FS_CLEAR_ZBUFFER : FS_CLEAR_TARGET, 0, 1,
                           0) == FS_OK,
                  "Clear", samples);
            OK(fs_release(made));
        }
    }
}

static void targets_take_the_promised_samples_and_clear(void)
{
    for_every_format(check_samples_and_clears);
}

static void check_drawing(const Trial *t)
{
    FsResource texture = 0;
    for (uint32_t usage = 0; usage <= FS_USAGE_AUTOGENMIPMAP; usage += FS_USAGE_AUTOGENMIPMAP) {
        if (is_offered(t, usage | FS_USAGE_QUERY_FILTER, FS_RTYPE_TEXTURE)) {
            OK(fs_create_texture(t->f.device, 5, 3, 0, usage, t->format.format, FS_POOL_MANAGED,
                                 &texture));
            holds(t,
                  fs_draw_texture(t->f.device, texture, &(FsRect){0, 0, 2, 1}, FS_FILTER_LINEAR) ==
                      FS_OK,
                  "a draw", usage);
            OK(fs_finish(t->f.device));
            OK(fs_release(texture));
        }
    }
}

static void what_can_be_filtered_can_be_drawn_at_any_size(void)
{
    for_every_format(check_drawing);
}

static void check_back_buffer(const Trial *t, FsFormat display, bool windowed)
{
    Fixture f = fixture_bare(1, NULL);
    FsPresentParameters parameters = windowed ? WINDOWED : FULL_SCREEN;
    parameters.back_buffer_format = t->format.format;
    if (holds(t,
              fs_create_device(f.direct3d, 0, t->type, f.window, VERTICES, &parameters,
                               &f.device) == FS_OK,
              "CreateDevice", display)) {
        FsDisplayMode mode;
        fixture_show(&f, MAGENTA);
        OK(fs_get_display_mode(f.device, 0, &mode));
        holds(t, mode.format == display, "the display format", display);
        holds(t, is_magenta(screen_at(fixture_screen(&f, 0), WINDOW_LEFT, WINDOW_TOP)),
              "the screen", windowed);
    }
    fixture_close(&f);
}

static void check_back_buffers(const Trial *t)
{
    FsFormatInfo display;
    for (uint32_t i = 0; fs_format_at(i, &display) == FS_OK; i++) {
        if (fs_check_device_type(t->f.direct3d, 0, t->type, display.format, t->format.format,
                                 false) == FS_OK) {
            CHECK(fs_get_adapter_mode_count(t->f.direct3d, 0, display.format) > 0);
            check_back_buffer(t, display.format, false);
        }
    }
    if (fs_check_device_type(t->f.direct3d, 0, t->type, XRGB, t->format.format, true) == FS_OK) {
        check_back_buffer(t, XRGB, true);
    }
}

static void promised_back_buffers_reach_the_screen(void)
{
    for_every_format(check_back_buffers);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(what_is_offered_can_be_created_and_nothing_else),
        TEST(plain_surfaces_fill_and_convert_with_both_filters),
        TEST(targets_take_the_promised_samples_and_clear),
        TEST(what_can_be_filtered_can_be_drawn_at_any_size),
        TEST(promised_back_buffers_reach_the_screen),
    };
    return RUN_TESTS(cases);
}
