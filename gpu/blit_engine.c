#include "gpu/blit_engine.h"

#include <string.h>

static uint32_t row_of_step(const BlitEngine *engine, uint32_t step)
{
    return engine->bottom_up ? engine->target.height - 1 - step : step;
}

static void describe_row(void *context, uint32_t step, RowAccess *access)
{
    const BlitEngine *engine = context;
    const uint32_t row = row_of_step(engine, step);
    access->write = view_row_extent(&engine->target, row);
    access->read_count = 0;
    if (engine->blit.kind != BLIT_FILL) {
        access->reads[access->read_count++] = view_row_extent(&engine->source, row);
    }
    if (engine->blit.kind == BLIT_BLEND) {
        access->reads[access->read_count++] = access->write;
    }
}

/* A row that the operation may overwrite is held in the line buffer from its first run on. */
static const uint8_t *source_row(BlitEngine *engine, uint32_t row, bool first_run)
{
    if (!engine->overlaps) {
        return view_row(&engine->source, row);
    }
    if (first_run) {
        memcpy(engine->line_buffer, view_row(&engine->source, row),
               view_row_bytes(&engine->source));
    }
    return engine->line_buffer;
}

static void produce_pixels(void *context, RowPiece piece)
{
    BlitEngine *engine = context;
    const uint32_t row = row_of_step(engine, piece.row);
    uint8_t *target = view_row(&engine->target, row) + piece.offset_bytes;
    const size_t pixels = piece.bytes / 4;
    if (engine->blit.kind == BLIT_FILL) {
        engine->kernels.fill(target, engine->blit.color, pixels);
        return;
    }
    const uint8_t *source = source_row(engine, row, piece.offset_bytes == 0) + piece.offset_bytes;
    const uint32_t set_bits = format_info(engine->source.format)->has_alpha ? 0 : OPAQUE_ALPHA;
    if (engine->blit.kind == BLIT_COPY) {
        engine->kernels.copy(target, source, set_bits, pixels);
    } else {
        engine->kernels.blend(target, source, set_bits, pixels);
    }
}

static void rows_done(void *context)
{
    BlitEngine *engine = context;
    Sim *sim = engine->memory->sim;
    sim->counters.blit_operations++;
    sim->counters.blit_pixels += (uint64_t)engine->target.width * engine->target.height;
    sim->counters.blit_cycles += clock_cycles_in(engine->clock, sim->now_ps - engine->started_ps);
    callback_invoke(engine->done);
}

void blit_engine_init(BlitEngine *engine, Memory *memory, const PixelKernels *kernels)
{
    engine->memory = memory;
    engine->kernels = *kernels;
    engine->clock = clock_at_mhz(memory->sim->settings.gpu_clock_mhz);
    row_pipeline_init(&engine->pipeline, memory,
                      (RowEngine){describe_row, produce_pixels, rows_done, engine});
}

static RowJob plan_job(const BlitEngine *engine)
{
    const Settings *settings = &engine->memory->sim->settings;
    const uint32_t buffered_rows = settings->blit_buffer_bytes / view_row_bytes(&engine->target);
    const uint64_t row_cycles =
        divide_round_up(engine->target.width, settings->blit_pixels_per_clock);
    return (RowJob){
        .end_row = engine->target.height,
        .depth = MIN(MAX(buffered_rows, 1), ROW_MAX_DEPTH),
        .start_ps = engine->started_ps + clock_span_ps(engine->clock, settings->blit_setup_cycles),
        .row_ps = clock_span_ps(engine->clock, row_cycles),
        .client = engine->blit.client,
    };
}

SurfaceError blit_engine_start(BlitEngine *engine, const Blit *blit, Callback done)
{
    const bool has_source = blit->kind != BLIT_FILL;
    SurfaceError error =
        surface_view(engine->memory, &blit->target, blit->target_rect, &engine->target);
    if (error == SURFACE_OK && has_source) {
        error = surface_view(engine->memory, &blit->source, blit->source_rect, &engine->source);
    }
    if (error != SURFACE_OK) {
        return error;
    }
    engine->blit = *blit;
    engine->done = done;
    engine->overlaps = has_source && views_may_overlap(&engine->target, &engine->source);
    engine->bottom_up = engine->overlaps && engine->target.address > engine->source.address;
    engine->started_ps = engine->memory->sim->now_ps;
    row_pipeline_start(&engine->pipeline, plan_job(engine));
    return SURFACE_OK;
}

void blit_engine_abort(BlitEngine *engine)
{
    row_pipeline_abort(&engine->pipeline);
}
