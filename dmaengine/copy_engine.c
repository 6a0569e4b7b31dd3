#include "dmaengine/copy_engine.h"

#include <string.h>

/* A long line is worked through in rows of this size. */
enum {
    ROW_BYTES = 8192,
    ROWS_IN_FLIGHT = 8,
    SETUP_CYCLES = 32,
};

static uint64_t row_offset(const CopyPlan *plan, const Extent *extent, uint32_t row)
{
    return (uint64_t)(row / plan->rows_per_line) * extent->pitch_bytes +
           (uint64_t)(row % plan->rows_per_line) * ROW_BYTES;
}

static Extent row_of(const CopyPlan *plan, const Extent *extent, uint32_t row)
{
    const uint32_t left_bytes = extent->bytes - row % plan->rows_per_line * ROW_BYTES;
    return (Extent){extent->address + row_offset(plan, extent, row), MIN(left_bytes, ROW_BYTES), 1,
                    0};
}

static void describe_row(void *context, uint32_t row, RowAccess *access)
{
    const CopyPlan *plan = &((const CopyEngine *)context)->plan;
    access->write = row_of(plan, &plan->job.target, row);
    access->read_count = plan->source != NULL;
    if (plan->source) {
        access->reads[0] = row_of(plan, &plan->job.source, row);
    }
}

static void move_row(const CopyPlan *plan, uint32_t row, Interval bytes)
{
    const CopyJob *job = &plan->job;
    uint8_t *target = plan->target + row_offset(plan, &job->target, row);
    const uint32_t end = MIN(bytes.end, row_of(plan, &job->target, row).bytes);
    if (plan->source) {
        /* Two aperture ranges may be the same pages. */
        memmove(target + bytes.begin,
                plan->source + row_offset(plan, &job->source, row) + bytes.begin,
                end - bytes.begin);
    } else if (job->pattern == 0) {
        memset(target + bytes.begin, 0, end - bytes.begin);
    } else {
        for (uint32_t i = bytes.begin; i < end; i++) {
            target[i] = (uint8_t)(job->pattern >> i % 4 * 8);
        }
    }
}

static void move_bytes(void *context, const void *plan, PixelSpan span)
{
    (void)context;
    for (uint32_t row = span.rows.begin; row < span.rows.end; row++) {
        move_row(plan, row, span.bytes);
    }
}

static void rows_done(void *context)
{
    CopyEngine *engine = context;
    Sim *sim = engine->memory->sim;
    count_engine_time(sim, ENGINE_COPY, sim_now_ps(sim) - engine->started_ps,
                      row_pipeline_unstalled_ps(&engine->pipeline) - engine->started_ps);
    callback_invoke(engine->done);
}

void copy_engine_init(CopyEngine *engine, Memory *memory)
{
    *engine = (CopyEngine){.memory = memory,
                           .clock = clock_at_mhz(memory->sim->settings.gpu_clock_mhz),
                           .painter.paint = move_bytes};
    row_pipeline_init(&engine->pipeline, memory, (RowEngine){describe_row, rows_done, engine});
}

static uint8_t *map_extent(const Memory *memory, const Extent *extent)
{
    return extent->bytes > 0 && extent->lines > 0
               ? memory_map(memory, extent->address, extent_end_address(extent) - extent->address)
               : NULL;
}

bool copy_engine_start(CopyEngine *engine, const CopyJob *job, Callback done)
{
    const Extent *target = &job->target;
    const AddressRange source = job->source.bytes ? extent_range(&job->source) : (AddressRange){0};
    CopyPlan *plan = &engine->plan;
    *plan = (CopyPlan){*job, map_extent(engine->memory, target),
                       map_extent(engine->memory, &job->source),
                       low_dword(divide_round_up(target->bytes, ROW_BYTES))};
    if (!plan->target || (job->source.bytes > 0 && !plan->source) ||
        ranges_overlap(extent_range(target), source)) {
        return false;
    }
    const Sim *sim = engine->memory->sim;
    const uint64_t row_cycles =
        divide_round_up(MIN(target->bytes, ROW_BYTES), sim->settings.copy_bytes_per_clock);
    engine->done = done;
    engine->started_ps = sim_now_ps(sim);
    row_pipeline_start(
        &engine->pipeline,
        (RowJob){.end_row = plan->rows_per_line * target->lines,
                 .depth = ROWS_IN_FLIGHT,
                 .start_ps = sim_now_ps(sim) + clock_span_ps(engine->clock, SETUP_CYCLES),
                 .row_ps = clock_span_ps(engine->clock, row_cycles),
                 .client = job->client},
        &(PixelWork){&engine->painter, plan, sizeof *plan, *target, {source}, true});
    return true;
}

void copy_engine_abort(CopyEngine *engine)
{
    row_pipeline_abort(&engine->pipeline);
}
