#include "gpu/depth_unit.h"

enum {
    CHUNK_PIXELS = 512
};

static uint32_t first_row_of(const DepthUnit *unit, uint32_t band)
{
    const uint32_t row = MAX(band * TILE_SIDE, unit->lead_rows) - unit->lead_rows;
    return MIN(row, unit->target.height);
}

static void describe_band(void *context, uint32_t band, RowAccess *access)
{
    const DepthUnit *unit = context;
    const uint32_t top = first_row_of(unit, band);
    const uint32_t bottom = first_row_of(unit, band + 1);
    access->write = view_rows_extent(&unit->target, top, bottom);
    access->read_count = 0;
    if (unit->source.pixels) {
        access->reads[access->read_count++] = view_rows_extent(&unit->source, top, bottom);
    }
    if (unit->reads_target) {
        access->reads[access->read_count++] = access->write;
    }
}

/* The pixels are consecutive in the target. */
static void produce_span(const DepthUnit *unit, uint32_t x, uint32_t y, uint32_t count)
{
    uint8_t *target = view_pixel(&unit->target, x, y);
    if (!unit->source.pixels) {
        depth_clear(format_info(unit->target.format), target, unit->clear, count);
        return;
    }
    for (uint32_t done = 0; done < count; done += CHUNK_PIXELS) {
        uint8_t line[CHUNK_PIXELS * sizeof(uint64_t)];
        const uint32_t pixels = MIN(count - done, CHUNK_PIXELS);
        view_read_row(&unit->source, x + done, y, pixels, line);
        depth_convert(&unit->converter, target + (size_t)done * unit->target.pixel_bytes, line,
                      pixels);
    }
}

/* `first` and `end` count pixels in the order of memory, from the band's first tile. */
static void produce_tiles(const DepthUnit *unit, uint32_t band, uint32_t first, uint32_t end)
{
    const SurfaceView *target = &unit->target;
    const Rect inside = rect_at(target->origin.x, target->origin.y, target->width, target->height);
    for (uint32_t at = first, count; at < end; at += count) {
        count = MIN(end - at, TILE_SIDE - at % TILE_SIDE);
        const uint32_t x = at / (TILE_SIDE * TILE_SIDE) * TILE_SIDE + at % TILE_SIDE;
        const uint32_t y = band * TILE_SIDE + at / TILE_SIDE % TILE_SIDE;
        const Rect span = rect_intersection(rect_at((int32_t)x, (int32_t)y, count, 1), inside);
        if (!rect_is_empty(span)) {
            produce_span(unit, (uint32_t)(span.left - inside.left),
                         (uint32_t)(span.top - inside.top), rect_width(span));
        }
    }
}

static void produce_pixels(void *context, RowPiece piece)
{
    const DepthUnit *unit = context;
    const uint32_t first = piece.offset_bytes / unit->target.pixel_bytes;
    const uint32_t count = piece.bytes / unit->target.pixel_bytes;
    if (unit->target.tiled) {
        produce_tiles(unit, piece.row, first, first + count);
    } else {
        produce_span(unit, first, first_row_of(unit, piece.row) + piece.line, count);
    }
}

static void bands_done(void *context)
{
    DepthUnit *unit = context;
    Sim *sim = unit->memory->sim;
    sim->counters->depth_operations++;
    sim->counters->depth_pixels += (uint64_t)unit->target.width * unit->target.height;
    sim->counters->depth_cycles += clock_cycles_in(unit->clock, sim_now_ps(sim) - unit->started_ps);
    count_engine_time(sim, ENGINE_DEPTH, sim_now_ps(sim) - unit->started_ps,
                      row_pipeline_unstalled_ps(&unit->pipeline) - unit->started_ps);
    callback_invoke(unit->done);
}

void depth_unit_init(DepthUnit *unit, Memory *memory)
{
    *unit =
        (DepthUnit){.memory = memory, .clock = clock_at_mhz(memory->sim->settings.gpu_clock_mhz)};
    row_pipeline_init(&unit->pipeline, memory,
                      (RowEngine){describe_band, produce_pixels, bands_done, unit});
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
    SurfaceError error = view_depth(unit, operation->target, operation->target_rect, &unit->target);
    unit->source = (SurfaceView){0};
    unit->clear = operation->clear;
    if (error == SURFACE_OK && operation->source) {
        error = view_depth(unit, operation->source, operation->source_rect, &unit->source);
    }
    if (error != SURFACE_OK) {
        return error;
    }
    DepthStencil given = operation->clear;
    if (operation->source) {
        if (!formats_share_a_channel(unit->source.format, unit->target.format)) {
            return SURFACE_BAD_FORMAT;
        }
        unit->converter = depth_converter(unit->source.format, unit->target.format,
                                          unit->memory->sim->settings.host_simd);
        given = depth_unpack(unit->converter.from, 0);
    }
    unit->reads_target = depth_keeps_a_channel(format_info(unit->target.format), given);
    unit->lead_rows =
        (uint32_t)(unit->target.tiled ? unit->target.origin.y : unit->source.origin.y);
    return SURFACE_OK;
}

SurfaceError depth_unit_start(DepthUnit *unit, const DepthOperation *operation, Callback done)
{
    const Sim *sim = unit->memory->sim;
    const SurfaceError error = take_operation(unit, operation);
    if (error != SURFACE_OK) {
        return error;
    }
    const uint32_t bands =
        (uint32_t)divide_round_up(unit->lead_rows + unit->target.height, TILE_SIDE);
    const uint64_t cycles = divide_round_up((uint64_t)unit->target.width * unit->target.height,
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
                       });
    return SURFACE_OK;
}

void depth_unit_abort(DepthUnit *unit)
{
    row_pipeline_abort(&unit->pipeline);
}
