#include "dmaengine/copy_engine.h"

#include <string.h>

/* A long line is worked through in rows of this size. */
enum {
    ROW_BYTES = 8192,
    ROWS_IN_FLIGHT = 8,
    SETUP_CYCLES = 32,
};

static uint64_t row_offset(const CopyEngine *engine, const Extent *extent, uint32_t row)
{
    return (uint64_t)(row / engine->rows_per_line) * extent->pitch_bytes +
           (uint64_t)(row % engine->rows_per_line) * ROW_BYTES;
}

static Extent row_of(const CopyEngine *engine, const Extent *extent, uint32_t row)
{
    const uint32_t left_bytes = extent->bytes - row % engine->rows_per_line * ROW_BYTES;
    return (Extent){extent->address + row_offset(engine, extent, row), MIN(left_bytes, ROW_BYTES),
                    1, 0};
}

static void describe_row(void *context, uint32_t row, RowAccess *access)
{
    const CopyEngine *engine = context;
    access->write = row_of(engine, &engine->job.target, row);
    access->read_count = engine->source != NULL;
    if (engine->source) {
        access->reads[0] = row_of(engine, &engine->job.source, row);
    }
}

static void move_bytes(void *context, RowPiece piece)
{
    const CopyEngine *engine = context;
    const CopyJob *job = &engine->job;
    uint8_t *target =
        engine->target + row_offset(engine, &job->target, piece.row) + piece.offset_bytes;
    if (engine->source) {
        /* Two aperture ranges may be the same pages. */
        memmove(target,
                engine->source + row_offset(engine, &job->source, piece.row) + piece.offset_bytes,
                piece.bytes);
    } else if (job->pattern == 0) {
        memset(target, 0, piece.bytes);
    } else {
        for (uint32_t i = 0; i < piece.bytes; i++) {
            target[i] = (uint8_t)(job->pattern >> (piece.offset_bytes + i) % 4 * 8);
        }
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
    *engine =
        (CopyEngine){.memory = memory, .clock = clock_at_mhz(memory->sim->settings.gpu_clock_mhz)};
    row_pipeline_init(&engine->pipeline, memory,
                      (RowEngine){describe_row, move_bytes, rows_done, engine});
}

static uint64_t span_bytes(const Extent *extent)
{
    return (uint64_t)(extent->lines - 1) * extent->pitch_bytes + extent->bytes;
}

bool copy_engine_start(CopyEngine *engine, const CopyJob *job, Callback done)
{
    const Extent *target = &job->target;
    const Extent *source = &job->source;
    const bool copies = source->bytes > 0;
    engine->target =
        target->bytes > 0 ? memory_map(engine->memory, target->address, span_bytes(target)) : NULL;
    engine->source =
        copies ? memory_map(engine->memory, source->address, span_bytes(source)) : NULL;
    if (!engine->target ||
        (copies && (!engine->source || (target->address < source->address + span_bytes(source) &&
                                        source->address < target->address + span_bytes(target))))) {
        return false;
    }
    const Sim *sim = engine->memory->sim;
    const uint64_t row_cycles =
        divide_round_up(MIN(target->bytes, ROW_BYTES), sim->settings.copy_bytes_per_clock);
    engine->job = *job;
    engine->done = done;
    engine->rows_per_line = low_dword(divide_round_up(target->bytes, ROW_BYTES));
    engine->started_ps = sim_now_ps(sim);
    row_pipeline_start(
        &engine->pipeline,
        (RowJob){.end_row = engine->rows_per_line * target->lines,
                 .depth = ROWS_IN_FLIGHT,
                 .start_ps = sim_now_ps(sim) + clock_span_ps(engine->clock, SETUP_CYCLES),
                 .row_ps = clock_span_ps(engine->clock, row_cycles),
                 .client = job->client});
    return true;
}

void copy_engine_abort(CopyEngine *engine)
{
    row_pipeline_abort(&engine->pipeline);
}
