#include "gpu/blit_engine.h"

#include "gpu/blit_convert.h"
#include "sim/surface_blocks.h"

static void describe_source(const BlitEngine *engine, uint32_t step, RowAccess *access)
{
    const BlitPlan *plan = &engine->plan;
    const Interval columns = engine->source_columns;
    const Interval rows = axis_sources(&plan->y, blit_row_of_step(plan, step));
    if (plan->blit.stretched && step > 0 &&
        rows.begin == axis_sources(&plan->y, blit_row_of_step(plan, step - 1)).begin) {
        return;
    }
    access->reads[access->read_count++] = (Extent){
        .address = view_row_address(&plan->source, rows.begin) +
                   (uint64_t)columns.begin * plan->source.pixel_bytes,
        .bytes = (columns.end - columns.begin) * plan->source.pixel_bytes,
        .lines = rows.end - rows.begin,
        .pitch_bytes = plan->source.pitch_bytes,
    };
}

static void describe_row(void *context, uint32_t step, RowAccess *access)
{
    const BlitEngine *engine = context;
    const BlitPlan *plan = &engine->plan;
    access->read_count = 0;
    if (step == 0 && plan->blit.kind == BLIT_TEXT_GAMMA) {
        access->reads[access->read_count++] = view_row_extent(&plan->gamma, 0);
    }
    if (engine->source_blocks.lines > 0) {
        access->reads[access->read_count++] =
            blocks_share(&engine->source_blocks, blit_row_of_step(plan, step), plan->target.height);
    } else if (plan->blit.kind == BLIT_CONVERT) {
        blit_convert_describe(plan, step, access);
    } else if (plan->reads_source) {
        describe_source(engine, step, access);
    }
    view_describe_write(&plan->target, blit_row_of_step(plan, step), plan->reads_target, access);
}

static void rows_done(void *context)
{
    BlitEngine *engine = context;
    Sim *sim = engine->memory->sim;
    sim->counters->blit_operations++;
    sim->counters->blit_pixels += (uint64_t)engine->plan.target.width * engine->plan.target.height;
    sim->counters->blit_cycles +=
        clock_cycles_in(engine->clock, sim_now_ps(sim) - engine->started_ps);
    count_engine_time(sim, ENGINE_BLIT, sim_now_ps(sim) - engine->started_ps,
                      row_pipeline_unstalled_ps(&engine->pipeline) - engine->started_ps);
    callback_invoke(engine->done);
}

void blit_engine_init(BlitEngine *engine, Memory *memory)
{
    engine->memory = memory;
    blit_pixels_init(&engine->pixels, memory->sim->settings.host_simd);
    engine->clock = clock_at_mhz(memory->sim->settings.gpu_clock_mhz);
    row_pipeline_init(&engine->pipeline, memory, (RowEngine){describe_row, rows_done, engine});
}

/* Merging works through every source pixel; anything else, through the target's. */
static uint64_t pixels_of_work_per_row(const BlitEngine *engine)
{
    const BlitPlan *plan = &engine->plan;
    const uint64_t across = plan->x.merges
                                ? engine->source_columns.end - engine->source_columns.begin
                                : plan->target.width;
    return plan->y.merges ? divide_round_up(across * plan->y.source_length, plan->y.mapped_length)
                          : across;
}

static RowJob plan_job(const BlitEngine *engine, MemoryClient client)
{
    const Settings *settings = &engine->memory->sim->settings;
    const BlitPlan *plan = &engine->plan;
    const uint32_t buffered_rows =
        settings->blit_buffer_bytes / view_row_bytes(&engine->plan.target);
    const uint64_t row_cycles =
        divide_round_up(pixels_of_work_per_row(engine), settings->blit_pixels_per_clock);
    return (RowJob){
        .end_row = engine->plan.target.height,
        .depth = MIN(MAX(buffered_rows, 1), ROW_MAX_DEPTH),
        .start_ps = engine->started_ps + clock_span_ps(engine->clock, settings->blit_setup_cycles),
        .row_ps = clock_edge_ps(engine->clock, row_cycles),
        .client = client,
        .has_even_rows = !plan->blit.stretched && plan->blit.kind != BLIT_CONVERT &&
                         plan->blit.kind != BLIT_TEXT_GAMMA && !plan->target.block_bytes &&
                         engine->source_blocks.lines == 0,
    };
}

static Interval source_span(const BlitPlan *plan, const AxisMap *map, uint32_t count)
{
    return plan->blit.kind == BLIT_CONVERT ? axis_filter_footprint(map, 0, count)
                                           : axis_footprint(map, count);
}

/* Each block under the pixels that are used is read once, however they are scaled or turned. */
static Extent source_blocks_of(const BlitPlan *plan)
{
    if (!plan->reads_source || !plan->source.block_bytes) {
        return (Extent){0};
    }
    const Interval along = source_span(plan, &plan->x, plan->target.width);
    const Interval down = source_span(plan, &plan->y, plan->target.height);
    return plan->transposed ? blocks_under(&plan->source, down, along)
                            : blocks_under(&plan->source, along, down);
}

SurfaceError blit_engine_start(BlitEngine *engine, const Blit *blit, MemoryClient client,
                               Callback done)
{
    const BlitPlan *plan = &engine->plan;
    const SurfaceError error = blit_plan(engine->memory, blit, &engine->plan);
    if (error != SURFACE_OK) {
        return error;
    }
    if (plan->reads_source) {
        engine->source_columns = axis_footprint(&plan->x, plan->target.width);
    }
    engine->source_blocks = source_blocks_of(plan);
    engine->done = done;
    engine->started_ps = sim_now_ps(engine->memory->sim);
    const PixelWork work = {&engine->pixels.painter,
                            plan,
                            sizeof *plan,
                            view_rows_extent(&plan->target, 0, plan->target.height),
                            {view_range(&plan->source), view_range(&plan->gamma)},
                            !plan->reads_target && blit->kind != BLIT_KEY};
    row_pipeline_start(&engine->pipeline, plan_job(engine, client), &work);
    return SURFACE_OK;
}

void blit_engine_abort(BlitEngine *engine)
{
    row_pipeline_abort(&engine->pipeline);
}
