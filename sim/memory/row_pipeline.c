#include "sim/memory/row_pipeline.h"

static RowSlot *slot_of(RowPipeline *pipeline, uint32_t row)
{
    return &pipeline->slots[row % ROW_MAX_DEPTH];
}

static ALWAYS_INLINE void request(RowPipeline *pipeline, const Extent *extent, bool write,
                                  uint64_t ready_ps)
{
    const ExtentCursor at = pipeline->cursor;
    const uint64_t line_address = extent->address + (uint64_t)at.line * extent->pitch_bytes;
    if (RARELY(pipeline->job.decodes)) {
        port_set_client(&pipeline->port, write ? pipeline->job.client : CLIENT_DECODER);
    }
    port_request(&pipeline->port, (MemoryRun){line_address + at.offset_bytes, ready_ps,
                                              extent->bytes - at.offset_bytes, write});
}

/* Returns whether the extent goes on; if not, the cursor is ready for the next one. */
static bool advance(ExtentCursor *cursor, const Extent *extent, uint32_t bytes)
{
    cursor->offset_bytes += bytes;
    if (cursor->offset_bytes < extent->bytes) {
        return true;
    }
    const uint32_t next_line = cursor->line + 1;
    *cursor = (ExtentCursor){.line = next_line < extent->lines ? next_line : 0};
    return cursor->line != 0;
}

/* Between rows: reads ahead as far as there is room, then writes the oldest row. */
static void start_next_row(RowPipeline *pipeline, uint64_t now_ps)
{
    const RowJob *job = &pipeline->job;
    while (pipeline->read_row < job->end_row &&
           pipeline->read_row - pipeline->write_row < job->depth) {
        RowSlot *slot = slot_of(pipeline, pipeline->read_row);
        pipeline->engine.describe(pipeline->engine.context, pipeline->read_row, &slot->access);
        slot->inputs_ps = now_ps;
        if (slot->access.read_count > 0) {
            pipeline->read_index = 0;
            request(pipeline, &slot->access.reads[0], false, now_ps);
            return;
        }
        pipeline->read_row++;
    }
    if (pipeline->write_row == job->end_row) {
        timer_arm(&pipeline->completion, pipeline->done_ps);
        return;
    }
    const RowSlot *slot = slot_of(pipeline, pipeline->write_row);
    pipeline->lost_ps += earlier_by(slot->inputs_ps, pipeline->computed_ps);
    pipeline->computed_ps = MAX(pipeline->computed_ps, slot->inputs_ps) + job->row_ps;
    request(pipeline, &slot->access.write, true, pipeline->computed_ps);
}

static void read_served(RowPipeline *pipeline, const RunTiming *timing)
{
    RowSlot *slot = slot_of(pipeline, pipeline->read_row);
    const Extent *reads = slot->access.reads;
    slot->inputs_ps = MAX(slot->inputs_ps, timing->done_ps);
    if (advance(&pipeline->cursor, &reads[pipeline->read_index], pipeline->port.run.bytes) ||
        ++pipeline->read_index < slot->access.read_count) {
        request(pipeline, &reads[pipeline->read_index], false, timing->grant_ps);
        return;
    }
    pipeline->read_row++;
    start_next_row(pipeline, timing->grant_ps);
}

void row_pipeline_report_pixels(RowPipeline *pipeline)
{
    const ExtentCursor at = pipeline->cursor;
    const RowAccess *access = &slot_of(pipeline, pipeline->write_row)->access;
    const uint32_t offset_bytes =
        access->is_packed ? 0 : at.line * access->write.bytes + at.offset_bytes;
    pixel_job_reach(&pipeline->port.memory->pixels, pipeline->pixels,
                    (PixelPlace){pipeline->write_row, offset_bytes});
}

static void write_served(RowPipeline *pipeline, const RunTiming *timing)
{
    const Extent *extent = &slot_of(pipeline, pipeline->write_row)->access.write;
    const bool goes_on = advance(&pipeline->cursor, extent, pipeline->port.run.bytes);
    pipeline->write_row += !goes_on;
    pipeline->done_ps = MAX(pipeline->done_ps, timing->done_ps);
    if (pipeline->pixels) {
        row_pipeline_report_pixels(pipeline);
    }
    if (goes_on) {
        request(pipeline, extent, true, timing->grant_ps);
    } else {
        start_next_row(pipeline, timing->grant_ps);
    }
}

static void run_served(MemoryPort *port, const RunTiming *timing)
{
    RowPipeline *pipeline = CONTAINER_OF(port, RowPipeline, port);
    if (port->run.write) {
        write_served(pipeline, timing);
    } else {
        read_served(pipeline, timing);
    }
}

static void close_pixels(RowPipeline *pipeline, bool is_whole)
{
    if (pipeline->pixels) {
        pixel_job_close(&pipeline->port.memory->pixels, pipeline->pixels, is_whole);
        pipeline->pixels = NULL;
    }
}

static void complete(void *context)
{
    RowPipeline *pipeline = context;
    close_pixels(pipeline, pipeline->write_row > pipeline->job.first_row);
    pipeline->engine.done(pipeline->engine.context);
}

void row_pipeline_init(RowPipeline *pipeline, Memory *memory, RowEngine engine)
{
    *pipeline = (RowPipeline){.engine = engine};
    memory_add_port(memory, &pipeline->port, CLIENT_BLIT, run_served);
    pipeline->port.job = &row_job_hooks;
    timer_init(&pipeline->completion, memory->sim, complete, pipeline);
}

void row_pipeline_start(RowPipeline *pipeline, RowJob job, const PixelWork *work)
{
    memory_interrupt(pipeline->port.memory);
    pipeline->job = job;
    pipeline->pixels = pixel_job_open(&pipeline->port.memory->pixels, work, job.first_row);
    pipeline->outline = row_outline(pipeline);
    port_set_client(&pipeline->port, job.client);
    pipeline->read_row = pipeline->write_row = job.first_row;
    pipeline->cursor = (ExtentCursor){0};
    pipeline->computed_ps = pipeline->done_ps = job.start_ps;
    start_next_row(pipeline, job.start_ps);
}

void row_pipeline_cut_short(RowPipeline *pipeline)
{
    memory_interrupt(pipeline->port.memory);
    if (pipeline->write_row == pipeline->job.end_row) {
        return;
    }
    const ExtentCursor at = pipeline->cursor;
    const bool is_mid_row = pipeline->port.run.write && (at.line != 0 || at.offset_bytes != 0);
    pipeline->job.end_row = pipeline->write_row + is_mid_row;
    if (pipeline->pixels) {
        pipeline->pixels->work.target.lines =
            MAX(pipeline->job.end_row - pipeline->job.first_row, 1);
    }
    if (!is_mid_row) {
        port_cancel(&pipeline->port);
        timer_arm(&pipeline->completion, pipeline->done_ps);
    }
}

void row_pipeline_abort(RowPipeline *pipeline)
{
    port_cancel(&pipeline->port);
    timer_cancel(&pipeline->completion);
    close_pixels(pipeline, false);
}
