#include "display/mixer.h"

#include <stdlib.h>
#include <string.h>

#include "sim/util/endian.h"

#define BLACK UINT32_C(0xff000000)

void mixer_init(Mixer *mixer, Monitor *monitor, PixelQueue *queue, const LineFetch *fetches)
{
    mixer->sim = monitor->sim;
    mixer->monitor = monitor;
    mixer->kernels = pixel_kernels(mixer->sim->settings.host_simd);
    for (size_t plane = 0; plane < PLANE_COUNT; plane++) {
        mixer->inputs[plane].fetch = &fetches[plane];
        mixer->inputs[plane].queue = queue;
    }
}

void mixer_fini(Mixer *mixer)
{
    for (size_t plane = 0; plane < PLANE_COUNT; plane++) {
        free(mixer->inputs[plane].copy.pixels);
    }
}

static void mark_lines(bool *lines, const PlanePlan *plan, bool value)
{
    memset(lines + plan->visible.top, value, rect_height(plan->visible));
}

static void find_direct_lines(Mixer *mixer)
{
    const Monitor *monitor = mixer->monitor;
    bool is_lowest = true;
    mixer->direct = NULL;
    mixer->is_alone = false;
    memset(mixer->is_direct, false, monitor->height);
    for (MixerInput *input = mixer->inputs; input < mixer->inputs + PLANE_COUNT; input++) {
        const PlanePlan *plan = &input->plan;
        if (!input_is_on(input)) {
            continue;
        }
        const bool is_direct = is_lowest && !plan->masked && plane_is_plain(plan) &&
                               !plan->y.mirror && rect_width(plan->visible) == monitor->width;
        mark_lines(mixer->is_direct, plan, is_direct);
        mixer->direct = is_direct ? input : mixer->direct;
        mixer->is_alone = is_direct && rect_height(plan->visible) == monitor->height;
        is_lowest = false;
    }
}

static uint32_t direct_row(const Mixer *mixer, uint32_t line)
{
    const PlanePlan *plan = &mixer->direct->plan;
    return line - (uint32_t)plan->visible.top + plan->rows.begin;
}

/* Blending leaves no alpha, so only a plane that is alone can keep its own. */
static void prepare_converters(Mixer *mixer)
{
    const bool use_simd = mixer->sim->settings.host_simd;
    mixer->blended_converter.setup = mixer->direct_converter.setup = mixer->color;
    mixer->direct_converter.setup.keep_alpha &= mixer->is_alone;
    scanout_converter_set_format(&mixer->blended_converter, FORMAT_B8G8R8X8, use_simd);
    if (mixer->direct) {
        scanout_converter_set_format(&mixer->direct_converter, mixer->direct->plan.source.format,
                                     use_simd);
    }
}

/* Marks the lines that a plane has left or entered. */
static void begin_inputs(Mixer *mixer)
{
    memset(mixer->is_stale, false, mixer->monitor->height);
    for (MixerInput *input = mixer->inputs; input < mixer->inputs + PLANE_COUNT; input++) {
        const PlanePlan before = input->plan;
        if (!input_begin_refresh(input)) {
            mark_lines(mixer->is_stale, &before, true);
            mark_lines(mixer->is_stale, &input->plan, true);
        }
    }
}

void mixer_begin_refresh(Mixer *mixer, const ColorSetup *color)
{
    const MixerInput *was_direct = mixer->direct;
    const bool was_alone = mixer->is_alone;
    begin_inputs(mixer);
    find_direct_lines(mixer);
    if (!mixer->is_sound || mixer->direct != was_direct ||
        !color_setups_equal(color, &mixer->color) ||
        (color->keep_alpha && mixer->is_alone != was_alone)) {
        memset(mixer->is_stale, true, mixer->monitor->height);
        for (size_t plane = 0; plane < PLANE_COUNT; plane++) {
            input_forget_rows(&mixer->inputs[plane]);
        }
    } else if (mixer->direct) {
        /* A row that went to the monitor may now be needed in the copy, or the other way round. */
        const Rect visible = mixer->direct->plan.visible;
        for (uint32_t line = (uint32_t)visible.top; line < (uint32_t)visible.bottom; line++) {
            mixer->direct->rows[false][direct_row(mixer, line)] &=
                mixer->is_stale[line] ? 0 : ROW_HELD;
        }
    }
    mixer->color = *color;
    prepare_converters(mixer);
    mixer->next_line = mixer->direct_pixels = 0;
    mixer->is_sound = false;
}

static void put_converted(Mixer *mixer, const ScanoutConverter *converter, uint32_t line,
                          Interval columns, const uint8_t *pixels)
{
    const ConvertedPixels converted =
        scanout_convert(converter, mixer->layer, pixels, columns.end - columns.begin);
    monitor_put(mixer->monitor, line, columns, converted.pixels, converted.set_bits);
}

static void fill(const Mixer *mixer, uint8_t *target, uint32_t color, uint32_t pixels)
{
    const PixelRows row = one_row(target, target, pixels);
    mixer->kernels->fill(&row, color);
}

static void put_color(Mixer *mixer, uint32_t line, Interval columns, uint32_t color)
{
    fill(mixer, mixer->line, color, columns.end - columns.begin);
    monitor_put(mixer->monitor, line, columns, mixer->line, 0);
}

static Interval direct_columns(const Mixer *mixer, const FetchedRun *run)
{
    const PlanePlan *plan = &mixer->direct->plan;
    return (Interval){run->bytes.begin / plan->source.pixel_bytes - plan->columns.begin,
                      run->bytes.end / plan->source.pixel_bytes - plan->columns.begin};
}

static void take_row(Mixer *mixer, MixerInput *input, const FetchedRun *run, uint32_t row)
{
    const uint32_t line = row - input->plan.rows.begin + (uint32_t)input->plan.visible.top;
    if (input != mixer->direct || !mixer->is_direct[line]) {
        input_copy_row(input, run, row);
    } else if (run->late) {
        put_color(mixer, line, direct_columns(mixer, run), UNDERRUN_COLOR);
    } else {
        put_converted(mixer, &mixer->direct_converter, line, direct_columns(mixer, run),
                      view_row(&input->fetch->plan.source, row) + run->bytes.begin);
    }
}

void mixer_take(Mixer *mixer, uint32_t plane, const FetchedRun *run)
{
    MixerInput *input = &mixer->inputs[plane];
    if (!input_is_on(input)) {
        return;
    }
    input_settle(input);
    for (uint32_t row = run->rows.begin; row < run->rows.end; row++) {
        if (input_receives(input, run, row)) {
            take_row(mixer, input, run, row);
        }
    }
    if (input == mixer->direct) {
        mixer->direct_pixels = direct_columns(mixer, run).end % mixer->monitor->width;
    }
}

static Taps rows_for(const MixerInput *input, uint32_t line)
{
    const PlanePlan *plan = &input->plan;
    return axis_taps(&plan->y, line - (uint32_t)plan->visible.top);
}

static bool has_rows_for(const MixerInput *input, uint32_t line)
{
    const PlanePlan *plan = &input->plan;
    const Taps rows = rows_for(input, line);
    const uint32_t needed =
        plan->y.mirror ? plan->rows.end - rows.first : rows.second + 1U - plan->rows.begin;
    return input->fetch->rows_done >= needed;
}

/* A plane stops where an immediate flip gives it a surface that cannot be scanned. */
static bool crosses(const MixerInput *input, uint32_t line)
{
    const Rect *visible = &input->plan.visible;
    return input_is_on(input) && (int32_t)line >= visible->top && (int32_t)line < visible->bottom &&
           (input->fetch->plan.source.pixels || has_rows_for(input, line));
}

static void apply_mask(uint8_t *target, const uint8_t *layer, uint32_t pixels)
{
    for (size_t at = 0; at < (size_t)4 * pixels; at += 4) {
        const uint32_t pixel = load_le32(layer + at);
        store_le32(target + at, BLACK | (pixel ^ (pixel >> 31 ? load_le32(target + at) : 0)));
    }
}

static void draw_plane(Mixer *mixer, MixerInput *input, uint32_t line)
{
    const PlanePlan *plan = &input->plan;
    const Taps rows = rows_for(input, line);
    const uint32_t width = rect_width(plan->visible);
    uint8_t *target = mixer->line + (size_t)4 * (uint32_t)plan->visible.left;
    if (!has_rows_for(input, line) || input_state_of(input, rows) & ROW_LATE) {
        fill(mixer, target, UNDERRUN_COLOR, width);
        return;
    }
    resampler_row(&input->resampler, plan->blend ? mixer->layer : target,
                  line - (uint32_t)plan->visible.top, (Interval){0, width});
    if (plan->blend && plan->masked) {
        apply_mask(target, mixer->layer, width);
    } else if (plan->blend) {
        const PixelRows row = one_row(target, mixer->layer, width);
        mixer->kernels->blend(&row, 0, UINT8_MAX);
    }
}

/* The top plane that hides everything under it on a line, or NULL. */
static MixerInput *find_cover(Mixer *mixer, uint32_t line)
{
    for (size_t plane = PLANE_COUNT; plane-- > 0;) {
        MixerInput *input = &mixer->inputs[plane];
        const PlanePlan *plan = &input->plan;
        if (crosses(input, line) && !plan->blend &&
            rect_width(plan->visible) == mixer->monitor->width) {
            return input;
        }
    }
    return NULL;
}

static void blend_line(Mixer *mixer, uint32_t line)
{
    MixerInput *input = find_cover(mixer, line);
    if (!input) {
        fill(mixer, mixer->line, BLACK, mixer->monitor->width);
        input = mixer->inputs;
    }
    for (; input < mixer->inputs + PLANE_COUNT; input++) {
        if (crosses(input, line)) {
            draw_plane(mixer, input, line);
        }
    }
    put_converted(mixer, &mixer->blended_converter, line, (Interval){0, mixer->monitor->width},
                  mixer->line);
}

static bool line_has_changed(const Mixer *mixer, uint32_t line)
{
    bool has_changed = mixer->is_stale[line];
    for (const MixerInput *input = mixer->inputs; input < mixer->inputs + PLANE_COUNT; input++) {
        const Rect *visible = &input->plan.visible;
        if (input_is_on(input) && (int32_t)line >= visible->top &&
            (int32_t)line < visible->bottom) {
            has_changed |= !has_rows_for(input, line) ||
                           input_state_of(input, rows_for(input, line)) & ROW_FRESH;
        }
    }
    return has_changed;
}

/* A plane that is alone loses only the pixels that did not come; any other loses the line. */
static void mend_direct_line(Mixer *mixer, uint32_t line)
{
    const MixerInput *input = mixer->direct;
    if (!mixer->is_alone) {
        blend_line(mixer, line);
    } else if (line >= input->fetch->rows_done) {
        const uint32_t left = line == input->fetch->rows_done ? mixer->direct_pixels : 0;
        put_color(mixer, line, (Interval){left, mixer->monitor->width},
                  input->fetch->plan.source.pixels ? UNDERRUN_COLOR : BLACK);
    }
}

static bool direct_line_has_come(const Mixer *mixer, uint32_t line)
{
    return line - (uint32_t)mixer->direct->plan.visible.top < mixer->direct->fetch->rows_done;
}

static void finish_line(Mixer *mixer, uint32_t line)
{
    if (!mixer->is_direct[line]) {
        if (line_has_changed(mixer, line)) {
            blend_line(mixer, line);
        }
    } else if (!direct_line_has_come(mixer, line) ||
               mixer->direct->rows[false][direct_row(mixer, line)] & ROW_LATE) {
        mend_direct_line(mixer, line);
    }
}

static bool line_is_ready(const Mixer *mixer, uint32_t line)
{
    if (mixer->is_direct[line]) {
        return direct_line_has_come(mixer, line);
    }
    for (const MixerInput *input = mixer->inputs; input < mixer->inputs + PLANE_COUNT; input++) {
        if (crosses(input, line) && !has_rows_for(input, line)) {
            return false;
        }
    }
    return true;
}

void mixer_advance(Mixer *mixer)
{
    while (mixer->next_line < mixer->monitor->height && line_is_ready(mixer, mixer->next_line)) {
        finish_line(mixer, mixer->next_line++);
    }
}

void mixer_end_refresh(Mixer *mixer)
{
    while (mixer->next_line < mixer->monitor->height) {
        finish_line(mixer, mixer->next_line++);
    }
    mixer->is_sound = true;
    for (const MixerInput *input = mixer->inputs; input < mixer->inputs + PLANE_COUNT; input++) {
        const Interval rows = input->plan.rows;
        mixer->is_sound &=
            !input->fetch->record.blamed && input->fetch->rows_done == rows.end - rows.begin;
    }
}
