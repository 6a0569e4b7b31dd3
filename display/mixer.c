#include "display/mixer.h"

#include <stdlib.h>
#include <string.h>

#define BLACK UINT32_C(0xff000000)

void mixer_init(Mixer *mixer, Monitor *monitor, const LineFetch *fetches)
{
    mixer->sim = monitor->sim;
    mixer->monitor = monitor;
    mixer->kernels = pixel_kernels(mixer->sim->settings.host_simd);
    for (size_t plane = 0; plane < PLANE_COUNT; plane++) {
        mixer->inputs[plane].fetch = &fetches[plane];
    }
}

void mixer_fini(Mixer *mixer)
{
    for (size_t plane = 0; plane < PLANE_COUNT; plane++) {
        free(mixer->inputs[plane].copy.pixels);
    }
}

static const LineFetch *find_bypass_plane(const Mixer *mixer)
{
    const LineFetch *bypass = NULL;
    for (const MixerInput *input = mixer->inputs; input < mixer->inputs + PLANE_COUNT; input++) {
        if (input->fetch->plan.source.pixels) {
            if (bypass) {
                return NULL;
            }
            bypass = input->fetch;
        }
    }
    const Rect screen = rect_at(0, 0, mixer->monitor->width, mixer->monitor->height);
    return bypass && plane_is_plain(&bypass->plan) && !bypass->plan.y.mirror &&
                   rects_equal(bypass->plan.visible, screen)
               ? bypass
               : NULL;
}

static void prepare_input(Mixer *mixer, MixerInput *input)
{
    const PlanePlan *plan = &input->fetch->plan;
    uint8_t *pixels = input->copy.pixels;
    input->copy = view_packed_like(&plan->source);
    const size_t size_bytes = (size_t)view_end_address(&input->copy);
    if (size_bytes > input->capacity_bytes) {
        free(pixels);
        pixels = sim_allocate(mixer->sim, size_bytes);
        input->capacity_bytes = pixels ? size_bytes : 0;
    }
    input->copy.pixels = pixels;
    input->on = pixels != NULL;
    memset(input->late_rows, 0, plan->source.height);
    resampler_prepare(&input->resampler,
                      &(Resampling){input->copy, plan->x, plan->y,
                                    .width = rect_width(plan->visible),
                                    .target_format = FORMAT_B8G8R8A8},
                      mixer->sim->settings.host_simd);
}

void mixer_begin_refresh(Mixer *mixer, const ColorSetup *color)
{
    const bool skips = mixer->monitor->skips_picture;
    mixer->bypass = skips ? NULL : find_bypass_plane(mixer);
    mixer->next_line = skips ? mixer->monitor->height : 0;
    mixer->converter.setup = *color;
    scanout_converter_set_format(
        &mixer->converter, mixer->bypass ? mixer->bypass->plan.source.format : FORMAT_B8G8R8X8,
        mixer->sim->settings.host_simd);
    for (MixerInput *input = mixer->inputs; input < mixer->inputs + PLANE_COUNT; input++) {
        input->on = false;
        if (!skips && !mixer->bypass && input->fetch->plan.source.pixels) {
            prepare_input(mixer, input);
        }
    }
}

void mixer_take(Mixer *mixer, uint32_t plane, const FetchedRun *run)
{
    MixerInput *input = &mixer->inputs[plane];
    const size_t pixels = run->byte_count / input->fetch->plan.source.pixel_bytes;
    if (input->on) {
        memcpy(input->copy.pixels + view_line_offset(&input->copy, run->row, run->chroma) +
                   run->offset_bytes,
               run->bytes, run->byte_count);
        input->late_rows[run->row] |= run->late;
    } else if (mixer->bypass && run->late) {
        monitor_put_color(mixer->monitor, UNDERRUN_COLOR, pixels);
    } else if (mixer->bypass) {
        monitor_put_pixels(mixer->monitor, &mixer->converter, run->bytes, pixels);
    }
}

static Taps rows_for(const MixerInput *input, uint32_t line)
{
    const PlanePlan *plan = &input->fetch->plan;
    return axis_taps(&plan->y, line - (uint32_t)plan->visible.top);
}

static bool has_rows_for(const MixerInput *input, uint32_t line)
{
    const PlanePlan *plan = &input->fetch->plan;
    const Taps rows = rows_for(input, line);
    const uint32_t needed =
        plan->y.mirror ? plan->rows.end - rows.first : rows.second + 1U - plan->rows.begin;
    return input->fetch->rows_done >= needed;
}

/* A plane stops where an immediate flip gives it a surface that cannot be scanned. */
static bool crosses(const MixerInput *input, uint32_t line)
{
    const Rect *visible = &input->fetch->plan.visible;
    return input->on && (int32_t)line >= visible->top && (int32_t)line < visible->bottom &&
           (input->fetch->plan.source.pixels || has_rows_for(input, line));
}

static void draw_plane(Mixer *mixer, MixerInput *input, uint32_t line)
{
    const PlanePlan *plan = &input->fetch->plan;
    const Taps rows = rows_for(input, line);
    const uint32_t width = rect_width(plan->visible);
    uint8_t *target = mixer->line + (size_t)4 * (uint32_t)plan->visible.left;
    if (!has_rows_for(input, line) || input->late_rows[rows.first] ||
        input->late_rows[rows.second]) {
        mixer->kernels.fill(target, UNDERRUN_COLOR, width);
        return;
    }
    resampler_row(&input->resampler, plan->blend ? mixer->layer : target,
                  line - (uint32_t)plan->visible.top, (Interval){0, width});
    if (plan->blend) {
        mixer->kernels.blend(target, mixer->layer, 0, UINT8_MAX, width);
    }
}

/* The top plane that hides everything under it on a line, or NULL. */
static MixerInput *find_cover(Mixer *mixer, uint32_t line)
{
    for (size_t plane = PLANE_COUNT; plane-- > 0;) {
        MixerInput *input = &mixer->inputs[plane];
        const PlanePlan *plan = &input->fetch->plan;
        if (crosses(input, line) && !plan->blend &&
            rect_width(plan->visible) == mixer->monitor->width) {
            return input;
        }
    }
    return NULL;
}

static void send_line(Mixer *mixer)
{
    const uint32_t line = mixer->next_line++;
    MixerInput *input = find_cover(mixer, line);
    if (!input) {
        mixer->kernels.fill(mixer->line, BLACK, mixer->monitor->width);
        input = mixer->inputs;
    }
    for (; input < mixer->inputs + PLANE_COUNT; input++) {
        if (crosses(input, line)) {
            draw_plane(mixer, input, line);
        }
    }
    monitor_put_pixels(mixer->monitor, &mixer->converter, mixer->line, mixer->monitor->width);
}

static bool next_line_is_ready(const Mixer *mixer)
{
    for (const MixerInput *input = mixer->inputs; input < mixer->inputs + PLANE_COUNT; input++) {
        if (crosses(input, mixer->next_line) && !has_rows_for(input, mixer->next_line)) {
            return false;
        }
    }
    return mixer->next_line < mixer->monitor->height;
}

void mixer_advance(Mixer *mixer)
{
    while (!mixer->bypass && next_line_is_ready(mixer)) {
        send_line(mixer);
    }
}

void mixer_end_refresh(Mixer *mixer)
{
    Monitor *monitor = mixer->monitor;
    if (mixer->bypass) {
        monitor_put_color(monitor, mixer->bypass->plan.source.pixels ? UNDERRUN_COLOR : BLACK,
                          (size_t)monitor->width * monitor->height - monitor->filled_bytes / 4);
        return;
    }
    while (mixer->next_line < monitor->height) {
        send_line(mixer);
    }
}
