/* The benchmark's rows, and how each library is best asked for them. */
#include <libyuv.h>

#include "tests/bench/bench.h"

/* A view as libyuv's arguments. */
#define PLANE(view) (view).pixels, (int)(view).pitch_bytes
#define CHROMA(view) (view).pixels + (view).chroma_bytes, (int)(view).pitch_bytes
#define SIZE(view) (int)(view).width, (int)(view).height

static void composite(const Scene *scene, pixman_op_t op, pixman_image_t *source,
                      pixman_image_t *mask)
{
    pixman_image_composite32(op, source, mask, scene->target, 0, 0, 0, 0, 0, 0,
                             SIZE(scene->plan.target));
}

static void by_pixman_fill(const Scene *scene)
{
    const SurfaceView *target = &scene->plan.target;
    pixman_fill(pixman_image_get_data(scene->target), (int)target->pitch_bytes / 4, 32, 0, 0,
                SIZE(*target), scene->plan.blit.color);
}

static void by_pixman_source(const Scene *scene)
{
    composite(scene, PIXMAN_OP_SRC, scene->source, NULL);
}

static void by_pixman_over(const Scene *scene)
{
    composite(scene, PIXMAN_OP_OVER, scene->source, NULL);
}

static void by_pixman_faded(const Scene *scene)
{
    composite(scene, PIXMAN_OP_OVER, scene->source, scene->solid);
}

static void by_pixman_text(const Scene *scene)
{
    composite(scene, PIXMAN_OP_OVER, scene->solid, scene->source);
}

static void by_yuv_fill(const Scene *scene)
{
    ARGBRect(PLANE(scene->plan.target), 0, 0, SIZE(scene->plan.target), scene->plan.blit.color);
}

#define YUV_CONVERSION(name, function)                                                            \
    static void name(const Scene *scene)                                                          \
    {                                                                                             \
        function(PLANE(scene->plan.source), PLANE(scene->plan.target), SIZE(scene->plan.target)); \
    }

YUV_CONVERSION(by_yuv_copy, ARGBCopy)
YUV_CONVERSION(by_yuv_swap, ABGRToARGB)
YUV_CONVERSION(by_yuv_from_565, RGB565ToARGB)
YUV_CONVERSION(by_yuv_to_565, ARGBToRGB565)
YUV_CONVERSION(by_yuv_from_5551, ARGB1555ToARGB)
YUV_CONVERSION(by_yuv_to_5551, ARGBToARGB1555)
YUV_CONVERSION(by_yuv_from_10_bit, AB30ToARGB)
YUV_CONVERSION(by_yuv_to_10_bit, ABGRToAR30) /* the same as ARGB to AB30 */
YUV_CONVERSION(by_yuv_from_yuy2, YUY2ToARGB)
YUV_CONVERSION(by_yuv_to_yuy2, ARGBToYUY2)

static void by_yuv_from_nv12(const Scene *scene)
{
    const BlitPlan *plan = &scene->plan;
    NV12ToARGB(PLANE(plan->source), CHROMA(plan->source), PLANE(plan->target), SIZE(plan->target));
}

static void by_yuv_to_nv12(const Scene *scene)
{
    const BlitPlan *plan = &scene->plan;
    ARGBToNV12(PLANE(plan->source), PLANE(plan->target), CHROMA(plan->target), SIZE(plan->target));
}

/* This and the next divide by 256, so they do less work than an exact blend. */
static void by_yuv_blend(const Scene *scene)
{
    const BlitPlan *plan = &scene->plan;
    ARGBBlend(PLANE(plan->source), PLANE(plan->target), PLANE(plan->target), SIZE(plan->target));
}

static void by_yuv_mix(const Scene *scene)
{
    const BlitPlan *plan = &scene->plan;
    ARGBInterpolate(PLANE(plan->target), PLANE(plan->source), PLANE(plan->target),
                    SIZE(plan->target), plan->blit.alpha);
}

static void by_yuv_scale(const Scene *scene)
{
    const BlitPlan *plan = &scene->plan;
    ARGBScale(PLANE(plan->source), SIZE(plan->source), PLANE(plan->target), SIZE(plan->target),
              plan->blit.kind == BLIT_CONVERT ? kFilterBilinear : kFilterNone);
}

#define INK .color = 0xff2060c0, .color2 = 0xff1040a0
#define STRETCH {BLIT_COPY, .stretched = true}, .pixman = by_pixman_source, .libyuv = by_yuv_scale
#define CONVERT(from, to) \
    {.kind = BLIT_CONVERT}, .source_format = FORMAT_##from, .target_format = FORMAT_##to
#define BILINEAR                        \
    {                                   \
        BLIT_CONVERT, .stretched = true \
    }
#define PEERS(by_yuv) .pixman = by_pixman_source, .libyuv = by_yuv

/* clang-format off */
const Case bench_cases[] = {
    {"fill", {BLIT_FILL, INK}, .pixman = by_pixman_fill, .libyuv = by_yuv_fill},
    {"copy", {.kind = BLIT_COPY}, .pixman = by_pixman_source, .libyuv = by_yuv_copy},
    {"copy, X8 to A8", {.kind = BLIT_COPY}, FORMAT_B8G8R8X8, .pixman = by_pixman_source},
    {"copy, RGB to BGR", {.kind = BLIT_COPY}, FORMAT_R8G8B8A8,
     .pixman = by_pixman_source, .libyuv = by_yuv_swap},
    {"blend", {BLIT_BLEND, .alpha = 255},
     .pixman = by_pixman_over, .libyuv = by_yuv_blend},
    {"blend, windows", {BLIT_BLEND, .alpha = 255}, .content = CONTENT_WINDOWS,
     .pixman = by_pixman_over, .libyuv = by_yuv_blend},
    {"faded blend", {BLIT_BLEND, .alpha = 160}, .pixman = by_pixman_faded},
    {"faded blend, windows", {BLIT_BLEND, .alpha = 160}, .content = CONTENT_WINDOWS,
     .pixman = by_pixman_faded},
    {"mix", {BLIT_MIX, .alpha = 160}, FORMAT_B8G8R8X8,
     .pixman = by_pixman_faded, .libyuv = by_yuv_mix},
    {"stretch 50% to 100%", STRETCH, .source_percent = 50},
    {"stretch 70% to 100%", STRETCH, .source_percent = 70},
    {"stretch 100% to 70%", STRETCH, .target_percent = 70},
    {"stretch 100% to 50%", STRETCH, .target_percent = 50},
    {"stretch 100% to 30%", STRETCH, .target_percent = 30},
    {"text", {BLIT_TEXT, INK}, .pixman = by_pixman_text},
    {"text, glyphs", {BLIT_TEXT, INK}, .content = CONTENT_GLYPHS,
     .pixman = by_pixman_text},
    {"gamma text", .blit = {BLIT_TEXT_GAMMA, INK}},
    {"gamma text, glyphs", {BLIT_TEXT_GAMMA, INK}, .content = CONTENT_GLYPHS},
    {"rop 0xb8", .blit = {BLIT_ROP, INK, .rop3 = 0xb8}},
    {"key", .blit = {BLIT_KEY, INK}},
    {"convert 565 to 8888", CONVERT(B5G6R5, B8G8R8A8), PEERS(by_yuv_from_565)},
    {"convert 8888 to 565", CONVERT(B8G8R8A8, B5G6R5), PEERS(by_yuv_to_565)},
    {"convert 5551 to 8888", CONVERT(B5G5R5A1, B8G8R8A8), PEERS(by_yuv_from_5551)},
    {"convert 8888 to 5551", CONVERT(B8G8R8A8, B5G5R5A1), PEERS(by_yuv_to_5551)},
    {"convert RGB to BGR", CONVERT(R8G8B8A8, B8G8R8A8), PEERS(by_yuv_swap)},
    {"convert 10-bit to 8888", CONVERT(R10G10B10A2, B8G8R8A8), PEERS(by_yuv_from_10_bit)},
    {"convert 8888 to 10-bit", CONVERT(B8G8R8A8, R10G10B10A2), PEERS(by_yuv_to_10_bit)},
    {"convert XR to 8888", CONVERT(R10G10B10_XR_BIAS_A2, B8G8R8A8)},
    {"convert float to 8888", CONVERT(R16G16B16A16_FLOAT, B8G8R8A8)},
    {"convert 8888 to float", CONVERT(B8G8R8A8, R16G16B16A16_FLOAT)},
    {"video NV12 to 8888", CONVERT(NV12, B8G8R8A8), .libyuv = by_yuv_from_nv12},
    {"video YUY2 to 8888", CONVERT(YUY2, B8G8R8A8), .libyuv = by_yuv_from_yuy2},
    {"video 8888 to NV12", CONVERT(B8G8R8A8, NV12), .libyuv = by_yuv_to_nv12},
    {"video 8888 to YUY2", CONVERT(B8G8R8A8, YUY2), .libyuv = by_yuv_to_yuy2},
    {"bilinear 50% to 100%", BILINEAR, .source_percent = 50, PEERS(by_yuv_scale)},
    {"bilinear 70% to 100%", BILINEAR, .source_percent = 70, PEERS(by_yuv_scale)},
    {"bilinear 100% to 70%", BILINEAR, .target_percent = 70, PEERS(by_yuv_scale)},
    {"bilinear NV12 70% up", BILINEAR, FORMAT_NV12, .source_percent = 70},
    {"depth D24S8 to D32F", CONVERT(D24S8, D32F_LOCKABLE)},
    {"depth D32F to D24S8", CONVERT(D32F_LOCKABLE, D24S8)},
    {"depth D24S8 to D16", CONVERT(D24S8, D16_LOCKABLE)},
    {"depth D24S8 to S8", CONVERT(D24S8, S8_LOCKABLE)},
};
/* clang-format on */

const size_t bench_case_count = COUNT_OF(bench_cases);
