#include "display/mixer_input.h"

#include <stdlib.h>
#include <string.h>

static bool layouts_match(const PlanePlan *a, const PlanePlan *b)
{
    return !a->source.pixels == !b->source.pixels && rects_equal(a->visible, b->visible) &&
           axis_maps_equal(&a->x, &b->x) && axis_maps_equal(&a->y, &b->y) && a->blend == b->blend &&
           a->masked == b->masked && a->source.format == b->source.format &&
           a->source.yuv_flags == b->source.yuv_flags &&
           a->source.pitch_bytes == b->source.pitch_bytes;
}

static void prepare_copy(MixerInput *input)
{
    Sim *sim = input->queue->sim;
    const PlanePlan *plan = &input->plan;
    uint8_t *pixels = input->copy.pixels;
    input->copy = view_packed_like(&plan->source);
    const size_t size_bytes = (size_t)view_end_address(&input->copy);
    if (size_bytes > input->capacity_bytes) {
        free(pixels);
        pixels = sim_allocate(sim, size_bytes);
        input->capacity_bytes = pixels ? size_bytes : 0;
    }
    input->copy.pixels = pixels;
    input->plan.source.pixels = pixels ? plan->source.pixels : NULL;
    resampler_prepare(&input->resampler,
                      &(Resampling){input->copy, plan->x, plan->y,
                                    .width = rect_width(plan->visible),
                                    .target_format = FORMAT_B8G8R8A8},
                      sim->settings.host_simd);
}

static void forget(MixerInput *input, Interval rows)
{
    for (size_t chroma = 0; chroma < 2; chroma++) {
        for (uint32_t row = rows.begin; row < rows.end; row++) {
            input->rows[chroma][row] &= (uint8_t)~ROW_HELD;
        }
    }
}

void input_forget_rows(MixerInput *input)
{
    forget(input, (Interval){0, input->plan.source.height});
}

bool input_begin_refresh(MixerInput *input)
{
    const bool matches = layouts_match(&input->plan, &input->fetch->plan);
    input->plan = input->fetch->plan;
    const uint32_t height = input->plan.source.height;
    for (size_t chroma = 0; chroma < 2; chroma++) {
        for (uint32_t row = 0; row < height; row++) {
            input->rows[chroma][row] &= matches ? ROW_HELD : 0;
        }
    }
    if (input_is_on(input)) {
        prepare_copy(input);
    }
    return matches;
}

void input_settle(MixerInput *input)
{
    const SurfaceView *source = &input->fetch->plan.source;
    PixelWatch *watch = &input->watch;
    pixel_watch_set(input->queue, watch, view_range(source));
    pixel_watch_settle(input->queue, watch);
    if (watch->changed.begin == watch->changed.end) {
        return;
    }
    const uint64_t first = earlier_by(watch->changed.begin, source->address) / source->pitch_bytes;
    const uint64_t end = divide_round_up(watch->changed.end - source->address, source->pitch_bytes);
    forget(input, source->chroma_bytes > 0
                      ? (Interval){0, source->height}
                      : (Interval){low_dword(first), low_dword(MIN(end, source->height))});
    watch->changed = (AddressRange){0};
}

uint8_t input_state_of(const MixerInput *input, Taps rows)
{
    return input->rows[false][rows.first] | input->rows[false][rows.second] |
           input->rows[true][rows.first / 2] | input->rows[true][rows.second / 2];
}

void input_copy_row(MixerInput *input, const FetchedRun *run, uint32_t row)
{
    const SurfaceView *source = &input->fetch->plan.source;
    memcpy(input->copy.pixels + view_line_offset(&input->copy, row, run->chroma) + run->bytes.begin,
           source->pixels + view_line_offset(source, row, run->chroma) + run->bytes.begin,
           run->bytes.end - run->bytes.begin);
}
