#include "tests/display/plane_model.h"

#include <math.h>

#include "tests/sim/yuv_model.h"

/* Of passing through 16 bits, and dropping the low 8. */
#define WIDE_TOLERANCE 1.01

static int32_t random_between(Random *random, int32_t least, int32_t most)
{
    return least + (int32_t)random_below(random, (uint32_t)(most - least + 1));
}

static uint32_t random_scaled(Random *random, uint32_t length)
{
    const int32_t least = (int32_t)(length + 3) / 4;
    const int32_t most = (int32_t)length * (random_below(random, 2) ? 4 : 1);
    return random_below(random, 2) ? length : (uint32_t)random_between(random, least, most);
}

static Rect random_rect_near_screen(Random *random, uint32_t width, uint32_t height)
{
    const int32_t x = random_between(random, -(int32_t)width * 2 / 3, WIDTH * 2 / 3);
    const int32_t y = random_between(random, -(int32_t)height * 2 / 3, HEIGHT * 2 / 3);
    return rect_at(x, y, width, height);
}

/* Each draw has its own statement, because C leaves the order of arguments open. */
static void random_axis(Random *random, int32_t step, int32_t *begin, int32_t *end, uint32_t *side)
{
    *begin = step * random_between(random, 0, 9);
    *end = *begin + step * random_between(random, 1, 100 / step);
    *side = (uint32_t)(*end + step * random_between(random, 0, 3));
}

PlaneSetup random_plane(Random *random, uint32_t plane)
{
    static const PixelFormat formats[] = {FORMAT_B8G8R8A8, FORMAT_R8G8B8A8, FORMAT_B8G8R8X8,
                                          FORMAT_B5G6R5,   FORMAT_NV12,     FORMAT_YUY2,
                                          FORMAT_UYVY};
    const bool cursor = plane == CURSOR_PLANE;
    const PixelFormat format = formats[random_below(random, cursor ? 3 : COUNT_OF(formats))];
    const uint32_t pixel_bytes = format_info(format)->pixel_bytes;
    Surface surface = {.format = format, .yuv_flags = random_below(random, 4)};
    Rect crop;
    random_axis(random, format_is_yuv(format) ? 2 : 1, &crop.left, &crop.right, &surface.width);
    random_axis(random, format == FORMAT_NV12 ? 2 : 1, &crop.top, &crop.bottom, &surface.height);
    surface.pitch_bytes = (surface.width + random_below(random, 9)) * pixel_bytes;
    surface.address =
        VIDEO_MEMORY_BASE + (uint64_t)random_below(random, PLANE_POOL_BYTES / 8) * pixel_bytes;

    const uint32_t width = cursor ? rect_width(crop) : random_scaled(random, rect_width(crop));
    const uint32_t height = cursor ? rect_height(crop) : random_scaled(random, rect_height(crop));
    const Rect target = random_rect_near_screen(random, width, height);
    const Rect clip = random_rect_near_screen(random, WIDTH, HEIGHT);
    const uint32_t coins = random_below(random, 32);
    return (PlaneSetup){surface, .placement = {crop, target, coins < 8 ? clip : (Rect){0},
                                               coins & 1, coins & 2, coins & 4}};
}

static RealPixel stored_pixel(Rig *rig, const Surface *surface, size_t x, size_t y)
{
    const uint8_t *bytes = rig_bytes(rig, surface->address, 1);
    const uint8_t *row = bytes + y * surface->pitch_bytes;
    if (format_is_yuv(surface->format)) {
        const Triple bgr = model_bgr_of(surface->yuv_flags, model_yuv_at(surface, bytes, x, y));
        return (RealPixel){{bgr.at[0], bgr.at[1], bgr.at[2], 255}, YUV_TOLERANCE};
    }
    if (surface->format == FORMAT_B5G6R5) {
        const int word = row[2 * x] | row[2 * x + 1] << 8;
        return (RealPixel){{(word & 31) * 255.0 / 31, (word >> 5 & 63) * 255.0 / 63,
                            (word >> 11) * 255.0 / 31, 255},
                           WIDE_TOLERANCE};
    }
    const uint8_t *pixel = row + 4 * x;
    const size_t blue = surface->format == FORMAT_R8G8B8A8 ? 2 : 0;
    const double alpha = surface->format == FORMAT_B8G8R8X8 ? 255 : pixel[3];
    return (RealPixel){{pixel[blue], pixel[1], pixel[2 - blue], alpha}, 0};
}

/* Where the centre of a pixel of the screen falls among those of the surface. */
static double source_place(const PlanePlacement *placement, int32_t at, bool down)
{
    const Rect from = placement->source;
    const Rect to = placement->target;
    const double length = down ? rect_height(from) : rect_width(from);
    const double mapped = down ? rect_height(to) : rect_width(to);
    const double centre = at - (down ? to.top : to.left) + 0.5;
    const bool mirror = down ? placement->mirror_y : placement->mirror_x;
    const double place = (mirror ? mapped - centre : centre) * length / mapped - 0.5;
    return (down ? from.top : from.left) + fmin(fmax(place, 0), length - 1);
}

static RealPixel plane_pixel(Rig *rig, const PlaneSetup *setup, Point point)
{
    const double x = source_place(&setup->placement, point.x, false);
    const double y = source_place(&setup->placement, point.y, true);
    const bool scaled = !rects_match_in_size(setup->placement.source, setup->placement.target);
    RealPixel sum = {.tolerance = 0};
    for (int corner = 0; corner < 4; corner++) {
        const double share = (corner & 1 ? x - floor(x) : 1 - (x - floor(x))) *
                             (corner & 2 ? y - floor(y) : 1 - (y - floor(y)));
        const RealPixel pixel =
            stored_pixel(rig, &setup->surface, (size_t)(corner & 1 ? ceil(x) : x),
                         (size_t)(corner & 2 ? ceil(y) : y));
        for (size_t c = 0; c < 4; c++) {
            sum.at[c] += share * pixel.at[c];
        }
        sum.tolerance = pixel.tolerance + (scaled ? WIDE_TOLERANCE : 0);
    }
    return sum;
}

static Rect visible_rect(const PlaneSetup *setup)
{
    const Rect screen = {0, 0, WIDTH, HEIGHT};
    const Rect clip = rect_is_empty(setup->placement.clip) ? screen : setup->placement.clip;
    return setup->surface.format
               ? rect_intersection(rect_intersection(screen, clip), setup->placement.target)
               : (Rect){0};
}

RealPixel model_screen_pixel(Rig *rig, const PlaneSetup *setups, Point point)
{
    RealPixel screen = {{0, 0, 0, 255}, 0};
    for (const PlaneSetup *setup = setups; setup < setups + PLANE_COUNT; setup++) {
        if (!rect_contains(visible_rect(setup), rect_at(point.x, point.y, 1, 1))) {
            continue;
        }
        const RealPixel pixel = plane_pixel(rig, setup, point);
        const double through = setup->placement.blend ? 1 - pixel.at[3] / 255 : 0;
        for (size_t c = 0; c < 3; c++) {
            screen.at[c] = fmin(pixel.at[c] + through * screen.at[c], 255);
        }
        /* In a blend, the error of alpha counts too, and the product is rounded. */
        screen.tolerance = pixel.tolerance + through * screen.tolerance +
                           (setup->placement.blend ? pixel.tolerance + 0.5 : 0);
    }
    return screen;
}

/* The pixels, or groups of them, that the filter touches along one axis. */
static uint64_t groups_touched(const PlaneSetup *setup, bool down, double group)
{
    const Rect visible = visible_rect(setup);
    const double a = source_place(&setup->placement, down ? visible.top : visible.left, down);
    const double b =
        source_place(&setup->placement, (down ? visible.bottom : visible.right) - 1, down);
    return (uint64_t)(floor(ceil(fmax(a, b)) / group) - floor(fmin(a, b) / group) + 1);
}

uint64_t model_plane_bytes(const PlaneSetup *setup)
{
    if (rect_is_empty(visible_rect(setup))) {
        return 0;
    }
    const uint64_t rows = groups_touched(setup, true, 1);
    switch (setup->surface.format) {
    case FORMAT_NV12:
        return 2 * groups_touched(setup, false, 2) * (rows + groups_touched(setup, true, 2));
    case FORMAT_YUY2:
    case FORMAT_UYVY:
        return 4 * groups_touched(setup, false, 2) * rows;
    case FORMAT_B5G6R5:
        return 2 * groups_touched(setup, false, 1) * rows;
    default:
        return 4 * groups_touched(setup, false, 1) * rows;
    }
}
