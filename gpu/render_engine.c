#include "gpu/render_engine.h"

#include "sim/surface_blocks.h"
#include "sim/traffic.h"

/* A row's share of the reference's lines. The reads start again from the top when they run out. */
static Extent reference_extent(const RenderEngine *engine, uint32_t row)
{
    const SurfaceView *reference = &engine->reference;
    const uint32_t lines = surface_lines(reference->format, reference->height);
    const uint64_t total_lines = (uint64_t)lines * engine->reference_eighths / 8;
    const uint32_t first = low_dword(total_lines * row / engine->row_count);
    const uint32_t end = low_dword(total_lines * (row + 1) / engine->row_count);
    const uint32_t count = MIN(end - first, lines);
    Extent extent = view_row_extent(reference, MIN(first % lines, lines - count));
    extent.lines = count;
    return extent;
}

static void describe_row(void *context, uint32_t row, RowAccess *access)
{
    const RenderEngine *engine = context;
    access->read_count = 0;
    if (engine->reference_eighths > 0) {
        access->reads[0] = reference_extent(engine, row);
        access->read_count = access->reads[0].lines > 0;
    }
    view_describe_write(&engine->plan.target, row, false, access);
}

static void rows_done(void *context)
{
    RenderEngine *engine = context;
    engine->drawing = false;
    engine->rows_done = engine->pipeline.write_row;
    timer_arm(&engine->deadline, engine->yielding ? 0 : engine->deadline_ps);
}

static void stop(void *context)
{
    const RenderEngine *engine = context;
    Sim *sim = engine->memory->sim;
    count_engine_time(sim, ENGINE_RENDER, sim_now_ps(sim) - engine->started_ps,
                      engine->deadline_ps - engine->started_ps);
    callback_invoke(engine->stopped);
}

void render_engine_init(RenderEngine *engine, Memory *memory)
{
    engine->memory = memory;
    card_pixels_init(&engine->pixels, memory->sim->settings.host_simd);
    row_pipeline_init(&engine->pipeline, memory, (RowEngine){describe_row, rows_done, engine});
    timer_init(&engine->deadline, memory->sim, stop, engine);
}

static SurfaceError view_picture(const Memory *memory, const Surface *surface, SurfaceView *view)
{
    return format_holds_pictures(surface->format)
               ? surface_view(memory, surface, surface_rect(surface), view)
               : SURFACE_BAD_FORMAT;
}

static SurfaceError prepare_target(RenderEngine *engine, const Work *work)
{
    SurfaceView *target = &engine->plan.target;
    SurfaceError error = view_picture(engine->memory, work->target, target);
    const bool shows_source = work->reference_eighths == WORK_SHOWS_SOURCE;
    engine->reference_eighths =
        work->reference_eighths < WORK_HOLDS_SOURCE ? work->reference_eighths : 0;
    if (error == SURFACE_OK && work->reference_eighths > 0) {
        error = view_picture(engine->memory, work->reference, &engine->reference);
    }
    if (error == SURFACE_OK && shows_source &&
        (engine->reference.format != FORMAT_B8G8R8A8 || engine->reference.block_bytes)) {
        error = SURFACE_BAD_FORMAT;
    }
    engine->plan.picture = shows_source ? engine->reference : (SurfaceView){0};
    if (error != SURFACE_OK) {
        return error;
    }
    engine->row_count = surface_lines(target->format, target->height);
    engine->plan.card = test_card_lay_out(work->card, target->width, target->height);
    return SURFACE_OK;
}

static void draw_rows(RenderEngine *engine, uint32_t end_row)
{
    const SurfaceView *target = &engine->plan.target;
    const uint32_t first_row = engine->rows_done;
    Extent written = view_row_extent(target, first_row);
    written.lines = end_row - first_row;
    const SurfaceView *picture = &engine->plan.picture;
    const AddressRange source = picture->width ? view_range(picture) : (AddressRange){0};
    /* One row's share of the time is kept back, for the last row to reach memory. */
    const uint32_t shares = engine->row_count - first_row + 1;
    row_pipeline_start(&engine->pipeline,
                       (RowJob){
                           .first_row = first_row,
                           .end_row = end_row,
                           .depth = ROW_MAX_DEPTH,
                           .start_ps = engine->started_ps,
                           .row_ps = (engine->deadline_ps - engine->started_ps) / shares,
                           .client = CLIENT_RENDER,
                           .has_even_rows = !target->block_bytes && !format_is_yuv(target->format),
                           .decodes = engine->reference_eighths > 0,
                       },
                       &(PixelWork){&engine->pixels.painter,
                                    &engine->plan,
                                    sizeof engine->plan,
                                    written,
                                    {source},
                                    .replaces_target = true});
}

SurfaceError render_engine_start(RenderEngine *engine, const Work *work, Callback stopped)
{
    engine->row_count = 0;
    const SurfaceError error = work->target ? prepare_target(engine, work) : SURFACE_OK;
    if (error != SURFACE_OK) {
        return error;
    }
    const uint64_t now_ps = sim_now_ps(engine->memory->sim);
    const uint64_t left_ps =
        (work->duration_ns - MIN(work->resume.elapsed_ns, work->duration_ns)) * PS_PER_NS;
    engine->duration_ns = work->duration_ns;
    engine->started_ps = now_ps;
    engine->deadline_ps = now_ps + left_ps;
    engine->rows_done = MIN(work->resume.rows, engine->row_count);
    engine->drawing = engine->rows_done < engine->row_count;
    engine->yielding = work->one_row && engine->drawing;
    engine->stopped = stopped;
    if (!engine->drawing) {
        timer_arm(&engine->deadline, engine->deadline_ps);
        return SURFACE_OK;
    }
    draw_rows(engine, work->one_row ? engine->rows_done + 1 : engine->row_count);
    return SURFACE_OK;
}

void render_engine_yield(RenderEngine *engine)
{
    engine->yielding = true;
    if (engine->drawing) {
        row_pipeline_cut_short(&engine->pipeline);
    } else {
        timer_arm_after(&engine->deadline, 0);
    }
}

void render_engine_abort(RenderEngine *engine)
{
    row_pipeline_abort(&engine->pipeline);
    timer_cancel(&engine->deadline);
}

bool render_engine_progress(const RenderEngine *engine, WorkProgress *progress)
{
    const uint64_t now_ps = sim_now_ps(engine->memory->sim);
    const uint64_t left_ns = (MAX(engine->deadline_ps, now_ps) - now_ps) / PS_PER_NS;
    *progress = (WorkProgress){engine->rows_done, engine->duration_ns - (uint32_t)left_ns};
    return engine->rows_done == engine->row_count && left_ns == 0;
}
