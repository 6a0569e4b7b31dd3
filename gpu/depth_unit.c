#include "gpu/depth_unit.h"

enum {
    CHUNK_PIXELS = 512
};

static uint32_t first_row_of(const DepthPlan *plan, uint32_t band)
{
    const uint32_t row = MAX(band * TILE_SIDE, plan->lead_rows) - plan->lead_rows;
    return MIN(row, plan->target.height);
}

static void describe_band(void *context, uint32_t band, RowAccess *access)
{
    const DepthPlan *plan = &((const DepthUnit *)context)->plan;
    const uint32_t top = first_row_of(plan, band);
    const uint32_t bottom = first_row_of(plan, band + 1);
    access->write = view_rows_extent(&plan->target, top, bottom);
    access->read_count = 0;
    if (plan->source.pixels) {
        access->reads[access->read_count++] = view_rows_extent(&plan->source, top, bottom);
    }
    if (plan->reads_target) {
        access->reads[access->read_count++] = access->write;
    }
}

/* The pixels are consecutive in the target. */
static void produce_span(const DepthPlan *plan, uint32_t x, uint32_t y, uint32_t count)
{
    uint8_t *target = view_pixel(&plan->target, x, y);
    if (!plan->source.pixels) {
        depth_clear(format_info(plan->target.format), target, plan->clear, count);
        return;
    }
    for (uint32_t done = 0; done < count; done += CHUNK_PIXELS) {
        uint8_t line[CHUNK_PIXELS * sizeof(uint64_t)];
        const uint32_t pixels = MIN(count - done, CHUNK_PIXELS);
        view_read_row(&plan->source, x + done, y, pixels, line);
        depth_convert(&plan->converter, target + (size_t)done * plan->target.pixel_bytes, line,
                      pixels);
    }
}

/* `first` and `end` count pixels in the order of memory, from the band's first tile. */
static void produce_tiles(const DepthPlan *plan, uint32_t band, uint32_t first, uint32_t end)
{
    const SurfaceView *target = &plan->target;
    const Rect inside = rect_at(target->origin.x, target->origin.y, target->width, target->height);
    for (uint32_t at = first, count; at < end; at += count) {
        count = MIN(end - at, TILE_SIDE - at % TILE_SIDE);
        const uint32_t x = at / (TILE_SIDE * TILE_SIDE) * TILE_SIDE + at % TILE_SIDE;
        const uint32_t y = band * TILE_SIDE + at / TILE_SIDE % TILE_SIDE;
        const Rect span = rect_intersection(rect_at((int32_t)x, (int32_t)y, count, 1), inside);
        if (!rect_is_empty(span)) {
            produce_span(plan, (uint32_t)(span.left - inside.left),
                         (uint32_t)(span.top - inside.top), rect_width(span));
        }
    }
}

/* A band's bytes are counted through its lines in turn. */
static void produce_band(const DepthPlan *plan, uint32_t band, Interval bytes)
{
    const SurfaceView *target = &plan->target;
    const uint32_t top = first_row_of(plan, band);
    const Extent write = view_rows_extent(target, top, first_row_of(plan, band + 1));
    const uint32_t first = bytes.begin / target->pixel_bytes;
    const uint32_t end = MIN(bytes.end, write.bytes * write.lines) / target->pixel_bytes;
    if (target->tiled) {
        produce_tiles(plan, band, first, end);
        return;
    }
    for (uint32_t at = first, count; at < end; at += count) {
        count = MIN(end - at, target->width - at % target->width);
        produce_span(plan, at % target->width, top + at / target->width, count);
    }
}

static void produce_pixels(void *context, const void *plan, PixelSpan span)
{
    (void)context;
    for (uint32_t band = span.rows.begin; band < span.rows.end; band++) {
        produce_band(plan, band, span.bytes);
    }
}

static void bands_done(void *context)
{
    DepthUnit *unit = context;
    const DepthPlan *plan = &unit->plan;
    Sim *sim = unit->memory->sim;
    sim->counters->depth_operations++;
    sim->counters->depth_pixels += (uint64_t)plan->target.width * plan->target.height;
    sim->counters->depth_cycles += clock_cycles_in(unit->clock, sim_now_ps(sim) - unit->started_ps);
    count_engine_time(sim, ENGINE_DEPTH, sim_now_ps(sim) - unit->started_ps,
                      row_pipeline_unstalled_ps(&unit->pipeline) - unit->started_ps);
    callback_invoke(unit->done);
}

void depth_unit_init(DepthUnit *unit, Memory *memory)
{
    *unit = (DepthUnit){memory, clock_at_mhz(memory->sim->settings.gpu_clock_mhz),
                        .painter.paint = produce_pixels};
    row_pipeline_init(&unit->pipeline, memory, (RowEngine){describe_band, bands_done, unit});
}

static SurfaceError view_depth(const DepthUnit *unit, const Surface *surface, Rect rect,
                               SurfaceView *view)
{
    return format_supports(surface->format, SUPPORT_DEPTH_STENCIL)
               ? surface_view(unit->memory, surface, rect, view)
               : SURFACE_BAD_FORMAT;
}

static SurfaceError take_operation(DepthUnit *unit, const DepthOperation *operation)
{
    DepthPlan *plan = &unit->plan;
    SurfaceError error = view_depth(unit, operation->target, operation->target_rect, &plan->target);
    plan->source = (SurfaceView){0};
    plan->clear = operation->clear;
    if (error == SURFACE_OK && operation->source) {
        error = view_depth(unit, operation->source, operation->source_rect, &plan->source);
    }
    if (error != SURFACE_OK) {
        return error;
    }
    DepthStencil given = operation->clear;
    if (operation->source) {
        if (!formats_share_a_channel(plan->source.format, plan->target.format)) {
            return SURFACE_BAD_FORMAT;
        }
        plan->converter = depth_converter(plan->source.format, plan->target.format,
                                          unit->memory->sim->settings.host_simd);
        given = depth_unpack(plan->converter.from, 0);
    }
    plan->reads_target = depth_keeps_a_channel(format_info(plan->target.format), given);
    plan->lead_rows =
        (uint32_t)(plan->target.tiled ? plan->target.origin.y : plan->source.origin.y);
    return SURFACE_OK;
}

static PixelWork pixel_work_of(DepthUnit *unit)
{
    const DepthPlan *plan = &unit->plan;
    const Extent target = view_rows_extent(&plan->target, 0, plan->target.height);
    const bool fills_its_tiles = (uint64_t)target.bytes * target.lines == view_bytes(&plan->target);
    PixelWork work = {&unit->painter, plan, sizeof *plan, target,
                      .replaces_target = fills_its_tiles && !plan->reads_target};
    if (plan->source.pixels) {
        const Extent source = view_rows_extent(&plan->source, 0, plan->source.height);
        work.sources[0] = extent_range(&source);
    }
    return work;
}

SurfaceError depth_unit_start(DepthUnit *unit, const DepthOperation *operation, Callback done)
{
    const Sim *sim = unit->memory->sim;
    const SurfaceError error = take_operation(unit, operation);
    if (error != SURFACE_OK) {
        return error;
    }
    const DepthPlan *plan = &unit->plan;
    const PixelWork work = pixel_work_of(unit);
    const uint32_t bands =
        (uint32_t)divide_round_up(plan->lead_rows + plan->target.height, TILE_SIDE);
    const uint64_t cycles = divide_round_up((uint64_t)plan->target.width * plan->target.height,
                                            sim->settings.depth_pixels_per_clock);
    unit->done = done;
    unit->started_ps = sim_now_ps(sim);
    row_pipeline_start(&unit->pipeline,
                       (RowJob){
                           .end_row = bands,
                           .depth = 2,
                           .start_ps = sim_now_ps(sim) +
                                       clock_span_ps(unit->clock, sim->settings.depth_setup_cycles),
                           .row_ps = divide_round_up(clock_edge_ps(unit->clock, cycles), bands),
                           .client = CLIENT_DEPTH,
                       },
                       &work);
    return SURFACE_OK;
}

void depth_unit_abort(DepthUnit *unit)
{
    row_pipeline_abort(&unit->pipeline);
}
